//! Saving a picture of searches.

use std::path::PathBuf;

use anyhow::Result;
use wanhua::draw::Picture;
use wanhua::{Grid, Path, Query};

use crate::output;

/// The name of an SVG or PNG file. It is checked before any search runs.
#[derive(Clone)]
pub enum PictureFile {
    Svg(PathBuf),
    Png(PathBuf),
}

impl std::str::FromStr for PictureFile {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<PictureFile, Self::Err> {
        match name.to_ascii_lowercase().rsplit_once('.') {
            Some((_, "svg")) => Ok(PictureFile::Svg(name.into())),
            Some((_, "png")) => Ok(PictureFile::Png(name.into())),
            _ => Err("end the name with .svg or .png"),
        }
    }
}

impl PictureFile {
    /// Writes a panel for each search, with its smoothed line if `smooth` is set.
    pub fn save(&self, grid: &Grid, searches: &[(Query, Path)], smooth: bool) -> Result<()> {
        let mut picture = Picture::new(grid, searches.len());
        let progress = output::progress(searches.len() as u64, "drawing");
        for (query, path) in progress.wrap_iter(searches.iter()) {
            picture.add(query, path)?;
            if smooth {
                picture.add_line(path, &grid.smooth(query, path)?);
            }
        }
        match self {
            PictureFile::Svg(file) => output::save(file, picture.svg().as_bytes()),
            PictureFile::Png(file) => output::save(file, &picture.png()),
        }
    }
}
