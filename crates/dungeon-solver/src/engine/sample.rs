//! A sample of the list, drawn by weight: all that the choice of query sees of it.

use dungeon_model::Rng;

use super::list::{Kernels, List, State};
use super::variable::{PerVariable, Variable, VariableId};

/// A variable in one of its states.
#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub(super) variable: VariableId,
    pub(super) state: State,
}

/// For each assignment, the set of sampled hypotheses that have it.
pub(super) struct Sample {
    /// Assignments are numbered in order, and this is the number of each variable's first.
    starts: PerVariable<usize>,
    marginals: Vec<f32>,
    /// One bit set of `set_len` integers for each assignment.
    sets: Vec<u64>,
    set_len: usize,
    len: usize,
    kernels: Kernels,
}

impl Sample {
    /// Draws `size` hypotheses, and discards those that are *stale*: deductions since the list was
    /// made have ruled out one of their states.
    pub(super) fn draw(
        list: &List,
        variables: &PerVariable<Variable>,
        size: usize,
        rng: &mut Rng,
    ) -> Self {
        let (rows, set_len, kernels) = (list.draw(size, rng), size.div_ceil(64), list.kernels());
        let assignments: usize = variables.iter().map(|variable| variable.domain.size()).sum();
        let (mut sets, mut stale) = (vec![0u64; assignments * set_len], vec![0u64; set_len]);
        let (mut starts, mut start) = (PerVariable::with_capacity(variables.len()), 0);
        for Variable { domain, field } in variables.iter() {
            let sets = &mut sets[start * set_len..][..domain.size() * set_len];
            if domain.size() > 1 {
                for (index, state) in rows.iter().copied().map(field.reader()).enumerate() {
                    sets[state.0 * set_len + index / 64] |= 1 << (index % 64);
                }
            }
            for (state, set) in domain.states().zip(sets.chunks_exact(set_len)) {
                if !domain.is_live(state) {
                    stale.iter_mut().zip(set).for_each(|(stale, set)| *stale |= set);
                }
            }
            starts.push(start);
            start += domain.size();
        }
        for set in sets.chunks_exact_mut(set_len) {
            set.iter_mut().zip(&stale).for_each(|(set, stale)| *set &= !stale);
        }

        let len = (rows.len() - kernels.overlap(&stale, &stale) as usize).max(1);
        let marginals = vec![1.0; assignments];
        let mut sample = Self { starts, marginals, sets, set_len, len, kernels };
        for (id, variable) in variables.entries().filter(|(_, v)| v.domain.size() > 1) {
            for state in variable.domain.states() {
                let number = sample.number(Assignment { variable: id, state });
                sample.marginals[number] = sample.share_with_both(number, number);
            }
        }
        sample
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The share of the sample that has an assignment.
    pub(super) fn marginal(&self, assignment: Assignment) -> f32 {
        self.marginals[self.number(assignment)]
    }

    /// The covariance between having one assignment and having another.
    pub(super) fn covariance(&self, one: Assignment, other: Assignment) -> f32 {
        let (one, other) = (self.number(one), self.number(other));
        self.share_with_both(one, other) - self.marginals[one] * self.marginals[other]
    }

    fn number(&self, Assignment { variable, state }: Assignment) -> usize {
        self.starts[variable] + state.0
    }

    fn share_with_both(&self, one: usize, other: usize) -> f32 {
        let set = |number: usize| &self.sets[number * self.set_len..][..self.set_len];
        self.kernels.overlap(set(one), set(other)) as f32 / self.len as f32
    }
}
