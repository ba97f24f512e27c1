//! Many queries in one call.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use wanhua_search::Limit;

use super::prices::{self, CELLS_A_STEP};
use crate::work::Work;
use crate::{Cell, GridError, Navigator, Path, Planner, Query};

/// The queries that a thread takes at a time.
const CHUNK: usize = 16;

/// How a batch is answered.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    /// The answers may leave out all but so many waypoints.
    pub waypoints: usize,
    /// The most threads. There are none without the feature `threads`.
    pub threads: usize,
    /// Whether one search may serve the queries that have an end in common. Their paths are then as
    /// short as single queries give, but may be others.
    pub share: bool,
}

impl Default for Batch {
    fn default() -> Batch {
        Batch { waypoints: usize::MAX, threads: usize::MAX, share: false }
    }
}

type GoOn<'a> = &'a mut dyn FnMut() -> bool;

impl Navigator {
    /// Answers many queries, in order. With the feature `threads` they are spread over the cores.
    pub fn find_all(&self, queries: &[Query]) -> Result<Vec<Path>, GridError> {
        let paths =
            self.find_batch(queries.len(), |at| queries[at].clone(), Batch::default(), || true)?;
        Ok(paths.expect("nothing interrupts it"))
    }

    /// Answers the query of each number below `count`, or gives `None` if `go_on` says no. That is
    /// asked every millisecond or so, and only on the calling thread.
    pub fn find_batch(
        &self,
        count: usize,
        query: impl Fn(usize) -> Query + Sync,
        batch: Batch,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Option<Vec<Path>>, GridError> {
        let mut paths = vec![None; count];
        if batch.share && self.share(&query, &mut paths, &mut go_on)?.is_none() {
            return Ok(None);
        }
        let left: Vec<usize> = (0..count).filter(|&number| paths[number].is_none()).collect();
        let answer = |numbers: &[usize], go_on: GoOn<'_>| {
            let (searcher, work) = (&mut self.searchers.take(), &mut Work::asking(go_on));
            let answer =
                |&number: &usize| self.answer(searcher, &query(number), batch.waypoints, work);
            numbers.iter().map(answer).collect::<Result<Vec<_>, _>>()
        };
        let Some(chunks) = spread(&left, batch.threads, &mut go_on, answer) else {
            return Ok(None);
        };
        // They are in order, so the error does not depend on the threads.
        for (numbers, chunk) in left.chunks(CHUNK).zip(chunks) {
            numbers.iter().zip(chunk?).for_each(|(&number, path)| paths[number] = Some(path));
        }
        Ok(paths.into_iter().collect())
    }

    /// Answers those of the queries with a common end for which one search is cheaper than many.
    fn share(
        &self,
        query: &dyn Fn(usize) -> Query,
        paths: &mut [Option<Path>],
        go_on: GoOn<'_>,
    ) -> Result<Option<()>, GridError> {
        for is_by_start in [false, true] {
            let end = |number: usize| {
                let query = Some(query(number))
                    .filter(|query| query.can_share() && query.goals.len() == 1)?;
                Some((if is_by_start { query.from } else { query.goals[0] }, number))
            };
            let unanswered = (0..paths.len()).filter(|&number| paths[number].is_none());
            let mut ends: Vec<(Cell, usize)> = unanswered.filter_map(end).collect();
            ends.sort_unstable();
            for group in
                ends.chunk_by(|one, other| one.0 == other.0).filter(|group| group.len() > 2)
            {
                let first = query(group[0].1);
                let path = self.find_while(&first, &mut *go_on)?;
                let apart =
                    prices::of_search(&path, path.counts.expanded, 0) * (group.len() as u64 - 1);
                let together =
                    self.grid.free_count() as u64 / if is_by_start { 1 } else { CELLS_A_STEP };
                paths[group[0].1] = Some(path);
                let (planner, tree) =
                    (&mut Planner::default(), &mut self.searchers.take().workspace);
                let profile = self.resolve(&first.unit.class).profile;
                if is_by_start && apart > together {
                    tree.begin_tree(profile, first.from, &first.unit);
                }
                for (place, &(_, number)) in
                    group.iter().enumerate().skip(1).take_while(|_| apart > together)
                {
                    let (query, others) = (query(number), group.len() - place);
                    query.check(&self.grid)?;
                    if !is_by_start {
                        paths[number] =
                            planner.find(self, &query, others, &mut { u64::MAX }, &mut *go_on)?;
                    } else if query.within == 0.0 && !query.follow_line && query.unit == first.unit
                    {
                        paths[number] =
                            tree.path_in_tree(profile, query.goals[0], &mut Work::asking(go_on))?;
                    }
                    if !go_on() {
                        return Ok(None);
                    }
                }
                if paths[group[0].1].as_ref().is_some_and(|path| path.limit() == Some(Limit::Time))
                {
                    return Ok(None);
                }
            }
        }
        Ok(Some(()))
    }
}

/// Does a job for each chunk of some numbers, and gives the results in order.
///
/// The threads are its own: a pool that outlived the call would hang a process forked after it.
fn spread<T: Send>(
    numbers: &[usize],
    threads: usize,
    go_on: GoOn<'_>,
    job: impl Fn(&[usize], GoOn<'_>) -> T + Sync,
) -> Option<Vec<T>> {
    let (next, is_stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
    let work = |go_on: GoOn<'_>| {
        let mut done = Vec::new();
        while go_on()
            && let place = next.fetch_add(1, Relaxed)
            && let Some(chunk) = numbers.chunks(CHUNK).nth(place)
        {
            done.push((place, job(chunk, go_on)));
        }
        done
    };
    let mut lead = || {
        is_stopped.fetch_or(!is_stopped.load(Relaxed) && !go_on(), Relaxed);
        !is_stopped.load(Relaxed)
    };
    // A thread takes as long to start as some dozens of answers from the index.
    let threads = threads.min(numbers.len() / (2 * CHUNK));
    let mut done = if cfg!(feature = "threads") && threads > 1 {
        std::thread::scope(|scope| {
            let (sender, receiver) = std::sync::mpsc::channel();
            for _ in 1..std::thread::available_parallelism().map_or(1, usize::from).min(threads) {
                let (sender, work, is_stopped) = (sender.clone(), &work, &is_stopped);
                scope.spawn(move || sender.send(work(&mut || !is_stopped.load(Relaxed))));
            }
            drop(sender);
            let mut done = work(&mut lead);
            loop {
                match receiver.recv_timeout(std::time::Duration::from_millis(10)) {
                    Ok(more) => done.extend(more),
                    Err(std::sync::mpsc::RecvTimeoutError::Timeout) => _ = lead(),
                    Err(_) => return done,
                }
            }
        })
    } else {
        work(&mut lead)
    };
    done.sort_unstable_by_key(|&(place, _)| place);
    (!is_stopped.into_inner()).then(|| done.into_iter().map(|(_, result)| result).collect())
}
