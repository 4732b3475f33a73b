//! Halving against the worst replies. `Watched` asserts that each lowers the bound.

use std::collections::HashMap;

use dungeon_model::{Base, Feedback, History, Player, Query, QueryLimit, Rng, Secret};
use dungeon_solver::{Solver, probe};
use dungeon_testkit::{Setup, Watched, generate, honest_game, initial_bound};
use proptest::prelude::*;

use crate::strategies::{secret, secret_up_to, seeded};

/// Each reply that halving accepts, short of a win, with the bound that it leaves.
fn replies(solver: &Solver, query: &Query) -> HashMap<Feedback, u32> {
    // Halving asks two codes at most, and two digits that at most `radix` other slots can have each.
    let full = query.guesses().iter().filter(|guess| guess.code().is_some()).count() as u8;
    let plausible = generate::all_feedback(query.base())
        .take_while(|feedback| feedback.p2 <= 2)
        .filter(|feedback| feedback.p1 <= full + 2 * query.base().radix())
        .filter(|feedback| feedback.check(query).is_ok());
    plausible.filter_map(|reply| Some((reply, probe::bound_after(solver, reply)?))).collect()
}

/// A few secrets that are one swap from `secret`, and fit the candidates and halving's `history`.
fn rivals(solver: &Solver, history: &History, secret: &Secret, rng: &mut Rng) -> Vec<Secret> {
    let (candidates, codes) = (solver.candidates(), secret.codes());
    let can_swap =
        |a: usize, b: usize| candidates[a].contains(codes[b]) && candidates[b].contains(codes[a]);
    let mut rival = || {
        let first = rng.below(codes.len());
        let partners: Vec<_> = (0..codes.len()).filter(|&it| can_swap(first, it)).collect();
        let second = partners[rng.below(partners.len())];
        (first != second).then(|| generate::swapped(secret, first, second))
    };
    (0..8).filter_map(|_| rival()).filter(|rival| history.admits(rival)).collect()
}

/// Checks that every possible reply lowers the bound, and gives the one that lowers it least.
///
/// Most runs of counts fit no coins. So the reply is chosen from those of `secret` and its rivals,
/// and the one that gives it becomes the secret.
fn play_the_worst(player: &mut Watched, mut secret: Secret, rng: &mut Rng) {
    // Without the engine's queries, since halving's clues allow more than those do.
    let mut history = History::default();
    while player.solver().bound() > 1 {
        let query = player.query().expect("Q leaves room for the bound");
        let replies = replies(player.solver(), &query);
        assert!(replies.values().all(|&bound| bound < player.solver().bound()));

        let bound_after = |secret: &Secret| replies[&secret.score(&query)];
        let rivals = rivals(player.solver(), &history, &secret, rng);
        secret = [secret].into_iter().chain(rivals).max_by_key(bound_after).unwrap();
        // The solver holds a reply against the engine's queries only once it leaves a single
        // permutation, with just the win left to ask.
        if player.observe(secret.score(&query)).is_err() {
            assert_eq!(bound_after(&secret), 1);
            assert!(!player.history().admits(&secret));
            assert!(player.report().engine_queries > 0);
            return;
        }
        history.push(query.clone(), secret.score(&query));
    }
    let Ok(last) = player.query() else { return assert!(player.report().won) };
    player.observe(secret.score(&last)).unwrap();
}

#[test]
fn the_first_bound_fits_every_contest_limit() {
    let bounds: Vec<u32> = Base::all().map(initial_bound).collect();
    assert_eq!(bounds, [5, 12, 26, 42, 67, 90, 131, 170, 222]);
    assert!(initial_bound(Base::CONTEST) < QueryLimit::HARDEST.get());
}

#[test]
fn the_worst_replies_meet_the_bound() {
    for base in Base::all() {
        proptest!(seeded(8), |(secret in secret(base), seed in any::<u64>())| {
            let mut player = Watched::new(Setup::halving(base));
            play_the_worst(&mut player, secret, &mut Rng::new(seed));
            prop_assert!(player.report().won);
        });
    }
}

#[test]
fn the_worst_replies_meet_the_bound_after_the_engine() {
    proptest!(seeded(40), |(secret in secret_up_to(10), percent in 1..100usize, seed in any::<u64>())| {
        let queries = (secret.base().slots() * percent / 100) as u32;
        let setup = Setup::engine(secret.base(), queries);
        let mut player = Watched::new(Setup { hand_over_after: Some(queries), seed, ..setup });
        for _ in 0..queries {
            let Ok(query) = player.query() else { return Ok(()) };
            player.observe(secret.score(&query)).unwrap();
        }
        play_the_worst(&mut player, secret, &mut Rng::new(seed));
    });
}

#[test]
fn every_game_of_halving_alone_takes_just_its_first_bound() {
    for base in Base::all() {
        let random = (0..20).map(|seed| Secret::from_seed(base, seed));
        for secret in random.chain(generate::ordered_secrets(base)) {
            assert_eq!(honest_game(Setup::halving(base), &secret).queries(), initial_bound(base));
        }
    }
}
