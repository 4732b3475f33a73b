//! What is certain, and the deductions that add to it. None of them reads the list.

use dungeon_model::Base;

use super::Contradiction;
use super::tally::{Tally, TallySet};
use super::variable::{Member, Subject, Variable, reachable};
use crate::codes::CodeSet;

/// Each slot's candidates, and the variables. Every unsolved slot belongs to one variable.
#[derive(Clone, Debug)]
pub(super) struct Knowledge {
    pub(super) base: Base,
    pub(super) candidates: Vec<CodeSet>,
    pub(super) variables: Vec<Variable>,
}

impl Knowledge {
    /// Nothing is known.
    pub(super) fn new(base: Base) -> Self {
        let all = CodeSet::all(base);
        let variables = (0..base.slots()).map(|slot| Variable::idle(slot, all)).collect();
        Self { base, candidates: vec![all; base.slots()], variables }
    }

    /// The slots with more than one candidate.
    pub(super) fn open_slots(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.candidates.len()).filter(|&slot| self.candidates[slot].sole_code().is_none())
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
        for Variable { subject, .. } in &mut self.variables {
            if let Subject::Block { members, tallies } = subject {
                narrow_block(members, tallies, &mut self.candidates, &mut released)?;
                if let [last] = members[..] {
                    let parts = last.parts(&self.candidates);
                    let cell = |tally: Tally| parts[usize::from(tally.hits + tally.exact)];
                    let cells = tallies.iter().map(|tally| tally.map_or(CodeSet::EMPTY, cell));
                    *subject = Subject::Slot { slot: last.slot, cells: cells.collect() };
                }
            }
            if let Subject::Slot { slot, cells } = subject {
                let candidates = &mut self.candidates[*slot];
                cells.iter_mut().for_each(|cell| *cell &= *candidates);
                *candidates = cells.iter().fold(CodeSet::EMPTY, |all, &cell| all | cell);
            }
        }
        let released = released.into_iter().map(|slot| Variable::idle(slot, self.candidates[slot]));
        self.variables.extend(released);
        Ok(())
    }

    /// A solved slot's code is nowhere else, and a code that fits only one slot is there.
    fn place_codes(&mut self) -> Result<(), Contradiction> {
        let [mut taken, mut once, mut twice] = [CodeSet::EMPTY; 3];
        for &set in &self.candidates {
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
            for &set in &self.candidates {
                must += usize::from(set.is_within(line));
                may += usize::from(!(set & line).is_empty());
            }
            if must > radix || may < radix {
                return Err(Contradiction);
            }
            if must < may && (must == radix || may == radix) {
                for set in &mut self.candidates {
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

/// For each digit in each place, the codes that have it.
pub(super) fn lines(base: Base) -> impl Iterator<Item = CodeSet> {
    base.digits().flat_map(|digit| [CodeSet::with_tens(digit), CodeSet::with_units(digit)])
}

/// Rules out the tallies that the members cannot produce and the outcomes that no tally allows.
/// A member with one outcome left is `released` from the block, and takes its share along.
fn narrow_block(
    members: &mut Vec<Member>,
    tallies: &mut [Option<Tally>],
    candidates: &mut [CodeSet],
    released: &mut Vec<usize>,
) -> Result<(), Contradiction> {
    let possible = reachable(members, candidates);
    tallies.iter_mut().for_each(|tally| *tally = tally.filter(|&tally| possible.contains(tally)));
    if tallies.iter().all(Option::is_none) {
        return Err(Contradiction);
    }

    let mut outcomes: Vec<_> = members.iter().map(|member| member.outcomes(candidates)).collect();
    for index in (0..members.len()).rev() {
        let member = members[index];
        let others =
            TallySet::reachable(outcomes[..index].iter().chain(&outcomes[index + 1..]).copied());
        for (matches, part) in member.parts(candidates).into_iter().enumerate() {
            let mut rests =
                tallies.iter().flatten().filter_map(|t| t.without(Tally::of_slot(matches)));
            if !part.is_empty() && !rests.any(|rest| others.contains(rest)) {
                candidates[member.slot] -= part;
                outcomes[index][matches] = false;
            }
        }
        let mut left = (0..3).filter(|&matches| outcomes[index][matches]);
        if let (Some(matches), None) = (left.next(), left.next()) {
            for tally in tallies.iter_mut() {
                *tally = tally.and_then(|tally| tally.without(Tally::of_slot(matches)));
            }
            outcomes.remove(index);
            released.push(members.remove(index).slot);
        }
    }
    Ok(())
}
