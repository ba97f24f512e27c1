//! A problem that a program states, as a puzzle like the rest.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::{HashMap, HashSet};

use crate::graph::Graph;
use crate::names::{self, Named};
use crate::rules::{Reading, Rules};
use crate::{Amount, Move, Puzzle, Result, Scene, State, Text, words};

/// A state space that a program gives piece by piece, so it may be endless. The program numbers
/// its states as it likes, by [`State::numbered`].
///
/// ```
/// use wanhua_puzzle::{Amount, Method, Model, Puzzle, Result, State, Successor};
///
/// struct Doubling;
///
/// impl Model for Doubling {
///     fn successors(&self, state: State) -> Result<Vec<Successor>> {
///         let step = |(name, to): (&str, u64)| {
///             Successor { to: State::numbered(to), cost: Amount::ONE, name: Some(name.into()) }
///         };
///         Ok([("add", state.number() + 1), ("double", state.number() * 2)].map(step).into())
///     }
///
///     fn is_goal(&self, state: State) -> Result<bool> {
///         Ok(state.number() == 100)
///     }
///
///     fn label(&self, state: State) -> String {
///         state.number().to_string()
///     }
/// }
///
/// let puzzle = Puzzle::from_model(Doubling, State::numbered(1));
/// assert_eq!(puzzle.solve(&Method::auto(&puzzle), puzzle.limits())?.moves.len(), 8);
/// # Ok::<(), wanhua_puzzle::PuzzleError>(())
/// ```
pub trait Model: Send + Sync {
    /// The moves out of a state. The puzzle keeps the first answer for each state.
    fn successors(&self, state: State) -> Result<Vec<Successor>>;

    /// Whether a state is a goal.
    fn is_goal(&self, state: State) -> Result<bool>;

    /// A state's short name.
    fn label(&self, state: State) -> String;
}

/// A move, as a [`Model`] gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Successor {
    /// Where it leads.
    pub to: State,
    /// What it costs. [`Amount::cost`] makes one of a float.
    pub cost: Amount,
    /// Its name. Without one, it has that of the state to which it leads.
    pub name: Option<String>,
}

/// A node of a graph that a program lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphNode {
    /// Its name.
    pub name: String,
    /// The nodes that its edges lead to, with their costs.
    pub edges: Vec<(State, Amount)>,
    /// Whether it is a goal.
    pub is_goal: bool,
}

impl Puzzle {
    /// A puzzle whose rules are a program's.
    pub fn from_model(model: impl Model + 'static, start: State) -> Puzzle {
        Puzzle::of_program(Arc::new(Modelled { model, start, known: Mutex::default() }))
    }

    /// A graph, in which a node's [`State::number`] is its place in the list.
    ///
    /// # Panics
    ///
    /// If the start or the end of an edge is no node.
    pub fn from_nodes(nodes: Vec<GraphNode>, start: State) -> Puzzle {
        Puzzle::of_program(Arc::new(Graph::of_nodes(nodes, start)))
    }
}

struct Modelled<M> {
    model: M,
    start: State,
    /// A study comes to a state many times, and must find the same moves there.
    known: Mutex<HashMap<State, Arc<[Successor]>>>,
}

impl<M: Model> Modelled<M> {
    fn known(&self) -> MutexGuard<'_, HashMap<State, Arc<[Successor]>>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The model is asked with no lock held, since it may ask the puzzle in turn.
    fn successors(&self, state: State) -> Result<Arc<[Successor]>> {
        if let Some(known) = self.known().get(&state) {
            return Ok(known.clone());
        }
        let given = self.model.successors(state)?.into();
        Ok(self.known().entry(state).or_insert(given).clone())
    }

    fn own_name(&self, from: State, step: Move) -> Option<String> {
        self.known().get(&from)?.get(step.action as usize)?.name.clone()
    }
}

impl<M: Model> Rules for Modelled<M> {
    fn start(&self) -> State {
        self.start
    }

    fn moves(&self, state: State, visit: &mut dyn FnMut(Move)) -> Result<()> {
        for (action, &Successor { to, cost, .. }) in (0..).zip(&*self.successors(state)?) {
            visit(Move { action, to, cost });
        }
        Ok(())
    }

    fn breadth(&self) -> usize {
        self.known().values().map(|moves| moves.len()).max().unwrap_or(0)
    }

    fn is_goal(&self, state: State) -> Result<bool> {
        self.model.is_goal(state)
    }

    fn heuristics(&self) -> Vec<String> {
        Vec::new()
    }

    fn estimate(&self, _: usize, _: State) -> Result<Amount> {
        Ok(Amount::ZERO)
    }

    fn has_equal_costs(&self) -> bool {
        false
    }

    fn is_modelled(&self) -> bool {
        true
    }

    fn minds_case(&self) -> bool {
        let mut met = HashSet::<_>::from([self.start]);
        met.extend(self.known().values().flat_map(|moves| moves.iter().map(|step| step.to)));
        names::differ_by_case(met.into_iter().map(|state| self.label(state)))
    }

    fn label(&self, state: State) -> String {
        self.model.label(state)
    }

    fn scene(&self, _: State) -> Scene {
        Scene::Variables(Vec::new())
    }

    fn name_move(&self, from: State, step: Move) -> Text {
        self.own_name(from, step).unwrap_or_else(|| self.label(step.to)).into()
    }

    fn tell(&self, from: State, step: Move) -> Result<Text> {
        let plain = || words::go(self.label(from), self.label(step.to));
        Ok(self.own_name(from, step).map_or_else(plain, Text::from))
    }

    fn read_move(&self, state: State, text: &str) -> Result<Reading> {
        let mut moves = Vec::new();
        self.moves(state, &mut |step| moves.push((self.name_move(state, step).en, step)))?;
        let spellings = moves.iter().map(|(name, step)| (name, (name.as_str(), step.to.0)));
        Ok(match names::find(text, spellings) {
            Named::One(meant) => {
                let alike = moves.iter().filter(|(name, step)| (name.as_str(), step.to.0) == meant);
                let cheapest = alike.map(|&(_, step)| step).min_by_key(|step| step.cost);
                Ok(cheapest.expect("it was found among these"))
            }
            Named::Several(all) => {
                let names = all.into_iter().map(|(name, _)| name).collect();
                Err(words::ambiguous(text, words::either(names)))
            }
            Named::Nothing => Err(words::no_such_move(text)),
        })
    }
}
