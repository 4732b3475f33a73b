//! What is certain, and the deductions that add to it. None of them reads the list.

use dungeon_model::Base;

use super::Contradiction;
use super::variable::{Domain, LoneSlot, PerVariable, Variable};
use crate::CodeSet;
use crate::slots::{Candidates, Slot};

/// Each slot's candidates, and the variables. Every unsolved slot belongs to one variable.
#[derive(Clone, Debug)]
pub(super) struct Knowledge {
    pub(super) base: Base,
    pub(super) candidates: Candidates,
    pub(super) variables: PerVariable<Variable>,
}

impl Knowledge {
    /// Nothing is known.
    pub(super) fn new(base: Base) -> Self {
        let all = CodeSet::all(base);
        let candidates = Candidates::from(vec![all; base.slots()]);
        let variables = candidates.ids().map(|slot| Variable::idle(slot, all)).collect();
        Self { base, candidates, variables }
    }

    /// The slots with more than one candidate.
    pub(super) fn open_slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.candidates.ids().filter(|&slot| self.candidates[slot].sole_code().is_none())
    }

    /// Applies every deduction until none finds more.
    pub(super) fn deduce(&mut self) -> Result<(), Contradiction> {
        loop {
            self.narrow_variables()?;
            let before = self.candidates.clone();
            self.place_codes()?;
            self.place_digits()?;
            if self.candidates == before {
                return Ok(());
            }
        }
    }

    /// Makes each variable's states and its slots' candidates agree.
    fn narrow_variables(&mut self) -> Result<(), Contradiction> {
        let mut released = Vec::new();
        for Variable { domain, .. } in self.variables.iter_mut() {
            if let Domain::Block(block) = domain {
                block.narrow(&mut self.candidates, &mut released)?;
                if let Some(lone) = block.to_lone_slot(&self.candidates) {
                    *domain = Domain::Lone(lone);
                }
            }
            if let Domain::Lone(LoneSlot { slot, pieces }) = domain {
                let candidates = &mut self.candidates[*slot];
                for piece in pieces.iter_mut() {
                    *piece &= *candidates;
                }
                *candidates = pieces.iter().fold(CodeSet::EMPTY, |all, &piece| all | piece);
            }
        }
        for slot in released {
            self.variables.push(Variable::idle(slot, self.candidates[slot]));
        }
        Ok(())
    }

    /// A solved slot's code is nowhere else, and a code that fits only one slot is there.
    fn place_codes(&mut self) -> Result<(), Contradiction> {
        let [mut taken, mut once, mut twice] = [CodeSet::EMPTY; 3];
        for &set in self.candidates.iter() {
            if set.sole_code().is_some() {
                if set.is_within(taken) {
                    return Err(Contradiction);
                }
                taken |= set;
            }
            twice |= once & set;
            once |= set;
        }
        if once.len() < self.base.slots() {
            return Err(Contradiction);
        }
        for set in self.candidates.iter_mut().filter(|set| set.sole_code().is_none()) {
            let only_here = *set - twice;
            *set = if only_here.is_empty() { *set - taken } else { only_here };
            if set.is_empty() || only_here.len() > 1 {
                return Err(Contradiction);
            }
        }
        Ok(())
    }

    /// Exactly `radix` slots have each digit in each place.
    fn place_digits(&mut self) -> Result<(), Contradiction> {
        let radix = usize::from(self.base.radix());
        for line in lines(self.base) {
            let (mut must, mut may) = (0, 0);
            for &set in self.candidates.iter() {
                must += usize::from(set.is_within(line));
                may += usize::from(!(set & line).is_empty());
            }
            if !(must..=may).contains(&radix) {
                return Err(Contradiction);
            }
            if must < may && (must == radix || may == radix) {
                for set in self.candidates.iter_mut() {
                    let (inside, outside) = (*set & line, *set - line);
                    if !inside.is_empty() && !outside.is_empty() {
                        *set = if must == radix { outside } else { inside };
                    }
                }
            }
        }
        Ok(())
    }
}

/// The *lines* of the square of codes: for each digit in each place, the codes that have it.
pub(super) fn lines(base: Base) -> impl Iterator<Item = CodeSet> {
    base.digits().flat_map(|digit| [CodeSet::with_tens(digit), CodeSet::with_units(digit)])
}

#[cfg(test)]
mod tests {
    use dungeon_model::{Code, Guess, Secret};
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::engine::Tally;
    use crate::engine::block::{Block, Member};

    /// Whether one rule alone allows `sets`. The first slots are a block, whose tally is in `tallies`.
    fn fits(base: Base, sets: &[CodeSet], guesses: &[Guess], tallies: &[Tally]) -> bool {
        let can_be_filled = |codes: CodeSet| {
            let must = sets.iter().filter(|set| set.is_within(codes)).count();
            let may = sets.iter().filter(|&&set| !(set & codes).is_empty()).count();
            (must..=may).contains(&codes.len())
        };
        let lines = lines(base).map(|line| line & CodeSet::all(base));
        let sums = guesses.iter().zip(sets).fold(vec![Tally::ZERO], |sums, (guess, set)| {
            let own = set.iter().map(|code| Tally::of_slot(guess.matches(code).into()));
            own.flat_map(|own| sums.iter().map(move |&sum| sum + own)).collect()
        });
        base.codes().map(CodeSet::only).chain(lines).all(can_be_filled)
            && sums.iter().any(|sum| tallies.contains(sum))
    }

    /// Tries each code in each slot, and drops it if a rule then fails, until no more are dropped.
    fn by_trial(mut sets: Vec<CodeSet>, fits: impl Fn(&[CodeSet]) -> bool) -> Option<Vec<CodeSet>> {
        loop {
            let before = sets.clone();
            for slot in 0..sets.len() {
                let stays = |&code: &Code| {
                    fits(&[&sets[..slot], &[CodeSet::only(code)], &sets[slot + 1..]].concat())
                };
                sets[slot] = sets[slot].iter().filter(stays).collect();
                if sets[slot].is_empty() {
                    return None;
                }
            }
            if sets == before {
                return Some(sets);
            }
        }
    }

    /// In base 3, where three slots have each tens digit.
    #[test]
    fn a_digit_that_too_many_slots_must_have_or_too_few_may_is_a_contradiction() {
        let base = Base::new(3).unwrap();
        let all = CodeSet::all(base);
        let line = lines(base).next().unwrap() & all;
        let deduce = |codes: CodeSet, slots: usize| {
            let mut knowledge = Knowledge::new(base);
            for set in knowledge.candidates.iter_mut().take(slots) {
                *set = codes;
            }
            knowledge.place_digits()
        };
        assert!(deduce(line, 3).is_ok() && deduce(line, 4).is_err());
        assert!(deduce(all - line, 6).is_ok() && deduce(all - line, 7).is_err());
    }

    proptest! {
        #![proptest_config(crate::seeded(600))]

        #[test]
        fn deducing_finds_just_what_trial_and_error_does(
            seed: u64,
            // Each slot has these codes, and most often the secret's.
            slots in vec((prop::bool::weighted(0.95), vec(0..9usize, 1..6)), 9),
            guessed in vec(0..9usize, 2..=3),
            other_tally in (0..3u8, 0..2u8),
        ) {
            let base = Base::new(3).unwrap();
            let (codes, secret) = (Vec::from_iter(base.codes()), Secret::from_seed(base, seed));
            let set = |((keeps, others), &own): (&(bool, Vec<usize>), _)| {
                others.iter().map(|&index| codes[index]).chain(keeps.then_some(own)).collect()
            };
            let sets: Vec<CodeSet> = slots.iter().zip(secret.codes()).map(set).collect();
            let guesses: Vec<_> = guessed.iter().map(|&index| Guess::from(codes[index])).collect();
            let own = guesses.iter().zip(secret.codes()).map(|(guess, &code)| guess.matches(code));
            let tallies = [
                own.fold(Tally::ZERO, |sum, matches| sum + Tally::of_slot(matches.into())),
                Tally { hits: other_tally.0 + other_tally.1, exact: other_tally.1 },
            ];

            let candidates = Candidates::from(sets.clone());
            let members = candidates.ids().zip(&guesses).map(|(slot, &guess)| Member { slot, guess });
            let block = Block { members: members.collect(), tallies: tallies.map(Some).to_vec().into() };
            let lone = candidates.entries().map(|(slot, &set)| Variable::idle(slot, set));
            let mut variables: PerVariable<_> = lone.skip(guesses.len() - 1).collect();
            variables.first_mut().unwrap().domain = Domain::Block(block);
            let mut knowledge = Knowledge { base, candidates, variables };

            let deduced = knowledge.deduce().ok().map(|()| knowledge.candidates.to_vec());
            prop_assert_eq!(&deduced, &by_trial(sets, |sets| fits(base, sets, &guesses, &tallies)));
            let Some(sets) = deduced else { return Ok(()) };
            let block = &knowledge.variables.first().unwrap().domain;
            for (state, tally) in block.states().zip(tallies) {
                prop_assert_eq!(block.is_live(state), fits(base, &sets, &guesses, &[tally]));
            }
        }
    }
}
