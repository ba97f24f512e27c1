//! The tree that a search grows.

use wanhua_search::EventKind;

use crate::{Entry, Frame, Limits, Method, Puzzle, Result};

/// A search tree, with the step at which each thing happened to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    /// The nodes, oldest first. Each round of deepening has a root of its own.
    pub nodes: Vec<Branch>,
    /// The steps. The first, 0, has the start in OPEN.
    pub steps: Vec<Growth>,
    /// Whether it ends because the next step had no room.
    pub is_cut_short: bool,
}

/// A node of a search tree. A state has one for each way to it that the search kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    /// Its state, g, h and f.
    pub entry: Entry,
    /// The node whose successor it is.
    pub parent: Option<usize>,
    /// The step that made it.
    pub born: usize,
    /// The step at which it left OPEN, and why. `Discarded` means that a better way replaced it.
    pub end: Option<(usize, EventKind)>,
}

/// One step in the growth of a [`Tree`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Growth {
    /// The root of this round.
    pub root: usize,
    /// The node taken from OPEN.
    pub taken: Option<usize>,
    /// OPEN afterwards, first node first.
    pub open: Vec<usize>,
}

impl Puzzle {
    /// The tree of a search, for as many whole steps as surely fit in `most` nodes.
    pub fn tree(&self, method: &Method, most: usize) -> Result<Tree> {
        let mut tree = Tree::default();
        self.trace(method, Limits::default(), |frame| {
            let new = frame.successors.len() + usize::from(frame.restarted);
            tree.is_cut_short = frame.step > 0 && tree.nodes.len() + new > most;
            if !tree.is_cut_short {
                tree.grow(frame);
            }
            !tree.is_cut_short
        })?;
        Ok(tree)
    }
}

impl Tree {
    fn grow(&mut self, frame: &Frame) {
        let step = self.steps.len();
        let mut root = self.steps.last().map_or(0, |last| last.root);
        let taken = frame.taken.map(|(_, entry)| entry);
        if let Some(entry) = taken.or(frame.open.first().copied())
            && self.nodes.get(root).is_none_or(|root| frame.restarted && root.end.is_some())
        {
            root = self.nodes.len();
            self.nodes.push(Branch { entry, parent: None, born: step, end: None });
        }
        // OPEN as the last step left it says which of two like nodes was taken.
        let first = self.steps.last().and_then(|last| last.open.first().copied());
        let taken = frame.taken.map(|(kind, entry)| {
            let node = first.filter(|&node| self.nodes[node].entry == entry).unwrap_or(root);
            self.nodes[node].end = Some((step, kind));
            node
        });
        for &(kind, entry) in &frame.successors {
            let end = match kind {
                EventKind::Discarded => continue,
                EventKind::CutOff | EventKind::Reached => Some((step, kind)),
                _ => None,
            };
            let is_rival =
                |node: &&mut Branch| node.end.is_none() && node.entry.state == entry.state;
            if let Some(rival) = self.nodes[root..].iter_mut().rfind(is_rival) {
                match kind {
                    EventKind::Improved => rival.end = Some((step, EventKind::Discarded)),
                    // A goal tested as it is generated is told of twice.
                    EventKind::Reached if rival.born == step => {
                        rival.end = end;
                        continue;
                    }
                    _ => {}
                }
            }
            self.nodes.push(Branch { entry, parent: taken, born: step, end });
        }
        let open = self.match_open(root, &frame.open);
        self.steps.push(Growth { root, taken, open });
    }

    /// The node for each entry of OPEN. Like nodes occur in deepening, where the newest is first.
    fn match_open(&self, root: usize, open: &[Entry]) -> Vec<usize> {
        let step = self.steps.len();
        // A goal that is found as it is generated is still in OPEN.
        let waits = |&node: &usize| {
            let Branch { born, end, .. } = self.nodes[node];
            end.is_none() || born == step && end == Some((step, EventKind::Reached))
        };
        let mut waiting: Vec<_> = (root..self.nodes.len()).filter(waits).collect();
        let claim = |entry: &Entry| {
            let at = waiting.iter().rposition(|&node| self.nodes[node].entry == *entry)?;
            Some(waiting.remove(at))
        };
        open.iter().filter_map(claim).collect()
    }
}
