//! A graph from a spreadsheet: rows of edges, a table of h, and rows that set the rest.

use hashbrown::HashSet;

use super::Graph;
use super::cells::{guess, is, names_heuristic, number};
use super::draft::{Draft, Edge, Estimates, Mention, yes_or_no};
use super::rows::{Row, Rows};
use super::slips::{refuse_slips, refuse_thousands};
use crate::error::mistake;
use crate::file::Settings;
use crate::words::headings::{COST, DIRECTED, FROM, GOAL, NODE, REMARKS, START, TO, UNDIRECTED};
use crate::words::mistakes;
use crate::{Amount, PuzzleError, Result, Span};

/// The columns of the tables that the latest header began.
#[derive(Default)]
struct Columns {
    width: usize,
    /// From, to and cost.
    edges: Option<(usize, usize, Option<usize>)>,
    /// The node, and each column that may be a heuristic, with its place among `estimates`.
    nodes: Option<(usize, Vec<(usize, usize)>)>,
    /// Beside edges that have no costs, the columns of unknown use, and their headings.
    extras: Vec<(usize, String)>,
    header: Span,
}

/// A column of a table of nodes, with each row's node and cell. It is a heuristic, or remarks.
struct NodeColumn<'a> {
    heading: &'a str,
    header: &'a Row,
    cells: Vec<(&'a Row, &'a str, &'a str)>,
}

#[derive(Default)]
struct Reader<'a> {
    /// The rows that were passed over before the first table.
    titles: Vec<&'a Row>,
    /// The remarks beside settings.
    remarks: Vec<(&'a Row, &'a str)>,
    /// The ends of the edges so far.
    nodes: HashSet<&'a str>,
    estimates: Vec<NodeColumn<'a>>,
    /// The costs and values of h, as they were written.
    numbers: Vec<(&'a Row, &'a str)>,
    draft: Draft,
    /// How many edges came before the latest header.
    last_table: usize,
    columns: Option<Columns>,
}

pub(crate) fn read_edge_list(text: &str, settings: &Settings) -> Result<Graph> {
    let Rows { rows, notes, separator } = Rows::of(text)?;
    let mut reader = Reader::default();
    for row in &rows {
        reader.read(row).map_err(|error| error.at(&row.span))?;
    }
    if let Some(row) = reader.titles.iter().take(100).find(|row| reader.may_be_edge(row)) {
        return mistake(&row.span, mistakes::is_this_an_edge());
    }
    if let Some(note) =
        notes.first().filter(|_| reader.nodes.iter().any(|node| node.starts_with('#')))
    {
        return mistake(&note.span, mistakes::is_this_a_note());
    }
    if let Some((row, _)) = reader.remarks.iter().find(|(_, cell)| reader.nodes.contains(cell)) {
        return mistake(&row.span, mistakes::two_nodes());
    }
    reader.read_heuristics()?;
    refuse_thousands(&reader.numbers, separator)?;
    if reader.draft.edges.is_empty() {
        return Err(PuzzleError::new(mistakes::no_edges()));
    }
    if reader.draft.heuristics.is_empty() {
        refuse_slips(&reader.draft, settings, reader.last_table)?;
    }
    reader.draft.finish(settings, |key, value| {
        mistakes::add_row(key, value.trim_matches('"').replace("false", "no"))
    })
}

impl Row {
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
            let edges = Some((0, 1, Some(2)));
            self.columns = Some(Columns { width: 3, edges, ..Columns::default() });
        }
        let Some(Columns { width, edges, nodes, extras, header }) = &self.columns else {
            return Ok(());
        };
        if row.cells.iter().skip(*width).any(|cell| !cell.is_empty()) {
            let is_edge = edges.is_none() && guess(row.cell(1)).is_err();
            let why = if is_edge { mistakes::edge_among_nodes } else { mistakes::too_many_in_row };
            return mistake(&row.span, why());
        }
        if let Some((_, name)) =
            extras.iter().find(|(at, _)| row.cell(*at).contains(char::is_numeric))
        {
            return mistake(header, mistakes::is_this_the_cost(name));
        }
        if let Some((from, to, cost)) = *edges {
            let ends = [from, to].map(|column| row.cell(column).to_string());
            let cost = cost.map(|column| row.cell(column));
            if nodes.is_none() || ends.iter().any(|end| !end.is_empty()) {
                if ends.iter().any(String::is_empty) {
                    return mistake(&row.span, mistakes::edge_needs_nodes());
                }
                self.numbers.extend(cost.map(|cell| (row, cell)));
                let cost = cost.map_or(Ok(Amount::ONE), number)?;
                self.nodes.extend([row.cell(from), row.cell(to)]);
                self.draft.edges.push(Edge { ends, cost, span: row.span.clone() });
            }
        }
        if let Some((node, columns)) =
            nodes.as_ref().filter(|(node, _)| !row.cell(*node).is_empty())
        {
            for &(column, table) in columns {
                self.estimates[table].cells.push((row, row.cell(*node), row.cell(column)));
            }
        }
        Ok(())
    }

    /// A column holds remarks if it is headed so or has no number, and another of its table has.
    fn read_heuristics(&mut self) -> Result<()> {
        let has_numbers = |column: &NodeColumn| {
            let is_number = |cell: &str| cell.starts_with(char::is_numeric) || guess(cell).is_ok();
            !is(REMARKS, column.heading) && column.cells.iter().any(|(.., cell)| is_number(cell))
        };
        for table in self.estimates.chunk_by(|one, other| one.header.span == other.header.span) {
            let may_have_remarks = table.iter().any(has_numbers);
            for column @ NodeColumn { heading, header, cells } in table {
                if may_have_remarks && !has_numbers(column) && !names_heuristic(heading) {
                    continue;
                }
                let value = |&(row, node, cell): &(&Row, &str, &str)| {
                    Ok((row.mention(node), guess(cell).map_err(|error| error.at(&row.span))?))
                };
                let values = cells.iter().map(value).collect::<Result<_>>()?;
                self.numbers.extend(cells.iter().map(|&(row, _, cell)| (row, cell)));
                let (name, span) = (heading.to_string(), header.span.clone());
                self.draft.heuristics.push(Estimates { name, span, values });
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

    fn read_header(&mut self, row: &'a Row) -> Result<bool> {
        // Among edges without costs, `u,v` and `A,city` are edges, with or without a remark.
        let fits_table =
            self.columns.as_ref().is_some_and(|table| row.filled().len() <= table.width);
        let may_be_edge = self.lacks_costs() && fits_table && row.column(COST).is_none();
        let ends = row.column(FROM).zip(row.column(TO)).filter(|_| !may_be_edge);
        let edges = ends.map(|(from, to)| (from, to, row.column(COST)));
        let is_edge_column =
            |at| edges.is_some_and(|(a, b, c)| [Some(a), Some(b), c].contains(&Some(at)));
        let node = row.column(NODE);
        let others = row
            .cells
            .iter()
            .enumerate()
            .filter(|&(at, name)| !(name.is_empty() || is_edge_column(at) || node == Some(at)));
        // To the left of the nodes there may be their numbers, so only its name tells a heuristic.
        let (estimates, mut extras): (Vec<_>, Vec<_>) = others
            .partition(|&(at, name)| node.is_some_and(|node| node < at || names_heuristic(name)));
        let node = node.filter(|_| !estimates.is_empty());
        let has_number = row.cells.iter().any(|cell| number(cell).is_ok());
        if ends.is_none() && node.is_none() || has_number {
            return Ok(false);
        }
        if extras.iter().any(|(_, name)| is(&["h"], name)) {
            return mistake(&row.span, mistakes::h_of_which());
        }
        extras.retain(|(_, name)| matches!(edges, Some((.., None))) && !is(REMARKS, name));
        let places = estimates.iter().map(|&(at, _)| at).zip(self.estimates.len()..).collect();
        let column = |(_, heading): (usize, &'a String)| NodeColumn {
            heading,
            header: row,
            cells: Vec::new(),
        };
        self.estimates.extend(estimates.into_iter().map(column));
        self.last_table = self.draft.edges.len();
        self.columns = Some(Columns {
            width: row.cells.len(),
            edges,
            nodes: node.map(|node| (node, places)),
            extras: extras.into_iter().map(|(at, name)| (at, name.clone())).collect(),
            header: row.span.clone(),
        });
        Ok(true)
    }

    fn read_setting(&mut self, row: &'a Row) -> Result<bool> {
        // Among edges without costs, `start,A` is an edge.
        let may_be_edge = self.lacks_costs();
        let mut cells = row.filled();
        let has_remark = self.columns.is_none() && cells.len() == 3 && number(cells[2]).is_err();
        let remark = cells.pop_if(|_| has_remark);
        match cells[..] {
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
        self.remarks.extend(remark.map(|remark| (row, remark)));
        Ok(true)
    }
}
