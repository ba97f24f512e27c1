//! The names that say what a thing is without a rule, such as `Walls` and `Exit`.

use super::{Label, Thing};

/// Whether a name is one of some words, apart from letter case, a plural and the word `layer`.
fn is_among(name: &str, words: &[&str]) -> bool {
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    let name = name.to_ascii_lowercase();
    let is_word = |name: &str| words.contains(&name.strip_suffix('s').unwrap_or(name));
    is_word(&name) || name.strip_suffix("layer").is_some_and(is_word)
}

/// Whether a name is meant to mark all that blocks, as `Collisions` is and `Walls` may not be.
pub(crate) fn says_solid(name: &str) -> bool {
    is_among(name, &["collision", "collider", "collide", "solid", "blocked", "impassable"])
}

pub(crate) fn says_wall(name: &str) -> bool {
    says_solid(name) || is_among(name, &["wall", "obstacle"])
}

pub(crate) fn says_floor(name: &str) -> bool {
    is_among(name, &["floor", "ground", "background"])
}

pub(super) const STARTS: &[&str] = &["start", "player", "playerstart", "spawn", "playerspawn"];
pub(super) const GOALS: &[&str] = &["goal", "end", "exit", "finish"];

impl Thing {
    /// Makes it an object or an entity. One that marks an end blocks nothing.
    pub(super) fn make_object(&mut self) {
        self.is_object = true;
        if self.marks(STARTS) || self.marks(GOALS) {
            self.is_free = Some(true);
        } else if self.says(says_wall) {
            self.is_free = Some(false);
        }
    }

    /// Whether its layer, its class or a property that is on has such a name.
    pub(crate) fn says(&self, is_such: fn(&str) -> bool) -> bool {
        let counts = |label: &&Label| label.kind != "tileset" && label.is_on();
        self.labels.iter().filter(counts).any(|label| is_such(&label.name))
    }

    pub(super) fn own_names(&self) -> impl Iterator<Item = &str> {
        let is_own = |label: &&Label| matches!(label.kind, "object" | "entity");
        self.labels.iter().filter(is_own).map(|label| label.name.as_str())
    }

    pub(super) fn marks(&self, words: &[&str]) -> bool {
        self.is_object && self.own_names().any(|name| is_among(name, words))
    }
}
