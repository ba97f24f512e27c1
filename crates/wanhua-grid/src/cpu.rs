//! The processor's own instructions. They are picked at run time, so that a plain build is as fast
//! as a native one.
//!
//! Only what is inlined into the work gains, which is why the hot paths insist on inlining, and keep
//! vectors out of the closures of adapters. All
//! arithmetic is exact, so no answer depends on the choice.

/// Runs `work` with the newer instructions for counting and shifting bits, where there are any.
#[inline(always)]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}

/// Asks Linux for huge pages for the room of a large table, before it is touched. Filling it then
/// takes far fewer faults, but each is long, so this is not for work that is capped.
#[allow(unsafe_code)]
pub(crate) fn prefer_huge_pages<T>(table: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let (start, bytes) = (table.as_mut_ptr().cast::<u8>(), table.capacity() * size_of::<T>());
        let before = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
        let length = bytes.saturating_sub(before) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range is inside the table's allocation, and this advice changes no content.
            unsafe { libc::madvise(start.add(before).cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    _ = table;
}
