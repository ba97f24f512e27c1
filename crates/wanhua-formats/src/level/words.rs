//! The names that say what a thing is without a rule, such as `Walls` and `Exit`.

use super::{Doubt, Label, Thing};

/// A name's letters and digits, in lower case.
fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}

/// Whether a name is one of some words, apart from letter case, a plural and the word `layer`.
fn is_among(name: &str, words: &[&str]) -> bool {
    let name = letters(name);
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

/// Whether a name may have to do with what blocks, as `walkable` may. It is only a reason to ask.
pub(crate) fn hints_at_walls(name: &str) -> bool {
    let name = letters(name);
    let stems = ["collid", "collis", "solid", "block", "obstac", "walk", "pass", "travers"];
    stems.iter().any(|stem| name.contains(stem))
}

pub(super) const STARTS: &[&str] = &["start", "player", "playerstart", "spawn", "playerspawn"];
pub(super) const GOALS: &[&str] = &["goal", "end", "exit", "finish"];

impl Label {
    /// Whether its name is a wall's, be it on or off. A tileset's name says nothing of its tiles.
    pub(super) fn speaks_of_walls(&self) -> bool {
        self.kind != "tileset" && says_wall(&self.name)
    }

    /// Whether it is a name, or a property that is plainly on, as `collision=OneWay` is not.
    fn says_yes(&self) -> bool {
        let is_yes = |value: &str| {
            ["true", "yes", "on", "full"].contains(&letters(value).as_str())
                || says_wall(value)
                || value.parse::<f64>().is_ok()
                // A class whose members turn nothing off.
                || (value.starts_with('{') && !value.contains("false"))
        };
        self.is_on() && self.value.as_deref().is_none_or(is_yes)
    }

    /// Whether it is a property that is off, rather than unset.
    pub(crate) fn says_no(&self) -> bool {
        !self.is_on() && !matches!(self.value.as_deref(), Some("" | "null" | "[]"))
    }
}

impl Thing {
    /// Settles whether it blocks, as far as its own names and properties do.
    pub(crate) fn judge(&mut self) {
        let telling = |label: &&Label| label.speaks_of_walls();
        let telling: Vec<&Label> = self.labels.iter().filter(telling).collect();
        let find = |is_such: &dyn Fn(&Label) -> bool| telling.iter().copied().find(|l| is_such(l));
        let no = find(&|label| says_solid(&label.name) && label.says_no());
        // `collides=true` holds beside `blocked=false`, but the name of a layer does not.
        let outweighs = |label: &Label, no: &Label| {
            label.value.is_some() && says_solid(&label.name) && label.name != no.name
        };
        let yes = find(&|label| label.says_yes() && no.is_none_or(|no| outweighs(label, no)));
        let may_hint = |label: &&Label| matches!(label.kind, "property" | "class" | "tag");
        let hint = (self.labels.iter().filter(may_hint))
            .find(|label| hints_at_walls(&label.name) && !says_wall(&label.name));
        (self.is_free, self.doubt) = match (yes, find(&Label::is_on), no) {
            (Some(_), _, _) => (Some(false), None),
            (None, Some(unclear), _) => (None, Some(Doubt::firm(no.unwrap_or(unclear)))),
            (None, None, Some(_)) => (Some(true), None),
            (None, None, None) => (None, hint.map(Doubt::mild)),
        };
    }

    /// Takes it for a picture or a floor, unless something says otherwise.
    pub(crate) fn presume_free(&mut self) {
        if self.doubt.is_none() {
            self.is_free.get_or_insert(true);
        }
    }

    /// Makes it an object or an entity. One that marks an end blocks nothing.
    pub(super) fn make_object(&mut self, has_properties: bool) {
        self.is_object = true;
        self.judge();
        // Monsters spawn too, so that word marks the start only where nothing says who spawns.
        let is_spawn = |name: &str| is_among(name, &["spawn"]);
        let is_start = |name: &str| is_among(name, STARTS);
        self.is_start = self.own_names().any(|name| is_start(name) && !is_spawn(name))
            || (self.marks(STARTS) && self.own_names().all(is_spawn) && !has_properties);
        if self.is_start || self.marks(GOALS) {
            (self.is_free, self.doubt) = (Some(true), None);
        } else if self.marks(STARTS) {
            self.presume_free();
        }
    }

    /// Whether its layer, its class or a property that is plainly on has such a name.
    pub(crate) fn says(&self, is_such: fn(&str) -> bool) -> bool {
        let counts = |label: &&Label| label.kind != "tileset" && is_such(&label.name);
        self.labels.iter().filter(counts).any(Label::says_yes)
    }

    /// Whether it is a wall, and no other label than this one says so.
    pub(crate) fn is_wall_only_by(&self, only: &Label) -> bool {
        let tells = |label: &&Label| label.speaks_of_walls();
        self.is_free == Some(false)
            && self.labels.iter().filter(tells).all(|label| label == only || !label.says_yes())
    }

    /// Whether its layer or one of that layer's groups has such a name.
    pub(crate) fn lies_on(&self, is_such: fn(&str) -> bool) -> bool {
        self.labels.iter().any(|label| label.kind == "layer" && is_such(&label.name))
    }

    pub(super) fn own_names(&self) -> impl Iterator<Item = &str> {
        let is_own = |label: &&Label| matches!(label.kind, "object" | "entity");
        self.labels.iter().filter(is_own).map(|label| label.name.as_str())
    }

    pub(super) fn marks(&self, words: &[&str]) -> bool {
        self.is_object && self.own_names().any(|name| is_among(name, words))
    }
}
