//! A fixed series of queries that finds the positives of a pair of clues.
//!
//! Each row of a [`Matrix`] is a query. It guesses the first clue's digit in the coins that have a 1,
//! and the second clue's in those that have a 0. Give a coin the *value* +1 if it is a positive of
//! the first, -1 if it is one of the second, and otherwise 0. With a 0 in every coin, the count of
//! right guesses would be the second clue's positives. Each 1 adds its coin's value to that.
//!
//! With only two [`Kinds`] of coin, it seeks just the first clue, and leaves a coin with a 0 blank.

use dungeon_model::Guess;

use super::clue::Clue;
use super::matrix::{Kinds, Matrix};
use super::pair::Pair;
use crate::slots::{Candidates, Slot};

/// A pair's weighing, with the replies that it has had.
#[derive(Clone)]
pub(super) struct Weighing {
    pair: Pair,
    matrix: Matrix,
    /// For each row so far, the sum of the values of the coins that have a 1 in it.
    sums: Vec<i32>,
}

impl Weighing {
    pub(super) fn new(pair: Pair) -> Self {
        let weighing = Self { pair, matrix: pair.matrix(pair.coins().len()), sums: Vec::new() };
        // Row 0 has a 1 for every coin, so the first clue gives its count with no query.
        weighing.with_count(pair.first.positives)
    }

    pub(super) fn pair(&self) -> &Pair {
        &self.pair
    }

    /// How many of its queries have been answered.
    pub(super) fn answered(&self) -> u32 {
        self.sums.len() as u32 - 1
    }

    pub(super) fn is_over(&self) -> bool {
        self.answered() == self.matrix.last_row()
    }

    /// The guesses of its next query.
    pub(super) fn next_row(&self) -> impl Iterator<Item = (Slot, Guess)> + '_ {
        let entries = self.pair.coins().iter().zip(self.matrix.row(self.answered() + 1));
        entries.filter_map(|(coin, is_one)| {
            let clue = if is_one { self.pair.first } else { self.clue_for_zeros()? };
            Some((coin, clue.guess()))
        })
    }

    /// The weighing once `count` of those guesses were right, or `None` if so many cannot be.
    pub(super) fn after(self, count: usize) -> Option<Self> {
        let most = self.pair.first.positives + self.count_of_zeros();
        (count <= most).then(|| self.with_count(count))
    }

    /// Narrows the coins' candidates to what all its counts say. `None` means that no coins give them.
    pub(super) fn conclude(&self, allowed: &mut Candidates) -> Option<()> {
        let values = self.matrix.decode(&self.sums)?;
        for (coin, value) in self.pair.coins().iter().zip(values) {
            self.pair.first.decide(&mut allowed[coin], value == 1);
            if let Some(second) = self.clue_for_zeros() {
                second.decide(&mut allowed[coin], value == -1);
            }
        }
        Some(())
    }

    fn with_count(mut self, count: usize) -> Self {
        self.sums.push(count as i32 - self.count_of_zeros() as i32);
        self
    }

    /// The clue that a 0 guesses, unless a 0 is a blank.
    fn clue_for_zeros(&self) -> Option<Clue> {
        self.pair.second.filter(|_| self.matrix.kinds == Kinds::Three)
    }

    /// The count that a row of 0s would get.
    fn count_of_zeros(&self) -> usize {
        self.clue_for_zeros().map_or(0, |clue| clue.positives)
    }
}
