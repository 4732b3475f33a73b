//! Two-channel halving: the strategy whose worst case is known.
//!
//! It keeps [`Clue`]s such as "3 of these 12 slots have the tens digit 7". A tens digit is found by
//! [`weighing`], and a code by binary search. A query serves two clues, one on each of its counts:
//!
//! - `p2` counts the positives of a guess `ab` on slots that are known to have the tens digit `a`;
//! - `p1 + p2`, less the number of those slots, counts the positives of a one-digit guess elsewhere.

mod bound;
mod clue;
mod weighing;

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
    /// The replies so far to the first clue's weighing. Nothing else narrows its slots meanwhile: the
    /// engine has stopped for good, and the other channel keeps to groups that are found.
    counts: Vec<i32>,
}

impl Halving {
    pub(crate) fn new(base: Base) -> Self {
        let candidates = Candidates::from(vec![CodeSet::all(base); base.slots()]);
        let (slots, radix) = (candidates.ids().collect(), usize::from(base.radix()));
        let tens =
            base.digits().map(|tens| Clue { sought: Sought::Tens(tens), slots, positives: radix });
        let codes =
            base.codes().map(|code| Clue { sought: Sought::Code(code), slots, positives: 1 });
        Self { base, candidates, clues: tens.chain(codes).collect(), counts: Vec::new() }
    }

    pub(crate) fn candidates(&self) -> &Candidates {
        &self.candidates
    }

    /// The most queries that it needs from here, the winning one included.
    pub(crate) fn bound(&self) -> u32 {
        bound::worst_case(&self.clues, self.counts.len() as u32)
    }

    /// The secret, once every slot is down to one candidate.
    pub(crate) fn solution(&self) -> Option<Secret> {
        let codes = self.candidates.iter().map(|set| set.sole_code()).collect::<Option<_>>()?;
        Secret::new(self.base, codes).ok()
    }

    /// The next query: the solution if there is one, or else part of a clue on each channel.
    pub(crate) fn query(&self) -> Query {
        if let Some(secret) = self.solution() {
            return secret.to_query();
        }
        let (any_match, full_match) = self.channels();
        let mut guesses = PerSlot::from(vec![Guess::BLANK; self.base.slots()]);
        for clue in any_match.into_iter().chain(full_match) {
            let guess = match clue.sought {
                Sought::Tens(digit) => Guess { tens: Some(digit), units: None },
                Sought::Code(code) if full_match == Some(clue) => code.into(),
                Sought::Code(code) => Guess { tens: None, units: Some(code.units()) },
            };
            clue.asked(&self.counts).iter().for_each(|slot| guesses[slot] = guess);
        }
        Query::new(self.base, guesses.to_vec()).expect("clues keep to the base")
    }

    /// The state after `feedback`, which is not a win, to [`Self::query`].
    pub(crate) fn after(&self, feedback: Feedback) -> Result<Self, FeedbackError> {
        let (any_match, full_match) = self.channels();
        let [p1, p2] = [feedback.p1, feedback.p2].map(usize::from);
        let sure = full_match.map_or(0, |clue| clue.asked(&self.counts).len());
        let others = (p1 + p2).checked_sub(sure).ok_or(FeedbackError::Contradiction)?;
        // With no clue left the query was the solution, and only a win would have been true.
        if self.clues.is_empty() || (any_match.is_none() && others > 0) {
            return Err(FeedbackError::Contradiction);
        }

        let (mut allowed, mut counts) = (self.candidates.clone(), self.counts.clone());
        for (clue, count) in [(any_match, others), (full_match, p2)] {
            let Some(clue) = clue else { continue };
            let slots = clue.rule_out(count, &mut counts).ok_or(FeedbackError::Contradiction)?;
            slots.iter().for_each(|slot| allowed[slot] -= clue.codes());
        }
        Ok(Self { counts, ..self.within(&allowed)? })
    }

    /// The state in which each slot also keeps to its set in `allowed`, with all that follows.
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
        while !changed.is_empty() {
            let mut narrowed = SlotSet::default();
            for clue in &mut next.clues {
                let slots = clue.deduce(&mut next.candidates, changed.union(narrowed));
                narrowed = narrowed.union(slots.ok_or(FeedbackError::Contradiction)?);
            }
            next.clues.retain(|clue| !clue.slots.is_empty());
            changed = narrowed;
        }
        Ok(next)
    }

    /// The clues for `p1 + p2` and for `p2`, which share no slot. `p2` takes the first group that is
    /// found but not solved. `p1 + p2` takes the first tens digit that is not found or, when all
    /// are, the last group, unless `p2` is at work on it.
    fn channels(&self) -> (Option<&Clue>, Option<&Clue>) {
        let tens = self.clues.partition_point(|clue| matches!(clue.sought, Sought::Tens(_)));
        let (tens, codes) = self.clues.split_at(tens);
        let full_match = codes.iter().find(|code| tens.iter().all(|it| it.group() != code.group()));
        let last_group = codes.chunk_by(|a, b| a.group() == b.group()).next_back();
        let last_group = last_group.and_then(<[_]>::first).filter(|&it| Some(it) != full_match);
        (tens.first().or(last_group), full_match)
    }
}
