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
            if let Domain::Lone(LoneSlot { slot, cells }) = domain {
                let candidates = &mut self.candidates[*slot];
                cells.iter_mut().for_each(|cell| *cell &= *candidates);
                *candidates = cells.iter().fold(CodeSet::EMPTY, |all, &cell| all | cell);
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
            if must > radix || may < radix {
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
