//! Asking the processor for memory before it is needed.

/// Elsewhere these functions do nothing.
pub(crate) const CAN_PREFETCH: bool = cfg!(target_arch = "x86_64");

/// Asks for the first two lines of memory of some items, and does not wait. Where an index outgrows
/// the cache, that saves up to a third of a query; a plain read in its place saves little.
#[inline(always)]
pub fn prefetch<T>(items: &[T]) {
    prefetch_line(items, 0);
    prefetch_line(items, 64);
}

/// The same for all their lines.
#[inline(always)]
pub fn prefetch_all<T>(items: &[T]) {
    (0..size_of_val(items) + 63).step_by(64).for_each(|offset| prefetch_line(items, offset));
}

/// The same for the line of one item.
#[inline(always)]
pub fn prefetch_one<T>(item: &T) {
    prefetch_line(std::slice::from_ref(item), 0);
}

#[inline(always)]
#[allow(unsafe_code)]
fn prefetch_line<T>(items: &[T], offset: usize) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has this instruction, and no address makes it fault.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().cast::<i8>().wrapping_add(offset)) }
    }
    _ = (items, offset);
}
