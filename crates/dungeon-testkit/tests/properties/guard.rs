//! The time guard, driven by a fake clock.

use std::time::Duration;

use dungeon_model::{Base, Player, Progress, Query, Secret, TIME_LIMIT};
use dungeon_solver::probe::{self, Budget};
use dungeon_solver::{Fallback, Solver, Strategy, TimeGuard};
use dungeon_testkit::{SMALL_CAPS, Setup};

use crate::strategies::{base, for_all, secret_up_to};

/// A clock that says `start` milliseconds, and `turn` more at each later reading.
fn guarded(solver: Solver, start: u64, turn: u64) -> TimeGuard<impl FnMut() -> Duration> {
    let mut readings = (0..).map(move |reading| Duration::from_millis(start + reading * turn));
    TimeGuard::new(solver, TIME_LIMIT, move || readings.next().unwrap())
}

/// Asks for each query twice, which must not count as two turns.
fn win(player: &mut impl Player, secret: &Secret) -> Vec<Query> {
    let mut queries = Vec::new();
    loop {
        let query = player.query().unwrap();
        assert_eq!(player.query().as_ref(), Ok(&query));
        let progress = player.observe(secret.score(&query)).unwrap();
        queries.push(query);
        if progress == Progress::Won {
            return queries;
        }
    }
}

fn contest() -> (Setup, Secret) {
    (Setup::engine(Base::CONTEST, 120), Secret::from_seed(Base::CONTEST, 0))
}

#[test]
fn with_time_to_spare_play_is_unchanged() {
    let (setup, secret) = contest();
    let mut guard = guarded(setup.solver(), 0, 6);
    assert_eq!(win(&mut guard, &secret), win(&mut setup.solver(), &secret));
    assert_eq!(guard.fired(), None);
}

#[test]
fn a_late_game_economises_and_then_hands_over() {
    let (setup, secret) = contest();
    let mut guard = guarded(setup.solver(), 0, 100);
    let mut events = Vec::new();
    while let Ok(query) = guard.query() {
        guard.observe(secret.score(&query)).unwrap();
        events.extend(guard.fired().map(|event| event.to_string()));
    }
    events.dedup();
    assert_eq!(
        events,
        [
            "moved to a short hypothesis list at query 15, after 1.400 s",
            "moved to halving at query 19, after 1.800 s"
        ]
    );
    assert_eq!((guard.solver().strategy(), guard.solver().bound()), (Strategy::Halving, 0));
}

#[test]
fn economy_saves_work() {
    let caps = Some(Budget { list_target: 1 << 12, list_cap: 1 << 18, ..SMALL_CAPS });
    let setup = Setup { caps, ..Setup::engine(base(7), 100) };
    let secret = Secret::from_seed(setup.base, 0);
    let (mut solver, mut guard) = (setup.solver(), guarded(setup.solver(), 1600, 0));
    win(&mut solver, &secret);
    win(&mut guard, &secret);

    let event = guard.fired().unwrap();
    assert_eq!((event.query, event.fallback), (1, Fallback::ShortList));
    assert!(probe::usage(guard.solver()).work < probe::usage(&solver).work);
}

#[test]
fn with_no_time_left_only_halving_plays() {
    let (setup, secret) = contest();
    let mut guard = guarded(setup.solver(), 5000, 0);
    let halving = Setup { caps: None, ..setup };
    assert_eq!(win(&mut guard, &secret), win(&mut halving.solver(), &secret));
    assert_eq!(guard.fired().map(|event| event.query), Some(1));
}

#[test]
fn halving_has_nothing_cheaper_to_move_to() {
    let mut guard = guarded(Setup::halving(base(4)).solver(), 5000, 0);
    win(&mut guard, &Secret::from_seed(base(4), 0));
    assert_eq!(guard.fired(), None);
}

#[test]
fn any_clock_keeps_the_guarantee() {
    let readings = proptest::collection::vec(0..2000u64, 1..20);
    let events = for_all(60, (secret_up_to(5), 0..30u32, readings), |(secret, spare, readings)| {
        // It may run backwards, and in the end it says the most that it can.
        let mut readings = readings.into_iter().map(Duration::from_millis);
        let clock = move || readings.next().unwrap_or(Duration::MAX);
        let solver = Setup::engine(secret.base(), spare).solver();
        let mut guard = TimeGuard::new(solver, TIME_LIMIT, clock);
        win(&mut guard, &secret);
        guard.fired().map(|event| event.fallback)
    });
    assert!(events.contains(&Some(Fallback::Halving)));
}
