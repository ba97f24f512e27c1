//! Zeroed memory for tables that are read at random.

#[cfg(target_os = "linux")]
pub(super) type Memory = memmap2::MmapMut;
#[cfg(not(target_os = "linux"))]
pub(super) type Memory = Vec<u8>;

/// On huge pages, where the system grants them: 64 MiB is 32 of those, whose addresses the
/// processor can keep at hand, or 16,384 small ones, whose addresses it cannot.
#[cfg(target_os = "linux")]
pub(super) fn zeroed(bytes: usize) -> Memory {
    let memory = Memory::map_anon(bytes).expect("there is memory for the tables");
    _ = memory.advise(memmap2::Advice::HugePage);
    memory
}

#[cfg(not(target_os = "linux"))]
pub(super) fn zeroed(bytes: usize) -> Memory {
    vec![0; bytes]
}
