//! Games against a liar. `lying_game` asserts that a refusal is just, and leaves no trace.

use std::collections::HashMap;

use dungeon_model::{
    Base, Code, Feedback, FeedbackError, Guess, Player, Progress, Query, QueryError, Rng, Secret,
};
use dungeon_solver::CodeSet;
use dungeon_testkit::{Phase, Setup, Watched, generate, honest_game, initial_bound, lying_game};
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
            let queries = Vec::from_iter(honest_game(setup, &secret).queries_in(phase));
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
fn halving_refuses_at_once_more_hits_than_its_cells_can_give() {
    let by_halving = HardCase::new("a count that only halving refuses");
    for base in Base::all() {
        let (secret, mut player) = (Secret::from_seed(base, 0), Watched::new(Setup::halving(base)));
        while let Ok(query) = player.query() {
            // The slots of a cell have the same candidates.
            let mut guesses_in: HashMap<CodeSet, Vec<Guess>> = HashMap::new();
            for (&cell, &guess) in player.solver().candidates().iter().zip(query.guesses()) {
                guesses_in
                    .entry(cell)
                    .or_default()
                    .extend((guess != Guess::BLANK).then_some(guess));
            }
            let most_in = |(cell, guesses): (&CodeSet, &Vec<Guess>)| {
                let hit = cell.iter().filter(|&code| guesses.iter().any(|it| it.matches(code) > 0));
                hit.count().min(guesses.len()) as u8
            };
            let (hits, truth) =
                (guesses_in.iter().map(most_in).sum::<u8>() + 1, secret.score(&query));
            if let Some(p0) = (base.slots() as u8).checked_sub(hits) {
                let error =
                    player.observe(Feedback { p0, p1: hits - truth.p2, ..truth }).unwrap_err();
                by_halving.met_if(error == FeedbackError::Contradiction);
            }
            player.observe(truth).unwrap();
        }
    }
}

/// A query of halving's, with the reply that it accepted.
struct Answered {
    query: Query,
    reply: Feedback,
    /// The candidates before the reply.
    before: Vec<CodeSet>,
}

impl Answered {
    /// For each channel whose weighing has ended by `now`, whether the cells that it left give its count.
    fn counts_fit(&self, now: &[CodeSet]) -> impl Iterator<Item = bool> {
        let Feedback { p1, p2, .. } = self.reply;
        // Hits counts the slots with at least one match, and exact those with two.
        [(1, p1 + p2), (2, p2)].into_iter().filter_map(move |(least, count)| {
            let counts = |slot: usize, code| self.query.guesses()[slot].matches(code) >= least;
            let is_weighed = |&slot: &usize| {
                let outcomes = || self.before[slot].iter().map(|code| counts(slot, code));
                outcomes().min() != outcomes().max()
            };
            // The end of a weighing narrows all its slots, and then their order within a cell is of no account.
            let has_ended = (0..now.len()).filter(is_weighed).all(|it| now[it] != self.before[it]);
            let given = || (0..now.len()).filter(|&slot| counts(slot, in_order(now, slot))).count();
            has_ended.then(|| given() == usize::from(count))
        })
    }
}

/// The code of `slot`, if each cell holds its codes in ascending order.
fn in_order(cells: &[CodeSet], slot: usize) -> Code {
    let rank = cells[..slot].iter().filter(|&&cell| cell == cells[slot]).count();
    cells[slot].iter().nth(rank).expect("a cell has as many codes as slots")
}

/// From base 4 on, the two channels serve two weighings at once.
#[test]
fn halving_refuses_an_impossible_reply_before_its_weighing_ends() {
    let [win, late_refusal] = ["a win", "a lie that is refused late"].map(HardCase::new);
    proptest!(seeded(100), |(secret in secret_up_to(5), onset in any::<Index>(), seed in any::<u64>())| {
        let (base, mut rng) = (secret.base(), Rng::new(seed));
        let truths = onset.index(initial_bound(base) as usize);
        let mut player = Watched::new(Setup { oracle: true, ..Setup::halving(base) });
        let mut replies: Vec<_> = generate::all_feedback(base).collect();
        let mut game = Vec::new();
        while let Ok(query) = player.query() {
            let before = player.solver().candidates().to_vec();
            rng.shuffle(&mut replies);
            let truth = (game.len() < truths).then(|| secret.score(&query));
            let mut offers = truth.iter().chain(&replies);
            let Some(&reply) = offers.find(|&&reply| player.observe(reply).is_ok()) else { break };
            game.push(Answered { query, reply, before });
            for (number, answered) in (1..).zip(&game) {
                let fits = answered.counts_fit(player.solver().candidates()).all(|fits| fits);
                prop_assert!(fits, "a weighing ended with a false count to query {number}");
            }
        }
        prop_assert!(player.report().won || !player.history().admits(&secret));
        win.met_if(player.report().won);
        late_refusal.met_if(!player.report().won);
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
