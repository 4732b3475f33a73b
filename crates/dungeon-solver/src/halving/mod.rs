//! Halving: the strategy whose worst case is known.
//!
//! The open slots, with the codes that are not yet placed, are a [`Cell`]. A [weighing] splits a cell
//! into smaller ones, and the two [`Channel`]s of a reply serve two weighings at once. A
//! [`Plan`] lays them all out in advance, so the bound is what is left of it, and one query to win.
//!
//! `docs/guarantee.md` works a weighing by hand, and proves the bound.

mod cell;
mod matrix;
mod plan;
#[cfg(test)]
mod tests;
mod weighing;

use std::sync::Arc;

use dungeon_model::{Base, Feedback, Guess, Query, Secret};

use crate::CodeSet;
use crate::slots::{Candidates, PerSlot, Slot};
use cell::Cell;
use plan::{Plan, Step};
use weighing::{Channel, Counts};

/// What is known of the secret. Learning makes a new value, or `None` for a lie, so a lie leaves no trace.
#[derive(Clone)]
pub(crate) struct Halving {
    base: Base,
    candidates: Candidates,
    plan: Arc<Plan>,
    /// For each of the plan's queries that has been answered, its counts.
    counts: Vec<Counts>,
}

impl Halving {
    pub(crate) fn new(base: Base) -> Self {
        let codes = CodeSet::all(base);
        let (candidates, plan) = (vec![codes; base.slots()].into(), Plan::new(Cell { codes }));
        Self { base, candidates, plan: Arc::new(plan), counts: Vec::new() }
    }

    pub(crate) fn candidates(&self) -> &Candidates {
        &self.candidates
    }

    /// The most queries that it needs from here, the winning one included.
    pub(crate) fn bound(&self) -> u32 {
        // With what the engine has ruled out, the secret may be known before the plan is over.
        let left = if self.solution().is_some() { 0 } else { self.plan.length - self.counts.len() };
        left as u32 + 1
    }

    /// The secret, once every slot is down to one candidate.
    pub(crate) fn solution(&self) -> Option<Secret> {
        let codes = self.candidates.iter().map(|set| set.sole_code()).collect::<Option<_>>()?;
        Secret::new(self.base, codes).ok()
    }

    /// The next query: the solution if there is one, or else a row of each weighing under way.
    pub(crate) fn query(&self) -> Query {
        if let Some(secret) = self.solution() {
            return secret.to_query();
        }
        let mut guesses = PerSlot::from(vec![Guess::BLANK; self.base.slots()]);
        for (slot, guess) in self.steps().flat_map(|step| self.next_row(step)) {
            guesses[slot] = guess;
        }
        Query::new(self.base, guesses.to_vec()).expect("guesses use the digits of the cell's codes")
    }

    /// The state after `feedback` to [`Self::query`], which has passed [`Feedback::check`]. So a
    /// channel with no weighing counts 0, unless the query was the solution, which the caller audits.
    pub(crate) fn after(&self, feedback: Feedback) -> Option<Self> {
        // A line on the exact channel is guessed with the digit that its codes share: a sure hit.
        let on_exact = self.steps().filter(|step| !step.weighing.reads(Channel::Hits));
        let guesses = on_exact.flat_map(|step| self.next_row(step));
        let sure_hits = guesses.filter(|&(_, guess)| guess != Guess::BLANK).count();
        let [p1, p2] = [feedback.p1, feedback.p2].map(usize::from);
        let counts = [(p1 + p2).checked_sub(sure_hits)?, p2];

        let mut next = self.clone();
        next.counts.push(counts);
        for step in self.steps() {
            if !step.weighing.can_give(counts) {
                return None;
            }
            if step.end() == next.counts.len() {
                step.weighing.conclude(&next.counts[step.start..], &mut next.candidates)?;
            }
        }
        Some(next)
    }

    /// The state in which each slot also keeps to its set in `allowed`, with a new plan if that is shorter.
    pub(crate) fn within(&self, allowed: &Candidates) -> Option<Self> {
        let mut next = self.clone();
        for (set, &allowed) in next.candidates.iter_mut().zip(allowed.iter()) {
            *set &= allowed;
        }
        let open = next.open_cell();
        for set in next.candidates.iter_mut().filter(|set| set.sole_code().is_none()) {
            *set &= open.codes;
        }
        if !open.is_filled(&next.candidates) || next.candidates.contains(&CodeSet::EMPTY) {
            return None;
        }
        // Fewer codes now and then make a longer plan. The old one then stays, so the bound never
        // rises. It is still sound: it merely weighs some slots that are solved.
        if open.codes != self.open_cell().codes {
            let plan = Plan::new(open);
            if (plan.length as u32) < self.bound() - 1 {
                (next.plan, next.counts) = (Arc::new(plan), Vec::new());
            }
        }
        Some(next)
    }

    /// The codes that no solved slot holds.
    fn open_cell(&self) -> Cell {
        let placed = self.candidates.iter().filter_map(|set| set.sole_code()).collect();
        Cell { codes: CodeSet::all(self.base) - placed }
    }

    /// The steps that the next query serves.
    fn steps(&self) -> impl Iterator<Item = &Step> {
        self.plan.steps_at(self.counts.len())
    }

    fn next_row(&self, step: &Step) -> Vec<(Slot, Guess)> {
        step.weighing.row(self.counts.len() - step.start + 1, &self.candidates)
    }
}
