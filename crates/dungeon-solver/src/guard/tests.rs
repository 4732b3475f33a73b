//! The guard on a simulated clock, which charges for units of work and for replies.

use std::cell::Cell;
use std::time::Duration;

use dungeon_model::{Base, Player, Query, QueryLimit, Secret, TIME_LIMIT};
use proptest::prelude::*;

use super::forecast::{Forecast, HALVING_WORK, Pace};
use super::speed::Speed;
use super::{Fallback, GuardEvent, TimeGuard};
use crate::{Effort, Solver, Strategy, seeded};

/// What a unit of work takes on an AMD EPYC (Zen 4).
const SECONDS_A_UNIT: f64 = 6e-9;

/// A processor that is `slowdown` times slower than that, and a judge that takes `delay_ms`.
#[derive(Clone, Copy, Debug)]
struct Site {
    slowdown: f64,
    delay_ms: f64,
}

const fn site(slowdown: f64, delay_ms: f64) -> Site {
    Site { slowdown, delay_ms }
}

impl Site {
    fn seconds(self, work: u64, replies: usize) -> f64 {
        work as f64 * SECONDS_A_UNIT * self.slowdown + replies as f64 * self.delay_ms / 1000.0
    }
}

struct Game {
    queries: Vec<Query>,
    work: u64,
    fired: Option<GuardEvent>,
}

impl Game {
    fn seconds(&self, site: Site) -> f64 {
        site.seconds(self.work, self.queries.len())
    }
}

/// Plays the contest's game on the secret of `seed`. The reply to query n comes `stall(n)` seconds
/// later than the site's delay says.
fn play_with_stalls(site: Site, seed: u64, stall: impl Fn(usize) -> f64) -> Game {
    let (secret, now) = (Secret::from_seed(Base::CONTEST, seed), Cell::new(0.0));
    let solver = Solver::new(Base::CONTEST, QueryLimit::HARDEST, Effort::Contest, seed);
    let mut guard = TimeGuard::new(solver, TIME_LIMIT, || Duration::from_secs_f64(now.get()));
    let (mut queries, mut halving_work, mut stalled) = (Vec::new(), 0, 0.0);
    loop {
        let time = |solver: &Solver| {
            stalled + site.seconds(solver.usage().work + halving_work, queries.len())
        };
        let query = guard.query_timed(|_, solver| Duration::from_secs_f64(time(solver))).unwrap();
        let feedback = secret.score(&query);
        now.set(time(guard.solver()) + site.seconds(0, 1) + stall(queries.len() + 1));
        queries.push(query);
        stalled += stall(queries.len());
        halving_work += HALVING_WORK * u64::from(guard.solver().strategy() == Strategy::Halving);
        guard.observe(feedback).unwrap();
        if feedback.is_win() {
            let work = guard.solver().usage().work + halving_work;
            return Game { queries, work, fired: guard.fired() };
        }
    }
}

fn play(site: Site, seed: u64) -> Game {
    play_with_stalls(site, seed, |_| 0.0)
}

/// On a clock that stands still the guard has nothing to do.
fn unguarded(seed: u64) -> Game {
    play(site(0.0, 0.0), seed)
}

const SLOW_SITES: [Site; 5] =
    [site(1.0, 15.0), site(2.0, 12.0), site(4.0, 7.0), site(8.0, 0.0), site(15.0, 2.0)];

/// Checks `games` games at each site, and prints a line for each.
fn check_sites(games: u64, sites: &[Site], most_seconds: f64) {
    let without_guard: Vec<Game> = (0..games).map(unguarded).collect();
    let mean = |games: &[Game], of: &dyn Fn(&Game) -> f64| {
        games.iter().map(of).sum::<f64>() / games.len() as f64
    };
    for &site in sites {
        let with_guard: Vec<Game> = (0..games).map(|seed| play(site, seed)).collect();
        let [before, after] = [&without_guard, &with_guard].map(|g| mean(g, &|g| g.seconds(site)));
        let most = with_guard.iter().map(|game| game.seconds(site)).fold(0.0, f64::max);
        let queries = mean(&with_guard, &|game| game.queries.len() as f64);
        let paced = with_guard.iter().filter(|game| game.fired.is_some()).count();
        println!(
            "{site:?}: {before:.2} s -> {after:.2} s, most {most:.2} s, {queries:.1} queries, \
             {paced} of {games} games paced"
        );
        assert!(most <= most_seconds && after <= before, "{site:?}");
    }
}

#[test]
fn every_game_on_a_slow_site_ends_in_time() {
    check_sites(4, &SLOW_SITES, 1.9);
}

#[test]
fn where_no_game_can_end_in_time_the_guard_still_does_no_harm() {
    check_sites(3, &[site(1.0, 25.0), site(1.0, 1000.0), site(30.0, 40.0)], f64::INFINITY);
}

#[test]
#[ignore = "a longer run of the two tests above"]
fn many_games_at_many_sites() {
    check_sites(50, &SLOW_SITES, 1.9);
    let at = |slowdown| [0.0, 5.0, 12.0, 20.0, 50.0, 200.0].map(|delay| site(slowdown, delay));
    check_sites(12, [1.0, 3.0, 10.0, 100.0].map(at).as_flattened(), f64::INFINITY);
}

#[test]
fn a_game_that_is_on_course_or_past_help_is_left_alone() {
    let alone = unguarded(0);
    let slow_start = |query| if query == 1 { 0.7 } else { 0.0 };
    let games = [
        play(site(1.4 / alone.seconds(site(1.0, 0.0)), 0.0), 0),
        play(site(0.2, 13.0), 0),
        play_with_stalls(site(1.0, 0.0), 0, slow_start),
        play(site(1.0, 200.0), 0),
    ];
    for game in games {
        assert_eq!(game.fired, None);
        assert!(game.queries == alone.queries);
    }
}

#[test]
fn halving_takes_over_only_if_it_ends_sooner() {
    let last_step = |site| play(site, 0).fired.map(|event| event.fallback);
    assert_eq!(last_step(site(200.0, 0.0)), Some(Fallback::Halving));
    assert_eq!(last_step(site(200.0, 100.0)), Some(Fallback::ShortList));
}

/// The last replies can settle dozens of slots at once, and so outrun the forecast.
#[test]
fn a_game_that_is_nearly_won_is_not_handed_over() {
    let speed = Some(Speed { seconds_a_unit: SECONDS_A_UNIT, seconds_a_reply: 0.2 });
    let secret = Secret::from_seed(Base::CONTEST, 0);
    let mut solver = Solver::new(Base::CONTEST, QueryLimit::HARDEST, Effort::Fast, 0);
    while solver.bound() > 20 {
        let feedback = secret.score(&solver.query().unwrap());
        solver.observe(feedback).unwrap();
    }
    let mut outrun = Forecast::new(&solver, TIME_LIMIT);
    assert_eq!(outrun.pace(&solver, TIME_LIMIT, speed), Pace::Full);
}

#[test]
fn the_report_names_both_steps_and_the_first_query_that_changed() {
    let game = play_with_stalls(site(15.0, 0.0), 0, |query| if query == 30 { 2.0 } else { 0.0 });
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
    assert!(game.queries[..before] == unguarded(0).queries[..before]);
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
