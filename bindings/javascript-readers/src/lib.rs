//! The npm package's second module, which reads and writes map files. It is loaded on demand.
//!
//! Modules share no memory, so a map comes and goes as a snapshot; see `../javascript/js/load.js`.

use std::{io, iter};

use wanhua::formats::{Format, Meaning, ReadOptions, Rule};
use wanhua::{World, builtin, formats};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The files beside a map.
    pub type Companions;

    #[wasm_bindgen(method)]
    fn bytes(this: &Companions, name: &str) -> Option<Vec<u8>>;
}

/// How to read a map.
#[wasm_bindgen]
#[derive(Default)]
pub struct Reader(ReadOptions);

#[wasm_bindgen]
impl Reader {
    /// A reader with no rules yet.
    #[wasm_bindgen(constructor)]
    pub fn new(
        level: Option<String>,
        threshold: Option<u8>,
        pixels: bool,
        thin_walls: bool,
    ) -> Reader {
        Reader(ReadOptions { level, threshold, pixels, thin_walls, ..ReadOptions::default() })
    }

    /// This movement rule holds, even against the file's own.
    pub fn moves(&mut self, name: &str) -> Result<(), JsError> {
        (self.0.moves, self.0.overrides_moves) = (World::moves_named(name)?, true);
        Ok(())
    }

    /// These things are walls.
    pub fn wall(&mut self, what: &str) {
        self.0.rules.push(Rule::wall(what));
    }

    /// These things are free.
    pub fn floor(&mut self, what: &str) {
        self.0.rules.push(Rule::floor(what));
    }

    /// These things have this cost, or else the number that they hold.
    pub fn cost(&mut self, what: &str, cost: Option<f64>) {
        self.0.rules.push(Rule::new(what, Meaning::Cost(cost)));
    }

    /// These things are of this kind.
    pub fn kind(&mut self, what: &str, kind: u8) {
        self.0.rules.push(Rule::new(what, Meaning::Kind(kind)));
    }

    /// The map in a file, as a snapshot.
    pub fn read(&self, name: &str, bytes: &[u8], beside: &Companions) -> Result<Vec<u8>, JsError> {
        let missing = || io::Error::other("it is not among the `companions`");
        let mut companions = |name: &str| beside.bytes(name).ok_or_else(missing);
        Ok(World::new(formats::read(name, bytes, &self.0, &mut companions)?).snapshot_state()?)
    }

    /// The same for the built-in map of this name, if there is one.
    pub fn built_in(&self, name: &str) -> Result<Option<Vec<u8>>, JsError> {
        let Some(map) = builtin::map(name) else { return Ok(None) };
        Ok(Some(World::new(formats::apply_options(map, &self.0)?).snapshot_state()?))
    }
}

/// The bytes of a file with a snapshot's map, and then the name of each part that it cannot hold.
#[wasm_bindgen]
pub fn write(name: &str, snapshot: &[u8]) -> Result<Vec<JsValue>, JsError> {
    let (format, map) = (Format::of_name(name)?, World::map_in(snapshot)?);
    let losses = format.losses(&map).into_iter().map(|loss| loss.name().into());
    Ok(iter::once(formats::write(&map, format).into()).chain(losses).collect())
}
