//! The files that another file names: tilesets, templates, levels and patches.

use std::io;

use crate::error::{FormatError, Result};

/// Gives the bytes of a file that another names, by its path from that file's folder.
pub type Companions<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// The callback for a file that stands alone.
pub fn no_companions(_: &str) -> io::Result<Vec<u8>> {
    Err(io::Error::new(io::ErrorKind::NotFound, "only the main file was given"))
}

/// The bytes of a companion file, or an error that names it.
pub(crate) fn fetch(companions: Companions<'_>, what: &str, path: &str) -> Result<Vec<u8>> {
    companions(path).map_err(|error| {
        let path = path.escape_debug();
        FormatError::new(format!(
            "cannot read the {what} `{path}`, from this file's folder: {error}"
        ))
    })
}
