//! What the engine expects of its pending query, for the benchmark that shows where the bits go,
//! and as a check on the design.

use std::collections::BTreeMap;

use dungeon_model::{Feedback, Rng};

use super::Engine;
use super::sample::live_rows;
use super::tally::Tally;
use super::transition::{Parent, Transitions};
use super::variable::Domain;

/// No real feedback: it stands for p1 = p2 = 100, which no answer exceeds.
const ROOM_FOR_ANY_ANSWER: Tally = Tally { hits: 200, exact: 100 };

/// The engine's view of a pending query, from a sample that the choice of that query has not seen.
#[derive(Debug)]
pub struct Reading {
    /// The length of the list.
    pub rows: usize,
    /// The slots with more than one candidate.
    pub open_slots: usize,
    /// Those of them that are in blocks.
    pub in_blocks: usize,
    /// How many of the draws gave each number of hits and of exact matches.
    counts: BTreeMap<[u8; 2], usize>,
    draws: usize,
}

impl Reading {
    /// How unlikely the engine held `feedback` to be, in bits.
    pub fn surprise(&self, feedback: Feedback) -> f64 {
        let Tally { hits, exact } = feedback.into();
        self.bits(self.counts.get(&[hits, exact]).copied().unwrap_or(0))
    }

    /// The surprise that it expects: the mean for each draw, judged by the other draws.
    pub fn entropy(&self) -> f64 {
        let total: f64 =
            self.counts.values().map(|&count| count as f64 * self.bits(count - 1)).sum();
        total / self.draws as f64
    }

    /// Half a draw is added, so that a reply that never came up is not infinitely surprising.
    fn bits(&self, count: usize) -> f64 {
        (self.draws as f64 / (count as f64 + 0.5)).log2()
    }
}

impl Engine {
    /// `None` in the endgame. It changes no state.
    pub(crate) fn reading(&self, draws: usize, rng: &mut Rng) -> Option<Reading> {
        if self.is_in_endgame() {
            return None;
        }
        let knowledge = &self.knowledge;
        let mut counts = BTreeMap::new();
        for Tally { hits, exact } in self.simulate_feedback(draws, rng) {
            *counts.entry([hits, exact]).or_default() += 1;
        }
        let members = knowledge.variables.iter().map(|variable| match &variable.domain {
            Domain::Block(block) => block.members.len(),
            Domain::Lone(_) => 0,
        });
        Some(Reading {
            rows: self.list.len(),
            open_slots: knowledge.open_slots().count(),
            in_blocks: members.sum(),
            draws: counts.values().sum::<usize>().max(1),
            counts,
        })
    }

    /// Feedback to the pending query: each drawn row takes one transition of each parent by chance.
    fn simulate_feedback(&self, draws: usize, rng: &mut Rng) -> Vec<Tally> {
        let knowledge = &self.knowledge;
        let all = Transitions::new(knowledge, &self.inquiry, ROOM_FOR_ANY_ANSWER);
        let of_states = |child| self.priors.of_states(child, &knowledge.candidates);
        let priors: Vec<_> = all.children.iter().map(of_states).collect();

        let rows = live_rows(&self.list, &knowledge.variables, draws, rng);
        let mut sums = vec![Some(Tally::ZERO); rows.len()];
        for Parent { field, children, transitions } in &all.parents {
            let mut by_state = vec![Vec::new(); field.radix];
            for transition in transitions {
                let targets = priors[children.clone()].iter().zip(transition.to);
                let chance: f32 = targets.map(|(of_child, state)| of_child[state]).product();
                by_state[transition.from.0].push((transition.tally, f64::from(chance)));
            }
            let state_in = field.reader();
            for (sum, row) in sums.iter_mut().zip(&rows) {
                *sum = sum.zip(draw(&by_state[state_in(row).0], rng)).map(|(sum, own)| sum + own);
            }
        }
        sums.into_iter().flatten().collect()
    }
}

/// One of the answers, by its chance. A state that is ruled out has none.
fn draw(answers: &[(Tally, f64)], rng: &mut Rng) -> Option<Tally> {
    let mut left = rng.fraction() * answers.iter().map(|(_, chance)| chance).sum::<f64>();
    let drawn = answers.iter().find(|(_, chance)| {
        left -= chance;
        left < 0.0
    });
    drawn.or(answers.last()).map(|&(tally, _)| tally)
}
