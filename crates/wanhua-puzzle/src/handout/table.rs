//! A step as a row of a table, in which names stay text.

use wanhua_search::{Bound, EventKind, Strategy};

use super::{Format, Handout};
use crate::{Entry, Frame, words};

/// The length at which a cell of LaTeX is full: in the narrowest column, about a third of a page.
const LATEX_CELL: usize = 160;

impl Handout<'_> {
    /// A frame's row, and above the first the head of the table.
    pub(super) fn rows(&self, format: Format, frame: &Frame) -> Vec<String> {
        let (headings, cells): (Vec<_>, Vec<_>) = self.cells(frame).into_iter().unzip();
        let mut lines = Vec::new();
        if frame.step == 0 {
            let head = row(format, &headings);
            match format {
                Format::Markdown => lines.extend([head, "|---".repeat(cells.len()) + "|"]),
                Format::Latex => {
                    let has_bound = self.has_bound(frame);
                    let rules = r"\hline\endhead\hline\endfoot".into();
                    lines.extend([longtable(cells.len(), has_bound), head, rules]);
                }
                Format::Html => lines.extend([
                    r#"<table border="1" cellpadding="4" style="border-collapse: collapse">"#
                        .into(),
                    head.replace("td>", "th>"),
                ]),
                _ => lines.push(head),
            }
        }
        match format {
            Format::Latex => lines.extend(short_rows(cells).iter().map(|cells| row(format, cells))),
            _ => lines.push(row(format, &cells)),
        }
        lines
    }

    fn has_bound(&self, frame: &Frame) -> bool {
        frame.bound.is_some() || self.method.options.strategy == Strategy::Rbfs
    }

    /// Each column's heading, and its cell.
    fn cells(&self, frame: &Frame) -> Vec<(String, String)> {
        let strategy = self.method.options.strategy;
        let of_taken = |cell: &dyn Fn(&Entry) -> String| {
            frame.taken.map_or(String::new(), |(_, entry)| cell(&entry))
        };
        let name = |entry: &Entry| self.sided(self.name(entry.state), entry);
        let key = |entry: &Entry| {
            if self.goes_by_depth() { entry.depth.to_string() } else { entry.f.to_string() }
        };
        let key_name = match strategy.is_informed() {
            true => "f".into(),
            false if self.goes_by_depth() => self.say(words::depth()),
            false => "g".into(),
        };

        let mut cells = vec![(self.say(words::step()), frame.step.to_string())];
        if self.has_bound(frame) {
            let (heading, bound) = match frame.bound {
                Some(Bound::Depth(depth)) => (words::bound_on_depth(), depth.to_string()),
                Some(Bound::Cost(f)) => (words::bound_on_f(), f.to_string()),
                None => (words::bound_on_f(), "inf".into()),
            };
            cells.push((self.say(heading), bound));
        }
        let taken = match frame.taken {
            Some((EventKind::Discarded, entry)) => self.say(words::a_repeat(name(&entry))),
            Some((EventKind::Reached, entry)) if strategy == Strategy::Bidirectional => {
                self.say(words::a_meeting(name(&entry)))
            }
            _ => of_taken(&name),
        };
        let parent =
            of_taken(&|entry| entry.parent.map_or(String::new(), |state| self.name(state)));
        cells.extend([(self.say(words::node()), taken), (self.say(words::parent()), parent)]);
        cells.push(("g".into(), of_taken(&|entry| entry.g.to_string())));
        if strategy.is_informed() {
            cells.push(("h".into(), of_taken(&|entry| entry.h.to_string())));
        }
        if key_name != "g" {
            cells.push((key_name.clone(), of_taken(&key)));
        }

        let waiting = |entry: &Entry| match entry.parent {
            Some(parent) => format!("{} ({}, {})", name(entry), key(entry), self.name(parent)),
            None => format!("{} ({})", name(entry), key(entry)),
        };
        let open = self.first(&frame.open, frame.open_size, waiting).join(", ");
        let closed = self.first(&frame.closed, frame.closed.len(), name).join(", ");
        let heading = format!("OPEN ({key_name}, {})", self.say(words::parent()));
        cells.extend([(heading, open), ("CLOSED".into(), closed)]);
        cells
    }
}

/// The opening of a LaTeX table that fits the line of an article. Names and lists wrap, and OPEN
/// has the room that the numbers leave.
fn longtable(columns: usize, has_bound: bool) -> String {
    let before = 1 + usize::from(has_bound);
    let numbers = columns - before - 4;
    let wrapped = |part: f64| format!(r"p{{{part:.2}\linewidth}}");
    let open = 0.54 - 0.06 * (before + numbers) as f64;
    let (before, numbers) = ("l".repeat(before), "l".repeat(numbers));
    let columns = [before, wrapped(0.12).repeat(2), numbers, wrapped(open), wrapped(0.14)].concat();
    let small = r"{\footnotesize\setlength{\tabcolsep}{3pt}%";
    let needs = r"% Needs \usepackage{longtable}";
    format!("{needs}\n{small}\n\\begin{{longtable}}{{@{{}}{columns}@{{}}}}\n\\hline")
}

/// LaTeX breaks a page only between rows, so long lists of OPEN and CLOSED go on in further rows.
fn short_rows(cells: Vec<String>) -> Vec<Vec<String>> {
    let (columns, mut rows) = (cells.len(), vec![cells]);
    for (column, separator) in [(columns - 2, "), "), (columns - 1, ", ")] {
        let (list, mut at) = (std::mem::take(&mut rows[0][column]), 0);
        for node in list.split_inclusive(separator) {
            at += usize::from(rows[at][column].len() >= LATEX_CELL);
            if at == rows.len() {
                rows.push(vec![String::new(); columns]);
            }
            rows[at][column] += node;
        }
    }
    rows
}

fn row(format: Format, cells: &[String]) -> String {
    let each =
        |escape: fn(&str) -> String| cells.iter().map(|cell| escape(cell)).collect::<Vec<_>>();
    match format {
        Format::Markdown => format!("| {} |", each(markdown).join(" | ")),
        Format::Html => format!("<tr><td>{}</td></tr>", each(html).join("</td><td>")),
        Format::Latex => each(latex).join(" & ") + r" \\",
        _ => {
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.write_record(each(spreadsheet)).expect("memory takes any record");
            let line = writer.into_inner().expect("memory takes any record");
            String::from_utf8_lossy(&line).trim_end_matches('\n').into()
        }
    }
}

fn markdown(text: &str) -> String {
    let escape = |c| r"\`*_[]<>|&~$".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escape).collect()
}

/// A notebook takes what stands between two dollars for a formula, unless an element parts them.
fn html(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('$', "<span>$</span>")
}

fn latex(text: &str) -> String {
    let escape = |c| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        '`' => r"\textasciigrave{}".into(),
        // A board, or a variable with its value, may be wider than its column.
        '=' | '/' => format!(r"{c}\allowbreak{{}}"),
        // Two of these would join into a dash or a quotation mark.
        '-' | '\'' => format!("{c}{{}}"),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}

/// A spreadsheet takes a cell that begins with a sign for a formula.
fn spreadsheet(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.into()
    }
}
