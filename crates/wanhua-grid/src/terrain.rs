//! What cells cost to enter, and of what kind they are. Neither layer exists until it is used.

use crate::GridError;

/// The least cost is kept for blocks of this many cells, so that an edit need not read the map.
const BLOCK: usize = 1024;

/// Refuses a cost of a cell or a link that is out of range.
pub(crate) fn check_cost(cost: f64) -> Result<f64, GridError> {
    if (0.001..=1e6).contains(&cost) { Ok(cost) } else { Err(GridError::Cost(cost)) }
}

fn least(costs: &[f64]) -> f64 {
    // Costs are positive, so their bits are in the same order, and integers compare many at once.
    f64::from_bits(costs.iter().map(|cost| cost.to_bits()).fold(f64::MAX.to_bits(), u64::min))
}

/// Cells are numbered in reading order.
#[derive(Clone)]
pub(crate) struct Terrain {
    cells: usize,
    costs: Vec<f64>,
    block_least: Vec<f64>,
    least: f64,
    /// How many cells cost other than 1.
    uneven: usize,
    kinds: Vec<u8>,
    kind_counts: Vec<usize>,
}

impl Terrain {
    pub(crate) fn new(cells: usize) -> Terrain {
        Terrain {
            cells,
            costs: Vec::new(),
            block_least: Vec::new(),
            least: 1.0,
            uneven: 0,
            kinds: Vec::new(),
            kind_counts: Vec::new(),
        }
    }

    /// Takes a cost for each cell, all in range.
    pub(crate) fn with_costs(costs: Vec<f64>) -> Terrain {
        let block_least: Vec<f64> = costs.chunks(BLOCK).map(least).collect();
        let uneven = costs.iter().filter(|&&cost| cost != 1.0).count();
        let bare = Terrain::new(costs.len());
        Terrain { least: least(&block_least), block_least, uneven, costs, ..bare }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.costs[..]) + size_of_val(&self.block_least[..]) + self.kinds.len()
    }

    /// Whether every cell costs 1.
    #[inline]
    pub(crate) fn is_even(&self) -> bool {
        self.uneven == 0
    }

    /// The cost of every cell, or none if all cost 1.
    pub(crate) fn costs(&self) -> &[f64] {
        if self.is_even() { &[] } else { &self.costs }
    }

    pub(crate) fn least_cost(&self) -> f64 {
        self.least
    }

    #[inline(always)]
    pub(crate) fn cost(&self, cell: usize) -> f64 {
        self.costs.get(cell).copied().unwrap_or(1.0)
    }

    #[inline(always)]
    pub(crate) fn kind(&self, cell: usize) -> u8 {
        self.kinds.get(cell).copied().unwrap_or(0)
    }

    /// The kinds that some cell has.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|&kind| self.has_kind(kind))
    }

    pub(crate) fn has_kind(&self, kind: u8) -> bool {
        self.kind_counts.get(usize::from(kind)).map_or(kind == 0, |&count| count > 0)
    }

    pub(crate) fn set_costs(&mut self, costs: Vec<(usize, f64)>) {
        let mut blocks = Vec::new();
        for (cell, cost) in costs {
            let old = self.cost(cell);
            if old == cost {
                continue;
            }
            self.costs.resize(self.cells, 1.0);
            self.costs[cell] = cost;
            self.uneven = self.uneven + usize::from(cost != 1.0) - usize::from(old != 1.0);
            if blocks.last() != Some(&(cell / BLOCK)) {
                blocks.push(cell / BLOCK);
            }
        }
        blocks.sort_unstable();
        blocks.dedup();
        self.block_least.resize(self.cells.div_ceil(BLOCK), 1.0);
        for block in blocks {
            self.block_least[block] =
                least(&self.costs[block * BLOCK..self.cells.min((block + 1) * BLOCK)]);
        }
        self.least = least(&self.block_least);
    }

    pub(crate) fn set_kinds(&mut self, kinds: impl IntoIterator<Item = (usize, u8)>) {
        if self.kinds.is_empty() {
            self.kinds = vec![0; self.cells];
            self.kind_counts = vec![0; 256];
            self.kind_counts[0] = self.cells;
        }
        for (cell, kind) in kinds {
            let old = std::mem::replace(&mut self.kinds[cell], kind);
            self.kind_counts[usize::from(old)] -= 1;
            self.kind_counts[usize::from(kind)] += 1;
        }
    }
}
