//! Writing a file that compares well as text: a line for each row, link, place and object.

use std::fmt::Display;

use serde_json::json;
use wanhua_grid::{Cell, Grid};

use super::{NAME, VERSION, steps};
use crate::{Frame, Hexagons, Map, Object, Place, Scale, moves};

pub(crate) fn write(map: &Map) -> Vec<u8> {
    let Map { grid, start, goals, places, objects, frame } = map;
    let mut file = Fields(format!("{{\n  \"format\": \"{NAME}\""));
    file.add("version", VERSION);
    file.add("size", row([grid.width(), grid.height()]));
    file.add("moves", json!(frame.recount(grid.moves()).to_string()));
    if *frame != Frame::default() {
        file.add("frame", frame_entry(frame));
    }
    if let Some(start) = start {
        file.add("start", pair(start));
    }
    file.add_list("goals", goals.iter().map(pair));
    file.add_list("places", places.iter().map(place_entry));
    file.add_list("objects", objects.iter().map(object_entry));
    let link = |(from, to, cost)| {
        format!(r#"{{"from": {}, "to": {}, "cost": {cost}}}"#, pair(&from), pair(&to))
    };
    file.add_list("links", grid.links().map(link));
    file.add_list("steps", grid.step_rules().map(steps::entry));
    if grid.has_costs() {
        file.add_list("costs", strips(grid, 1.0, |cell| grid.cost(cell).ok()));
    }
    file.add_list("kinds", strips(grid, 0, |cell| grid.kind(cell).ok()));
    let symbol = |cell| if grid.is_free(cell) { '.' } else { '#' };
    let walls = rows(grid).map(|cells| format!("\"{}\"", String::from_iter(cells.map(symbol))));
    file.add_list("walls", walls);
    (file.0 + "\n}\n").into_bytes()
}

/// An object that has a field already, and is still open.
struct Fields(String);

impl Fields {
    fn add(&mut self, name: &str, value: impl Display) {
        self.0 += &format!(",\n  \"{name}\": {value}");
    }

    /// An item to a line. An empty list is left out.
    fn add_list(&mut self, name: &str, mut items: impl Iterator<Item = String>) {
        let Some(first) = items.next() else { return };
        self.add(name, format_args!("[\n    {first}"));
        items.for_each(|item| self.0.extend([",\n    ", &item]));
        self.0 += "\n  ]";
    }
}

/// A list on one line. Rust writes a float with the fewest digits that give it back exactly.
fn row(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", "))
}

fn pair(cell: &Cell) -> String {
    row([cell.x, cell.y])
}

fn rows(grid: &Grid) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
    (0..grid.height() as i32).map(|y| (0..grid.width() as i32).map(move |x| Cell::new(x, y)))
}

/// Of each row, the values from the first that is not the `usual` one to the last.
fn strips<T: Display + PartialEq>(
    grid: &Grid,
    usual: T,
    value: impl Fn(Cell) -> Option<T>,
) -> impl Iterator<Item = String> {
    rows(grid).enumerate().filter_map(move |(y, cells)| {
        let values: Vec<T> = cells.filter_map(&value).collect();
        let first = values.iter().position(|value| *value != usual)?;
        let last = values.iter().rposition(|value| *value != usual)?;
        Some(format!(r#"{{"at": {}, "values": {}}}"#, row([first, y]), row(&values[first..=last])))
    })
}

fn frame_entry(&Frame { origin, scale, in_pixels }: &Frame) -> String {
    let Scale { corner, across, down, hexagons } = scale;
    let (origin, [corner, across, down]) = (pair(&origin), [corner, across, down].map(row));
    let mut scale = format!(r#""corner": {corner}, "across": {across}, "down": {down}"#);
    scale.extend(hexagons.map(|Hexagons { lattice, overlap }| {
        let layout = moves::of_lattice(lattice);
        format!(r#", "hexagons": {{"layout": "{layout}", "overlap": {overlap}}}"#)
    }));
    format!(r#"{{"origin": {origin}, {scale}, "pixels": {in_pixels}}}"#)
}

fn place_entry(Place { name, cells }: &Place) -> String {
    format!(r#"{{"name": {}, "cells": {}}}"#, json!(name), row(cells.iter().map(pair)))
}

fn object_entry(Object { name, class, cells, properties }: &Object) -> String {
    let (name, class, properties) = (json!(name), json!(class), json!(properties));
    let cells = row(cells.iter().map(pair));
    format!(r#"{{"name": {name}, "class": {class}, "properties": {properties}, "cells": {cells}}}"#)
}
