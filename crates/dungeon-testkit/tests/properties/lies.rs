//! Games against a liar. `lying_game` asserts that a refusal is just, and leaves no trace.

use dungeon_model::{
    Digit, Feedback, FeedbackError, Player, Progress, Query, QueryError, Rng, Secret,
};
use dungeon_testkit::{Oracle, Setup, Watched, generate, initial_bound, lying_game};
use proptest::collection::vec;
use proptest::prelude::any;

use crate::strategies::{any_caps, base, for_all, lie, secret_up_to};

#[test]
fn lies_end_in_a_refusal_or_an_announced_win_within_q() {
    let mut reports = Vec::new();
    for (cases, radix) in [(150, 4), (20, 10)] {
        let judges = (secret_up_to(radix), 0..=150usize, vec(lie(), 1..20));
        let games = (judges, any_caps(), 0..=150u32);
        reports.extend(for_all(cases, games, |((secret, percent, lies), caps, spare)| {
            let setup = Setup { caps, oracle: true, ..Setup::engine(secret.base(), spare) };
            let honest_queries = (secret.base().slots() * percent / 100) as u32;
            let report = lying_game(setup, &secret, honest_queries, &lies);
            assert!(report.won || report.queries() < setup.limit, "Q ran out: {report:?}");
            report
        }));
    }
    assert!(reports.iter().any(|report| report.contradictions > 0 && !report.won));
    assert!(reports.iter().any(|report| report.contradictions > 0 && report.won));
}

#[test]
fn a_liar_cannot_prolong_a_game_with_no_real_limit() {
    for_all(40, (2..=4u8, any_caps(), any::<u64>()), |(radix, caps, seed)| {
        let (base, mut rng) = (base(radix), Rng::new(seed));
        let mut player = Watched::new(Setup { limit: u32::MAX, caps, ..Setup::halving(base) });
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
    /// The tens digit that `query` weighs, if any.
    fn weighed(query: &Query) -> Option<Digit> {
        query.guesses().iter().find_map(|guess| guess.tens.filter(|_| guess.units.is_none()))
    }

    let refusals =
        for_all(100, (secret_up_to(3), 0..12usize, any::<u64>()), |(secret, truths, seed)| {
            let (base, mut rng) = (secret.base(), Rng::new(seed));
            let mut player = Watched::new(Setup { oracle: true, ..Setup::halving(base) });
            let mut oracle = Oracle::new(base).unwrap();
            let mut replies: Vec<_> = generate::all_feedback(base).collect();
            // The digit whose weighing has had a reply that no secret gives.
            let mut miscounted = None;
            for turn in 0.. {
                let Ok(query) = player.query() else { break };
                assert!(miscounted.is_none_or(|digit| weighed(&query) == Some(digit)));
                rng.shuffle(&mut replies);
                let truth = (turn < truths).then(|| secret.score(&query));
                let mut offers = truth.iter().chain(&replies);
                let Some(&reply) = offers.find(|&&reply| player.observe(reply).is_ok()) else {
                    break;
                };
                if !oracle.allows(&query, reply) {
                    miscounted = Some(weighed(&query).expect("only a weighing may accept a lie"));
                }
                oracle.observe(&query, reply);
            }
            assert_eq!(player.report().won, miscounted.is_none());
            miscounted.is_some()
        });
    assert!(refusals.contains(&true) && refusals.contains(&false));
}

#[test]
fn the_only_permutation_left_cannot_be_denied() {
    for setup in [Setup::halving(base(5)), Setup::engine(base(5), 100)] {
        let denials = for_all(10, any::<u64>(), |seed| {
            let (secret, mut player) = (Secret::from_seed(setup.base, seed), Watched::new(setup));
            while player.solver().bound() > 1 {
                let query = player.query().unwrap();
                player.observe(secret.score(&query)).unwrap();
            }
            // The engine may have guessed the secret before it was certain.
            let Ok(query) = player.query() else { return false };
            assert!(player.could_win() && query == secret.to_query());
            let denial = Feedback { p0: 0, p1: 2, p2: 23 };
            assert_eq!(player.observe(denial), Err(FeedbackError::Contradiction));
            assert_eq!(player.observe(secret.score(&query)), Ok(Progress::Won));
            true
        });
        assert!(denials.contains(&true));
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
