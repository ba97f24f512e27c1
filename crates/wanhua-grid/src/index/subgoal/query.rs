//! A whole query: search upwards from both ends, cross the core if that is shorter, and read the path.

use fearless_simd::{Level, Simd, dispatch};
use wanhua_search::Counts;

use super::SubgoalIndex;
use super::core_graph::CoreId;
use super::core_search::CoreSearch;
use super::edge::{NO_NODE, NO_PATH, NodeId};
use super::trace::{Leg, trace_direct};
use super::upward::Upward;
use crate::cpu::accelerated;
use crate::map::cell::Direction;
use crate::map::cell_set::CellSet;
use crate::map::length::Length;
use crate::map::walls::WallBits;
use crate::search::staircases::Staircases;
use crate::{Cell, Moves};

/// In waypoints.
const MOST_COPIED: usize = 256;

/// The scratch memory of queries. One serves any index.
#[derive(Default)]
pub(crate) struct SubgoalQuery {
    upwards: [Upward; 2],
    core_search: CoreSearch,
    legs: Vec<Leg>,
    path: Vec<Cell>,
    straightened: Vec<Cell>,
    /// The goals that are searched for, and all of them.
    rivals: Vec<Cell>,
    goals: CellSet,
}

/// Where the two halves of a shortest path meet.
#[derive(Clone, Copy)]
enum Meeting {
    /// The start sees this goal.
    Direct(Cell),
    Hierarchy(NodeId),
    /// The path crosses the core, and leaves it here.
    Core(CoreId),
}

impl SubgoalQuery {
    /// Takes the memory that the first query would otherwise wait for.
    pub(crate) fn make_room(&mut self, index: &SubgoalIndex) {
        self.upwards.iter_mut().for_each(|upward| upward.make_room(&index.hierarchy));
    }

    /// The length of the shortest path on plain ground from a free cell to any of some others, and
    /// its first `wanted` waypoints. `is_sealed` says whether there is sure to be none.
    #[inline]
    pub(crate) fn find(
        &mut self,
        index: &SubgoalIndex,
        from: Cell,
        goals: &[Cell],
        is_sealed: &dyn Fn() -> bool,
        wanted: usize,
        counts: &mut Counts,
    ) -> Option<(Length, Vec<Cell>)> {
        let moves = index.hierarchy.wedges.rule.moves;
        let open_length = |goal: &Cell| moves.open_length(from, *goal);
        let nearest = goals.iter().copied().min_by_key(open_length)?;
        let mut best = self.meet(index, from, &[nearest], is_sealed, counts);
        let mut rivals = std::mem::take(&mut self.rivals);
        rivals.clear();
        rivals.push(nearest);
        if goals.len() > 1 {
            let length = best.map_or(NO_PATH, |(length, _)| length);
            self.add_rivals(index, goals, |goal| open_length(goal) < length, &mut rivals);
            if rivals.len() > 1 {
                best = self.meet(index, from, &rivals, is_sealed, counts);
            }
        }
        self.rivals = rivals;
        let (length, meeting) = best?;
        self.path.clear();
        if wanted > 0 {
            let is_joined = moves == Moves::Four && wanted > 2;
            let enough = if is_joined { usize::MAX } else { wanted.saturating_add(1) };
            self.path.push(from);
            accelerated(
                #[inline(always)]
                || self.trace(index, meeting, enough),
            );
            if is_joined {
                self.join_staircases(index);
            }
            self.path.truncate(wanted);
        }
        Some((length, self.take_path()))
    }

    /// The first two waypoints stay, as a query for those alone gives them.
    fn join_staircases(&mut self, index: &SubgoalIndex) {
        let is_clear = &|from, to| {
            Direction::between(from, to)
                .is_none_or(|(ahead, steps)| index.sight.is_clear(from, ahead, steps))
        };
        self.straightened.clear();
        Staircases { bend: |from, to| Moves::Four.bend(from, to), is_clear }.join(
            &self.path,
            2,
            &mut self.straightened,
        );
        std::mem::swap(&mut self.path, &mut self.straightened);
    }

    /// Adds the goals that may be nearer, but for those that have only goals beside them.
    fn add_rivals(
        &mut self,
        index: &SubgoalIndex,
        goals: &[Cell],
        may_be_nearer: impl Fn(&Cell) -> bool,
        rivals: &mut Vec<Cell>,
    ) {
        let (walls, rule) = (&index.sight.walls, index.hierarchy.wedges.rule);
        self.goals.clear();
        for &goal in goals.iter().filter(|goal| may_be_nearer(goal)) {
            self.goals.insert(walls, goal);
        }
        let is_outer = |&goal: &Cell| {
            rule.legal(walls.around(goal)).any(|step| !self.goals.contains(goal.moved(step, 1)))
        };
        let nearest = rivals[0];
        rivals
            .extend(self.goals.members().iter().filter(|goal| **goal != nearest && is_outer(goal)));
    }

    #[inline]
    fn meet(
        &mut self,
        index: &SubgoalIndex,
        from: Cell,
        goals: &[Cell],
        is_sealed: &dyn Fn() -> bool,
        counts: &mut Counts,
    ) -> Option<(Length, Meeting)> {
        let moves = index.hierarchy.wedges.rule.moves;
        let seen = goals.iter().filter(|&&goal| index.sight.is_direct(from, goal));
        let direct = seen.map(|&goal| (moves.open_length(from, goal), goal)).min();
        let direct = direct.map(|(length, goal)| (length, Meeting::Direct(goal)));
        if direct.is_some() && goals.len() == 1 {
            return direct;
        }
        let ends = [&[from], goals];
        dispatch!(Level::new(), simd => self.search(simd, index, ends, direct, is_sealed, counts))
    }

    /// A long path is handed over, since a copy could take as long as the rest of the query.
    #[inline]
    fn take_path(&mut self) -> Vec<Cell> {
        if self.path.len() <= MOST_COPIED {
            return self.path.clone();
        }
        let room = self.path.capacity().min(8 * self.path.len());
        let mut path = std::mem::take(&mut self.path);
        path.shrink_to_fit();
        self.path.reserve_exact(room);
        path
    }

    #[inline(always)]
    fn search(
        &mut self,
        simd: impl Simd,
        index: &SubgoalIndex,
        ends: [&[Cell]; 2],
        direct: Option<(Length, Meeting)>,
        is_sealed: &dyn Fn() -> bool,
        counts: &mut Counts,
    ) -> Option<(Length, Meeting)> {
        let (mut best, mut met) = (direct.map_or(NO_PATH, |(length, _)| length), None);
        for (side, cells) in ends.into_iter().enumerate() {
            let [upward, other] =
                self.upwards.get_disjoint_mut([side, 1 - side]).expect("they differ");
            upward.reset(&index.hierarchy);
            for &cell in cells {
                upward.list(index, cell);
            }
            // The second search meets the first, and need not go on where it is longer already.
            upward.rise(
                &index.hierarchy,
                #[inline(always)]
                |node, length| {
                    let whole = if side == 1 { length + other.reach(node).length } else { NO_PATH };
                    if whole < best {
                        (best, met) = (whole, Some(node));
                    }
                    length < best
                },
            );
            counts.expanded += upward.chains.len() as u64;
            counts.generated += (upward.chains.len() + upward.tops.len()) as u64;
        }
        // A* would flood the core for a sealed goal, so the labels are asked first.
        let can_cross = self.upwards.iter().all(|upward| !upward.tops.is_empty())
            && (met.is_some() || !is_sealed());
        let crossed = if can_cross {
            self.core_search.run(simd, index, &self.upwards, best, counts)
        } else {
            None
        };
        let crossed = crossed.map(|(length, exit)| (length, Meeting::Core(exit)));
        crossed.or(met.map(|node| (best, Meeting::Hierarchy(node)))).or(direct)
    }

    #[inline(always)]
    fn trace(&mut self, index: &SubgoalIndex, meeting: Meeting, enough: usize) {
        let SubgoalIndex { hierarchy, core, .. } = index;
        let SubgoalQuery { upwards: [start, end], core_search, legs, path, rivals, .. } = self;
        let moves = hierarchy.wedges.rule.moves;
        let node_of = |member: CoreId| core.members[member as usize].node;
        let mut top = match meeting {
            Meeting::Direct(goal) => return trace_direct(moves, goal, path),
            Meeting::Hierarchy(node) => node,
            Meeting::Core(exit) => node_of(exit),
        };

        // The legs are stacked from the goal back to the start.
        legs.extend(end.descent(top).map(|(_, low, course)| Leg { owner: low, course, to: low }));
        let last = legs.last().map_or(top, |leg| leg.to);
        legs.reverse();
        if let Meeting::Core(exit) = meeting {
            for (before, course) in core_search.path_back(exit) {
                // The core stores no turns, so its edges need no owner.
                legs.push(Leg { owner: NO_NODE, course, to: top });
                hierarchy.prefetch_turns(course);
                top = node_of(before);
            }
        }
        for (high, low, course) in start.descent(top) {
            legs.push(Leg { owner: low, course, to: high });
            top = low;
        }

        trace_direct(moves, hierarchy.node(top).cell(), path);
        hierarchy.trace(legs, path, enough);
        if path.len() < enough {
            let (cell, length) = (hierarchy.node(last).cell(), end.reach(last).length);
            let is_goal = |&goal: &Cell| {
                rivals.len() == 1
                    || moves.open_length(cell, goal) == length && index.sight.is_direct(cell, goal)
            };
            let goal = rivals.iter().copied().find(is_goal).expect("the last node sees a goal");
            trace_direct(moves, goal, path);
        }
    }
}
