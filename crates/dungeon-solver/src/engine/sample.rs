//! A sample of the list, drawn by weight: all that the choice of query sees of it.

use dungeon_model::Rng;

use super::list::{Kernels, List};
use super::variable::Variable;

/// For each state of each variable, the set of sampled hypotheses that have it.
pub(super) struct Sample {
    /// Where each variable's states start in `shares`, and then their end.
    starts: Vec<usize>,
    shares: Vec<f32>,
    /// One set of `words` words for each state.
    sets: Vec<u64>,
    words: usize,
    len: usize,
    kernels: Kernels,
}

impl Sample {
    /// Draws `size` hypotheses, and discards those with a state that is ruled out by now.
    pub(super) fn draw(list: &List, variables: &[Variable], size: usize, rng: &mut Rng) -> Self {
        let mut starts = vec![0];
        for variable in variables {
            starts.push(starts[starts.len() - 1] + variable.subject.states());
        }
        let (states, words) = (starts[variables.len()], size.div_ceil(64));
        let rows = list.draw(size, rng);

        let mut sets = vec![0u64; states * words];
        let mut stale = vec![0u64; words];
        for (variable, &start) in variables.iter().zip(&starts) {
            let sets = &mut sets[start * words..][..variable.subject.states() * words];
            if variable.subject.states() > 1 {
                for (index, state) in rows.iter().copied().map(variable.field.reader()).enumerate()
                {
                    sets[state * words + index / 64] |= 1 << (index % 64);
                }
            }
            for (state, set) in sets.chunks_exact(words).enumerate() {
                if !variable.subject.is_live(state) {
                    stale.iter_mut().zip(set).for_each(|(stale, set)| *stale |= set);
                }
            }
        }
        for set in sets.chunks_exact_mut(words) {
            set.iter_mut().zip(&stale).for_each(|(set, stale)| *set &= !stale);
        }

        let kernels = list.kernels();
        let len = (rows.len() - kernels.overlap(&stale, &stale) as usize).max(1);
        let mut shares = vec![1.0; states];
        for range in starts.windows(2).filter(|range| range[1] - range[0] > 1) {
            for state in range[0]..range[1] {
                let set = &sets[state * words..][..words];
                shares[state] = kernels.overlap(set, set) as f32 / len as f32;
            }
        }
        Self { starts, shares, sets, words, len, kernels }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The share of the sample that has each state of a variable.
    pub(super) fn shares(&self, variable: usize) -> &[f32] {
        &self.shares[self.starts[variable]..self.starts[variable + 1]]
    }

    /// The covariance between having one (variable, state) and having another.
    pub(super) fn covariance(&self, one: (usize, usize), other: (usize, usize)) -> f32 {
        let [one, other] = [one, other].map(|(variable, state)| self.starts[variable] + state);
        let set = |state: usize| &self.sets[state * self.words..][..self.words];
        let both = self.kernels.overlap(set(one), set(other)) as f32 / self.len as f32;
        both - self.shares[one] * self.shares[other]
    }
}
