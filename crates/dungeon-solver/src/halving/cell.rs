//! Cells: what halving knows.

use std::cmp::Reverse;

use dungeon_model::{Base, Digit};

use crate::CodeSet;
use crate::slots::{Candidates, SlotSet};

/// Some slots whose codes are known, though not their order.
///
/// It stores only the codes, so a plan can speak of a cell before any reply has said which its slots are.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) codes: CodeSet,
}

impl Cell {
    /// How many codes it has, and so how many slots.
    pub(super) fn size(self) -> usize {
        self.codes.len()
    }

    /// Its slots, once they have been parted from all others.
    pub(super) fn slots(self, candidates: &Candidates) -> SlotSet {
        candidates.ids().filter(|&slot| candidates[slot].is_within(self.codes)).collect()
    }

    /// Whether it has just as many slots as codes, as it must unless the judge has lied.
    pub(super) fn is_filled(self, candidates: &Candidates) -> bool {
        self.slots(candidates).len() == self.size()
    }

    /// Whether its codes share a tens digit or a units digit.
    pub(super) fn is_line(self) -> bool {
        let Some(first) = self.codes.iter().next() else { return true };
        let lines = [CodeSet::with_tens(first.tens()), CodeSet::with_units(first.units())];
        lines.into_iter().any(|line| self.codes.is_within(line))
    }

    /// The two digits that most of its codes have, in the place that `with_digit` speaks of. Of
    /// digits that are as common, the lower comes first.
    pub(super) fn commonest(self, with_digit: fn(Digit) -> CodeSet) -> [Digit; 2] {
        let among = |codes: CodeSet| {
            let count = |&digit: &Digit| Reverse((codes & with_digit(digit)).len());
            Base::CONTEST.digits().min_by_key(count).expect("a base has digits")
        };
        let first = among(self.codes);
        [first, among(self.codes - with_digit(first))]
    }
}
