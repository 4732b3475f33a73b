//! What the benchmarks of whole games share.

use dungeon_model::{Player, Progress, Secret};
use dungeon_solver::Solver;

/// Plays to the win, and returns how many queries that took.
pub(crate) fn win(solver: &mut Solver, secret: &Secret) -> u32 {
    let mut turn = || {
        let query = solver.query().expect("the solver wins within Q");
        solver.observe(secret.score(&query)).expect("the feedback is honest")
    };
    (1..).find(|_| turn() == Progress::Won).expect("the game ends")
}
