//! Soft all-different: belief propagation gives each (slot, code) a price, high for a code that
//! the other slots hardly want. Prices only steer the choice of query; they rule nothing out.

use dungeon_model::Code;

use super::knowledge::Knowledge;
use super::sample::Sample;
use super::tally::TallyOdds;
use super::variable::{Member, Subject};
use crate::codes::CodeSet;

/// A number for each code.
type PerCode = [f32; 100];

/// A state that the sample missed counts as if this many hypotheses had followed the prices alone.
const SMOOTHING: f32 = 3.0;
/// Keeps divisions finite, and every candidate's price above zero.
const TINY: f32 = 1e-6;
/// The least mass of a state: far from underflow, and too small to steer anything.
const LEAST_MASS: f32 = 1e-12;

/// For each slot, its candidates' prices, which add up to 1 after an update. Until the next they go
/// stale as candidates are ruled out, which only blurs the choice of query.
#[derive(Clone)]
pub(super) struct Prices(Vec<PerCode>);

impl Prices {
    pub(super) fn new(slots: usize) -> Self {
        Self(vec![[1.0 / slots as f32; 100]; slots])
    }

    pub(super) fn of(&self, slot: usize, code: Code) -> f32 {
        self.0[slot][usize::from(code.number())]
    }

    fn mass(&self, slot: usize, codes: CodeSet) -> f32 {
        codes.iter().map(|code| self.of(slot, code)).sum()
    }

    /// The odds of 0, 1 and 2 matches at a block's member, before the list is consulted.
    pub(super) fn odds(&self, member: Member, candidates: &[CodeSet]) -> [f32; 3] {
        let [none, one, two] = member.parts(candidates);
        let [one, two] = [one, two].map(|part| self.mass(member.slot, part));
        [if none.is_empty() { 0.0 } else { (1.0 - one - two).max(TINY) }, one, two]
    }

    /// The prior probability of each state, up to a common factor. A hypothesis weighs the product
    /// of its states' masses.
    pub(super) fn masses(&self, subject: &Subject, candidates: &[CodeSet]) -> Vec<f32> {
        match subject {
            _ if subject.states() == 1 => vec![1.0],
            Subject::Slot { slot, cells } => {
                cells.iter().map(|&cell| self.mass(*slot, cell).max(LEAST_MASS)).collect()
            }
            Subject::Block { members, tallies } => {
                let odds = TallyOdds::of(members.iter().map(|&m| self.odds(m, candidates)));
                tallies.iter().map(|t| t.map_or(0.0, |t| odds.get(t)).max(LEAST_MASS)).collect()
            }
        }
    }

    /// Takes in what the list says of each slot, through a sample drawn under the current prices.
    /// This is one round of propagation: prices carry over between turns, so more gain nothing.
    pub(super) fn update(&mut self, knowledge: &Knowledge, sample: &Sample) {
        // A slot's claim on a code: its evidence for that code, over its worth without it.
        let mut claims = self.evidence(knowledge, sample);
        let mut demand = [0.0; 100];
        for slot in knowledge.open_slots() {
            let worth = dot(&claims[slot], &self.0[slot]);
            for ((claim, price), demand) in
                claims[slot].iter_mut().zip(&self.0[slot]).zip(&mut demand)
            {
                *claim /= (worth - *claim * price).max(0.0) + TINY * worth;
                *demand += *claim;
            }
        }
        for slot in knowledge.open_slots() {
            let prices = &mut self.0[slot];
            for ((price, &claim), demand) in prices.iter_mut().zip(&claims[slot]).zip(&demand) {
                let rivals = (demand - claim).max(0.0) + TINY * demand + LEAST_MASS;
                // The geometric mean with the old price damps oscillation.
                let damped = (*price / rivals).sqrt();
                *price = if claim > 0.0 { damped } else { 0.0 };
            }
            let scale = 1.0 / dot(prices, &[1.0; 100]);
            prices.iter_mut().for_each(|price| *price = (*price * scale).max(LEAST_MASS));
        }
    }

    /// How much the list favours each (slot, code) beyond its price: positive for the candidates.
    fn evidence(&self, knowledge: &Knowledge, sample: &Sample) -> Vec<PerCode> {
        let candidates = &knowledge.candidates;
        let mut evidence = vec![[0.0; 100]; candidates.len()];
        let mut credit = |slot: usize, codes: CodeSet, value: f32| {
            let value = value.clamp(TINY, 1.0 / TINY);
            codes.iter().for_each(|code| evidence[slot][usize::from(code.number())] = value);
        };
        for (index, variable) in knowledge.variables.iter().enumerate() {
            let masses = self.masses(&variable.subject, candidates);
            let shares = sample.shares(index);
            let smoothing = SMOOTHING / sample.len() as f32;
            let lift = |state: usize| shares[state] / masses[state] + smoothing;
            match &variable.subject {
                Subject::Slot { slot, cells } => {
                    cells
                        .iter()
                        .enumerate()
                        .for_each(|(state, &cell)| credit(*slot, cell, lift(state)));
                }
                Subject::Block { members, tallies } => {
                    let mut lifts = TallyOdds::zero(members.len());
                    for (state, tally) in tallies.iter().enumerate() {
                        tally.inspect(|&tally| lifts.set(tally, lift(state)));
                    }
                    // Forward and backward, so that each member meets the odds of all the others.
                    let odds: Vec<_> = members.iter().map(|&m| self.odds(m, candidates)).collect();
                    let mut earlier = vec![TallyOdds::of([])];
                    for (index, &odds) in odds.iter().enumerate() {
                        earlier.push(earlier[index].with_slot(odds));
                    }
                    for (index, member) in members.iter().enumerate().rev() {
                        let values = earlier[index].expect_with_slot(&lifts);
                        for (part, value) in member.parts(candidates).into_iter().zip(values) {
                            credit(member.slot, part, value);
                        }
                        lifts = lifts.before_slot(odds[index]);
                    }
                }
            }
        }
        evidence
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
