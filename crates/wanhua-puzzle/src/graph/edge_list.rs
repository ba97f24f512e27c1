//! A graph from a spreadsheet: rows of edges, a table of h, and rows that set the rest.

use hashbrown::HashSet;

use super::Graph;
use super::draft::{Draft, Edge, Estimates, Mention, yes_or_no};
use crate::error::mistake;
use crate::file::Settings;
use crate::words::headings::{COST, DIRECTED, FROM, GOAL, NODE, START, TO, UNDIRECTED};
use crate::{Amount, PuzzleError, Result, Span};

struct Row {
    cells: Vec<String>,
    span: Span,
}

/// The columns of the tables that the latest header began.
#[derive(Default)]
struct Columns {
    width: usize,
    /// From, to and cost.
    edges: Option<(usize, usize, Option<usize>)>,
    /// The node, and for each heuristic its column and its place in the draft.
    nodes: Option<(usize, Vec<(usize, usize)>)>,
}

#[derive(Default)]
struct Reader<'a> {
    /// The rows that were passed over before the first table.
    titles: Vec<&'a Row>,
    /// The ends of the edges so far.
    nodes: HashSet<&'a str>,
    draft: Draft,
    columns: Option<Columns>,
}

pub(crate) fn read_edge_list(text: &str, settings: &Settings) -> Result<Graph> {
    let plain = with_plain_commas(text);
    let lines_with =
        |mark: &u8| crate::file::lines(&plain).filter(|l| l.1.contains(char::from(*mark))).count();
    // Commas may be decimal, so the others win a tie. Spaces separate only if nothing else does.
    let separator = b",|;\t".iter().copied().max_by_key(lines_with);
    let separator =
        separator.filter(|mark| 2 * lines_with(mark) > lines_with(&b' ')).unwrap_or(b' ');
    let rows = rows(text, &plain, separator)?;

    let mut reader = Reader::default();
    for row in &rows {
        reader.read(row).map_err(|error| error.at(&row.span))?;
    }
    if let Some(row) = reader.titles.iter().take(100).find(|row| reader.may_be_edge(row)) {
        return mistake(
            &row.span,
            "is this an edge? Put the header `from,to,cost` above all edges, or # before a title",
        );
    }
    if reader.draft.edges.is_empty() {
        return Err(PuzzleError::new(
            "there is no edge; write the header `from,to,cost`, then an edge a row",
        ));
    }
    reader.draft.finish(settings, |key, value| {
        format!("add the row `{key},{}`", value.trim_matches('"').replace("false", "no"))
    })
}

/// A Chinese keyboard types full-width commas. They separate in a line where nothing else does.
fn with_plain_commas(text: &str) -> String {
    let lines = text.split_inclusive(['\n', '\r']);
    // The spaces keep every later byte in its place, for messages.
    let comma = |line: &str| if line.contains([',', ';', '|', '\t']) { "，" } else { ",  " };
    lines.map(|line| line.replace('，', comma(line))).collect()
}

/// The cells come from `plain`, and their places from the `text` as it was written.
fn rows(text: &str, plain: &str, separator: u8) -> Result<Vec<Row>> {
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).delimiter(separator);
    let (mut reader, mut rows) = (format.from_reader(plain.as_bytes()), Vec::new());
    let (mut record, mut start) = (csv::StringRecord::new(), 0);
    while reader.read_record(&mut record).map_err(|error| PuzzleError::new(error.to_string()))? {
        let end = reader.position().byte() as usize;
        let written = text[start..end].trim_start();
        let span = end - written.len()..end - written.len() + written.trim_end().len();
        start = end;
        // A quote after a space is not one that the CSV reader takes off.
        let cells = record.iter().map(|cell| cell.trim().trim_matches('"'));
        // Among rows with spaces, `A, B, 2` is no edge from a node called `A,`.
        let is_stray = |mark: char| separator == b' ' && ",;|".contains(mark);
        let cells = cells.map(|cell| cell.trim_matches(is_stray).to_string());
        let cells: Vec<_> = cells.filter(|cell| separator != b' ' || !cell.is_empty()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) && !cells[0].starts_with('#') {
            rows.push(Row { cells, span });
        }
    }
    Ok(rows)
}

/// Whether a cell is one of these headings, less any unit in brackets.
fn is(headings: &[&str], cell: &str) -> bool {
    let word = cell.split(['(', '（', ':', '：']).next().unwrap_or(cell);
    headings.contains(&word.trim().to_lowercase().as_str())
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn filled(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect()
    }

    fn column(&self, headings: &[&str]) -> Option<usize> {
        self.cells.iter().position(|cell| is(headings, cell))
    }

    fn mention(&self, name: &str) -> Mention {
        Mention { name: name.into(), span: Some(self.span.clone()) }
    }
}

impl<'a> Reader<'a> {
    fn read(&mut self, row: &'a Row) -> Result<()> {
        if self.read_header(row)? || self.read_setting(row)? {
            return Ok(());
        }
        if self.columns.is_none() {
            // Without a header the edges are the rows of two names and a cost; above them, titles.
            if row.filled().len() != 3 || number(row.cell(2)).is_err() {
                self.titles.push(row);
                return Ok(());
            }
            self.columns = Some(Columns { width: 3, edges: Some((0, 1, Some(2))), nodes: None });
        }
        let Some(Columns { width, edges, nodes }) = &self.columns else { return Ok(()) };
        if row.cells.iter().skip(*width).any(|cell| !cell.is_empty()) {
            return mistake(
                &row.span,
                "this row has more cells than its header; write decimals as 1.5",
            );
        }
        if let Some((from, to, cost)) = *edges {
            let ends = [from, to].map(|column| row.cell(column).to_string());
            let cost = cost.map(|column| row.cell(column));
            if nodes.is_none() || ends.iter().any(|end| !end.is_empty()) {
                if ends.iter().any(String::is_empty) {
                    return mistake(&row.span, "an edge needs two nodes; start a note with #");
                }
                let cost = cost.map_or(Ok(Amount::ONE), number)?;
                self.nodes.extend([row.cell(from), row.cell(to)]);
                self.draft.edges.push(Edge { ends, cost, span: row.span.clone() });
            }
        }
        if let Some((node, columns)) =
            nodes.as_ref().filter(|(node, _)| !row.cell(*node).is_empty())
        {
            for &(column, table) in columns {
                let value = (row.mention(row.cell(*node)), number(row.cell(column))?);
                self.draft.heuristics[table].values.push(value);
            }
        }
        Ok(())
    }

    /// Whether a title names a node where an edge would, under this separator or any other.
    fn may_be_edge(&self, title: &Row) -> bool {
        let has_end = |cells: &[&str]| cells[..2].iter().any(|cell| self.nodes.contains(cell));
        let is_mark = |letter: char| letter.is_whitespace() || ",;|，；、".contains(letter);
        let pieces = title.cells.iter().flat_map(|cell| cell.split(is_mark));
        let pieces: Vec<_> = pieces.filter(|piece| !piece.is_empty()).collect();
        title.filled().len() > 1 && has_end(&[title.cell(0), title.cell(1)])
            || matches!(pieces[..], [_, _, cost] if number(cost).is_ok() && has_end(&pieces))
    }

    fn lacks_costs(&self) -> bool {
        matches!(self.columns, Some(Columns { edges: Some((_, _, None)), .. }))
    }

    fn read_header(&mut self, row: &Row) -> Result<bool> {
        // Among edges without costs, `u,v` and `A,city` are edges.
        let may_be_edge = self.lacks_costs() && row.filled().len() == 2;
        let ends = row.column(FROM).zip(row.column(TO)).filter(|_| !may_be_edge);
        let has_h = |&node: &usize| row.cells[node + 1..].iter().any(|cell| !cell.is_empty());
        let node = row.column(NODE).filter(has_h);
        let has_number = row.cells.iter().any(|cell| number(cell).is_ok());
        if ends.is_none() && node.is_none() || has_number {
            return Ok(false);
        }
        let edges = ends.map(|(from, to)| (from, to, row.column(COST)));
        let is_edge_column =
            |at| edges.is_some_and(|(a, b, c)| [Some(a), Some(b), c].contains(&Some(at)));
        let mut heuristics = Vec::new();
        for (at, name) in row.cells.iter().enumerate() {
            if name.is_empty() || is_edge_column(at) || node == Some(at) {
                continue;
            }
            if node.is_some_and(|node| node < at) {
                heuristics.push((at, self.draft.heuristics.len()));
                let (name, span) = (name.clone(), row.span.clone());
                self.draft.heuristics.push(Estimates { name, span, values: Vec::new() });
            } else if is(&["h"], name) {
                return mistake(&row.span, "which node is `h` of? Give it a table headed `node,h`");
            } else if edges.is_some_and(|(.., cost)| cost.is_none()) {
                return mistake(
                    &row.span,
                    format!("is `{name}` the cost? Head that column `cost`"),
                );
            }
        }
        self.columns = Some(Columns {
            width: row.cells.len(),
            edges,
            nodes: node.map(|node| (node, heuristics)),
        });
        Ok(true)
    }

    fn read_setting(&mut self, row: &Row) -> Result<bool> {
        // Among edges without costs, `start,A` is an edge.
        let may_be_edge = self.lacks_costs();
        match row.filled()[..] {
            [word] if is(DIRECTED, word) || is(UNDIRECTED, word) => {
                self.draft.directed = Some(is(DIRECTED, word));
            }
            [key, value] if is(DIRECTED, key) => self.draft.directed = Some(yes_or_no(value)?),
            [key, value]
                if (is(START, key) || is(GOAL, key))
                    && (may_be_edge || self.nodes.contains(key) && number(value).is_ok()) =>
            {
                return Ok(false);
            }
            [key, node] if is(START, key) => self.draft.start = Some(row.mention(node)),
            [key, node] if is(GOAL, key) => self.draft.goals.push(row.mention(node)),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

fn number(cell: &str) -> Result<Amount> {
    let may_be_thousands =
        cell.split_once(',').is_some_and(|(whole, rest)| whole != "0" && rest.len() == 3);
    if may_be_thousands {
        let message = format!("`{cell}` may be thousands or decimals; write it without a comma");
        return Err(PuzzleError::new(message));
    }
    cell.replace(',', ".")
        .parse()
        .ok()
        .and_then(Amount::from_f64)
        .ok_or_else(|| PuzzleError::new(format!("a number within ±10^11 is needed, not `{cell}`")))
}
