//! A way in for the project's tests and benchmarks. It is not part of the stable API.

use dungeon_model::{Base, QueryLimit, Rng};

use crate::engine::Engine;
pub use crate::engine::instrument::Reading;
pub use crate::engine::list::{
    Allowance, Failure, Field, Kernels, Layout, List, Move, Recipe, Rule, State, Support, Word,
};
pub use crate::engine::{Budget, Settings, Tally, Tuning, Usage};
use crate::{Effort, Solver};

/// What the engine may spend at `effort`, if it plays at all.
pub fn budget(effort: Effort) -> Option<Budget> {
    effort.budget()
}

/// A solver whose engine has this budget and tuning.
pub fn solver(base: Base, limit: QueryLimit, budget: Budget, tuning: Tuning, seed: u64) -> Solver {
    Solver::with_engine(base, limit, Some(Engine::new(base, budget, tuning, seed)))
}

/// What the solver's engine has spent so far.
pub fn usage(solver: &Solver) -> Usage {
    solver.usage()
}

/// Whether the endgame chose the query that waits for feedback.
pub fn is_endgame(solver: &Solver) -> bool {
    solver.asking_engine().is_some_and(Engine::is_in_endgame)
}

/// What the engine expects of the query that it has just chosen, from `draws` simulated replies.
pub fn reading(solver: &Solver, draws: usize, rng: &mut Rng) -> Option<Reading> {
    solver.asking_engine()?.reading(draws, rng)
}
