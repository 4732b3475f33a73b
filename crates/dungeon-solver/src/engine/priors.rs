//! Soft all-different, by belief propagation.
//!
//! The list knows what the feedback says, but hardly that all codes differ. That constraint sends
//! each slot a message, high for a code that the other slots hardly want, which serves as the slot's
//! *prior*. A hypothesis weighs the product of its states' priors. The list answers with
//! *likelihoods*, read from a sample, and the two take turns, one round in each update.
//!
//! Priors only steer the choice of query. They rule nothing out.

use dungeon_model::{Base, Code};

use super::block::{Block, Member};
use super::knowledge::Knowledge;
use super::list::{PerState, State};
use super::sample::{Assignment, Sample};
use super::tally::{ByMatches, PerTally};
use super::tuning::Tuning;
use super::variable::{Domain, LoneSlot};
use crate::CodeSet;
use crate::slots::{Candidates, PerSlot, Slot};

const CODES: usize = Base::CONTEST.slots();

/// A number for each code.
type PerCode = [f32; CODES];

/// Keeps divisions finite, and every candidate's prior above zero.
const TINY: f32 = 1e-6;
/// The least prior of a state: far from underflow, and too small to steer anything.
const LEAST_PRIOR: f32 = 1e-12;

/// For each slot, the priors of its codes, which add up to 1 after an update. Until the next they
/// fall behind as candidates are ruled out, which only blurs the choice of query.
#[derive(Clone)]
pub(super) struct Priors(PerSlot<PerCode>);

impl Priors {
    pub(super) fn uniform(base: Base) -> Self {
        Self(vec![[1.0 / base.slots() as f32; CODES]; base.slots()].into())
    }

    pub(super) fn of_code(&self, slot: Slot, code: Code) -> f32 {
        self.0[slot][usize::from(code.number())]
    }

    fn of_codes(&self, slot: Slot, codes: CodeSet) -> f32 {
        codes.iter().map(|code| self.of_code(slot, code)).sum()
    }

    /// The chances of 0, 1 and 2 matches at a block's member, before the list is consulted.
    pub(super) fn of_member(&self, member: Member, candidates: &Candidates) -> ByMatches<f32> {
        let [none, one, two] = member.parts(candidates);
        let [one, two] = [one, two].map(|part| self.of_codes(member.slot, part));
        [if none.is_empty() { 0.0 } else { (1.0 - one - two).max(TINY) }, one, two]
    }

    /// The prior of each state of a variable, up to a common factor.
    pub(super) fn of_states(&self, domain: &Domain, candidates: &Candidates) -> PerState<f32> {
        if domain.size() == 1 {
            return vec![1.0].into();
        }
        match domain {
            Domain::Lone(LoneSlot { slot, pieces }) => {
                pieces.iter().map(|&piece| self.of_codes(*slot, piece).max(LEAST_PRIOR)).collect()
            }
            Domain::Block(Block { members, tallies }) => {
                let chances = members.iter().map(|&member| self.of_member(member, candidates));
                let chances = PerTally::distribution(chances);
                let prior = |tally: &Option<_>| tally.map_or(0.0, |tally| chances.get(tally));
                tallies.iter().map(|tally| prior(tally).max(LEAST_PRIOR)).collect()
            }
        }
    }

    /// One round of propagation, from a sample that was drawn under the present priors.
    pub(super) fn update(&mut self, knowledge: &Knowledge, sample: &Sample, tuning: &Tuning) {
        // From each slot to each code: the odds that it holds that code and not another.
        let mut messages = self.likelihoods(knowledge, sample, tuning).0;
        let mut totals = [0.0; CODES];
        for slot in knowledge.open_slots() {
            let all_codes = dot(&messages[slot], &self.0[slot]);
            let codes = messages[slot].iter_mut().zip(&self.0[slot]).zip(&mut totals);
            for ((message, prior), total) in codes {
                *message /= (all_codes - *message * prior).max(0.0) + TINY * all_codes;
                *total += *message;
            }
        }

        // From each code to each slot: the inverse of what the other slots have sent it.
        for slot in knowledge.open_slots() {
            let priors = &mut self.0[slot];
            for ((prior, &message), total) in priors.iter_mut().zip(&messages[slot]).zip(&totals) {
                let from_others = (total - message).max(0.0) + TINY * total + LEAST_PRIOR;
                // The geometric mean with the old prior damps oscillation.
                let damped = (*prior / from_others).sqrt();
                *prior = if message > 0.0 { damped } else { 0.0 };
            }
            let scale = 1.0 / dot(priors, &[1.0; CODES]);
            for prior in priors.iter_mut() {
                *prior = (*prior * scale).max(LEAST_PRIOR);
            }
        }
    }

    fn likelihoods(&self, knowledge: &Knowledge, sample: &Sample, tuning: &Tuning) -> Likelihoods {
        let candidates = &knowledge.candidates;
        let smoothing = tuning.smoothing / sample.len().max(1) as f32;
        let mut likelihoods = Likelihoods(vec![[0.0; CODES]; candidates.len()].into());
        for (id, variable) in knowledge.variables.entries() {
            let priors = self.of_states(&variable.domain, candidates);
            // A marginal is a prior times a likelihood.
            let of_state = |state| {
                sample.marginal(Assignment { variable: id, state }) / priors[state] + smoothing
            };
            match &variable.domain {
                Domain::Lone(LoneSlot { slot, pieces }) => {
                    for (state, &piece) in pieces.entries() {
                        likelihoods.set(*slot, piece, of_state(state));
                    }
                }
                Domain::Block(block) => {
                    self.pass_to_members(block, of_state, candidates, &mut likelihoods);
                }
            }
        }
        likelihoods
    }

    /// Turns the likelihoods of a block's tallies into those of its members' codes. This is the
    /// forward-backward algorithm: each member meets the members before it and those after it.
    fn pass_to_members(
        &self,
        Block { members, tallies }: &Block,
        of_state: impl Fn(State) -> f32,
        candidates: &Candidates,
        likelihoods: &mut Likelihoods,
    ) {
        let chances: Vec<_> = members.iter().map(|&m| self.of_member(m, candidates)).collect();
        let mut forward = vec![PerTally::distribution([])];
        for (index, &chances) in chances.iter().enumerate() {
            forward.push(forward[index].with_slot(chances));
        }

        let mut backward = PerTally::zero(members.len());
        for (state, tally) in tallies.entries() {
            if let Some(tally) = *tally {
                backward.set(tally, of_state(state));
            }
        }
        for (index, member) in members.iter().enumerate().rev() {
            let by_matches = forward[index].expect_with_slot(&backward);
            for (part, likelihood) in member.parts(candidates).into_iter().zip(by_matches) {
                likelihoods.set(member.slot, part, likelihood);
            }
            backward = backward.before_slot(chances[index]);
        }
    }
}

/// How much the list favours each code at each slot beyond its prior: positive for the candidates.
struct Likelihoods(PerSlot<PerCode>);

impl Likelihoods {
    fn set(&mut self, slot: Slot, codes: CodeSet, likelihood: f32) {
        let (of_slot, likelihood) = (&mut self.0[slot], likelihood.clamp(TINY, 1.0 / TINY));
        for code in codes.iter() {
            of_slot[usize::from(code.number())] = likelihood;
        }
    }
}

/// Four running sums in a fixed order: vector code with the same result on every processor.
fn dot(left: &PerCode, right: &PerCode) -> f32 {
    let mut sums = [0.0; 4];
    for (left, right) in left.chunks_exact(4).zip(right.chunks_exact(4)) {
        for lane in 0..4 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum()
}
