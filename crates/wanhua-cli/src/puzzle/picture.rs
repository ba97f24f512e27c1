//! `puzzle solve -o`: a page, a drawing or a Graphviz file.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use wanhua::draw::Diagram;
use wanhua::puzzle::{Bounded, Format, Limits, Method, Puzzle, Solution, words};
use wanhua::session::puzzles::{Story, recording};
use wanhua_studio::replay_in;

use super::args::Voice;
use crate::output;

#[derive(clap::Args)]
#[group(id = "picture")]
pub struct Args {
    /// Write an animated page (.html), a drawing (.svg), or the state graph for Graphviz (.dot or .gv)
    #[arg(short, long, value_name = "FILE", value_parser = parse_output)]
    pub output: Option<PathBuf>,
    /// What the drawing shows [default: graph]
    #[arg(long, requires = "output")]
    draw: Option<Subject>,
    /// Leave the solution and the order of expansion out of the drawing
    #[arg(long, requires = "output")]
    no_answer: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Subject {
    /// Every state and move
    Graph,
    /// The nodes that the search made
    Tree,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Page,
    Svg,
    Dot,
}

fn kind(path: &Path) -> Option<Kind> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "html" | "htm" => Some(Kind::Page),
        "svg" => Some(Kind::Svg),
        "dot" | "gv" => Some(Kind::Dot),
        _ => None,
    }
}

fn parse_output(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    kind(&path)
        .and(Some(path))
        .ok_or("end the name with .html or .svg, or with .dot for Graphviz to draw; to save a trace, use --format and `> FILE`")
}

impl Args {
    fn kind(&self) -> Option<Kind> {
        self.output.as_deref().and_then(kind)
    }

    /// Whether the file shows the steps of the search.
    pub fn shows_search(&self) -> bool {
        self.draw == Some(Subject::Tree)
    }

    pub fn check(&self, format: Option<Format>) -> Result<()> {
        match (self.kind(), self.draw) {
            (Some(Kind::Page), Some(_)) | (Some(Kind::Dot), Some(Subject::Tree)) => {
                bail!("--draw does not combine with this kind of file; end the name with .svg")
            }
            (Some(Kind::Page), _) if self.no_answer => {
                bail!("--no-answer does not combine with a page; end the name with .svg or .dot")
            }
            (Some(Kind::Page), _) if format == Some(Format::Html) => {
                bail!(
                    "-o writes an animated page, and not the table; to save the table, use `> FILE`"
                )
            }
            _ => Ok(()),
        }
    }

    /// What the file holds.
    pub fn text(
        &self,
        puzzle: &Puzzle,
        method: &Method,
        solution: &Solution,
        limits: Limits,
        voice: Voice,
    ) -> Result<Bounded<String>> {
        let answer = solution.cost.filter(|_| !self.no_answer).map(|_| &solution.moves[..]);
        let heuristic = puzzle.heuristic_to_show(Some(method));
        let heuristic = heuristic.as_ref();
        Ok(Ok(match self.kind() {
            Some(Kind::Page) if puzzle.is_graph() => {
                replay_in(voice.asked_lang(), "puzzles", &recording(puzzle, method, limits)?)
            }
            Some(Kind::Page) => {
                let verdict = puzzle.verdict(solution, limits);
                let story = Story::new(puzzle, &solution.moves, Some(verdict))?;
                replay_in(voice.asked_lang(), "river", &story)
            }
            Some(Kind::Svg) if self.shows_search() => {
                let tree = Diagram::tree(puzzle, method, !self.no_answer)?;
                if !tree.is_whole() {
                    output::note(voice.of(&words::tree_ends(Diagram::MOST_NODES)));
                }
                tree.svg()
            }
            Some(Kind::Svg) => Diagram::graph(puzzle, heuristic, answer)?.svg(),
            _ => match puzzle.explore(limits)? {
                Ok(space) => space.to_dot_with(answer, heuristic)?,
                Err(limit) => return Ok(Err(limit)),
            },
        }))
    }
}
