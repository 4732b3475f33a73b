//! An engine that probes one slot at a time.

use dungeon_model::{Base, Feedback, Guess, Query};

use crate::CodeSet;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub(crate) list_target: usize,
    pub(crate) list_cap: usize,
    pub(crate) work_cap: u64,
}

impl Budget {
    pub(crate) const FAST: Self = Self { list_target: 1, list_cap: 1, work_cap: 50 };
    pub(crate) const CONTEST: Self = Self { work_cap: 100, ..Self::FAST };
    pub(crate) const MAX: Self = Self { work_cap: 200, ..Self::FAST };
}

pub(crate) struct Contradiction;

pub(crate) struct Engine {
    base: Base,
    budget: Budget,
    candidates: Vec<CodeSet>,
    probe: (usize, CodeSet),
    work: u64,
}

impl Engine {
    pub(crate) fn new(base: Base, budget: Budget, _seed: u64) -> Self {
        let candidates = vec![CodeSet::all(base); base.slots()];
        Self { base, budget, candidates, probe: (0, CodeSet::EMPTY), work: 0 }
    }

    pub(crate) fn choose(&mut self) -> Query {
        self.work += 1;
        let slot = self.candidates.iter().position(|set| set.sole_code().is_none()).unwrap_or(0);
        let set = self.candidates[slot];
        let code = set.iter().next().expect("a slot has a candidate");
        let mut guesses = vec![Guess::BLANK; self.base.slots()];
        if set.sole_tens().is_none() || set.sole_units().is_some() {
            guesses[slot].tens = Some(code.tens());
            self.probe = (slot, CodeSet::with_tens(code.tens()));
        } else {
            guesses[slot].units = Some(code.units());
            self.probe = (slot, CodeSet::with_units(code.units()));
        }
        Query::new(self.base, guesses).expect("candidates fit the base")
    }

    pub(crate) fn observe(&mut self, feedback: Feedback) -> Result<(), Contradiction> {
        let (slot, asked) = self.probe;
        let set = self.candidates[slot];
        let left = if feedback.p1 > 0 { set & asked } else { set - asked };
        if left.is_empty() {
            return Err(Contradiction);
        }
        self.candidates[slot] = left;
        Ok(())
    }

    pub(crate) fn candidates(&self) -> &[CodeSet] {
        &self.candidates
    }

    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    pub(crate) fn peak_list_len(&self) -> usize {
        self.budget.list_target.min(self.budget.list_cap).min(1)
    }

    pub(crate) fn overflows(&self) -> u32 {
        0
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.work >= self.budget.work_cap
    }

    pub(crate) fn economise(&mut self) {}
}
