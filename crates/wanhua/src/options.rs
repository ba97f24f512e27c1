//! The one place where a request's fields, a command's flags or a binding's keywords become a query.

use wanhua_grid::{Algorithm, Cell, GridError, Query, Unit};
use wanhua_search::{Budget, SearchError, Strategy};

/// How to answer a query, as users spell it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct QueryOptions {
    /// The algorithm's name; `auto` if none.
    pub algo: Option<String>,
    /// The bound of `bounded-dfs`.
    pub depth: Option<u32>,
    /// The weight of `weighted-astar`.
    pub weight: Option<f64>,
    /// The steps after which a search is stopped.
    pub steps: Option<u64>,
    /// How near to a goal is near enough.
    pub within: Option<f64>,
    /// Whether to go as near as may be to a goal that cannot be reached.
    pub partial: Option<bool>,
    /// Whether the answer has a smoothed line too.
    pub smooth: Option<bool>,
    /// Who is walking.
    pub unit: UnitOptions,
}

impl QueryOptions {
    /// The bound of `bounded-dfs`, if none is given.
    pub const DEPTH: u32 = 1000;
    /// The weight of `weighted-astar`, if none is given.
    pub const WEIGHT: f64 = 2.0;
    /// The budget of the strategies that go over the same cells again and again, if none is given.
    /// The others always end in good time, and have none.
    pub const STEPS: u64 = 1_000_000;

    /// The name of every algorithm, `auto` first.
    pub fn names() -> Vec<&'static str> {
        let all = [Algorithm::Auto].into_iter().chain(Algorithm::all(Self::DEPTH, Self::WEIGHT));
        all.map(Algorithm::name).collect()
    }

    /// These options, with gaps filled from `defaults`. An algorithm that is named here does not
    /// inherit a depth or a weight that it has no use for.
    #[must_use]
    pub fn or(self, defaults: &QueryOptions) -> QueryOptions {
        let algo = self.algo.as_deref();
        let inherits = |owner| algo.is_none_or(|name| name.eq_ignore_ascii_case(owner));
        QueryOptions {
            depth: self.depth.or(defaults.depth.filter(|_| inherits(TAKES_DEPTH))),
            weight: self.weight.or(defaults.weight.filter(|_| inherits(TAKES_WEIGHT))),
            algo: self.algo.or_else(|| defaults.algo.clone()),
            steps: self.steps.or(defaults.steps),
            within: self.within.or(defaults.within),
            partial: self.partial.or(defaults.partial),
            smooth: self.smooth.or(defaults.smooth),
            unit: self.unit.or(&defaults.unit),
        }
    }

    /// These options for each of several algorithms. Each option must serve one of them.
    #[doc(hidden)]
    pub fn for_each(&self, names: &[impl AsRef<str>]) -> Result<Vec<QueryOptions>, OptionError> {
        let each: Vec<_> = names.iter().map(|name| self.narrowed_to(name.as_ref())).collect();
        let unused = QueryOptions {
            algo: names.first().map(|name| name.as_ref().to_owned()),
            depth: self.depth.filter(|_| each.iter().all(|options| options.depth.is_none())),
            weight: self.weight.filter(|_| each.iter().all(|options| options.weight.is_none())),
            ..QueryOptions::default()
        };
        for options in each.iter().chain([&unused]) {
            options.algorithm()?;
        }
        Ok(each)
    }

    fn narrowed_to(&self, name: &str) -> QueryOptions {
        QueryOptions { algo: Some(name.to_owned()), ..QueryOptions::default() }.or(self)
    }

    /// The algorithm, if its name is known and the other options suit it.
    pub fn algorithm(&self) -> Result<Algorithm, OptionError> {
        let (depth, weight) =
            (self.depth.unwrap_or(Self::DEPTH), self.weight.unwrap_or(Self::WEIGHT));
        let algorithm = match &self.algo {
            None => Algorithm::Auto,
            Some(name) => Algorithm::named(&name.to_ascii_lowercase(), depth, weight)
                .ok_or_else(|| OptionError::UnknownAlgorithm(name.clone()))?,
        };
        for (option, given, owner) in [
            ("depth", self.depth.is_some(), TAKES_DEPTH),
            ("weight", self.weight.is_some(), TAKES_WEIGHT),
        ] {
            if given && algorithm.name() != owner {
                return Err(OptionError::Combination { option, algorithm, owner });
            }
        }
        if !(1.0..f64::INFINITY).contains(&weight) {
            return Err(GridError::from(SearchError::Weight(weight)).into());
        }
        Ok(algorithm)
    }

    /// The query from a cell of the grid to the cheapest of some others.
    pub fn query(
        &self,
        from: Cell,
        goals: impl IntoIterator<Item = Cell>,
    ) -> Result<Query, OptionError> {
        let algorithm = self.algorithm()?;
        let repeats_itself = matches!(
            algorithm,
            Algorithm::Strategy(Strategy::Iddfs | Strategy::Idastar | Strategy::BoundedDfs { .. })
        );
        let steps = self.steps.or(repeats_itself.then_some(Self::STEPS));
        let budget = steps.map_or(Budget::UNLIMITED, Budget::steps);
        let query =
            Query::nearest(from, goals).algorithm(algorithm).budget(budget).unit(self.unit.unit());
        Ok(query.within(self.within.unwrap_or(0.0)).partial(self.partial.unwrap_or(false)))
    }
}

const TAKES_DEPTH: &str = "bounded-dfs";
const TAKES_WEIGHT: &str = "weighted-astar";

/// A [`Unit`] as users spell it. Its cells are those of the grid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnitOptions {
    /// The side of its square.
    pub size: Option<u32>,
    /// The length of a diagonal step.
    pub diagonal: Option<f64>,
    /// What kinds of ground cost it; infinity for a wall.
    pub prices: Option<Vec<(u8, f64)>>,
    /// The cells that it takes for walls.
    pub avoid: Option<Vec<Cell>>,
    /// What more it pays to enter some cells.
    pub surcharge: Option<Vec<(Vec<Cell>, f64)>>,
}

impl UnitOptions {
    /// These options, with gaps filled from `defaults`. A list replaces the default one.
    #[must_use]
    pub fn or(self, defaults: &UnitOptions) -> UnitOptions {
        UnitOptions {
            size: self.size.or(defaults.size),
            diagonal: self.diagonal.or(defaults.diagonal),
            prices: self.prices.or_else(|| defaults.prices.clone()),
            avoid: self.avoid.or_else(|| defaults.avoid.clone()),
            surcharge: self.surcharge.or_else(|| defaults.surcharge.clone()),
        }
    }

    /// The unit.
    pub fn unit(&self) -> Unit {
        let mut unit = Unit::new();
        if let Some(size) = self.size {
            unit = unit.size(size);
        }
        if let Some(diagonal) = self.diagonal {
            unit = unit.diagonal(diagonal);
        }
        if let Some(cells) = &self.avoid {
            unit = unit.avoid(cells);
        }
        for &(kind, cost) in self.prices.as_deref().unwrap_or_default() {
            unit = unit.price(kind, cost);
        }
        for (cells, cost) in self.surcharge.as_deref().unwrap_or_default() {
            unit = unit.surcharge(cells, *cost);
        }
        unit
    }
}

/// Options that make no query.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No algorithm has this name.
    #[error("unknown algo `{}`, expected one of {}", .0, QueryOptions::names().join(", "))]
    UnknownAlgorithm(String),
    /// An option was given to an algorithm that has no use for it.
    #[error("`{option}` does not combine with `{algorithm}`; it goes with `{owner}`")]
    Combination {
        /// The option.
        option: &'static str,
        /// The algorithm that was asked for.
        algorithm: Algorithm,
        /// The one that takes the option.
        owner: &'static str,
    },
    /// A value is out of range.
    #[error(transparent)]
    Grid(#[from] GridError),
}
