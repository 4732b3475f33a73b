//! The list: every hypothesis that is consistent with the feedback, packed one to a row.
//!
//! This module knows nothing of slots or codes. It is handed a [`Plan`] that says what each state
//! of each field may become, and at what tally, and lists the combinations with the right total.

mod kernels;
mod layout;
mod program;
mod refine;
mod route;
mod stage;
#[cfg(test)]
pub(super) mod tests;

use dungeon_model::Rng;

use kernels::Batch;
pub(super) use kernels::Kernels;
use layout::{COST_PER_BIT, WIDTHS};
pub(super) use layout::{Field, Layout, Word};
pub(super) use program::{Move, Plan, Rule};
pub(super) use refine::{Allowance, Failure};

/// A row's weight by its cost above the lowest. From 24 bits above, it is 0.
const WEIGHTS: [u32; 512] = {
    let (mut weights, mut weight, mut cost) = ([0; 512], (1u32 << 24) as f64, 0);
    while cost < 24 * COST_PER_BIT {
        weights[cost] = weight as u32;
        weight *= 0.957_603_280_698_573_7; // 2^(-1/16)
        cost += 1;
    }
    weights
};

/// Rows whose weights are summed together, so that a draw can skip them together.
const RUN: usize = 16;

/// The rows and their costs. Its buffers only grow, so a game touches each page once.
pub(super) struct List {
    bytes: Vec<u8>,
    costs: Vec<u16>,
    width: usize,
    len: usize,
    kernels: Kernels,
    batches: Vec<Batch>,
}

impl List {
    /// The one hypothesis that says nothing.
    pub(super) fn new(kernels: Kernels) -> Self {
        Self {
            bytes: vec![0; WIDTHS[0]],
            costs: vec![0],
            width: WIDTHS[0],
            len: 1,
            kernels,
            batches: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn kernels(&self) -> Kernels {
        self.kernels
    }

    pub(super) fn row(&self, index: usize) -> &[u8] {
        &self.bytes[index * self.width..][..self.width]
    }

    /// `count` rows in proportion to their weights, at even steps through the total weight.
    pub(super) fn draw(&self, count: usize, rng: &mut Rng) -> Vec<&[u8]> {
        let costs = &self.costs[..self.len];
        let lowest = costs.iter().copied().fold(u16::MAX, u16::min);
        let weight = |&cost: &u16| WEIGHTS[usize::from(cost - lowest).min(WEIGHTS.len() - 1)];
        let runs: Vec<u32> = costs.chunks(RUN).map(|run| run.iter().map(weight).sum()).collect();
        let step = runs.iter().map(|&run| u64::from(run)).sum::<u64>() / count as u64;

        let mut rows = Vec::with_capacity(count + 1);
        let (mut passed, mut next) = (0, (rng.fraction() * step as f64) as u64);
        for (run, &total) in runs.iter().enumerate() {
            if passed + u64::from(total) <= next {
                passed += u64::from(total);
                continue;
            }
            for (index, cost) in costs.iter().enumerate().skip(run * RUN).take(RUN) {
                passed += u64::from(weight(cost));
                while next < passed {
                    rows.push(self.row(index));
                    next += step;
                }
            }
        }
        rows.truncate(count);
        rows
    }
}
