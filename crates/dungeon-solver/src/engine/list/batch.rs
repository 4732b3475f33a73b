//! Partial rows, in batches that stay in the cache.

use std::ops::Range;

use super::layout::Word;
use super::route::Route;
use super::stage::MAX_BRANCHES;

/// A batch is full at this many rows: a few batches fit the first-level cache.
pub(super) const BATCH: usize = 128;
/// The branches of the row that fills a batch may pass its end. This is a power of two, so that an
/// index taken modulo it is cheap and needs no bounds check.
pub(super) const CAPACITY: usize = (BATCH + MAX_BRANCHES).next_power_of_two();

/// A new row that has made some of its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct PartialRow {
    pub(super) word: Word,
    pub(super) route: Route,
}

/// Partial rows that wait for one stage.
pub(super) struct Batch {
    pub(super) rows: [PartialRow; CAPACITY],
    /// The rows that have not been passed on yet.
    pub(super) waiting: Range<usize>,
}

impl Batch {
    pub(super) const EMPTY: Self = Self {
        rows: [PartialRow { word: Word::ZERO, route: Route([0; 4]) }; CAPACITY],
        waiting: 0..0,
    };

    /// Empties the batch.
    pub(super) fn take(&mut self) -> &[PartialRow] {
        &self.rows[std::mem::take(&mut self.waiting)]
    }
}
