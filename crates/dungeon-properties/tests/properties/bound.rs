//! Halving's bound: what it is at the start, and that every reply lowers it.

use std::collections::HashMap;

use dungeon_judge::Referee;
use dungeon_model::{Base, Feedback, Player, Query, QueryLimit, Rng, Secret};
use dungeon_solver::{CodeSet, Solver, probe};
use dungeon_testkit::{Setup, Watched, generate, honest_game, initial_bound};
use proptest::prelude::*;

use crate::hard_case::HardCase;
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

/// How many queries halving takes from `candidates` to `secret`.
fn length(candidates: &[CodeSet], secret: &Secret) -> u32 {
    let mut solver = Setup::halving(secret.base()).solver();
    probe::narrow(&mut solver, candidates.to_vec()).unwrap();
    Referee::new(secret.clone(), QueryLimit::HARDEST).play(&mut solver).unwrap()
}

/// Changes `secret` within the `candidates`, by swaps that do not shorten halving's game.
///
/// A judge cannot choose its replies one by one, since most runs of counts fit no coins.
fn worsened(candidates: &[CodeSet], secret: &Secret, rng: &mut Rng) -> Secret {
    let (mut worst, mut longest) = (secret.clone(), length(candidates, secret));
    for _ in 0..12 {
        let fits = |slot: usize, from: usize| candidates[slot].contains(worst.codes()[from]);
        let mut swaps: Vec<_> =
            (0..candidates.len()).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
        swaps.retain(|&(a, b)| fits(a, b) && fits(b, a));
        if swaps.is_empty() {
            break;
        }
        let (first, second) = swaps[rng.below(swaps.len())];
        let rival = generate::swapped(&worst, first, second);
        let queries = length(candidates, &rival);
        if queries >= longest {
            (worst, longest) = (rival, queries);
        }
    }
    worst
}

/// Gives the replies of `secret`, and checks at each query that any other would lower the bound too.
fn try_every_reply(player: &mut Watched, secret: &Secret) {
    while let Ok(query) = player.query() {
        let (replies, reply) = (replies(player.solver(), &query), secret.score(&query));
        let bound = player.solver().bound();
        assert!(bound == 1 || replies.values().all(|&next| next < bound));
        // After the engine, halving's cells allow more than the history does. The solver refuses
        // such a reply only once it leaves a single permutation, with just the win left to ask.
        if player.observe(reply).is_err() {
            assert_eq!(replies[&reply], 1);
            assert!(!player.history().admits(secret));
            return;
        }
        assert!(bound == 1 || replies[&reply] == player.solver().bound());
    }
    assert!(player.report().won);
}

#[test]
fn the_first_bound_fits_every_contest_limit() {
    let bounds: Vec<u32> = Base::all().map(initial_bound).collect();
    assert_eq!(bounds, [5, 12, 25, 39, 62, 84, 119, 152, 197]);
    assert!(initial_bound(Base::CONTEST) < QueryLimit::HARDEST.get());
}

#[test]
fn every_reply_lowers_the_bound() {
    for base in Base::all() {
        proptest!(seeded(8), |(secret in secret(base))| {
            let mut player = Watched::new(Setup::halving(base));
            try_every_reply(&mut player, &secret);
            prop_assert!(player.report().won);
        });
    }
}

#[test]
fn every_reply_lowers_the_bound_after_the_engine_on_a_secret_chosen_to_be_slow() {
    let slower = HardCase::new("a secret that is slower than the first");
    proptest!(seeded(40), |(secret in secret_up_to(10), percent in 1..100usize, seed in any::<u64>())| {
        let queries = (secret.base().slots() * percent / 100) as u32;
        let setup = Setup::engine(secret.base(), queries);
        let mut player = Watched::new(Setup { hand_over_after: Some(queries), seed, ..setup });
        for _ in 0..queries {
            let Ok(query) = player.query() else { return Ok(()) };
            player.observe(secret.score(&query)).unwrap();
        }
        let candidates = player.solver().candidates();
        let worst = worsened(candidates, &secret, &mut Rng::new(seed));
        slower.met_if(length(candidates, &worst) > length(candidates, &secret));
        try_every_reply(&mut player, &worst);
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
