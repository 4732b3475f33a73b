//! Tests that need the engine's insides. Whole games are tested through the solver.

use std::panic::{AssertUnwindSafe, catch_unwind};

use dungeon_model::{Base, Feedback, Query, Secret};
use proptest::prelude::*;

use super::list::{Kernels, List};
use super::{Budget, Draft, Engine, Tuning};
use crate::seeded;

fn budget(list_target: usize) -> Budget {
    Budget { list_target, ..Budget::CONTEST }
}

fn engine(base: Base, budget: Budget, seed: u64) -> Engine {
    Engine::new(base, budget, Tuning::FITTED, seed)
}

/// Plays to the win, and calls `meddle` while each other query is pending.
fn play(
    engine: &mut Engine,
    secret: &Secret,
    mut meddle: impl FnMut(&mut Engine, &[Query]),
) -> Vec<Query> {
    let mut queries = Vec::new();
    while queries.len() < 450 {
        let query = engine.choose();
        let feedback = secret.score(&query);
        queries.push(query);
        if feedback.is_win() {
            return queries;
        }
        meddle(engine, &queries);
        engine.propose(feedback).expect("the feedback is honest").commit();
    }
    panic!("the engine did not win by itself");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn both_builds_of_the_kernels_play_the_same_game(radix in 3..=10u8, bits in 3..=13usize, seed: u64) {
        let base = Base::new(radix).unwrap();
        let secret = Secret::from_seed(base, seed);
        let [portable, detected] = [Kernels::Portable, Kernels::detect()].map(|kernels| {
            let mut engine = engine(base, budget(1 << bits), !seed);
            [engine.list, engine.next_list] = [kernels; 2].map(List::new);
            (play(&mut engine, &secret, |_, _| {}), engine.usage.work)
        });
        prop_assert_eq!(portable, detected);
    }
}

#[test]
fn a_proposal_that_is_refused_or_dropped_leaves_the_game_as_it_was() {
    let secret = Secret::from_seed(Base::CONTEST, 1);
    let new = || engine(Base::CONTEST, budget(512), 2);
    let undisturbed = play(&mut new(), &secret, |_, _| {});
    let mut dropped = 0;
    let lied_to = play(&mut new(), &secret, |engine, queries| {
        let (turn, query) = (queries.len(), queries.last().unwrap());
        assert!(engine.propose(Feedback { p0: 0, p1: 1, p2: 99 }).is_err());
        let lie = Secret::from_seed(Base::CONTEST, turn as u64).score(query);
        dropped += u32::from(engine.propose(lie).is_ok());
    });
    assert!(dropped >= 5);
    assert_eq!(lied_to, undisturbed);
}

#[test]
fn a_draft_of_the_turn_before_is_refused_or_else_keeps_the_secret() {
    let (mut refused, mut asked) = (0, 0);
    for seed in 0..4 {
        let secret = Secret::from_seed(Base::CONTEST, seed);
        let (mut engine, mut last_draft) = (engine(Base::CONTEST, budget(64), seed), None);
        for _ in 0..80 {
            let mut query = engine.choose();
            let Engine { knowledge, inquiry, .. } = &engine;
            let questions = knowledge.variables.ids().map(|id| inquiry.question(id).clone());
            let draft =
                Draft { questions: questions.collect(), new_blocks: inquiry.new_blocks().to_vec() };
            if let Some(stale) = last_draft.replace(draft) {
                match catch_unwind(AssertUnwindSafe(|| engine.ask(stale))) {
                    Ok(stale_query) => (query, asked) = (stale_query, asked + 1),
                    Err(_) => refused += 1,
                }
            }
            let proposal = engine.propose(secret.score(&query)).expect("the feedback is honest");
            let mut slots = proposal.candidates().iter().zip(secret.codes());
            assert!(slots.all(|(set, &code)| set.contains(code)), "the secret was ruled out");
            proposal.commit();
        }
    }
    assert!(refused > 0 && asked > 0, "{refused} refused, {asked} asked");
}

#[test]
fn an_overflow_costs_queries_but_not_the_game() {
    let secret = Secret::from_seed(Base::CONTEST, 3);
    let mut engine = engine(Base::CONTEST, Budget { list_cap: 1024, ..budget(512) }, 4);
    let queries = play(&mut engine, &secret, |_, _| {}).len();
    assert!(engine.usage.overflows > 0 && engine.usage.peak_list_len <= 1024);
    assert!(queries < 150, "{queries} queries");
}

#[test]
fn a_tight_work_cap_shortens_the_list_and_is_not_reached() {
    let secret = Secret::from_seed(Base::CONTEST, 5);
    let mut free = engine(Base::CONTEST, budget(1 << 14), 6);
    play(&mut free, &secret, |_, _| {});
    let tight = Budget { work_cap: free.usage.work * 9 / 10, ..budget(1 << 14) };
    let mut engine = engine(Base::CONTEST, tight, 6);
    play(&mut engine, &secret, |engine, _| assert!(!engine.is_exhausted()));
    assert!(engine.turn().list_target < 1 << 14);
}

#[test]
fn a_list_of_any_length_stays_near_its_target() {
    for target in [1 << 6, 1 << 9, 1 << 12, 1 << 13, 1 << 14, 1 << 15] {
        let mut engine = engine(Base::CONTEST, budget(target), 9);
        let mut lengths = Vec::new();
        let secret = Secret::from_seed(Base::CONTEST, target as u64);
        let queries = play(&mut engine, &secret, |engine, _| lengths.push(engine.list.len()));

        let middle_game = &mut lengths[20..80];
        middle_game.sort_unstable();
        let median = middle_game[middle_game.len() / 2];
        assert!((target / 3..target * 2).contains(&median), "{median} rows for {target}");
        let usual_work = queries.len() as u64 * engine.turn().usual_work();
        assert!(engine.usage.work < usual_work * 3 / 2, "{:?} for {target}", engine.usage);
        assert_eq!(engine.usage.overflows, 0);
    }
}

#[test]
fn a_lower_target_shortens_the_list_within_a_few_queries() {
    let secret = Secret::from_seed(Base::CONTEST, 7);
    let mut lengths = Vec::new();
    play(&mut engine(Base::CONTEST, budget(1 << 16), 8), &secret, |engine, queries| {
        lengths.push(engine.list.len());
        if queries.len() == 40 {
            engine.aim_for(64);
        }
    });
    let mean = |lengths: &[usize]| lengths.iter().sum::<usize>() / lengths.len();
    assert!(mean(&lengths[20..40]) > 1 << 14 && mean(&lengths[45..]) < 1 << 11, "{lengths:?}");
}

/// The brute-force oracle stops at base 3, so its games must reach the code for blocks.
#[test]
fn a_short_list_forms_blocks_in_base_3() {
    let base = Base::new(3).unwrap();
    let mut largest = 0;
    play(&mut engine(base, budget(16), 0), &Secret::from_seed(base, 0), |engine, _| {
        largest = engine.inquiry.new_blocks().iter().map(Vec::len).fold(largest, usize::max);
    });
    assert!(largest >= 3);
}

#[test]
fn no_feedback_makes_a_turn_dearer_than_its_allowance() {
    // Paid to branch, the queries would multiply the list by thousands.
    let tuning = Tuning { multiplier_floor: -2.0, excess_penalty: 0.0, ..Tuning::FITTED };
    let mut engine = Engine::new(Base::CONTEST, budget(1 << 12), tuning, 0);
    let secret = Secret::from_seed(Base::CONTEST, 0);
    for _ in 0..20 {
        let query = engine.choose();
        let (before, allowance) = (engine.usage.work, engine.turn().allowance(engine.list.len()));
        engine.propose(secret.score(&query)).unwrap().commit();
        assert!(engine.usage.work - before <= allowance);
    }
    assert!(engine.usage.overflows > 0 && engine.usage.peak_list_len < engine.budget.list_cap / 4);
}

#[test]
fn no_feedback_takes_over_half_of_the_work_that_is_left() {
    let secret = Secret::from_seed(Base::CONTEST, 0);
    let mut engine = engine(Base::CONTEST, budget(1 << 12), 0);
    for _ in 0..20 {
        let feedback = secret.score(&engine.choose());
        engine.propose(feedback).unwrap().commit();
    }
    let feedback = secret.score(&engine.choose());
    // Enough for each row to enter the kernels, but not to pass them.
    let left = engine.list.len() as u64;
    engine.budget.work_cap = engine.usage.work + left;
    engine.propose(feedback).unwrap().commit();
    assert_eq!(engine.usage.overflows, 1);
    assert!(engine.work_left() >= left / 2);
}
