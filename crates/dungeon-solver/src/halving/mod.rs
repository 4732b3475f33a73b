//! Halving: the strategy whose worst case is known.
//!
//! It keeps [`Clue`]s such as "3 of these 12 slots have the tens digit 7", and uses them up in
//! [`Pair`]s, each by a [`Weighing`]. A query serves two weighings, one on each of its counts:
//!
//! - `p2` counts the right guesses of a whole code, on slots whose tens digit is known;
//! - `p1 + p2`, less the number of those slots, counts the right one-digit guesses elsewhere.
//!
//! `docs/guarantee.md` works a weighing by hand, and proves the bound.

mod bound;
mod clue;
mod matrix;
mod pair;
mod weighing;

use dungeon_model::{Base, Code, Feedback, Guess, Query, Secret};

use crate::CodeSet;
use crate::slots::{Candidates, PerSlot, SlotSet};
use clue::Clue;
use pair::{Pair, pairs};
use weighing::Weighing;

/// What is known of the secret. Learning makes a new value, or `None` for a lie, so a lie leaves no trace.
#[derive(Clone)]
pub(crate) struct Halving {
    base: Base,
    candidates: Candidates,
    /// The tens digits and then the codes, in ascending order. Each clue has a positive and a negative,
    /// and each of its slots could be either.
    clues: Vec<Clue>,
    /// The weighings that have had some of their replies. They belong to no channel, since one may
    /// wait while an earlier group is solved, or pass to the other channel.
    under_way: Vec<Weighing>,
}

/// The weighings that a query serves. They share no slot.
struct Channels {
    /// Its count is read from `p1 + p2`.
    any_match: Option<Weighing>,
    /// Its count is `p2`.
    full_match: Option<Weighing>,
}

impl Halving {
    pub(crate) fn new(base: Base) -> Self {
        let candidates = Candidates::from(vec![CodeSet::all(base); base.slots()]);
        let (slots, radix) = (candidates.ids().collect(), usize::from(base.radix()));
        let group = |tens| Clue { tens, units: None, slots, positives: radix };
        let code =
            |it: Code| Clue { tens: it.tens(), units: Some(it.units()), slots, positives: 1 };
        let clues = base.digits().map(group).chain(base.codes().map(code)).collect();
        Self { base, candidates, clues, under_way: Vec::new() }
    }

    pub(crate) fn candidates(&self) -> &Candidates {
        &self.candidates
    }

    /// The most queries that it needs from here, the winning one included.
    pub(crate) fn bound(&self) -> u32 {
        bound::worst_case(&self.clues, |pair| self.started(pair).map_or(0, Weighing::answered))
    }

    /// The secret, once every slot is down to one candidate.
    pub(crate) fn solution(&self) -> Option<Secret> {
        let codes = self.candidates.iter().map(|set| set.sole_code()).collect::<Option<_>>()?;
        Secret::new(self.base, codes).ok()
    }

    /// The next query: the solution if there is one, or else a row of a weighing on each channel.
    pub(crate) fn query(&self) -> Query {
        if let Some(secret) = self.solution() {
            return secret.to_query();
        }
        let Channels { any_match, full_match } = self.channels();
        let mut guesses = PerSlot::from(vec![Guess::BLANK; self.base.slots()]);
        for (slot, guess) in any_match.iter().flat_map(Weighing::next_row) {
            // A whole code would add to `p2`, so here a code is guessed by its units digit alone.
            guesses[slot] =
                if guess.units.is_some() { Guess { tens: None, ..guess } } else { guess };
        }
        for (slot, guess) in full_match.iter().flat_map(Weighing::next_row) {
            guesses[slot] = guess;
        }
        Query::new(self.base, guesses.to_vec()).expect("clues keep to the base")
    }

    /// The state after `feedback` to [`Self::query`], which has passed [`Feedback::check`]. So a
    /// channel with no weighing counts 0, unless the query was the solution, which the caller audits.
    pub(crate) fn after(&self, feedback: Feedback) -> Option<Self> {
        let Channels { any_match, full_match } = self.channels();
        let [p1, p2] = [feedback.p1, feedback.p2].map(usize::from);
        // Each guess of a whole code has the right tens digit, so it adds 1 to `p1 + p2`.
        let whole_codes = full_match.iter().flat_map(Weighing::next_row).count();

        let (mut allowed, mut under_way) = (self.candidates.clone(), self.under_way.clone());
        for (weighing, count) in
            [(any_match, (p1 + p2).checked_sub(whole_codes)?), (full_match, p2)]
        {
            let Some(weighing) = weighing else { continue };
            let weighing = weighing.after(count)?;
            under_way.retain(|it| it.pair() != weighing.pair());
            if weighing.is_over() {
                weighing.conclude(&mut allowed)?;
            } else {
                under_way.push(weighing);
            }
        }
        Some(Self { under_way, ..self.within(&allowed)? })
    }

    /// The state in which each slot also keeps to its set in `allowed`, with all that follows.
    pub(crate) fn within(&self, allowed: &Candidates) -> Option<Self> {
        let mut next = self.clone();
        let mut changed = SlotSet::default();
        for (slot, &allowed) in allowed.entries() {
            let set = &mut next.candidates[slot];
            if !set.is_within(allowed) {
                *set &= allowed;
                changed.insert(slot);
            }
            if set.is_empty() {
                return None;
            }
        }
        while !changed.is_empty() {
            let mut narrowed = SlotSet::default();
            for clue in &mut next.clues {
                let slots = clue.deduce(&mut next.candidates, changed.union(narrowed))?;
                narrowed = narrowed.union(slots);
            }
            next.clues.retain(|clue| !clue.slots.is_empty());
            changed = narrowed;
        }
        Some(next)
    }

    /// `p2` takes the first group that is found but not solved. `p1 + p2` takes the tens digits or,
    /// when all are found, the last group, unless `p2` is at work on it. Each weighs the first pair.
    fn channels(&self) -> Channels {
        let (tens, codes) =
            self.clues.split_at(self.clues.partition_point(|it| it.units.is_none()));
        let is_found = |group: &&[Clue]| tens.iter().all(|clue| clue.tens != group[0].tens);
        let mut groups = codes.chunk_by(|a, b| a.tens == b.tens).filter(is_found);
        let full_match = groups.next();
        let any_match = if tens.is_empty() { groups.next_back() } else { Some(tens) };

        let first_weighing = |clues| {
            let pair = pairs(clues).next()?;
            Some(self.started(&pair).cloned().unwrap_or_else(|| Weighing::new(pair)))
        };
        Channels {
            any_match: any_match.and_then(first_weighing),
            full_match: full_match.and_then(first_weighing),
        }
    }

    /// The weighing of `pair`, if it is under way. Its clues stay as they are until it ends: the
    /// engine has stopped for good, and what another weighing finds does not reach its coins.
    fn started(&self, pair: &Pair) -> Option<&Weighing> {
        self.under_way.iter().find(|weighing| weighing.pair() == pair)
    }
}
