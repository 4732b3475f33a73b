//! What halving knows: counts over sets of slots.

use dungeon_model::{Code, Digit};

use super::weighing;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clue {
    pub(super) sought: Sought,
    pub(super) slots: SlotSet,
    pub(super) positives: usize,
}

impl Clue {
    /// The tens digit of what is sought.
    pub(super) fn group(&self) -> usize {
        match self.sought {
            Sought::Tens(digit) => digit.value().into(),
            Sought::Code(code) => code.tens().value().into(),
        }
    }

    /// The codes that make a slot a positive.
    pub(super) fn codes(&self) -> CodeSet {
        match self.sought {
            Sought::Tens(digit) => CodeSet::with_tens(digit),
            Sought::Code(code) => CodeSet::only(code),
        }
    }

    /// The most queries that it takes, if at most `most_negatives` are left when its turn comes.
    pub(super) fn cost(&self, most_negatives: usize) -> u32 {
        match (self.sought, most_negatives.min(self.slots.len() - self.positives)) {
            (_, 0) => 0,
            (Sought::Tens(_), negatives) => weighing::rows(self.positives + negatives),
            (Sought::Code(_), negatives) => negatives.ilog2() + 1,
        }
    }

    /// The slots to ask about next: for a tens digit the row after `counts`, and for a code half.
    pub(super) fn asked(&self, counts: &[i32]) -> SlotSet {
        match self.sought {
            Sought::Tens(_) => weighing::weighed(self.slots, counts.len() as u32 + 1),
            Sought::Code(_) => self.slots.lowest(self.slots.len() / 2),
        }
    }

    /// The slots that `count` positives among those asked show to be negatives, or `None` for a lie.
    /// A weighing gathers its `counts`, and shows nothing before the last.
    pub(super) fn rule_out(&self, count: usize, counts: &mut Vec<i32>) -> Option<SlotSet> {
        let asked = self.asked(counts);
        let rest = self.slots.difference(asked);
        if count > asked.len() || self.positives.checked_sub(count)? > rest.len() {
            return None;
        }
        if let Sought::Code(_) = self.sought {
            return Some(if count == 0 { asked } else { rest });
        }
        counts.push(count as i32);
        if counts.len() < weighing::rows(self.slots.len()) as usize {
            return Some(SlotSet::default());
        }
        // Row 0 weighs every slot, so it needs no query.
        counts.insert(0, self.positives as i32);
        Some(self.slots.difference(weighing::decode(self.slots, std::mem::take(counts))?))
    }

    /// Drops those of the `changed` slots that are now surely a positive or surely a negative. If the rest
    /// are all alike, narrows their candidates to say so, drops and returns them. `None` means a lie.
    pub(super) fn deduce(&mut self, allowed: &mut Candidates, changed: SlotSet) -> Option<SlotSet> {
        let sought = self.codes();
        for slot in self.slots.intersection(changed).iter() {
            if allowed[slot].is_within(sought) {
                self.positives = self.positives.checked_sub(1)?;
                self.slots.remove(slot);
            } else if (allowed[slot] & sought).is_empty() {
                self.slots.remove(slot);
            }
        }

        // Every slot that is left could go either way, so narrowing it leaves it a candidate.
        match (self.positives, self.slots.len().checked_sub(self.positives)?) {
            (0, _) => self.slots.iter().for_each(|slot| allowed[slot] -= sought),
            (_, 0) => self.slots.iter().for_each(|slot| allowed[slot] &= sought),
            _ => return Some(SlotSet::default()),
        }
        Some(std::mem::take(&mut self.slots))
    }
}
