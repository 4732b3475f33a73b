//! The inference engine. `docs/engine.md` explains the method, and has a glossary.
//!
//! Feedback is informative when it is hard to predict, which takes many uncertain slots in one
//! query. So the engine keeps dozens of half-answered [variables](variable), and a [list] of
//! all their joint states that the feedback allows. A turn is:
//!
//! 1. [`Engine::choose`]: [sample] the list by weight, update the [priors] behind the weights, and
//!    [design] an [inquiry] whose feedback has the most entropy for the length it adds to the list;
//! 2. [`Engine::propose`]: list the [refinements](refinement) of each hypothesis that give the
//!    feedback, deduce what is then certain (the [knowledge]), and start the [endgame] if few
//!    secrets are left;
//! 3. [`Proposal::commit`](proposal::Proposal::commit): make that the engine's state.
//!
//! No hypothesis is dropped for being unlikely, so the secret is never lost.

mod block;
mod budget;
mod crowding;
mod design;
mod endgame;
mod inquiry;
pub(crate) mod instrument;
mod knowledge;
pub(crate) mod list;
mod math;
mod priors;
mod proposal;
mod refinement;
mod sample;
mod tally;
#[cfg(test)]
mod tests;
mod transition;
mod tuning;
mod variable;

use dungeon_model::{Base, FeedbackError, Query, Rng};

pub(crate) use budget::DEAREST_TURN;
use budget::Turn;
pub use budget::{Budget, Settings, Usage};
use design::{Designer, View};
use endgame::Endgame;
use inquiry::{Draft, Inquiry};
use knowledge::Knowledge;
use list::{Kernels, List};
use math::log2;
use priors::Priors;
use sample::Sample;
pub use tally::Tally;
pub use tuning::Tuning;

/// No secret gives all the feedback.
#[derive(Debug)]
pub(crate) struct Contradiction;

impl From<Contradiction> for FeedbackError {
    fn from(_: Contradiction) -> Self {
        Self::Contradiction
    }
}

/// Call [`Engine::choose`], then [`Engine::propose`] until a proposal is committed, and repeat.
pub(crate) struct Engine {
    budget: Budget,
    /// The length of list to aim for: the budget's target, unless time is short.
    list_target: usize,
    tuning: Tuning,
    knowledge: Knowledge,
    list: List,
    /// Where a proposal builds its list. The two trade places when it is committed.
    next_list: List,
    priors: Priors,
    designer: Designer,
    /// The query that waits for feedback.
    inquiry: Inquiry,
    /// Once it exists, it plays in place of the list.
    endgame: Option<Endgame>,
    rng: Rng,
    /// How many bits below its target the list is aimed, because it has overflowed.
    caution: f32,
    turns: usize,
    usage: Usage,
}

impl Engine {
    pub(crate) fn new(base: Base, budget: Budget, tuning: Tuning, seed: u64) -> Self {
        let knowledge = Knowledge::new(base);
        let [list, next_list] = [Kernels::detect(); 2].map(List::new);
        let endgame_size = budget.turn(budget.list_target, 0).settings.endgame_size;
        Self {
            endgame: Endgame::start(&knowledge, &list, endgame_size).unwrap_or(None),
            inquiry: Inquiry::blank(&knowledge),
            priors: Priors::uniform(base),
            designer: Designer::new(&tuning),
            rng: Rng::new(seed),
            list_target: budget.list_target,
            caution: 0.0,
            turns: 0,
            usage: Usage { work: 0, peak_list_len: list.len(), overflows: 0 },
            budget,
            tuning,
            knowledge,
            list,
            next_list,
        }
    }

    /// The next query.
    pub(crate) fn choose(&mut self) -> Query {
        let Turn { list_target, settings } = self.budget.turn_for(self.turn().aim(self.turns));
        self.usage.work += settings.work().min(self.work_left());
        let Self { knowledge, list, priors, tuning, rng, .. } = self;
        if let Some(endgame) = &mut self.endgame {
            return endgame.choose(settings.passes, tuning, rng);
        }

        let sample = Sample::draw(list, &knowledge.variables, settings.sample_size, rng);
        if self.turns % settings.prior_interval == 0 {
            priors.update(knowledge, &sample, tuning);
        }
        self.turns += 1;

        let view = View { knowledge, priors, sample: &sample, settings, tuning };
        let bits = log2(list_target as f32);
        let room = bits - log2(list.len() as f32) - self.caution;
        let draft = self.designer.design(view, bits, room, rng);
        self.ask(draft)
    }

    /// Checks `draft` against what is known now, and makes it the query that waits for feedback.
    fn ask(&mut self, draft: Draft) -> Query {
        self.inquiry = Inquiry::new(&self.knowledge, draft);
        self.inquiry.to_query(&self.knowledge)
    }

    /// Aims for a list of `rows` from now on, in place of the budget's target.
    pub(crate) fn aim_for(&mut self, rows: usize) {
        self.list_target = rows;
    }

    pub(crate) fn budget(&self) -> Budget {
        self.budget
    }

    pub(crate) fn is_in_endgame(&self) -> bool {
        self.endgame.is_some()
    }

    /// Whether the work cap allows no further turn.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.work_left() < self.turn().settings.work()
    }

    pub(crate) fn usage(&self) -> Usage {
        self.usage
    }

    fn work_left(&self) -> u64 {
        self.budget.work_cap - self.usage.work
    }

    fn turn(&self) -> Turn {
        self.budget.turn(self.list_target, self.usage.work)
    }
}
