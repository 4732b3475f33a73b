//! What must hold even with a fault in a heuristic. `cargo xtask mutants heuristics` plants those.

use std::cell::Cell;
use std::panic::catch_unwind;
use std::time::Duration;

use dungeon_model::{Base, Player, Progress, QueryLimit, Rng, Secret, TIME_LIMIT};

use crate::engine::{Budget, Settings, Tuning};
use crate::{TimeGuard, probe};

/// Plays an honest game, on a clock that takes a `tick` for each reading.
fn play(radix: u8, budget: Budget, tick: Duration, seed: u64) -> Result<(), String> {
    let base = Base::new(radix).unwrap();
    let (secret, now) = (Secret::from_seed(base, seed), Cell::new(Duration::ZERO));
    let solver = probe::solver(base, QueryLimit::HARDEST, budget, Tuning::FITTED, seed);
    let mut player = TimeGuard::new(solver, TIME_LIMIT, || now.replace(now.get() + tick));
    loop {
        let query = player.query().map_err(|error| error.to_string())?;
        probe::reading(player.solver(), 1, &mut Rng::new(seed));
        let progress = player.observe(secret.score(&query)).map_err(|error| error.to_string())?;
        let mut slots = player.solver().candidates().iter().zip(secret.codes());
        if !slots.all(|(set, &code)| set.contains(code)) {
            return Err("the secret was ruled out".into());
        }
        if progress == Progress::Won {
            return Ok(());
        }
    }
}

/// A short list that takes the paths of the contest's.
fn thorough() -> Budget {
    let contest = Settings::for_list(Budget::CONTEST.list_target);
    let settings = Some(Settings { passes: 4, sample_size: 256, ..contest });
    Budget { list_target: 1024, settings, ..Budget::CONTEST }
}

/// Plays each game of the trial, and fails on an error. `if_panicked` is the outcome of one that panics.
fn play_all(if_panicked: Result<(), String>) {
    // Making a budget is the work of a heuristic too, and may panic.
    let fast: fn() -> Budget = || Budget::FAST;
    let guarded = || Budget { list_target: 4096, ..Budget::CONTEST };
    for (radix, budget, tick, games) in [
        (10, fast, Duration::ZERO, 6),
        (4, fast, Duration::ZERO, 20),
        (10, thorough, Duration::ZERO, 1),
        (5, thorough, Duration::ZERO, 3),
        (10, guarded, Duration::from_millis(7), 1),
    ] {
        for seed in 0..games {
            let played = catch_unwind(|| play(radix, budget(), tick, seed));
            let outcome = played.unwrap_or_else(|_| if_panicked.clone());
            assert_eq!(outcome, Ok(()), "base {radix}, seed {seed}, {:?}", budget());
        }
    }
}

/// Without this, the trial would also pass if no game got past its first query.
#[test]
fn every_game_is_won_with_no_planted_fault() {
    play_all(Err("the game panicked".into()));
}

#[test]
#[ignore = "it lets a game panic, so it is only for planted faults"]
fn no_game_loses_the_secret_or_refuses_a_true_reply() {
    // A panic is the right way for a broken heuristic to stop.
    play_all(Ok(()));
}
