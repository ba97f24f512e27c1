//! Picks instructions at run time, so that a plain build is as fast as a native one.
//!
//! Only what is inlined into `work` gains, which is why the hot paths insist on inlining. All
//! arithmetic is exact, so no answer depends on the choice.

use multiversion::multiversion;

/// Runs `work` with the best instructions for bits and vectors that this processor has.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(crate) fn accelerated<T, F: FnOnce() -> T>(work: F) -> T {
    work()
}
