//! Games against an honest judge. `honest_game` asserts the win, and all the solver's promises.

use dungeon_model::{Base, CONTEST_CASES, Player, QueryError, QueryLimit, Secret};
use dungeon_solver::probe::Budget;
use dungeon_solver::{Effort, Solver, Strategy};
use dungeon_testkit::{Report, SMALL_CAPS, Setup, generate, honest_game, initial_bound};
use proptest::prelude::any;

use crate::strategies::{any_caps, base, for_all, secret, secret_up_to, tiny_caps};

fn used_both(report: &Report) -> bool {
    report.engine_queries > 0 && report.halving_queries > 0
}

#[test]
fn every_base_is_won_from_the_bound_to_150_above_it() {
    for base in Base::all() {
        // Few spare queries make the hand-over likely.
        let spare = proptest::prop_oneof![0..=3u32, 0..=150u32];
        let reports = for_all(12, (secret(base), spare, any::<u64>()), |(secret, spare, seed)| {
            honest_game(Setup { seed, ..Setup::engine(base, spare) }, &secret)
        });
        assert!(reports.iter().any(used_both) || base.radix() == 2, "no hand-over in {base:?}");
    }
}

#[test]
fn the_contests_five_limits_are_won() {
    for (limit, _) in CONTEST_CASES {
        for_all(2, secret(Base::CONTEST), |secret| {
            honest_game(Setup { limit: limit.get(), ..Setup::engine(Base::CONTEST, 0) }, &secret)
        });
    }
}

#[test]
fn ordered_secrets_are_won() {
    for base in [2, 3, 5, 10].map(base) {
        for secret in generate::ordered_secrets(base) {
            honest_game(Setup::halving(base), &secret);
            honest_game(Setup::engine(base, 120), &secret);
        }
    }
}

#[test]
fn tiny_caps_overflow_and_still_win() {
    let games = (secret_up_to(10), tiny_caps(), 0..=150u32, any::<u64>());
    let reports = for_all(60, games, |(secret, caps, spare, seed)| {
        let setup = Setup { caps: Some(caps), seed, ..Setup::engine(secret.base(), spare) };
        honest_game(setup, &secret)
    });
    assert!(reports.iter().any(used_both));
    assert!(reports.iter().any(|report| report.overflows > 0));
}

#[test]
fn a_hand_over_at_any_query_wins() {
    let games = (secret_up_to(10), 0..=120usize, any::<u64>());
    let reports = for_all(60, games, |(secret, percent, seed)| {
        // The engine needs about one query a slot.
        let query = (secret.base().slots() * percent / 100) as u32;
        let setup = Setup::engine(secret.base(), 150);
        let report = honest_game(Setup { hand_over_after: Some(query), seed, ..setup }, &secret);
        assert!(report.engine_queries <= query);
        report
    });
    assert!(reports.iter().any(used_both));
}

#[test]
fn a_hand_over_keeps_the_pending_query() {
    let secret = Secret::from_seed(base(5), 0);
    let mut solver = Setup::engine(base(5), 50).solver();
    let query = solver.query().unwrap();
    solver.hand_over();
    assert_eq!(solver.query().as_ref(), Ok(&query));
    solver.observe(secret.score(&query)).unwrap();

    for _ in 0..solver.bound() {
        let Ok(query) = solver.query() else { break };
        solver.observe(secret.score(&query)).unwrap();
    }
    assert_eq!(solver.query(), Err(QueryError::AlreadyWon));
}

#[test]
fn nothing_that_brute_force_allows_is_ruled_out_in_base_3() {
    for_all(60, (secret(base(3)), any_caps(), 0..=20u32), |(secret, caps, spare)| {
        honest_game(Setup { caps, oracle: true, ..Setup::engine(base(3), spare) }, &secret)
    });
}

#[test]
fn at_exactly_the_bound_only_halving_plays() {
    for base in Base::all() {
        let secret = Secret::from_seed(base, 0);
        assert_eq!(honest_game(Setup::engine(base, 0), &secret).engine_queries, 0);
        assert!(honest_game(Setup::engine(base, 1), &secret).engine_queries > 0);
    }
}

#[test]
fn below_the_bound_the_engine_plays_until_q_is_used_up() {
    let setup = Setup { limit: 3, ..Setup::engine(Base::CONTEST, 0) };
    let report = honest_game(setup, &Secret::from_seed(Base::CONTEST, 0));
    assert_eq!((report.won, report.engine_queries), (false, 3));
}

#[test]
fn below_the_bound_games_can_be_won() {
    let games = (secret(base(6)), 1..initial_bound(base(6)));
    let reports = for_all(20, games, |(secret, limit)| {
        honest_game(Setup { limit, ..Setup::engine(base(6), 0) }, &secret)
    });
    assert!(reports.iter().any(|report| !report.won));
    assert!(reports.iter().any(|report| report.won));
}

#[test]
fn an_engine_with_no_work_to_spend_never_plays() {
    let caps = Some(Budget { work_cap: 0, ..SMALL_CAPS });
    let setup = Setup { caps, ..Setup::engine(base(4), 100) };
    assert_eq!(honest_game(setup, &Secret::from_seed(base(4), 0)).engine_queries, 0);
}

#[test]
fn only_the_safe_effort_starts_with_halving() {
    let first = |effort| Solver::new(Base::CONTEST, QueryLimit::HARDEST, effort, 0).strategy();
    assert_eq!(first(Effort::Safe), Strategy::Halving);
    assert_eq!([Effort::Fast, Effort::Contest, Effort::Max].map(first), [Strategy::Engine; 3]);
}
