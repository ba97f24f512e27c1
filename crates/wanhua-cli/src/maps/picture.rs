//! Saving a picture or a replay of searches.

use std::path::PathBuf;

use anyhow::Result;
use wanhua::draw::Picture;
use wanhua::session::Session;
use wanhua::{Navigator, Path, Query};

use crate::output;

/// The name of an SVG, PNG or HTML file. It is checked before any search runs.
#[derive(Clone)]
pub enum PictureFile {
    Svg(PathBuf),
    Png(PathBuf),
    Replay(PathBuf),
}

impl std::str::FromStr for PictureFile {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<PictureFile, Self::Err> {
        match name.to_ascii_lowercase().rsplit_once('.') {
            Some((_, "svg")) => Ok(PictureFile::Svg(name.into())),
            Some((_, "png")) => Ok(PictureFile::Png(name.into())),
            Some((_, "html" | "htm")) => Ok(PictureFile::Replay(name.into())),
            _ => Err("end the name with .svg or .png, or with .html for a replay"),
        }
    }
}

impl PictureFile {
    /// Writes a panel for each search. In a picture it has its smoothed line, if `smooth` is set.
    pub fn save(&self, session: &Session, searches: &[(Query, Path)], smooth: bool) -> Result<()> {
        let picture = || draw(session.navigator(), searches, smooth);
        match self {
            PictureFile::Svg(file) => output::save(file, picture()?.svg().as_bytes()),
            PictureFile::Png(file) => output::save(file, &picture()?.png()),
            PictureFile::Replay(file) => {
                let queries = searches.iter().map(|(query, _)| query);
                output::save(file, wanhua_studio::replay_searches(session, queries)?.as_bytes())
            }
        }
    }
}

fn draw<'a>(
    navigator: &'a Navigator,
    searches: &[(Query, Path)],
    smooth: bool,
) -> Result<Picture<'a>> {
    let mut picture = Picture::new(navigator.grid(), searches.len());
    let progress = output::progress(searches.len() as u64, "drawing");
    for (query, path) in progress.wrap_iter(searches.iter()) {
        picture.add(query, path)?;
        if smooth {
            picture.add_line(path, &navigator.smooth(query, path)?);
        }
    }
    Ok(picture)
}
