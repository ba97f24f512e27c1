//! The formats that maps can be written in, and what each cannot hold.

use std::fmt;

use wanhua_grid::{Cell, Moves};

use crate::error::{FormatError, Result, list};
use crate::{Map, kind, moving_ai, native, text};

/// A format that maps can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A Moving AI benchmark map.
    MovingAi,
    /// A text maze of `#` and `.`, with `S` and `G` for its ends.
    Text,
    /// An image of a pixel a cell: walls are black, the start green and goals red.
    #[cfg(feature = "readers")]
    Png,
    /// Wanhua's own file, which keeps all of a map.
    Wanhua,
}

/// A part of a map that a format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// The costs or kinds of its cells.
    Terrain,
    /// Its portals and other links.
    Links,
    /// Its thin walls, one-way steps and added costs.
    Steps,
    /// That its cells are the hexagons of this rule.
    Hexagons(Moves),
    /// Its start, or some of its goals.
    Ends,
    /// The places of these names.
    Places(Vec<String>),
    /// The editor's numbers, in which the top left cell is this one.
    Origin(Cell),
}

impl Loss {
    /// One word for it, such as `terrain`.
    pub fn name(&self) -> &'static str {
        match self {
            Loss::Terrain => "terrain",
            Loss::Links => "links",
            Loss::Steps => "steps",
            Loss::Hexagons(_) => "hexagons",
            Loss::Ends => "ends",
            Loss::Places(_) => "places",
            Loss::Origin(_) => "origin",
        }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Loss::Terrain => write!(formatter, "the terrain: every free cell will cost 1"),
            Loss::Links => write!(formatter, "the links"),
            Loss::Steps => write!(formatter, "the thin walls, one-way steps and costs of steps"),
            Loss::Hexagons(moves) => {
                write!(formatter, "the hexagons: read it with --moves {moves}")
            }
            Loss::Ends => write!(formatter, "the marked start or goals"),
            Loss::Places(names) => write!(formatter, "the places {}", list(names)),
            Loss::Origin(cell) => write!(formatter, "the origin: cell {cell} becomes 0,0"),
        }
    }
}

impl Format {
    /// The format that a file's extension asks for.
    pub fn of_name(name: &str) -> Result<Format> {
        match kind::extension(name).as_str() {
            native::NAME => Ok(Format::Wanhua),
            "map" => Ok(Format::MovingAi),
            "txt" | "maze" => Ok(Format::Text),
            #[cfg(feature = "readers")]
            "png" => Ok(Format::Png),
            #[cfg(not(feature = "readers"))]
            "png" => Err(FormatError::new("writing PNG needs the feature `readers`")),
            _ => Err(FormatError::new(
                "end the name with .map (Moving AI), .txt (text), .png or .wanhua",
            )),
        }
    }

    /// What of a map would be missing if it were written in this format and read again.
    pub fn losses(self, map: &Map) -> Vec<Loss> {
        if self == Format::Wanhua {
            return Vec::new();
        }
        let names: Vec<String> = map.places.iter().map(|place| place.name.clone()).collect();
        let origin = map.frame.origin;
        let has_kinds = || map.grid.cells().any(|cell| map.grid.kind(cell) != Ok(0));
        let losses = [
            (map.grid.has_costs() || has_kinds()).then_some(Loss::Terrain),
            map.grid.links().next().map(|_| Loss::Links),
            map.grid.has_step_rules().then_some(Loss::Steps),
            map.grid.lattice().is_hexagonal().then_some(Loss::Hexagons(map.grid.moves())),
            (!self.keeps_ends(map)).then_some(Loss::Ends),
            (!names.is_empty()).then_some(Loss::Places(names)),
            (origin != Cell::default()).then_some(Loss::Origin(origin)),
        ];
        losses.into_iter().flatten().collect()
    }

    fn keeps_ends(self, map: &Map) -> bool {
        let count = map.goals.len() + usize::from(map.start.is_some());
        let are_drawn = map.marks().count() == count
            && map.start.is_none_or(|start| !map.goals.contains(&start));
        match self {
            Format::MovingAi => {
                let ends = map.start.iter().chain(&map.goals);
                count == 0 || crate::map::unmarked_ends(&map.grid).iter().flatten().eq(ends)
            }
            Format::Text => are_drawn,
            Format::Wanhua => true,
            #[cfg(feature = "readers")]
            Format::Png => are_drawn && crate::image::are_marks(map.goals.len(), &map.grid),
        }
    }
}

/// The bytes of a map in a format. [`Format::losses`] says what is left out.
pub fn write(map: &Map, format: Format) -> Vec<u8> {
    match format {
        Format::MovingAi => moving_ai::write(&map.grid),
        Format::Text => text::write(map),
        Format::Wanhua => native::write(map),
        #[cfg(feature = "readers")]
        Format::Png => crate::image::png::write(map),
    }
}
