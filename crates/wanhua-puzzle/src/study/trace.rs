//! OPEN and CLOSED after each step, as on a blackboard.

use wanhua_search::{Bound, Event, EventKind, Limit, Search, Stepper, Strategy, Visit, Waiting};

use super::posed::{Mistake, Posed};
use crate::words::mistakes;
use crate::{Amount, Limits, Method, Puzzle, PuzzleError, Result, State};

/// A node as a trace shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its state.
    pub state: State,
    /// The cost of the path to it.
    pub g: Amount,
    /// The guess at the rest; 0 in a blind search.
    pub h: Amount,
    /// What the strategy ranks it by, the least first: `g + h`, `g + weight × h`, `g` or `h`; its
    /// depth if breadth-first, and minus that if depth-first. In RBFS it may be backed up.
    pub f: Amount,
    /// The steps of the path to it.
    pub depth: u32,
    /// The state whose successor it is.
    pub parent: Option<State>,
    /// Whether it belongs to bidirectional search's half that begins at the goals.
    pub is_backward: bool,
}

/// One step of a search, and the lists as it left them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// How many steps have been taken. The first frame, 0, shows the start in OPEN.
    pub step: u64,
    /// Whether a new round of deepening began with this step.
    pub restarted: bool,
    /// The node taken from OPEN, and whether it was expanded, cut off, a repeat or a goal.
    pub taken: Option<(EventKind, Entry)>,
    /// What became of each of its successors.
    pub successors: Vec<(EventKind, Entry)>,
    /// OPEN, first node first.
    pub open: Vec<Entry>,
    /// How many nodes are in OPEN, shown or not.
    pub open_size: usize,
    /// The bound under which the step was taken.
    pub bound: Option<Bound<Amount>>,
    /// The nodes that have left OPEN in this round and not gone back, oldest first. RBFS keeps only
    /// those of the path that it is on.
    pub closed: Vec<Entry>,
}

impl Puzzle {
    /// Searches, and shows `watch` each step. It stops early if `watch` returns false.
    ///
    /// This is always the general search. So is [`Puzzle::solve`], once a tie rule is chosen.
    pub fn trace(
        &self,
        method: &Method,
        limits: Limits,
        watch: impl FnMut(&Frame) -> bool,
    ) -> Result<()> {
        self.trace_first(usize::MAX, method, limits, watch)
    }

    /// [`Puzzle::trace`] with only the first `shown` nodes of OPEN, and at least one. The rest
    /// then cost a step no time.
    pub(crate) fn trace_first(
        &self,
        shown: usize,
        method: &Method,
        limits: Limits,
        mut watch: impl FnMut(&Frame) -> bool,
    ) -> Result<()> {
        let mut frames = self.frames(method, limits, shown)?;
        while frames.advance()?.is_some_and(&mut watch) {}
        Ok(())
    }

    /// The search of [`Puzzle::trace`], to be taken a step at a time. Each frame has only the first
    /// `shown` nodes of OPEN, and at least one.
    pub fn frames(&self, method: &Method, limits: Limits, shown: usize) -> Result<Frames> {
        let frames = Frames::searching(self, method, limits, shown)?;
        Ok(Frames { is_over: self.why_unsolvable().is_some(), ..frames })
    }
}

/// A search that waits between its steps.
pub struct Frames {
    search: Search<Posed>,
    mistake: Mistake,
    strategy: Strategy,
    limits: Limits,
    shown: usize,
    latest: Option<Frame>,
    is_over: bool,
}

impl Frames {
    /// It searches even where there is known to be no solution.
    pub(super) fn searching(
        puzzle: &Puzzle,
        method: &Method,
        limits: Limits,
        shown: usize,
    ) -> Result<Frames> {
        let posed = Posed::for_method(puzzle, method, limits)?
            .map_err(|_| PuzzleError::new(mistakes::too_many_to_reverse()))?;
        Ok(Frames {
            mistake: posed.mistake.clone(),
            search: Search::new(posed, method.options)?,
            strategy: method.options.strategy,
            limits,
            shown: shown.max(1),
            latest: None,
            is_over: false,
        })
    }

    /// Takes a step, unless the search has ended or met a limit. The first frame is of no step.
    pub fn advance(&mut self) -> Result<Option<&Frame>> {
        if self.latest.is_some() && (self.is_over || self.limit().is_some()) {
            return Ok(None);
        }
        let mut frame = Frame::default();
        if let Some(Frame { step, open, closed, .. }) = &mut self.latest {
            (frame.step, frame.closed) = (*step + 1, std::mem::take(closed));
            let strategy = self.strategy;
            let mut note = |Event { kind, node, parent }: Event<State, Amount>| {
                frame.note(strategy, kind, Entry::new(strategy, &node, parent), open);
            };
            let ended = self.search.step_observed(&mut note);
            self.is_over = ended != Ok(None) || frame.taken.is_none();
            self.mistake.check()?;
            ended?;
            if frame.taken.is_none() {
                return Ok(None);
            }
        }
        (frame.bound, frame.open_size) = (self.search.bound(), self.search.open_size());
        frame.open = self.open(self.shown)?;
        let has_reached = matches!(frame.taken, Some((EventKind::Reached, _)));
        if self.strategy == Strategy::Rbfs && !has_reached {
            // The nodes that are not above the next one are forgotten, or back in OPEN.
            frame.closed.truncate(frame.open.first().map_or(0, |next| next.depth as usize));
        }
        Ok(Some(self.latest.insert(frame)))
    }

    /// The limit at which the search stands, if it has not ended by itself.
    pub fn limit(&self) -> Option<Limit> {
        match &self.latest {
            _ if self.is_over => None,
            Some(frame) if frame.step == self.limits.steps => Some(Limit::Steps),
            _ => (self.search.nodes_held() > self.limits.states).then_some(Limit::Nodes),
        }
    }

    /// The first `most` nodes of OPEN.
    pub(super) fn open(&mut self, most: usize) -> Result<Vec<Entry>> {
        let waiting = self.search.waiting(most);
        let open = waiting.iter().map(|one| Entry::waiting(self.strategy, one)).collect();
        self.mistake.check().map(|()| open)
    }
}

impl Entry {
    pub(super) fn new(
        strategy: Strategy,
        node: &Visit<State, Amount>,
        parent: Option<&State>,
    ) -> Entry {
        let (&Visit { state: &state, g, h, depth }, f) = (node, evaluate(strategy, node));
        Entry { state, g, h, f, depth, parent: parent.copied(), is_backward: false }
    }

    fn waiting(strategy: Strategy, waiting: &Waiting<State, Amount>) -> Entry {
        let entry = Entry::new(strategy, &waiting.node, waiting.parent);
        Entry { f: waiting.backed_up.unwrap_or(entry.f), is_backward: waiting.is_backward, ..entry }
    }

    /// Whether both are one state at one cost and depth.
    pub(super) fn is_like(&self, other: &Entry) -> bool {
        (self.state, self.g, self.depth) == (other.state, other.g, other.depth)
    }
}

fn evaluate(strategy: Strategy, &Visit { g, h, depth, .. }: &Visit<State, Amount>) -> Amount {
    match strategy {
        Strategy::Dfs | Strategy::BoundedDfs { .. } | Strategy::Iddfs => (-(depth as i32)).into(),
        Strategy::Bfs => (depth as i32).into(),
        Strategy::Dijkstra | Strategy::Bidirectional => g,
        Strategy::Greedy | Strategy::LocalBest | Strategy::HillClimb => h,
        Strategy::Astar | Strategy::Idastar | Strategy::Beam { .. } | Strategy::Rbfs => {
            g.saturating_add(h)
        }
        Strategy::WeightedAstar { weight } => {
            g.saturating_add(Amount((h.0 as f64 * weight).round() as i64))
        }
    }
}

impl Frame {
    /// An event does not say all of the node taken, so it is looked up in the `open` of before.
    fn note(&mut self, strategy: Strategy, kind: EventKind, entry: Entry, open: &[Entry]) {
        if entry.parent.is_some() {
            let is_backward = self.taken.is_some_and(|(_, taken)| taken.is_backward);
            self.successors.push((kind, Entry { is_backward, ..entry }));
            if kind == EventKind::Reopened {
                self.closed.retain(|closed| closed.state != entry.state);
            }
        } else if kind == EventKind::Restarted {
            self.restarted = true;
            self.closed.clear();
        } else {
            // Two searches meet at any node of the forward one, which then stays where it is.
            let meets = kind == EventKind::Reached && strategy == Strategy::Bidirectional;
            let is_meant = |known: &&Entry| known.is_like(&entry) && !(meets && known.is_backward);
            let known = open.iter().chain(self.closed.iter().take_while(|_| meets)).find(is_meant);
            let entry = known.copied().unwrap_or(entry);
            self.taken = Some((kind, entry));
            if kind != EventKind::Discarded && !meets {
                self.closed.push(entry);
            }
        }
    }
}
