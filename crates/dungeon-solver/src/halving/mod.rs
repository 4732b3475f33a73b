//! Two-channel halving: the strategy whose worst case is known.
//!
//! It keeps [`Clue`]s such as "3 of these 12 slots have the tens digit 7", and splits one by asking
//! about some of its slots. A query splits two, since feedback carries two independent counts:
//!
//! - `p2` counts the positives of a guess `ab` on slots that are known to have the tens digit `a`;
//! - `p1 + p2`, less the number of those slots, counts the positives of a one-digit guess elsewhere.

mod bound;
mod clue;
mod splits;

use dungeon_model::{Base, Feedback, FeedbackError, Guess, Query, Secret};

use crate::CodeSet;
use crate::slots::{Candidates, PerSlot, SlotSet};
use clue::{Clue, Sought};

/// What is known of the secret. Learning makes a new value, so a refused lie leaves no trace.
#[derive(Clone, Debug)]
pub(crate) struct Halving {
    base: Base,
    candidates: Candidates,
    /// The tens digits in ascending order, then the codes. Each clue has a positive and a negative, and
    /// each of its slots could be either.
    clues: Vec<Clue>,
}

/// The clues that one query splits, by index. They share no slot.
struct Channels {
    any_match: Option<usize>,
    full_match: Option<usize>,
}

impl Halving {
    pub(crate) fn new(base: Base) -> Self {
        let candidates = Candidates::from(vec![CodeSet::all(base); base.slots()]);
        let (slots, radix) = (candidates.ids().collect(), usize::from(base.radix()));
        let tens =
            base.digits().map(|tens| Clue { sought: Sought::Tens(tens), slots, positives: radix });
        let codes =
            base.codes().map(|code| Clue { sought: Sought::Code(code), slots, positives: 1 });
        Self { base, candidates, clues: tens.chain(codes).collect() }
    }

    pub(crate) fn candidates(&self) -> &Candidates {
        &self.candidates
    }

    /// The most queries that it needs from here, the winning one included.
    pub(crate) fn bound(&self) -> u32 {
        bound::worst_case(&self.clues)
    }

    /// The secret, once every slot is down to one candidate.
    pub(crate) fn solution(&self) -> Option<Secret> {
        let codes = self.candidates.iter().map(|set| set.sole_code()).collect::<Option<_>>()?;
        Secret::new(self.base, codes).ok()
    }

    /// The next query: the solution if there is one, or else half a clue on each channel.
    pub(crate) fn query(&self) -> Query {
        if let Some(secret) = self.solution() {
            return secret.to_query();
        }
        let Channels { any_match, full_match } = self.channels();
        let mut guesses = PerSlot::from(vec![Guess::BLANK; self.base.slots()]);
        for index in any_match.into_iter().chain(full_match) {
            let clue = &self.clues[index];
            let guess = match clue.sought {
                Sought::Tens(digit) => Guess { tens: Some(digit), units: None },
                Sought::Code(code) if full_match == Some(index) => code.into(),
                Sought::Code(code) => Guess { tens: None, units: Some(code.units()) },
            };
            clue.halves().0.iter().for_each(|slot| guesses[slot] = guess);
        }
        Query::new(self.base, guesses.to_vec()).expect("clues keep to the base")
    }

    /// The state after `feedback`, which is not a win, to [`Self::query`].
    pub(crate) fn after(&self, feedback: Feedback) -> Result<Self, FeedbackError> {
        let Channels { any_match, full_match } = self.channels();
        let [p1, p2] = [feedback.p1, feedback.p2].map(usize::from);
        let sure = full_match.map_or(0, |index| self.clues[index].halves().0.len());
        let others = (p1 + p2).checked_sub(sure).ok_or(FeedbackError::Contradiction)?;

        let mut next = self.clone();
        next.clues.clear();
        for (index, clue) in self.clues.iter().enumerate() {
            match Some(index) {
                index if index == any_match => next.clues.extend(clue.split(others)?),
                index if index == full_match => next.clues.extend(clue.split(p2)?),
                _ => next.clues.push(*clue),
            }
        }
        // With no clue left the query was the solution, and only a win would have been true.
        if self.clues.is_empty() || (any_match.is_none() && others > 0) {
            return Err(FeedbackError::Contradiction);
        }
        next.deduce(SlotSet::default())
    }

    /// The state in which each slot also keeps to its set in `allowed`.
    pub(crate) fn within(&self, allowed: &Candidates) -> Result<Self, FeedbackError> {
        let mut next = self.clone();
        let mut changed = SlotSet::default();
        for (slot, &allowed) in allowed.entries() {
            let set = &mut next.candidates[slot];
            if !set.is_within(allowed) {
                *set &= allowed;
                changed.insert(slot);
            }
            if set.is_empty() {
                return Err(FeedbackError::Contradiction);
            }
        }
        next.deduce(changed)
    }

    /// `p2` takes the first group that is found but not solved. `p1 + p2` takes the first tens
    /// digit that is not found or, when all are, the last group, unless `p2` is at work on it.
    fn channels(&self) -> Channels {
        let tens = self.clues.partition_point(|clue| matches!(clue.sought, Sought::Tens(_)));
        let group = |index: usize| self.clues[index].group();
        let mut codes = tens..self.clues.len();
        let full_match = codes.clone().find(|&code| (0..tens).all(|t| group(t) != group(code)));
        let any_match = if tens > 0 {
            Some(0)
        } else {
            let last_group = self.clues.last().map(Clue::group);
            codes.find(|&code| Some(group(code)) == last_group).filter(|&c| Some(c) != full_match)
        };
        Channels { any_match, full_match }
    }

    /// Applies the clues until none narrows a slot, and drops those that are used up.
    fn deduce(mut self, mut changed: SlotSet) -> Result<Self, FeedbackError> {
        loop {
            let mut narrowed = SlotSet::default();
            for clue in &mut self.clues {
                let slots = clue.deduce(&mut self.candidates, changed.union(narrowed))?;
                narrowed = narrowed.union(slots);
            }
            self.clues.retain(|clue| !clue.slots.is_empty());
            if narrowed.is_empty() {
                return Ok(self);
            }
            changed = narrowed;
        }
    }
}
