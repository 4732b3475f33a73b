//! The guarantee holds whatever candidates an engine leaves, and not only for those that ours does.

use dungeon_model::{Base, Code, FeedbackError, Player, Progress, QueryLimit, Rng, Secret};
use proptest::collection::vec;

use crate::{CodeSet, Effort, Solver, seeded};

/// Tells halving that each slot holds one of its `candidates`, as a query of the engine does.
fn narrow(solver: &mut Solver, candidates: Vec<CodeSet>) -> Result<(), FeedbackError> {
    solver.halving =
        solver.halving.within(&candidates.into()).ok_or(FeedbackError::Contradiction)?;
    Ok(())
}

/// Candidates that keep the secret. Each other tens digit of a slot stays with a chance of `tens` in
/// 8, and each other code of the digits that stay with a chance of `codes` in 8.
fn candidates(secret: &Secret, (tens, codes): (u64, u64), rng: &mut Rng) -> Vec<CodeSet> {
    let mut stays = |chance| rng.next_u64() % 8 < chance;
    let around = |&truth: &Code| {
        let digits = secret.base().digits().filter(|&digit| digit == truth.tens() || stays(tens));
        let digits: Vec<_> = digits.collect();
        let rivals = secret.base().codes().filter(|it| digits.contains(&it.tens()) && stays(codes));
        rivals.chain([truth]).collect()
    };
    secret.codes().iter().map(around).collect()
}

#[test]
fn a_solved_slots_code_is_struck_from_the_others_and_cannot_be_in_two() {
    let base = Base::new(2).unwrap();
    let codes = Vec::from_iter(base.codes());
    let mut solver = Solver::new(base, QueryLimit::HARDEST, Effort::Safe, 0);
    let twice = [0, 0, 1, 2].map(|index| CodeSet::only(codes[index]));
    assert_eq!(narrow(&mut solver, twice.to_vec()), Err(FeedbackError::Contradiction));

    let mut all_but_one = Vec::from_iter(codes.iter().copied().map(CodeSet::only));
    all_but_one[2] = CodeSet::all(base);
    narrow(&mut solver, all_but_one).unwrap();
    assert_eq!(solver.bound(), 1);
    assert_eq!(solver.query().unwrap().to_secret().unwrap().codes(), codes);
}

#[test]
fn a_slot_with_no_candidate_is_a_contradiction() {
    let mut solver = Solver::new(Base::CONTEST, QueryLimit::HARDEST, Effort::Safe, 0);
    let mut candidates = solver.candidates().to_vec();
    candidates[7] = CodeSet::from_iter([]);
    assert_eq!(narrow(&mut solver, candidates), Err(FeedbackError::Contradiction));
}

/// Solves the slots of the identity one by one, in many orders. A fresh plan is then sometimes longer.
#[test]
fn an_old_plan_is_kept_and_played_unless_a_new_one_is_shorter() {
    let base = Base::new(7).unwrap();
    let secret = Secret::new(base, base.codes().collect()).unwrap();
    let told = |steps: &[Vec<CodeSet>]| {
        let mut solver = Solver::new(base, QueryLimit::HARDEST, Effort::Safe, 0);
        for candidates in steps {
            narrow(&mut solver, candidates.clone()).unwrap();
        }
        solver
    };
    let mut kept = 0;
    for seed in 0..10 {
        let (mut order, mut steps) = (Vec::from_iter(0..base.slots()), Vec::new());
        Rng::new(seed).shuffle(&mut order);
        let (mut candidates, mut shortest) = (told(&[]).candidates().to_vec(), told(&[]).bound());
        for slot in order {
            candidates[slot] = CodeSet::only(secret.codes()[slot]);
            steps.push(candidates.clone());
            let (mut solver, fresh) = (told(&steps), told(&steps[steps.len() - 1..]).bound());
            if fresh >= shortest {
                assert_eq!(solver.query(), told(&steps[..steps.len() - 1]).query());
            }
            shortest = shortest.min(fresh);
            assert_eq!(solver.bound(), shortest);
            if shortest < fresh {
                kept += 1;
                win_within_the_bound(solver, &secret);
            }
        }
    }
    assert!(kept > 0);
}

fn win_within_the_bound(mut solver: Solver, secret: &Secret) {
    loop {
        let (bound, query) = (solver.bound(), solver.query().unwrap());
        if solver.observe(secret.score(&query)).unwrap() == Progress::Won {
            assert_eq!(bound, 1);
            break;
        }
        assert!(solver.bound() < bound, "a query did not lower the bound");
    }
}

proptest::proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn halving_keeps_its_bound_from_any_candidates(
        radix in 2..=10u8,
        seed: u64,
        chances in vec((0..=8u64, 1..=8u64), 1..3),
    ) {
        let base = Base::new(radix).unwrap();
        let (secret, mut rng) = (Secret::from_seed(base, seed), Rng::new(!seed));
        let mut solver = Solver::new(base, QueryLimit::HARDEST, Effort::Safe, 0);
        for chances in chances {
            let bound = solver.bound();
            narrow(&mut solver, candidates(&secret, chances, &mut rng)).unwrap();
            assert!(solver.bound() <= bound, "learning raised the bound");
        }
        win_within_the_bound(solver, &secret);
    }

    /// The engine never plays after halving has, but halving does not rely on that.
    #[test]
    fn learning_in_the_middle_of_a_weighing_loses_none_of_its_counts(
        radix in 3..=6u8,
        seed: u64,
        percent in 0..100u32,
        chances in (6..=8u64, 4..=8u64),
    ) {
        let base = Base::new(radix).unwrap();
        let (secret, mut rng) = (Secret::from_seed(base, seed), Rng::new(!seed));
        let mut solver = Solver::new(base, QueryLimit::HARDEST, Effort::Safe, 0);
        for _ in 0..solver.bound() * percent / 100 {
            let query = solver.query().unwrap();
            solver.observe(secret.score(&query)).unwrap();
        }
        let bound = solver.bound();
        narrow(&mut solver, candidates(&secret, chances, &mut rng)).unwrap();
        assert!(solver.bound() <= bound, "learning raised the bound");
        win_within_the_bound(solver, &secret);
    }
}
