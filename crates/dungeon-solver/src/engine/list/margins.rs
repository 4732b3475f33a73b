//! Telling by one subtraction whether a partial row can still give the feedback.

use std::ops::{Add, Sub};

use super::recipe::Move;
use crate::engine::tally::Tally;

/// Four numbers, a byte each: by how much the feedback's hits and exact matches lie above the least
/// that a row can still give, and below the most. The row can give the feedback only while none is
/// negative. The type also holds changes to the four.
///
/// A row's margins are stored plus 128, so each is at least 0 while its top bit is set. A margin
/// lies between −100 and 100, and a move uses under 128, so no byte borrows from the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Margins(pub(super) u32);

impl Margins {
    /// The top bit of each margin.
    pub(super) const SIGNS: u32 = 0x8080_8080;
    /// More than any row has to use.
    pub(super) const TOO_MUCH: Self = Self(127);

    /// The margins of a row before any of its states is counted.
    pub(super) fn start(feedback: Tally) -> Self {
        Self(Self::SIGNS) - Self::between(feedback, feedback)
    }

    /// What a state with these moves, one at least, adds to a row's margins.
    pub(super) fn of_state(moves: &[Move]) -> Self {
        let (mut least, mut most) = (moves[0].tally, moves[0].tally);
        for Move { tally, .. } in &moves[1..] {
            least = Tally { hits: least.hits.min(tally.hits), exact: least.exact.min(tally.exact) };
            most = Tally { hits: most.hits.max(tally.hits), exact: most.exact.max(tally.exact) };
        }
        Self::between(least, most)
    }

    /// What a state adds that gives a tally of at least `least` and at most `most`.
    pub(super) fn between(least: Tally, most: Tally) -> Self {
        let packed = |tally: Tally| u32::from(tally.hits) | u32::from(tally.exact) << 8;
        Self(packed(most) << 16) - Self(packed(least))
    }

    /// The first of the four numbers, where it is not negative.
    #[inline(always)]
    pub(super) fn hits_above_least(self) -> usize {
        (self.0 & 0x7F) as usize
    }

    /// Whether none of a row's margins is negative.
    #[inline(always)]
    pub(super) fn hold(self) -> bool {
        self.0 & Self::SIGNS == Self::SIGNS
    }
}

impl Add for Margins {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Margins {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}
