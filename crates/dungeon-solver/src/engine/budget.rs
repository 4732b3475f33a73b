//! What the engine may spend, and how it spreads that over a game.

/// The list is kept so short that the work left would last this many turns. So a dear game gets a
/// shorter list long before it runs out of work.
const RESERVE_TURNS: u64 = 24;
/// The work that a turn takes for each row that the list aims for, as measured.
const WORK_PER_ROW: u64 = 7;
/// The work that choosing a query takes for each hypothesis sampled.
const WORK_PER_SAMPLE: u64 = 64;
/// The sample is this multiple of the square root of the target, within these limits.
const SAMPLE_PER_ROOT: usize = 4;
const SAMPLE_SIZES: (usize, usize) = (64, 8192);
/// The search makes one pass for this much of that root. With under three it does not settle.
const ROOT_PER_PASS: usize = 32;
const PASSES: (usize, usize) = (3, 48);
/// The least sample says too little to repay updating the prices more often than this, in turns.
const RARE_PRICE_INTERVAL: usize = 6;
/// However long the list, more open slots than this are better served by blocks.
const MOST_SLOTS_ALONE: usize = 42;

/// The engine's limits. A unit of work is one row's passage through one kernel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The length of list to aim for. Unlikely feedback can take it to ten times that.
    pub(crate) list_target: usize,
    /// The length never to pass. There are two lists, of at most 24 bytes a row.
    pub(crate) list_cap: usize,
    /// The work never to pass in a game.
    pub(crate) work_cap: u64,
}

impl Budget {
    /// So short a list that the fixed costs of a turn dominate.
    pub(crate) const FAST: Self = Self { list_target: 64, list_cap: 1 << 16, work_cap: 1 << 22 };
    /// About a quarter of the contest's time, and half in the dearest game.
    pub(crate) const CONTEST: Self =
        Self { list_target: 145_000, list_cap: 1 << 22, work_cap: 120_000_000 };
    /// As long a list as 4 GB can safely hold.
    pub(crate) const MAX: Self =
        Self { list_target: 5_000_000, list_cap: 1 << 26, work_cap: 4_200_000_000 };

    /// The size of a turn once `spent` work is done. The sample and the search grow with the square
    /// root of the list, so that choosing a query stays a small part of the cost.
    pub(super) fn turn(self, spent: u64) -> Turn {
        let affordable = (self.work_cap - spent) / (RESERVE_TURNS * WORK_PER_ROW);
        let target = affordable.min(self.list_target as u64).max(1) as usize;
        let root = target.isqrt();
        let (least, most) = SAMPLE_SIZES;
        // A whole number of words in the sample's bit sets.
        let sample_size = (root * SAMPLE_PER_ROOT).clamp(least, most).next_multiple_of(64);
        Turn {
            target,
            sample_size,
            price_interval: if sample_size == least { RARE_PRICE_INTERVAL } else { 1 },
            slots_alone: root.min(MOST_SLOTS_ALONE),
            passes: (root / ROOT_PER_PASS).clamp(PASSES.0, PASSES.1),
            ending_size: (sample_size * 2).min(self.list_cap),
            work: sample_size as u64 * WORK_PER_SAMPLE,
        }
    }
}

/// How much one turn may do.
pub(super) struct Turn {
    /// The length of list to aim for.
    pub(super) target: usize,
    pub(super) sample_size: usize,
    /// The prices are updated once in this many turns.
    pub(super) price_interval: usize,
    /// With no more open slots than this, the list has room for them all, and no block is formed.
    pub(super) slots_alone: usize,
    /// Passes of the search for a query.
    pub(super) passes: usize,
    /// The most secrets with which the ending starts.
    pub(super) ending_size: usize,
    /// What the turn is charged for all that does not pass through the kernels.
    pub(super) work: u64,
}
