//! The keywords of a search that is not of a grid.

use std::str::FromStr;

use pyo3::prelude::*;
use pyo3::types::PyString;
use strum::VariantNames;
use wanhua::puzzle::{Choice, Lang, Limits};

use crate::errors::refuse;
use crate::options::{Keywords, each_keyword};

pub const STRATEGY: &[&str] =
    &["algo", "depth", "weight", "width", "textbook", "ties", "goal_test", "repeats"];
pub const HEURISTIC: &[&str] = &["heuristic"];
pub const COUNT: &[&str] = &["count"];
pub const LIMITS: &[&str] = &["states", "steps"];
pub const LANG: &[&str] = &["lang"];

#[derive(Default)]
pub struct Study {
    pub choice: Choice,
    /// A heuristic that is given by a function or a mapping, and not by its name.
    pub guess: Option<Py<PyAny>>,
    pub limits: Limits,
    pub lang: Lang,
    pub count: bool,
}

impl Study {
    /// The same, but for what the keywords say.
    pub fn read(
        mut self,
        call: &str,
        keywords: Option<&Keywords<'_>>,
        known: &[&[&str]],
    ) -> PyResult<Study> {
        let (mut textbook, mut goal_test, mut repeats) = (None, None, None);
        each_keyword(call, keywords, known, |keyword, value| {
            let choice = &mut self.choice;
            match keyword {
                "algo" => choice.algo = Some(value.extract::<&str>()?.to_lowercase()),
                "heuristic" => self.set_heuristic(value)?,
                "depth" => choice.depth = Some(value.extract()?),
                "weight" => choice.weight = Some(value.extract()?),
                "width" => choice.width = Some(value.extract()?),
                "ties" => choice.ties = Some(named(keyword, value.extract()?)?),
                "textbook" => textbook = Some(named(keyword, value.extract()?)?),
                "goal_test" => goal_test = Some(named(keyword, value.extract()?)?),
                "repeats" => repeats = Some(named(keyword, value.extract()?)?),
                "states" => self.limits.states = value.extract()?,
                "steps" => self.limits.steps = value.extract()?,
                "lang" => self.lang = named(keyword, value.extract()?)?,
                _ => self.count = value.extract()?,
            }
            Ok(())
        })?;
        Ok(Study { choice: self.choice.following(textbook, goal_test, repeats), ..self })
    }

    pub fn set_heuristic(&mut self, given: &Bound<'_, PyAny>) -> PyResult<()> {
        match given.is_instance_of::<PyString>() {
            true => self.choice.heuristic = Some(given.extract()?),
            false => self.guess = Some(given.clone().unbind()),
        }
        Ok(())
    }

    /// Whether the tables of sliding tiles are asked for by name.
    pub fn names_tables(&self) -> bool {
        self.choice.heuristic.is_some() && self.choice.wants_tables()
    }
}

pub fn named<T: FromStr + VariantNames>(keyword: &str, name: &str) -> PyResult<T> {
    let unknown = |_| refuse(format!("{keyword} is one of {:?}, not {name:?}", T::VARIANTS));
    name.to_lowercase().parse().map_err(unknown)
}
