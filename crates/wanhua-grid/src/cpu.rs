//! Picks instructions at run time, so that a plain build is as fast as a native one.
//!
//! Only what is inlined into the work gains, which is why the hot paths insist on inlining. All
//! arithmetic is on integers, so no answer depends on the choice.

/// Runs `work` with the newer instructions for counting and shifting bits, where there are any.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}
