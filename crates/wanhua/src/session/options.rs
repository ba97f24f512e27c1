//! The one place where a request's fields, or a command's flags, become a query.

use wanhua_grid::{Algorithm, Cell, GridError, Query};
use wanhua_search::{Budget, SearchError, Strategy};

use super::{RequestError, UnitOptions};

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
    pub fn for_each(&self, names: &[impl AsRef<str>]) -> Result<Vec<QueryOptions>, RequestError> {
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
    pub fn algorithm(&self) -> Result<Algorithm, RequestError> {
        let (depth, weight) =
            (self.depth.unwrap_or(Self::DEPTH), self.weight.unwrap_or(Self::WEIGHT));
        let algorithm = match &self.algo {
            None => Algorithm::Auto,
            Some(name) => Algorithm::named(&name.to_ascii_lowercase(), depth, weight)
                .ok_or_else(|| RequestError::UnknownAlgorithm(name.clone()))?,
        };
        for (option, given, owner) in [
            ("depth", self.depth.is_some(), TAKES_DEPTH),
            ("weight", self.weight.is_some(), TAKES_WEIGHT),
        ] {
            if given && algorithm.name() != owner {
                return Err(RequestError::Combination { option, algorithm, owner });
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
    ) -> Result<Query, RequestError> {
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
