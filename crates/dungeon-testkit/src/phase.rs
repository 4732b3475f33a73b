//! The parts of a game, so that lies can be aimed at each. The endgame is only a few queries long.

use arbitrary::Arbitrary;
use dungeon_solver::{Solver, Strategy, probe};

/// The part of the solver that takes the reply to a query. A game goes through these in order.
#[derive(Arbitrary, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The engine's list of hypotheses.
    List,
    /// The engine's list of whole secrets.
    Endgame,
    /// Halving's weighings.
    Halving,
    /// None of them: one permutation is left, and the query spells it.
    Solution,
}

impl Phase {
    pub(crate) fn of_pending_query(solver: &Solver) -> Self {
        match solver.strategy() {
            _ if solver.bound() == 1 => Self::Solution,
            Strategy::Halving => Self::Halving,
            Strategy::Engine if probe::is_endgame(solver) => Self::Endgame,
            Strategy::Engine => Self::List,
        }
    }
}
