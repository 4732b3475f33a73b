//! How a solver is set up for a game under test.

use dungeon_model::{Base, QueryLimit};
use dungeon_solver::probe::{self, Budget, Tuning};
use dungeon_solver::{Effort, Solver};

/// A list that is quick to play with, and seldom overflows.
pub const SMALL_BUDGET: Budget = Budget::new(16, 1 << 12, 1 << 40);

/// Halving's worst case from the start of a game.
pub fn initial_bound(base: Base) -> u32 {
    Solver::new(base, QueryLimit::HARDEST, Effort::Safe, 0).bound()
}

/// The player's side of a game.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// The size of the game.
    pub base: Base,
    /// Q, which is at least 1.
    pub limit: u32,
    /// What the engine may spend, or `None` for halving alone.
    pub budget: Option<Budget>,
    /// The solver's seed.
    pub seed: u64,
    /// After how many answered queries to force the hand-over, as the time guard may.
    pub hand_over_after: Option<u32>,
    /// Whether to compare with brute force at every step, if the base is small enough.
    pub oracle: bool,
}

impl Setup {
    /// Halving alone, with no query to spare.
    pub fn halving(base: Base) -> Self {
        let limit = initial_bound(base);
        Self { base, limit, budget: None, seed: 0, hand_over_after: None, oracle: false }
    }

    /// The engine with [`SMALL_BUDGET`], and `spare` queries more than the bound.
    pub fn engine(base: Base, spare: u32) -> Self {
        let halving = Self::halving(base);
        Self { limit: halving.limit + spare, budget: Some(SMALL_BUDGET), ..halving }
    }

    /// The solver as it ships, in the contest's base.
    pub fn shipped(effort: Effort, limit: u32, seed: u64) -> Self {
        Self { limit, budget: probe::budget(effort), seed, ..Self::halving(Base::CONTEST) }
    }

    /// Q, as the solver and the referee take it.
    pub fn query_limit(&self) -> QueryLimit {
        QueryLimit::new(self.limit).expect("Q is at least 1")
    }

    /// The solver that it describes, with no hand-over forced.
    pub fn solver(&self) -> Solver {
        let limit = self.query_limit();
        match self.budget {
            Some(budget) => probe::solver(self.base, limit, budget, Tuning::FITTED, self.seed),
            None => Solver::new(self.base, limit, Effort::Safe, self.seed),
        }
    }
}
