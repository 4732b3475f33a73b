//! Clues two at a time: the digit 0 with 1, 2 with 3, and so on.

use super::clue::Clue;
use super::matrix::{Kinds, Matrix};
use crate::slots::SlotSet;

/// The clues that are left of two tens digits, or of two codes in one group. They are weighed together.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pair {
    pub(super) first: Clue,
    pub(super) second: Option<Clue>,
}

/// The pairs of `clues`, which are in ascending order.
pub(super) fn pairs(clues: &[Clue]) -> impl DoubleEndedIterator<Item = Pair> + '_ {
    let are_partners = |a: &Clue, b: &Clue| match (a.units, b.units) {
        (None, None) => a.tens.value() / 2 == b.tens.value() / 2,
        (Some(first), Some(second)) => a.tens == b.tens && first.value() / 2 == second.value() / 2,
        _ => false,
    };
    clues.chunk_by(are_partners).map(|pair| Pair { first: pair[0], second: pair.get(1).copied() })
}

impl Pair {
    /// The slots of either clue.
    pub(super) fn coins(&self) -> SlotSet {
        self.second.map_or(self.first.slots, |second| second.slots.union(self.first.slots))
    }

    /// How many of its coins are a positive of either clue. The rest are *neutral*.
    pub(super) fn positives(&self) -> usize {
        self.first.positives + self.second.map_or(0, |second| second.positives)
    }

    /// The queries that its weighing takes, if it has at most `most_neutral` coins that are neutral.
    pub(super) fn queries(&self, most_neutral: usize) -> u32 {
        let coins = self.coins().len().min(self.positives() + most_neutral);
        // If all the coins are positives of one clue, that is deduced with no query.
        if coins == self.first.positives && self.second.is_none() {
            return 0;
        }
        self.matrix(coins).last_row()
    }

    /// The matrix that weighs it when it has this many coins.
    pub(super) fn matrix(&self, coins: usize) -> Matrix {
        // With no neutral coin, to find the first clue's positives is to find the second's.
        let has_three_kinds = self.second.is_some() && coins > self.positives();
        let kinds = if has_three_kinds { Kinds::Three } else { Kinds::Two };
        match self.first.units {
            None => Matrix::lindstrom(coins, kinds),
            Some(_) => Matrix::sidon(coins, kinds),
        }
    }
}
