//! The inference engine.
//!
//! Feedback is informative when it is hard to predict, which takes many uncertain slots in one
//! query. So the engine keeps dozens of half-answered questions open, its [variables](variable),
//! and a [list] of all their joint answers that the feedback allows. A turn is:
//!
//! 1. [sample] the list by weight, and update the [prices] behind the weights;
//! 2. [design] an [inquiry] whose feedback varies the most for the length that it adds to the list;
//! 3. [observe] the feedback, replacing each hypothesis by its refinements that give it;
//! 4. deduce what is now certain, the [knowledge], and move to the [ending] if few secrets are left.
//!
//! No hypothesis is dropped for being unlikely, so the secret is never lost.

mod budget;
mod crowding;
mod design;
mod ending;
mod inquiry;
mod knowledge;
mod list;
mod math;
mod observe;
mod prices;
mod sample;
mod tally;
#[cfg(test)]
mod tests;
mod variable;

use dungeon_model::{Base, Feedback, Query, Rng};

use crate::codes::CodeSet;
pub(crate) use budget::Budget;
use budget::Turn;
use design::{Designer, View};
use ending::Ending;
use inquiry::Inquiry;
use knowledge::Knowledge;
use list::{Allowance, Failure, Kernels, List};
use math::log2;
use prices::Prices;
use sample::Sample;

/// How many bits shorter a list the engine aims for after an overflow. Each success halves that gap.
const CAUTION_AFTER_OVERFLOW: f32 = 2.0;

/// No secret gives all the feedback.
#[derive(Debug)]
pub(crate) struct Contradiction;

/// Call [`Engine::choose`] and [`Engine::observe`] in turn.
pub(crate) struct Engine {
    budget: Budget,
    knowledge: Knowledge,
    list: List,
    /// Where the next list is built, so that refused feedback leaves `list` as it was.
    spare: List,
    prices: Prices,
    designer: Designer,
    inquiry: Inquiry,
    /// Once it exists, it plays in place of the list.
    ending: Option<Ending>,
    rng: Rng,
    caution: f32,
    turns: usize,
    work: u64,
    peak_list_len: usize,
    overflows: u32,
}

impl Engine {
    pub(crate) fn new(base: Base, budget: Budget, seed: u64) -> Self {
        Self::with_kernels(base, budget, seed, Kernels::detect())
    }

    fn with_kernels(base: Base, budget: Budget, seed: u64, kernels: Kernels) -> Self {
        let knowledge = Knowledge::new(base);
        let list = List::new(kernels);
        Self {
            budget,
            ending: Ending::start(&knowledge, &list, budget.turn(0).ending_size).unwrap_or(None),
            inquiry: Inquiry::blank(&knowledge),
            knowledge,
            list,
            spare: List::new(kernels),
            prices: Prices::new(base.slots()),
            designer: Designer::new(),
            rng: Rng::new(seed),
            caution: 0.0,
            turns: 0,
            work: 0,
            peak_list_len: 1,
            overflows: 0,
        }
    }

    /// The next query.
    pub(crate) fn choose(&mut self) -> Query {
        let turn = self.turn();
        self.work += turn.work.min(self.work_left());
        if let Some(ending) = &mut self.ending {
            return ending.choose(turn.passes, &mut self.rng);
        }
        let (knowledge, rng) = (&self.knowledge, &mut self.rng);
        let sample = Sample::draw(&self.list, &knowledge.variables, turn.sample_size, rng);
        if self.turns % turn.price_interval == 0 {
            self.prices.update(knowledge, &sample);
        }
        self.turns += 1;

        let view = View { knowledge, prices: &self.prices, sample: &sample };
        let room = log2(turn.target as f32 / self.list.len() as f32);
        self.inquiry = self.designer.design(view, room - self.caution, &turn, rng);
        self.inquiry.to_query(knowledge)
    }

    /// Takes the feedback to the last query. An error changes no state.
    ///
    /// If the new list would not fit the caps, the feedback is set aside and the old list kept.
    /// That wastes one query, and loses neither the secret nor what was known before.
    pub(crate) fn observe(&mut self, feedback: Feedback) -> Result<(), Contradiction> {
        if let Some(ending) = &mut self.ending {
            return ending.observe(feedback.into());
        }
        // Half of what is left, so that one overflow cannot end the engine's game.
        let granted = self.work_left() / 2;
        let mut allowance = Allowance { rows: self.budget.list_cap, work: granted };
        let refined = observe::plan(&self.knowledge, &self.inquiry, feedback.into(), &self.prices)
            .and_then(|step| step.apply(&self.list, &mut self.spare, &mut allowance));
        match refined {
            Ok(mut knowledge) => {
                knowledge.deduce()?;
                self.ending = Ending::start(&knowledge, &self.spare, self.turn().ending_size)?;
                self.knowledge = knowledge;
                std::mem::swap(&mut self.list, &mut self.spare);
                self.peak_list_len = self.peak_list_len.max(self.list.len());
                self.caution /= 2.0;
            }
            Err(Failure::Empty) => return Err(Contradiction),
            Err(Failure::Overflow) => {
                self.overflows += 1;
                self.caution += CAUTION_AFTER_OVERFLOW;
            }
        }
        self.work += granted - allowance.work;
        Ok(())
    }

    /// For each slot, the codes that are not ruled out.
    pub(crate) fn candidates(&self) -> &[CodeSet] {
        self.ending.as_ref().map_or(&self.knowledge.candidates, |ending| &ending.candidates)
    }

    /// From now on, aims for no longer a list than [`Budget::FAST`] does.
    pub(crate) fn economise(&mut self) {
        self.budget.list_target = self.budget.list_target.min(Budget::FAST.list_target);
    }

    /// Whether the work cap allows no further turn.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.work_left() < self.turn().work
    }

    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    pub(crate) fn peak_list_len(&self) -> usize {
        self.peak_list_len
    }

    pub(crate) fn overflows(&self) -> u32 {
        self.overflows
    }

    fn work_left(&self) -> u64 {
        self.budget.work_cap - self.work
    }

    fn turn(&self) -> Turn {
        self.budget.turn(self.work)
    }
}
