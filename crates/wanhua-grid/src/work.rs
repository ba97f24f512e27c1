//! Long work, counted in steps so that it is the same on every machine.

/// Whether labels and index have caught up with the edits. Queries are exact either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    /// They have.
    Done,
    /// Work is left for `repair`.
    Pending,
}

impl Repair {
    pub(crate) fn done_if(done: bool) -> Repair {
        if done { Repair::Done } else { Repair::Pending }
    }
}

/// The steps that a repair may still take. A piece of work that is begun is finished.
#[derive(Debug)]
pub(crate) struct Allowance(u64);

impl Allowance {
    pub(crate) fn new(cap: Option<u64>) -> Allowance {
        Allowance(cap.unwrap_or(u64::MAX))
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.0 == 0
    }

    pub(crate) fn left(&self) -> usize {
        usize::try_from(self.0).unwrap_or(usize::MAX)
    }

    pub(crate) fn spend(&mut self, steps: usize) {
        self.0 = self.0.saturating_sub(steps as u64);
    }
}

/// Asks a caller, every millisecond or so of long work, whether it may go on.
pub(crate) struct Patience<'a> {
    go_on: &'a mut dyn FnMut() -> bool,
    unasked: usize,
}

impl Patience<'_> {
    /// How many steps pass between two questions.
    pub(crate) const STEPS: usize = 1 << 14;

    pub(crate) fn new(go_on: &mut dyn FnMut() -> bool) -> Patience<'_> {
        Patience { go_on, unasked: 0 }
    }

    /// Whether the work may go on after so many more steps.
    #[inline]
    pub(crate) fn lasts(&mut self, steps: usize) -> bool {
        self.unasked += steps;
        self.unasked < Self::STEPS || {
            self.unasked = 0;
            (self.go_on)()
        }
    }
}
