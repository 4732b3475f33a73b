//! Games against a liar. `lying_game` asserts that a refusal is just, and leaves no trace.

use dungeon_model::{
    Digit, Feedback, FeedbackError, Player, Progress, Query, QueryError, Rng, Secret,
};
use dungeon_testkit::{Oracle, Phase, Setup, Watched, generate, initial_bound, lying_game};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::hard_case::HardCase;
use crate::strategies::{any_budget, base, lie, secret, secret_up_to, seeded};

#[test]
fn lies_end_in_a_refusal_or_an_announced_win_within_q() {
    let [dead_end, recovery] = ["a lie that ends the game", "a win after a lie"].map(HardCase::new);
    proptest!(seeded(170), |(
        secret in prop_oneof![8 => secret_up_to(4), 1 => secret_up_to(10)],
        honest_percent in 0..=150usize,
        lies in vec(lie(), 1..20),
        budget in any_budget(),
        spare in 0..=150u32,
    )| {
        let setup = Setup { budget, oracle: true, ..Setup::engine(secret.base(), spare) };
        let honest_queries = (secret.base().slots() * honest_percent / 100) as u32;
        let report = lying_game(setup, &secret, honest_queries, &lies);
        prop_assert!(report.won || report.queries() < setup.limit, "Q ran out: {report:?}");
        dead_end.met_if(report.contradictions > 0 && !report.won);
        recovery.met_if(report.contradictions > 0 && report.won);
    });
}

#[test]
fn lies_in_each_phase_of_base_10_end_in_a_refusal_or_an_announced_win_within_q() {
    let engine = Setup::engine(base(10), 150);
    for (phase, setup) in [
        (Phase::List, engine),
        (Phase::Endgame, engine),
        (Phase::Halving, Setup::halving(base(10))),
        (Phase::Halving, Setup { hand_over_after: Some(90), ..engine }),
        (Phase::Solution, engine),
    ] {
        let refusal = HardCase::new("a contradiction");
        proptest!(seeded(4), |(secret in secret(base(10)), onset in any::<Index>(), lies in vec(lie(), 1..20))| {
            let queries = phase.queries(setup, &secret);
            // A game may leap over the endgame, or win it by luck.
            prop_assume!(!queries.is_empty());
            let report = lying_game(setup, &secret, *onset.get(&queries), &lies);
            prop_assert!(report.won || report.queries() < setup.limit, "Q ran out: {report:?}");
            refusal.met_if(report.contradictions > 0);
        });
    }
}

#[test]
fn a_liar_cannot_prolong_a_game_with_no_real_limit() {
    proptest!(seeded(40), |(radix in 2..=4u8, budget in any_budget(), seed in any::<u64>())| {
        let (base, mut rng) = (base(radix), Rng::new(seed));
        let mut player = Watched::new(Setup { limit: u32::MAX, budget, ..Setup::halving(base) });
        let mut replies: Vec<_> = generate::all_feedback(base).filter(|f| !f.is_win()).collect();
        // It never admits a win, and tries every other reply until one is accepted.
        loop {
            player.query().unwrap();
            rng.shuffle(&mut replies);
            if !replies.iter().any(|&reply| player.observe(reply).is_ok()) {
                break;
            }
            assert!(player.report().queries() < 10 * base.slots() as u32 + initial_bound(base));
        }
    });
}

#[test]
fn halving_refuses_an_impossible_reply_before_its_weighing_ends() {
    /// The first of the tens digits that `query` weighs, if any.
    fn weighed(query: &Query) -> Option<Digit> {
        query.guesses().iter().find_map(|guess| guess.tens.filter(|_| guess.units.is_none()))
    }

    let [win, late_refusal] = ["a win", "a lie that is refused late"].map(HardCase::new);
    proptest!(seeded(100), |(secret in secret_up_to(3), truths in 0..12, seed in any::<u64>())| {
        let (base, mut rng) = (secret.base(), Rng::new(seed));
        let mut player = Watched::new(Setup { oracle: true, ..Setup::halving(base) });
        let mut oracle = Oracle::new(base).unwrap();
        let mut replies: Vec<_> = generate::all_feedback(base).collect();
        // The digit whose weighing has had a reply that no secret gives.
        let mut miscounted = None;
        for turn in 0.. {
            let Ok(query) = player.query() else { break };
            prop_assert!(miscounted.is_none_or(|digit| weighed(&query) == Some(digit)));
            rng.shuffle(&mut replies);
            let truth = (turn < truths).then(|| secret.score(&query));
            let mut offers = truth.iter().chain(&replies);
            let Some(&reply) = offers.find(|&&reply| player.observe(reply).is_ok()) else { break };
            if !oracle.allows(&query, reply) {
                // Three codes take two queries, and every count of the first is possible.
                miscounted = Some(weighed(&query).expect("a weighing of codes accepted a lie"));
            }
            oracle.observe(&query, reply);
        }
        prop_assert_eq!(player.report().won, miscounted.is_none());
        win.met_if(miscounted.is_none());
        late_refusal.met_if(miscounted.is_some());
    });
}

#[test]
fn the_only_permutation_left_cannot_be_denied() {
    for setup in [Setup::halving(base(5)), Setup::engine(base(5), 100)] {
        let certainty = HardCase::new("one permutation left");
        proptest!(seeded(10), |(secret in secret(setup.base))| {
            let mut player = Watched::new(setup);
            while player.solver().bound() > 1 {
                let query = player.query().unwrap();
                player.observe(secret.score(&query)).unwrap();
            }
            // The engine may have guessed the secret before it was certain.
            let Ok(query) = player.query() else { return Ok(()) };
            certainty.met_if(true);
            assert!(player.could_win() && query == secret.to_query());
            let denial = Feedback { p0: 0, p1: 2, p2: 23 };
            assert_eq!(player.observe(denial), Err(FeedbackError::Contradiction));
            assert_eq!(player.observe(secret.score(&query)), Ok(Progress::Won));
        });
    }
}

#[test]
fn calls_out_of_turn_are_errors() {
    let secret = Secret::from_seed(base(4), 0);
    let setup = Setup { limit: 1, ..Setup::halving(base(4)) };
    let (mut solver, blank) = (setup.solver(), Feedback { p0: 16, p1: 0, p2: 0 });
    assert_eq!(solver.observe(blank), Err(FeedbackError::NoPendingQuery));

    let query = solver.query().unwrap();
    let short = Feedback { p0: 15, ..blank };
    assert_eq!(solver.observe(short), Err(FeedbackError::WrongTotal { total: 15, slots: 16 }));
    assert_eq!(solver.observe(secret.score(&query)), Ok(Progress::Searching));
    assert_eq!(solver.observe(blank), Err(FeedbackError::NoPendingQuery));
    assert!(matches!(solver.query(), Err(QueryError::LimitReached(limit)) if limit.get() == 1));
    assert!(!solver.could_win());
}
