//! What halving knows: counts over sets of slots.

use dungeon_model::{Digit, Guess};

use crate::CodeSet;
use crate::slots::{Candidates, SlotSet};

/// Exactly `positives` of `slots` hold a code with these digits.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Clue {
    /// The slots that share a tens digit form its *group*.
    pub(super) tens: Digit,
    /// With a units digit the clue seeks one code, and without it the whole group.
    pub(super) units: Option<Digit>,
    pub(super) slots: SlotSet,
    pub(super) positives: usize,
}

impl Clue {
    /// The codes that make a slot a positive.
    fn sought(&self) -> CodeSet {
        let group = CodeSet::with_tens(self.tens);
        self.units.map_or(group, |units| group & CodeSet::with_units(units))
    }

    /// The guess that only a positive matches in all its digits.
    pub(super) fn guess(&self) -> Guess {
        Guess { tens: Some(self.tens), units: self.units }
    }

    /// Narrows a slot's `candidates` to say that it is a positive, or that it is not.
    pub(super) fn decide(&self, candidates: &mut CodeSet, is_positive: bool) {
        if is_positive {
            *candidates &= self.sought();
        } else {
            *candidates -= self.sought();
        }
    }

    /// Drops those of the `changed` slots that are now surely a positive or surely a negative. If the rest
    /// are all alike, narrows their candidates to say so, drops and returns them. `None` means a lie.
    pub(super) fn deduce(&mut self, allowed: &mut Candidates, changed: SlotSet) -> Option<SlotSet> {
        let sought = self.sought();
        for slot in self.slots.intersection(changed).iter() {
            if allowed[slot].is_within(sought) {
                self.positives = self.positives.checked_sub(1)?;
                self.slots.remove(slot);
            } else if (allowed[slot] & sought).is_empty() {
                self.slots.remove(slot);
            }
        }

        // Every slot that is left could go either way, so narrowing it leaves it a candidate.
        let negatives = self.slots.len().checked_sub(self.positives)?;
        if self.positives > 0 && negatives > 0 {
            return Some(SlotSet::default());
        }
        for slot in self.slots.iter() {
            self.decide(&mut allowed[slot], negatives == 0);
        }
        Some(std::mem::take(&mut self.slots))
    }
}
