//! Stopping long work from outside.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::words::mistakes;
use crate::{PuzzleError, Result};

type GoOn = Option<Rc<dyn Fn() -> bool>>;

thread_local! {
    static GO_ON: RefCell<GoOn> = const { RefCell::new(None) };
}

/// Runs `work`. Once `stop` is set, every search, count and audit in it soon fails.
///
/// ```
/// use std::sync::{Arc, atomic::AtomicBool};
/// use wanhua_puzzle::{Limits, Method, Puzzle, Settings, until};
///
/// let puzzle = Puzzle::built_in("hanoi", &Settings::default())?;
/// let solve = || puzzle.solve(&Method::auto(&puzzle), Limits::default());
/// assert!(until(Arc::new(AtomicBool::new(true)), solve).is_err());
/// assert!(solve().is_ok());
/// # Ok::<(), wanhua_puzzle::PuzzleError>(())
/// ```
pub fn until<T>(stop: Arc<AtomicBool>, work: impl FnOnce() -> T) -> T {
    as_long_as(move || !stop.load(Ordering::Relaxed), work)
}

/// Runs `work`, in which every search, count and audit often asks `go_on`, and fails at a no.
pub fn as_long_as<T>(go_on: impl Fn() -> bool + 'static, work: impl FnOnce() -> T) -> T {
    /// Puts the outer test back, even after a panic.
    struct Outer(GoOn);
    impl Drop for Outer {
        fn drop(&mut self) {
            GO_ON.set(self.0.take());
        }
    }
    let _outer = Outer(GO_ON.replace(Some(Rc::new(go_on))));
    work()
}

/// Fails if the work of [`as_long_as`] is not to go on.
pub(crate) fn check_stop() -> Result<()> {
    match GO_ON.with_borrow(Clone::clone).is_none_or(|go_on| go_on()) {
        true => Ok(()),
        false => Err(PuzzleError::new(mistakes::interrupted())),
    }
}
