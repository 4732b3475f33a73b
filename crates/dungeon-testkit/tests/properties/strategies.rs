//! Proptest strategies, and a runner whose cases are the same on every run.

use std::cell::RefCell;

use dungeon_model::{Base, Secret};
use dungeon_solver::probe::Budget;
use dungeon_testkit::{Lie, SMALL_CAPS};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

/// Runs `test` on `cases` values, shrinks one that panics, and returns what the runs returned, so
/// that the caller can check that the hard cases came up.
pub(crate) fn for_all<S: Strategy, T>(
    cases: u32,
    values: S,
    test: impl Fn(S::Value) -> T,
) -> Vec<T> {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let results = RefCell::new(Vec::new());
    let outcome = TestRunner::new_with_rng(config, rng).run(&values, |value| {
        let result = test(value);
        results.borrow_mut().push(result);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    results.into_inner()
}

pub(crate) fn base(radix: u8) -> Base {
    Base::new(radix).unwrap()
}

/// Shrinks towards the identity.
pub(crate) fn secret(base: Base) -> impl Strategy<Value = Secret> {
    let codes = Just(base.codes().collect::<Vec<_>>()).prop_shuffle();
    codes.prop_map(move |codes| Secret::new(base, codes).unwrap())
}

/// A secret in any base up to `radix`.
pub(crate) fn secret_up_to(radix: u8) -> impl Strategy<Value = Secret> {
    (2..=radix).prop_flat_map(|radix| secret(base(radix)))
}

/// Lists with little or no room above their target, and work that may run out at any query.
pub(crate) fn tiny_caps() -> impl Strategy<Value = Budget> {
    (1..=16usize, 0..=16usize, 0..=40u32).prop_map(|(list_target, room, work)| Budget {
        list_target,
        list_cap: list_target + room,
        work_cap: 1 << work,
        settings: None,
    })
}

/// Halving alone, or the engine with or without room.
pub(crate) fn any_caps() -> impl Strategy<Value = Option<Budget>> {
    prop_oneof![Just(None), Just(Some(SMALL_CAPS)), tiny_caps().prop_map(Some)]
}

pub(crate) fn lie() -> impl Strategy<Value = Lie> {
    prop_oneof![
        2 => Just(Lie::Truth),
        4 => (0..3u8, 0..3u8).prop_map(|(from, to)| Lie::Nudge { from, to }),
        2 => any::<[u8; 2]>().prop_map(|[first, second]| Lie::Swap(first, second)),
        1 => any::<[u8; 2]>().prop_map(|[p1, p2]| Lie::Counts(p1, p2)),
        1 => Just(Lie::Win),
    ]
}
