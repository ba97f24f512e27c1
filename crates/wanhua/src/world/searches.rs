//! Searches that are spread over frames.

use wanhua_grid::SlicedSearch;
use wanhua_grid::bytes::{Decode, Encode};

use super::handles::{Item, hash_of};
use super::memory::SEARCH_BYTES;
use super::{Answer, Call, Location, Name, Options, Result, SearchId, World};

#[derive(Clone, Encode, Decode)]
pub(super) struct Search {
    pub(super) search: SlicedSearch,
    pub(super) extras: Extras,
    /// As its latest slice counted them.
    pub(super) expanded: u64,
}

/// The options `cells` and `smooth`.
#[derive(Clone, Copy, Encode, Decode)]
pub(super) struct Extras(pub(super) [bool; 2]);

impl Extras {
    #[inline]
    pub(super) fn of(options: &Options) -> Extras {
        Extras([options.cells, options.smooth].map(|flag| flag == Some(true)))
    }
}

impl Item for Search {
    const NOUN: &str = "search";
    /// Each may come to hold memory for the whole map.
    const MOST_NAMED: usize = 64;

    fn progress(&self) -> [u64; 2] {
        [self.expanded, self.search.restarts()]
    }
}

impl World {
    /// A [`SlicedSearch`] that has yet to take a step.
    pub fn start_search(
        &mut self,
        from: impl Into<Location>,
        to: impl Into<Location>,
        options: &Options,
    ) -> Result<SearchId> {
        let options = &*self.options_for(Call::StartSearch, options)?;
        let query = self.query_with(&from.into(), &to.into(), options)?;
        self.searches.check_name(options.id.as_ref())?;
        self.room.take(self.cell_count())?;
        let mut search = SlicedSearch::new(query);
        // A slice of no steps finds out whether the query is sound.
        search.advance(self.navigator(), 0)?;
        let (seed, extras) = (hash_of(search.query()), Extras::of(options));
        Ok(SearchId(self.searches.add(
            options.id.clone(),
            seed,
            Search { search, extras, expanded: 0 },
        )))
    }

    /// Takes up to so many more steps. The status is `Stopped` until the search ends.
    pub fn advance_search(&mut self, search: SearchId, steps: u64) -> Result<Answer> {
        let cells = usize::try_from(steps).unwrap_or(usize::MAX).min(self.cell_count());
        self.room.take(cells.saturating_mul(SEARCH_BYTES))?;
        let World { searches, settings, level, .. } = self;
        let path = searches.change(search.0, |held| {
            let path =
                settings.watched(|go_on| held.search.advance_while(&level.navigator, steps, go_on));
            path.inspect(|path| held.expanded = path.counts.expanded)
        })??;
        let held = self.searches.get(search.0)?;
        self.answer_with(held.search.query(), path, held.extras)
    }

    /// A search itself, in cells of the grid, for its `restarts` and its query.
    pub fn search(&self, search: SearchId) -> Result<&SlicedSearch> {
        Ok(&self.searches.get(search.0)?.search)
    }

    /// The search that was started with this `id`.
    pub fn search_named(&self, name: impl Into<Name>) -> Result<SearchId> {
        self.searches.named(&name.into()).map(SearchId)
    }
}
