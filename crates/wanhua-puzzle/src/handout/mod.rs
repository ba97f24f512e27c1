//! A trace, written out for people: as on a blackboard, as a table, or on one line.

mod blackboard;
mod table;

use strum::{Display, EnumString, VariantNames};

use crate::{Entry, Frame, Lang, Limits, Method, Puzzle, Result, State, Text, words};

/// How a trace is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    /// OPEN and CLOSED under each step, within 80 columns.
    #[default]
    Text,
    /// A table with a row for each step.
    Markdown,
    /// The same, for LaTeX with the package `longtable`.
    Latex,
    /// The same, for a web page.
    Html,
    /// The same, for a spreadsheet.
    Csv,
    /// The order of expansion, on one line. See [`Puzzle::order`].
    Order,
}

/// The trace of one search, to be written out.
///
/// ```
/// use wanhua_puzzle::{Format, Handout, Lang, Limits, Method, Puzzle, Settings};
///
/// let puzzle = Puzzle::built_in("romania", &Settings::default())?;
/// let method = Method::auto(&puzzle);
/// let handout = Handout::new(&puzzle, &method, Lang::En);
/// let order = handout.to_text(Format::Order, Limits::default())?;
/// assert_eq!(order, "Arad, Sibiu, Rimnicu Vilcea, Fagaras, Pitesti, Bucharest\n");
/// # Ok::<(), wanhua_puzzle::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Handout<'a> {
    /// What is searched.
    pub puzzle: &'a Puzzle,
    /// How it is searched.
    pub method: &'a Method,
    /// The language of the words.
    pub lang: Lang,
    /// The most steps that are written.
    pub steps: u64,
}

impl<'a> Handout<'a> {
    /// The most nodes of one list that are written.
    pub const NODES: usize = 100;
    /// The most steps that are written, by default.
    pub const STEPS: u64 = 10_000;

    /// A handout of up to [`Handout::STEPS`] steps.
    pub fn new(puzzle: &'a Puzzle, method: &'a Method, lang: Lang) -> Handout<'a> {
        Handout { puzzle, method, lang, steps: Self::STEPS }
    }

    /// Shows `watch` the frames that a handout has, until it returns false. The answer is whether
    /// the search went on past its `steps`.
    pub fn frames(&self, limits: Limits, mut watch: impl FnMut(&Frame) -> bool) -> Result<bool> {
        let mut goes_on = false;
        self.puzzle.trace_first(Self::NODES, self.method, limits, |frame| {
            goes_on = frame.step > self.steps;
            !goes_on && watch(frame)
        })?;
        Ok(goes_on)
    }

    /// Gives `write` each line as it is ready, until it returns false. The answer is as that of
    /// [`Handout::frames`].
    pub fn write(
        &self,
        format: Format,
        limits: Limits,
        mut write: impl FnMut(&str) -> bool,
    ) -> Result<bool> {
        if format == Format::Order {
            let (mut labels, most) = (Vec::new(), self.steps as usize);
            self.puzzle.order(self.method, limits, |state, _| {
                labels.push(self.label(state));
                labels.len() <= most
            })?;
            let has_commas =
                !self.puzzle.is_graph() || labels.iter().any(|label| label.contains(','));
            write(&labels[..labels.len().min(most)].join(if has_commas { "; " } else { ", " }));
            return Ok(labels.len() > most);
        }
        let goes_on = self.frames(limits, |frame| {
            let lines = if format == Format::Text {
                self.blackboard(frame)
            } else {
                self.rows(format, frame)
            };
            lines.iter().all(|line| write(line))
        })?;
        match format {
            Format::Latex => _ = write(r"\end{longtable}}"),
            Format::Html => _ = write("</table>"),
            _ => {}
        }
        Ok(goes_on)
    }

    /// All that [`Handout::write`] writes, and a last line if the search went on.
    pub fn to_text(&self, format: Format, limits: Limits) -> Result<String> {
        let mut text = String::new();
        let goes_on = self.write(format, limits, |line| {
            text.extend([line, "\n"]);
            true
        })?;
        if goes_on {
            text.extend(["\n", &self.say(words::trace_ends(self.steps.to_string())), "\n"]);
        }
        Ok(text)
    }

    fn say(&self, text: Text) -> String {
        text.get(self.lang).into()
    }

    /// A state's label, on one line.
    fn label(&self, state: State) -> String {
        self.puzzle.label(state).replace(char::is_control, " ")
    }

    /// The same, with the values of a file's variables set off from what stands round them.
    fn name(&self, state: State) -> String {
        let label = self.label(state);
        let has_variables = self.puzzle.variables(state).is_some();
        if has_variables { format!("{{{label}}}") } else { label }
    }

    /// A node's text, marked if it is of the search from the goals.
    fn sided(&self, text: String, entry: &Entry) -> String {
        if entry.is_backward { self.say(words::backward(text)) } else { text }
    }

    /// The first few nodes of a list that has `size`, and a word for the rest.
    fn first(
        &self,
        entries: &[Entry],
        size: usize,
        write: impl Fn(&Entry) -> String,
    ) -> Vec<String> {
        let rest = (size > Self::NODES).then(|| self.say(words::and_more(size - Self::NODES)));
        entries.iter().take(Self::NODES).map(write).chain(rest).collect()
    }

    /// Whether OPEN is sorted by depth alone.
    fn goes_by_depth(&self) -> bool {
        use wanhua_search::Strategy::*;
        matches!(self.method.options.strategy, Dfs | BoundedDfs { .. } | Iddfs | Bfs)
    }
}
