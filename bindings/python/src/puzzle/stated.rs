//! Puzzles that Python states: by functions, or by a NetworkX graph.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use wanhua::puzzle::{self, Amount, GraphNode, Model, State, Successor};

use super::Puzzle;
use super::keywords::named;
use super::problem::{Objects, Problem, States};
use super::work::{call_back, mistake};
use crate::callables::{Goal, listed, number_of};
use crate::errors::{refuse, wrong_type};
use crate::files::text;

/// The attribute of an edge that NetworkX takes for its cost, unless told another.
const WEIGHT: &str = "weight";

struct Functions {
    objects: Arc<Objects>,
    successors: Py<PyAny>,
    goal: Goal<State, Py<PyAny>>,
}

impl Functions {
    /// A state, a name and a cost.
    fn read(&self, given: &Bound<'_, PyAny>) -> PyResult<(State, Option<String>, f64)> {
        const WANTED: &str = "successors must give (state, cost) or (state, move, cost)";
        given.py().check_signals()?;
        let is_row = given.is_instance_of::<PyTuple>() || given.is_instance_of::<PyList>();
        let parts: Vec<Bound<'_, PyAny>> = if is_row { given.extract()? } else { Vec::new() };
        let (to, name, cost) = match &parts[..] {
            [to, cost] => (to, None, cost),
            [to, name, cost] => (to, Some(text(name)?), cost),
            _ => return Err(wrong_type(WANTED, given)),
        };
        let cost = number_of(cost, "a step's cost is a number")?;
        Ok((self.objects.find_or_add(to)?, name, cost))
    }
}

impl Model for Functions {
    fn successors(&self, state: State) -> puzzle::Result<Vec<Successor>> {
        let given: Vec<_> = call_back(|py| {
            let given = self.successors.bind(py).call1((self.objects.object(py, state),))?;
            listed(given)?.try_iter()?.map(|one| self.read(&one?)).collect()
        })?;
        let priced = |(to, name, cost)| Ok(Successor { to, name, cost: Amount::cost(cost)? });
        given.into_iter().map(priced).collect()
    }

    fn is_goal(&self, state: State) -> puzzle::Result<bool> {
        match &self.goal {
            Goal::State(goal) => Ok(state == *goal),
            Goal::Test(test) => {
                call_back(|py| test.bind(py).call1((self.objects.object(py, state),))?.is_truthy())
            }
        }
    }

    fn label(&self, state: State) -> String {
        self.objects.label(state)
    }
}

/// How the edges of a NetworkX graph are priced.
struct Weights<'py> {
    weight: Bound<'py, PyAny>,
    is_multigraph: bool,
    /// Whether any edge has the attribute, and whether any lacks it.
    is_found: bool,
    is_missed: bool,
}

impl<'py> Weights<'py> {
    /// The costs of the edges from one node to another.
    fn costs(
        &mut self,
        ends: [&Bound<'py, PyAny>; 2],
        data: Bound<'py, PyAny>,
    ) -> PyResult<Vec<f64>> {
        const WANTED: &str = "an edge's weight is a number";
        if self.weight.is_callable() {
            let cost = self.weight.call1((ends[0], ends[1], data))?;
            return (!cost.is_none()).then(|| number_of(&cost, WANTED)).into_iter().collect();
        }
        let edges = match self.is_multigraph {
            true => data.call_method0("values")?.try_iter()?.collect::<PyResult<_>>()?,
            false => vec![data],
        };
        let cost = |edge: Bound<'py, PyAny>| {
            let has_weight = edge.contains(&self.weight)?;
            (self.is_found, self.is_missed) =
                (self.is_found || has_weight, self.is_missed || !has_weight);
            if has_weight { number_of(&edge.get_item(&self.weight)?, WANTED) } else { Ok(1.0) }
        };
        edges.into_iter().map(cost).collect()
    }

    /// An attribute that no edge has is a slip, unless it is the default.
    fn check(&self) -> PyResult<()> {
        if self.is_found || !self.is_missed || self.weight.is_none() || self.weight.eq(WEIGHT)? {
            return Ok(());
        }
        let name = self.weight.repr()?;
        Err(refuse(format!("no edge has the attribute {name}; for costs of 1, pass weight=None")))
    }
}

/// An argument that may be `None` on purpose.
enum Weight<'py> {
    Default,
    Given(Bound<'py, PyAny>),
}

impl<'py> FromPyObject<'_, 'py> for Weight<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Weight::Given(given.to_owned()))
    }
}

#[pymethods]
impl Puzzle {
    /// A puzzle over any hashable states, which may be endless.
    ///
    /// `successors(state)` gives (state, cost) pairs or a dict of them, or (state, move, cost) to
    /// name the moves. It is called once for each state. The end is the state `goal`, or any that
    /// `is_goal` accepts. `label(state)` names a state in traces and pictures; by default `str` does.
    #[staticmethod]
    #[pyo3(signature = (start, successors, *, goal=None, is_goal=None, label=None, lang="en"))]
    fn from_functions(
        start: &Bound<'_, PyAny>,
        successors: Bound<'_, PyAny>,
        goal: Option<Bound<'_, PyAny>>,
        is_goal: Option<Bound<'_, PyAny>>,
        label: Option<Py<PyAny>>,
        lang: &str,
    ) -> PyResult<Puzzle> {
        if !successors.is_callable() {
            return Err(wrong_type("successors is a function of a state", &successors));
        }
        let objects = Arc::new(Objects::new(start.py(), label));
        let goal = match Goal::read("from_functions", start, goal, is_goal)? {
            Goal::State(goal) => Goal::State(objects.find_or_add(&goal)?),
            Goal::Test(test) => Goal::Test(test.unbind()),
        };
        let functions =
            Functions { objects: objects.clone(), successors: successors.unbind(), goal };
        let puzzle = puzzle::Puzzle::from_model(functions, objects.find_or_add(start)?);
        let (states, lang) = (States::Given(objects), named("lang", lang)?);
        Ok(Puzzle(Arc::new(Problem { puzzle, states, lang })))
    }

    /// A copy of a NetworkX graph of any kind, whose nodes are the states.
    ///
    /// `weight` is as in NetworkX: the attribute with an edge's cost, which is 1 where that is
    /// missing; None; or a function of the two ends and the attributes, which gives None to leave an
    /// edge out. The other keywords are those of `from_functions`.
    #[staticmethod]
    #[pyo3(signature = (graph, start, goal=None, *, is_goal=None, weight=Weight::Default, label=None, lang="en"))]
    fn from_networkx<'py>(
        graph: &Bound<'py, PyAny>,
        start: &Bound<'py, PyAny>,
        goal: Option<Bound<'py, PyAny>>,
        is_goal: Option<Bound<'py, PyAny>>,
        weight: Weight<'py>,
        label: Option<Py<PyAny>>,
        lang: &str,
    ) -> PyResult<Puzzle> {
        let (py, lang) = (graph.py(), named("lang", lang)?);
        let adjacent = graph.getattr_opt("adj")?;
        let adjacent = adjacent.ok_or_else(|| wrong_type("graph is a NetworkX graph", graph))?;
        let (objects, nodes) = (Objects::new(py, label), adjacent.try_iter()?);
        let nodes = nodes.map(|node| node.and_then(|node| Ok((objects.find_or_add(&node)?, node))));
        let nodes = nodes.collect::<PyResult<Vec<_>>>()?;
        let known = |node: &Bound<'_, PyAny>| match objects.find(node)? {
            Some(state) => Ok(state),
            None => Err(refuse(format!("the graph has no node {}", node.repr()?))),
        };
        let goal = match Goal::read("from_networkx", start, goal, is_goal)? {
            Goal::State(goal) => Goal::State(known(&goal)?),
            Goal::Test(test) => Goal::Test(test),
        };
        let weight = match weight {
            Weight::Default => pyo3::intern!(py, WEIGHT).clone().into_any(),
            Weight::Given(weight) => weight,
        };
        let is_multigraph = graph.call_method0("is_multigraph")?.is_truthy()?;
        let mut weights = Weights { weight, is_multigraph, is_found: false, is_missed: false };

        let mut rows = Vec::new();
        for (state, node) in &nodes {
            let mut edges = Vec::new();
            for neighbour in adjacent.get_item(node)?.call_method0("items")?.try_iter()? {
                let (other, data): (Bound<'_, PyAny>, _) = neighbour?.extract()?;
                let to = known(&other)?;
                for cost in weights.costs([node, &other], data)? {
                    let edge = || format!("{} → {}", objects.label(*state), objects.label(to));
                    let cost = Amount::cost(cost).map_err(|error| error.in_file(edge()));
                    edges.push((to, cost.map_err(|error| mistake(error, lang))?));
                }
            }
            let is_goal = match &goal {
                Goal::State(goal) => state == goal,
                Goal::Test(test) => test.call1((node,))?.is_truthy()?,
            };
            rows.push(GraphNode { name: objects.label(*state), edges, is_goal });
        }
        weights.check()?;
        let puzzle = puzzle::Puzzle::from_nodes(rows, known(start)?);
        Ok(Puzzle(Arc::new(Problem { puzzle, states: States::Nodes(objects), lang })))
    }
}
