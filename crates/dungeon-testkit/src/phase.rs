//! The parts of a game, so that lies can be aimed at each. The endgame is only a few queries long.

use arbitrary::Arbitrary;
use dungeon_model::{Player, Rng, Secret};
use dungeon_solver::{Solver, Strategy, probe};

use crate::games::check_never_ruled_out;
use crate::{Setup, Watched, initial_bound};

/// The part of the solver that takes the reply to a query.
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
    fn of_pending_query(solver: &Solver) -> Self {
        match solver.strategy() {
            _ if solver.bound() == 1 => Self::Solution,
            Strategy::Halving => Self::Halving,
            // Only a list of hypotheses gives a reading.
            Strategy::Engine if probe::reading(solver, 1, &mut Rng::new(0)).is_some() => Self::List,
            Strategy::Engine => Self::Endgame,
        }
    }

    /// The queries of this phase in an honest game, counted from 0.
    ///
    /// # Panics
    /// If the judge is accused, the secret is ruled out, or the game is lost though Q is at least the bound.
    pub fn queries(self, setup: Setup, secret: &Secret) -> Vec<u32> {
        let (mut player, mut queries) = (Watched::new(setup), Vec::new());
        while let Ok(query) = player.query() {
            if Self::of_pending_query(player.solver()) == self {
                queries.push(player.report().queries());
            }
            player.observe(secret.score(&query)).expect("an honest judge was accused");
        }
        assert!(player.report().won || setup.limit < initial_bound(setup.base), "Q ran out");
        check_never_ruled_out(&player, secret);
        queries
    }
}
