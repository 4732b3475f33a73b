//! The guard on a simulated clock, which charges for units of work and for replies. So these tests
//! do not depend on the machine. `benches/sites.rs` tries the guard on real CPU time.

use std::cell::Cell;
use std::time::Duration;

use dungeon_model::{Base, Player, Query, QueryLimit, Secret, TIME_LIMIT};
use proptest::prelude::*;

use super::{Fallback, GuardEvent, TimeGuard};
use crate::engine::{Budget, Tuning};
use crate::{Effort, Solver, Strategy, probe, seeded};

/// What a unit of work takes on a 2.1 GHz Xeon, and how many units a query of halving is worth, both
/// by `benches/halving.rs`.
const SECONDS_A_UNIT: f64 = 8e-9;
const SECONDS_A_HALVING_QUERY: f64 = 680.0 * SECONDS_A_UNIT;

/// A Q that is enough for the engine, but not for halving.
const BELOW_THE_BOUND: u32 = 175;

/// Where a game is played.
#[derive(Clone, Copy, Debug)]
struct Site {
    /// How many times slower than that its processor is.
    slowdown: f64,
    /// The seconds that the judge takes over its nth line. Line 0 is Q, and the others are replies.
    delay: fn(usize) -> f64,
    limit: u32,
    budget: Budget,
}

/// The contest's game, with a prompt judge.
const USUAL: Site = Site { slowdown: 1.0, delay: |_| 0.0, limit: 450, budget: Budget::CONTEST };
/// A game of about 0.6 s, like the contest's, that is quicker to simulate.
const MINIATURE: Site = Site { slowdown: 6.0, budget: budget(8000), ..USUAL };

const fn budget(list_target: usize) -> Budget {
    Budget { list_target, ..Budget::CONTEST }
}

struct Game {
    queries: Vec<Query>,
    seconds: f64,
    fired: Option<GuardEvent>,
}

impl Game {
    fn last_step(&self) -> Option<Fallback> {
        self.fired.map(|event| event.fallback)
    }
}

/// Plays to the win, on the secret of `seed`.
fn play(site: Site, seed: u64) -> Game {
    let secret = Secret::from_seed(Base::CONTEST, seed);
    let limit = QueryLimit::new(site.limit).unwrap();
    let solver = probe::solver(Base::CONTEST, limit, site.budget, Tuning::FITTED, seed);
    let seconds_a_unit = SECONDS_A_UNIT * site.slowdown;
    // The time that has gone on anything but the engine's work.
    let other_seconds = Cell::new((site.delay)(0));
    let time = |solver: &Solver| {
        Duration::from_secs_f64(other_seconds.get() + solver.usage().work as f64 * seconds_a_unit)
    };

    let feedback_time = Cell::new(Duration::ZERO);
    let mut guard = TimeGuard::new(solver, TIME_LIMIT, || feedback_time.get());
    let mut queries = Vec::new();
    loop {
        let query = guard.query_timed(|_, solver| time(solver)).unwrap();
        let feedback = secret.score(&query);
        queries.push(query);
        if guard.solver().strategy() == Strategy::Halving {
            other_seconds.set(other_seconds.get() + SECONDS_A_HALVING_QUERY * site.slowdown);
        }
        other_seconds.set(other_seconds.get() + (site.delay)(queries.len()));
        feedback_time.set(time(guard.solver()));
        guard.observe(feedback).unwrap();
        if feedback.is_win() {
            let seconds = time(guard.solver()).as_secs_f64();
            return Game { queries, seconds, fired: guard.fired() };
        }
    }
}

/// On a clock that stands still the guard has nothing to do.
fn unguarded(site: Site, seed: u64) -> Game {
    play(Site { slowdown: 0.0, delay: |_| 0.0, ..site }, seed)
}

#[track_caller]
fn assert_shortened_in_time(game: &Game) {
    assert_eq!(game.last_step(), Some(Fallback::ShortList));
    assert!(game.seconds <= 1.9, "{} s", game.seconds);
}

#[test]
fn on_a_slow_site_a_shorter_list_ends_the_game_in_time() {
    let sites = [
        Site { slowdown: 1.0, delay: |_| 0.015, ..USUAL },
        Site { slowdown: 2.0, delay: |_| 0.012, ..USUAL },
        Site { slowdown: 4.0, delay: |_| 0.007, ..USUAL },
        Site { slowdown: 8.0, ..USUAL },
        Site { slowdown: 15.0, delay: |_| 0.002, ..USUAL },
        // A judge that is late as often as this is slow, and does not just stall.
        Site { slowdown: 4.0, delay: |line| if line % 3 == 0 { 0.024 } else { 0.0 }, ..USUAL },
    ];
    for (seed, site) in (0..).zip(sites) {
        let game = play(site, seed);
        assert_shortened_in_time(&game);
        // Ending much sooner would have cost queries for nothing.
        assert!(game.seconds >= 1.4 && game.queries.len() <= 108, "{site:?}");
    }
}

#[test]
fn a_game_that_is_on_course_is_left_alone_whatever_a_few_stalls_say() {
    let delays: [fn(usize) -> f64; 5] = [
        |_| 0.005,
        |line| if line == 1 { 0.6 } else { 0.0 },
        |line| if let 1 | 2 = line { 0.12 } else { 0.0 },
        |line| if let 30 | 31 = line { 0.12 } else { 0.0 },
        |line| if let 3 | 8 | 12 = line { 0.12 } else { 0.0 },
    ];
    let alone = unguarded(MINIATURE, 0);
    for delay in delays {
        let game = play(Site { delay, ..MINIATURE }, 0);
        assert_eq!(game.fired, None);
        assert!(game.queries == alone.queries);
    }
}

#[test]
fn a_late_start_is_made_up_by_the_engine() {
    let late: fn(usize) -> f64 = |line| if line == 0 { 1.6 } else { 0.0 };
    let late_and_slowing: fn(usize) -> f64 = |line| match line {
        0 => 1.6,
        1..25 => 0.0,
        _ => 0.002,
    };
    for (limit, delay) in [(450, late), (BELOW_THE_BOUND, late), (450, late_and_slowing)] {
        assert_shortened_in_time(&play(Site { limit, delay, ..USUAL }, 0));
    }
}

#[test]
fn halving_takes_over_only_if_it_can_finish_and_the_engine_cannot() {
    let too_slow_for_any_list = Site { slowdown: 200.0, budget: budget(256), ..USUAL };
    let game = play(too_slow_for_any_list, 0);
    assert_eq!(game.last_step(), Some(Fallback::Halving));
    assert!(game.seconds <= TIME_LIMIT.as_secs_f64(), "{} s", game.seconds);

    let too_few_queries_for_halving = Site { limit: BELOW_THE_BOUND, ..too_slow_for_any_list };
    let too_slow_for_halving = Site { delay: |_| 0.1, ..too_slow_for_any_list };
    for site in [too_few_queries_for_halving, too_slow_for_halving] {
        assert_ne!(play(site, 0).last_step(), Some(Fallback::Halving));
    }
}

#[test]
fn the_guard_knows_how_long_halving_takes() {
    let sites = (2..20).map(|step| Site {
        slowdown: 100.0 * f64::from(step),
        budget: budget(256),
        ..USUAL
    });
    let games = sites.map(|site| play(site, 0));
    let handed_over = games.filter(|game| game.last_step() == Some(Fallback::Halving));
    let longest = handed_over.map(|game| game.seconds).fold(0.0, f64::max);
    // A later end means that it underrates the cost. A sooner one means that it overrates it, and
    // so gives up slower sites that halving would have saved.
    assert!((1.6..=TIME_LIMIT.as_secs_f64()).contains(&longest), "{longest} s");
}

#[test]
fn where_no_game_can_end_in_time_the_list_suits_the_dearer_part_of_a_turn() {
    let slow_judge = play(Site { delay: |_| 10.0, ..MINIATURE }, 0);
    assert!(slow_judge.queries == unguarded(MINIATURE, 0).queries);

    let slow_processor = Site { slowdown: 10_000.0, ..MINIATURE };
    let with_fast_effort = play(Site { budget: Budget::FAST, ..slow_processor }, 0);
    assert!(play(slow_processor, 0).seconds < 1.5 * with_fast_effort.seconds);
}

#[test]
fn the_report_names_both_steps_and_the_first_query_that_changed() {
    let delay = |line| if line == 30 { 1.1 } else { 0.0 };
    let site = Site { slowdown: 40.0, delay, ..MINIATURE };
    let game = play(site, 0);
    let event = game.fired.unwrap();
    let (shortened, at) = event.shortened.unwrap();
    let [first, second] = [at, event.elapsed].map(|time| time.as_secs_f64());
    assert_eq!(
        event.to_string(),
        format!(
            "moved to a short hypothesis list at query {shortened}, after {first:.3} s; \
             moved to halving at query 31, after {second:.3} s"
        )
    );
    let before = shortened as usize - 1;
    assert!(game.queries[..before] == unguarded(site, 0).queries[..before]);
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The clock may run backwards, and in the end it says the most that it can.
    #[test]
    fn any_clock_keeps_the_guarantee(
        radix in 2..=5u8,
        effort in prop::sample::select(&[Effort::Safe, Effort::Fast, Effort::Contest][..]),
        spare in 0..30u32,
        readings in prop::collection::vec(0..2000u64, 0..40),
        seed: u64,
    ) {
        let base = Base::new(radix).unwrap();
        let bound = Solver::new(base, QueryLimit::HARDEST, Effort::Safe, 0).bound();
        let solver = Solver::new(base, QueryLimit::new(bound + spare).unwrap(), effort, seed);
        let mut readings = readings.into_iter().map(Duration::from_millis);
        let clock = move || readings.next().unwrap_or(Duration::MAX);
        let mut guard = TimeGuard::new(solver, TIME_LIMIT, clock);
        let secret = Secret::from_seed(base, seed);
        while let Ok(query) = guard.query() {
            prop_assert_eq!(guard.query(), Ok(query.clone()));
            prop_assert_eq!(guard.could_win(), guard.solver().could_win());
            guard.observe(secret.score(&query)).unwrap();
        }
        prop_assert_eq!(guard.solver().bound(), 0);
    }
}
