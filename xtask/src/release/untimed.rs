//! Whole games compared with the workspace's solver, however busy the machine is.
//!
//! Under load the time guard may step in after a few queries of every game, and from there on two
//! programs need not agree. So the submission is also built with a clock that stands still.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use dungeon_judge::{Runner, Transcript};
use dungeon_model::Player;
use dungeon_solver::{Effort, Solver};

use super::{messages, trial};

/// Added to the end of the submission, this takes the place of `std` in `main.rs`, the only file
/// that reads a clock.
pub(super) const STOPPED_CLOCK: &str = "
mod std {
    pub use ::std::*;
    pub mod time {
        pub use ::std::time::*;
        #[derive(Clone, Copy)]
        pub struct Instant;
        impl Instant {
            pub fn now() -> Self { Self }
            pub fn elapsed(&self) -> Duration { Duration::ZERO }
        }
    }
}
";

/// One case in this many is played, which takes in each of the contest's limits.
const STRIDE: usize = 6;

/// Fails unless `program`, built with [`STOPPED_CLOCK`], sends exactly the solver's queries.
pub(super) fn compare(program: &Path) -> Result<()> {
    ensure!(
        !messages::start_late(program)?.contains(trial::GUARD),
        "the submission reads a clock that {} does not stop",
        file!()
    );
    let (mut games, mut queries) = (0, 0);
    for (place, case) in trial::cases().step_by(STRIDE) {
        let outcome = trial::win("submission with a stopped clock", &Runner::new(program), &case);
        let transcript = outcome.context(place.clone())?.transcript;
        replay(&transcript).context(place)?;
        (games, queries) = (games + 1, queries + transcript.queries());
    }
    println!(
        "With its clock stopped, it sent the solver's {queries} queries in {games} whole games."
    );
    Ok(())
}

fn replay(game: &Transcript) -> Result<()> {
    let mut solver = Solver::new(game.base(), game.limit(), Effort::Contest, Solver::DEFAULT_SEED);
    for (number, (query, feedback)) in (1..).zip(game.exchanges()) {
        ensure!(
            solver.query()? == *query,
            "the submission and the solver differ at query {number}"
        );
        solver.observe(*feedback)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use dungeon_judge::Referee;

    use super::*;

    #[test]
    fn a_win_by_other_queries_is_a_difference() {
        let (_, case) = trial::cases().next().unwrap();
        let mut referee = Referee::from(&case);
        referee.answer(case.secret().to_query()).unwrap();
        let error = replay(referee.transcript()).unwrap_err().to_string();
        assert_eq!(error, "the submission and the solver differ at query 1");
    }
}
