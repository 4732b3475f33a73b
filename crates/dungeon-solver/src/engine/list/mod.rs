//! The list: every hypothesis that is consistent with the feedback, packed one to a row.
//!
//! This module knows nothing of slots or codes. A row is one [`State`] for each of some [`Field`]s.
//! A [`Recipe`] says what each state may become, and at what tally, and [`List::refine`] lists the
//! combinations whose tallies add up to the feedback. Nearly all of a game's time goes into that.
//!
//! # The plain algorithm
//!
//! ```text
//! for each old row:
//!     for each way to pick, by every rule, one move from the row's state:
//!         if the moves' tallies add up to the feedback, and no counter raises an alarm:
//!             add the sum of the moves' words to the new list
//! ```
//!
//! # The optimisations
//!
//! 1. **A new row is a sum** ([layout]). States are digits of bytes, and a weight is stored as its
//!    logarithm. So the row, its weight and its counters are one [`Word`], and making a move is one
//!    vector addition.
//! 2. **Hopeless rows stop early** ([margins]). Few of the ways to pick give the feedback. So a
//!    *partial row*, which has made only some of its moves, keeps four margins that say whether the
//!    moves to come can still make up the feedback. Once all are made, that is the exact test.
//! 3. **States with one move are summed ahead** ([program]). Most states do not branch, and a byte
//!    holds several. A table for each byte gives their words and margins in one look-up.
//! 4. **States that branch do so together** ([stage]). A step for each rule would copy the partial
//!    row each time. So a *stage* lists the joint branches of several rules, under a key that the
//!    same look-ups add up. The margins and the keys together are the row's [route].
//! 5. **Eight branches are tested at once** ([kernels]), since a test is one subtraction.
//! 6. **Rows travel in batches, depth first** ([batch], [refine]). A batch makes the loops tight,
//!    and finishing it before the next begins keeps the partial rows in the cache.
//!
//! # One row, worked through
//!
//! Take two variables in one byte: A with two states, and B with three. The old row A = 1, B = 2 is
//! the byte 2 + 3 × 1 = 5. The feedback has 2 hits, and exact matches are left out here.
//!
//! | rule | the row's state | its moves |
//! |---|---|---|
//! | A | 1 | 1 hit |
//! | B | 2 | 0 hits, or 1 |
//! | a new block C | none | 0 hits, or 1, or 2 |
//!
//! The tables at 5 give the word of A's only move, the key of B's state, and the margins: the row
//! gives from 1 to 4 hits, so the feedback is 1 above the least and 2 below the most. Say that B and
//! C are a stage each. At B's stage, 0 hits lowers the most, which leaves the margins (1, 1), and
//! 1 hit raises the least, which leaves (0, 2). At C's stage, 0, 1 and 2 hits use (0, 2), (1, 1) and
//! (2, 0). So the first partial row can only take 1 hit, the second only 0, and the new list gets
//! two rows.

mod batch;
mod kernels;
mod layout;
mod margins;
mod program;
mod recipe;
mod refine;
mod route;
mod stage;
#[cfg(test)]
mod tests;

use dungeon_model::Rng;

use batch::Batch;
pub use kernels::Kernels;
pub(crate) use layout::PerState;
use layout::{COST_PER_BIT, WIDTHS};
pub use layout::{Field, Layout, State, Word};
pub use recipe::{Move, Recipe, Rule};
pub use refine::{Allowance, Failure, Support};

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
pub struct List {
    bytes: Vec<u8>,
    costs: Vec<u16>,
    width: usize,
    len: usize,
    kernels: Kernels,
    batches: Vec<Batch>,
}

impl List {
    /// The one hypothesis that says nothing.
    pub fn new(kernels: Kernels) -> Self {
        Self {
            bytes: vec![0; WIDTHS[0]],
            costs: vec![0],
            width: WIDTHS[0],
            len: 1,
            kernels,
            batches: Vec::new(),
        }
    }

    /// How many rows it has.
    #[allow(clippy::len_without_is_empty, reason = "a list in use is never empty")]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The build of the kernels that refines it.
    pub fn kernels(&self) -> Kernels {
        self.kernels
    }

    /// The states of a row, which a [`Field`] can read.
    pub fn row(&self, index: usize) -> &[u8] {
        &self.bytes[index * self.width..][..self.width]
    }

    /// `count` rows in proportion to their weights, at even steps through the total weight.
    pub fn draw(&self, count: usize, rng: &mut Rng) -> Vec<&[u8]> {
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
