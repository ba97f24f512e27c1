//! The class `Figure`.

use std::path::PathBuf;

use pyo3::prelude::*;
use wanhua::draw::Diagram;
use wanhua::files::{self, FileError};
use wanhua::puzzle::{Lang, words};

use super::work::warn;
use crate::errors::{of_file, refuse};

/// A picture in SVG, or an animated page in HTML. A notebook shows it, and `str` gives its text.
#[pyclass(module = "wanhua", frozen)]
pub struct Figure {
    text: String,
    is_page: bool,
}

impl Figure {
    pub fn svg(text: String) -> Figure {
        Figure { text, is_page: false }
    }

    pub fn page(text: String) -> Figure {
        Figure { text, is_page: true }
    }

    /// It warns if the tree is of the first steps only.
    pub fn tree(py: Python<'_>, tree: &Diagram, lang: Lang) -> PyResult<Figure> {
        if !tree.is_whole() {
            warn(py, &words::tree_ends(Diagram::MOST_NODES), lang)?;
        }
        Ok(Figure::svg(tree.svg()))
    }

    fn endings(&self) -> &'static [&'static str] {
        if self.is_page { &["html", "htm"] } else { &["svg"] }
    }
}

#[pymethods]
impl Figure {
    /// Writes it to a file, whose name ends with .svg for a picture, or with .html for a page.
    fn save(&self, py: Python<'_>, file: PathBuf) -> PyResult<()> {
        let ending = file.extension().unwrap_or_default();
        if !self.endings().iter().any(|own| ending.eq_ignore_ascii_case(own)) {
            return Err(refuse(format!("end the name of this file with .{}", self.endings()[0])));
        }
        let written = py.detach(|| files::write(&file, self.text.as_bytes()));
        written.map_err(|error| of_file(FileError::Write(file, error)))
    }

    fn _repr_svg_(&self) -> Option<&str> {
        (!self.is_page).then_some(&self.text)
    }

    /// The frame keeps the page's scripts and styles apart from the notebook's.
    pub fn _repr_html_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        const FRAME: &str = r#"sandbox="allow-scripts" style="width:100%;height:640px;border:0""#;
        let frame = || {
            let page = py.import("html")?.call_method1("escape", (&self.text,))?;
            Ok(format!(r#"<iframe title="Wanhua" {FRAME} srcdoc="{page}"></iframe>"#))
        };
        self.is_page.then(frame).transpose()
    }

    pub fn __str__(&self) -> &str {
        &self.text
    }

    fn __repr__(&self) -> String {
        format!("<Figure, {}>", self.endings()[0].to_uppercase())
    }
}
