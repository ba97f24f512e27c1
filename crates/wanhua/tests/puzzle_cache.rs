//! The table cache, on the small tables of 3 × 3.

use wanhua::puzzle::tiles::{Layout, Tables};
use wanhua::puzzle::{CacheEvent, TableCache};

fn layout() -> Layout {
    Layout::for_goal("123/456/780".parse().unwrap())
}

/// What happens in getting the tables, which must be right in any case.
fn events(cache: &TableCache) -> Vec<&'static str> {
    let mut events = Vec::new();
    let tables = cache.tables(layout(), |event| {
        events.push(match event {
            CacheEvent::Damaged(_) => "damaged",
            CacheEvent::Building(_) => "building",
            CacheEvent::NotSaved(..) => "not saved",
        });
    });
    assert_eq!(tables.as_bytes(), Tables::build(layout(), |_| {}).as_bytes());
    events.dedup();
    events
}

#[test]
fn tables_are_built_once_and_again_if_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let cache = TableCache::at(folder.path().join("new"));
    assert_eq!(events(&cache), ["building"]);
    assert!(events(&cache).is_empty());

    let file = folder.path().join("new").join(layout().name() + ".bin");
    let sound = std::fs::read(&file).unwrap();
    let mut flipped = sound.clone();
    flipped[1000] ^= 1;
    for damaged in [&flipped, &sound[..100], &[]] {
        std::fs::write(&file, damaged).unwrap();
        assert_eq!(events(&cache), ["damaged", "building"]);
        assert!(events(&cache).is_empty());
    }
}

#[test]
fn tables_serve_though_they_cannot_be_saved() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(events(&TableCache::at(file.path())), ["building", "not saved"]);
}
