//! What halving knows: counts over sets of slots.

use dungeon_model::{Code, Digit, FeedbackError};

use super::splits::Split;
use crate::CodeSet;
use crate::slots::{Candidates, SlotSet};

/// What a clue is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sought {
    /// Any code with this tens digit. The slots that hold one form the digit's *group*.
    Tens(Digit),
    /// One code.
    Code(Code),
}

/// Exactly `positives` of `slots` hold what is sought.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clue {
    pub(super) sought: Sought,
    pub(super) slots: SlotSet,
    pub(super) positives: usize,
}

impl Clue {
    /// The tens digit of what is sought.
    pub(super) fn group(&self) -> usize {
        let digit = match self.sought {
            Sought::Tens(digit) => digit,
            Sought::Code(code) => code.tens(),
        };
        usize::from(digit.value())
    }

    pub(super) fn negatives(&self) -> usize {
        self.slots.len() - self.positives
    }

    /// The slots to ask about next, and the rest.
    pub(super) fn halves(&self) -> (SlotSet, SlotSet) {
        self.slots.split(usize::from(Split::best(self.positives, self.negatives()).asked))
    }

    /// The clues for the two halves, once the asked one is known to hold `found` positives.
    pub(super) fn split(&self, found: usize) -> Result<[Self; 2], FeedbackError> {
        let (asked, rest) = self.halves();
        let left = self.positives.checked_sub(found).ok_or(FeedbackError::Contradiction)?;
        Ok([
            Self { slots: asked, positives: found, ..*self },
            Self { slots: rest, positives: left, ..*self },
        ])
    }

    /// Drops those of the `changed` slots that are now surely a positive or surely a negative. If the rest
    /// are all positives or all negatives, narrows their candidates to say so, drops and returns them.
    pub(super) fn deduce(
        &mut self,
        candidates: &mut Candidates,
        changed: SlotSet,
    ) -> Result<SlotSet, FeedbackError> {
        let sought = match self.sought {
            Sought::Tens(digit) => CodeSet::with_tens(digit),
            Sought::Code(code) => CodeSet::only(code),
        };
        for slot in self.slots.intersection(changed).iter() {
            if candidates[slot].is_within(sought) {
                self.positives =
                    self.positives.checked_sub(1).ok_or(FeedbackError::Contradiction)?;
                self.slots.remove(slot);
            } else if (candidates[slot] & sought).is_empty() {
                self.slots.remove(slot);
            }
        }

        // Every slot that is left could go either way, so narrowing it leaves it a candidate.
        let negatives =
            self.slots.len().checked_sub(self.positives).ok_or(FeedbackError::Contradiction)?;
        match (self.positives, negatives) {
            (0, _) => self.slots.iter().for_each(|slot| candidates[slot] -= sought),
            (_, 0) => self.slots.iter().for_each(|slot| candidates[slot] &= sought),
            _ => return Ok(SlotSet::default()),
        }
        Ok(std::mem::take(&mut self.slots))
    }
}
