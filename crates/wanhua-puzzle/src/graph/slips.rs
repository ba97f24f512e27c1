//! Slips in an edge list that would read as another graph.

use hashbrown::{HashMap, HashSet};

use super::cells::{may_mark_thousands, number, thousands_or_decimals};
use super::draft::{Draft, Edge};
use super::rows::Row;
use crate::Result;
use crate::error::mistake;
use crate::file::Settings;
use crate::names::folded;
use crate::words::mistakes;

/// Where decimals follow a comma, a spreadsheet writes 1200 as `1.200`, and separates cells by semicolons
/// or tabs. Any spreadsheet may use tabs, so there the doubt needs a last zero that other numbers lack.
pub(super) fn refuse_thousands(numbers: &[(&Row, &str)], separator: u8) -> Result<()> {
    let any = |is_so: fn(&str) -> bool| numbers.iter().any(|(_, cell)| is_so(cell));
    let has_decimal_point = || any(|cell| cell.contains('.') && !may_mark_thousands('.', cell));
    let mut doubtful = numbers.iter().filter(|(_, cell)| may_mark_thousands('.', cell));
    let first = match separator {
        _ if any(|cell| cell.contains(',')) => doubtful.next(),
        b';' if !has_decimal_point() => doubtful.next(),
        b'\t' if !has_decimal_point() && any(|cell| cell.parse::<i64>().is_ok()) => {
            doubtful.find(|(_, cell)| cell.ends_with('0'))
        }
        _ => None,
    };
    first.map_or(Ok(()), |(row, cell)| mistake(&row.span, thousands_or_decimals(cell)))
}

/// For a file with no table of h, which would show either slip. `last_table` is where the edges
/// under the last header begin.
pub(super) fn refuse_slips(draft: &Draft, settings: &Settings, last_table: usize) -> Result<()> {
    let own = draft.start.iter().chain(&draft.goals).map(|mention| mention.name.as_str());
    let ends = HashSet::from_iter(
        own.chain(["start", "goal"].map(|key| settings.get(key)).into_iter().flatten()),
    );
    if let Some(first) = heuristics_among(draft, last_table, &ends) {
        return mistake(&first.span, mistakes::are_these_heuristics(&first.ends[1]));
    }
    let is_directed = draft.is_directed(settings)?;
    match miswritten(&draft.edges, &ends).filter(|_| is_directed == Some(true)) {
        Some((edge, other)) => {
            mistake(&edge.span, mistakes::is_this_that_node(&edge.ends[0], other))
        }
        None => Ok(()),
    }
}

/// The first of some last rows that give each named node a number where an edge has its end.
fn heuristics_among<'a>(
    Draft { edges, start, .. }: &'a Draft,
    last_table: usize,
    ends: &HashSet<&str>,
) -> Option<&'a Edge> {
    let is_named = |name: &str| number(name).is_err();
    let last_named = edges.iter().rposition(|edge| is_named(&edge.ends[1]))?;
    let (above, rows) = edges.split_at(last_named + 1);
    let nodes =
        HashSet::<_>::from_iter(above.iter().flat_map(|edge| &edge.ends).map(String::as_str));
    let listed = HashSet::<_>::from_iter(rows.iter().map(|row| row.ends[0].as_str()));
    let is_table = last_named >= last_table
        && nodes.iter().chain(ends).all(|name| is_named(name))
        && listed.len() == rows.len()
        && listed.is_subset(&nodes)
        && start.as_ref().is_none_or(|start| listed.contains(&*start.name))
        && nodes.difference(&listed).all(|name| ends.contains(name));
    rows.first().filter(|_| is_table)
}

/// An edge from a node to which none leads, and a node to which one does lead, whose name differs only by
/// letter case or spaces. Any other two such names may be meant.
fn miswritten<'a>(edges: &'a [Edge], ends: &HashSet<&str>) -> Option<(&'a Edge, &'a str)> {
    let targets = || edges.iter().map(|edge| edge.ends[1].as_str());
    let entered = HashSet::<_>::from_iter(targets());
    let mut strays = edges
        .iter()
        .filter(|edge| !entered.contains(&*edge.ends[0]) && !ends.contains(&*edge.ends[0]))
        .peekable();
    strays.peek()?;
    let spellings = HashMap::<_, _>::from_iter(targets().map(|name| (folded(name), name)));
    strays.find_map(|edge| Some((edge, *spellings.get(&folded(&edge.ends[0]))?)))
}
