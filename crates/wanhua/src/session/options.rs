//! The one place where a request's fields, or a command's flags, become a query.

use wanhua_grid::{Algorithm, Cell, GridError, Query};
use wanhua_search::{Budget, SearchError, Strategy};

use super::RequestError;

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
        let inherited = match &self.algo {
            Some(name) => defaults.narrowed_to(name),
            None => defaults.clone(),
        };
        QueryOptions {
            algo: inherited.algo,
            depth: self.depth.or(inherited.depth),
            weight: self.weight.or(inherited.weight),
            steps: self.steps.or(inherited.steps),
        }
    }

    /// These options for each of several algorithms. Each option must serve one of them.
    pub fn for_each(&self, names: &[impl AsRef<str>]) -> Result<Vec<QueryOptions>, RequestError> {
        let each: Vec<_> = names.iter().map(|name| self.narrowed_to(name.as_ref())).collect();
        let unused = QueryOptions {
            algo: names.first().map(|name| name.as_ref().to_owned()),
            depth: self.depth.filter(|_| each.iter().all(|options| options.depth.is_none())),
            weight: self.weight.filter(|_| each.iter().all(|options| options.weight.is_none())),
            steps: None,
        };
        for options in each.iter().chain([&unused]) {
            options.algorithm()?;
        }
        Ok(each)
    }

    fn narrowed_to(&self, name: &str) -> QueryOptions {
        QueryOptions {
            algo: Some(name.to_owned()),
            depth: self.depth.filter(|_| name.eq_ignore_ascii_case(TAKES_DEPTH)),
            weight: self.weight.filter(|_| name.eq_ignore_ascii_case(TAKES_WEIGHT)),
            steps: self.steps,
        }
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

    /// The query between two cells of the grid.
    pub fn query(&self, from: Cell, to: Cell) -> Result<Query, RequestError> {
        let algorithm = self.algorithm()?;
        let repeats_itself = matches!(
            algorithm,
            Algorithm::Strategy(Strategy::Iddfs | Strategy::Idastar | Strategy::BoundedDfs { .. })
        );
        let steps = self.steps.or(repeats_itself.then_some(Self::STEPS));
        let budget = steps.map_or(Budget::UNLIMITED, Budget::steps);
        Ok(Query::new(from, to).algorithm(algorithm).budget(budget))
    }
}

const TAKES_DEPTH: &str = "bounded-dfs";
const TAKES_WEIGHT: &str = "weighted-astar";
