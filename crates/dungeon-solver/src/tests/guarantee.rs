//! The guarantee holds whatever candidates an engine leaves, and not only for those that ours does.

use dungeon_model::{Base, Code, FeedbackError, Guess, Player, Progress, QueryLimit, Rng, Secret};
use proptest::collection::vec;

use crate::{CodeSet, Effort, Solver, probe, seeded};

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
fn a_slot_with_no_candidate_is_a_contradiction() {
    let mut solver = Solver::new(Base::CONTEST, QueryLimit::HARDEST, Effort::Safe, 0);
    let mut candidates = solver.candidates().to_vec();
    candidates[7] = CodeSet::from_iter([]);
    assert_eq!(probe::narrow(&mut solver, candidates), Err(FeedbackError::Contradiction));
}

/// `p2` starts on group 4, and leaves it after one query, when group 0 is found. If group 5 is solved,
/// the other channel goes on with group 4 at once.
#[test]
fn a_weighing_keeps_its_counts_when_it_waits_or_changes_channel() {
    let base = Base::new(6).unwrap();
    let secret = Secret::new(base, base.codes().collect()).unwrap();
    for (unsolved, waits) in [(&[0, 4][..], false), (&[0, 4, 5], true)] {
        let is_rival = |truth: Code, code: Code| match [truth, code].map(Code::number) {
            [0 | 10, 0..20] => true,
            _ if unsolved.contains(&truth.tens().value()) => code.tens() == truth.tens(),
            _ => code == truth,
        };
        let rivals = |truth| base.codes().filter(|&code| is_rival(truth, code)).collect();
        let mut solver = Solver::new(base, QueryLimit::HARDEST, Effort::Safe, 0);
        probe::narrow(&mut solver, base.codes().map(rivals).collect()).unwrap();

        let mut asks_group_4 = Vec::new();
        while solver.bound() > 1 {
            let query = solver.query().unwrap();
            asks_group_4.push(query.guesses()[24..30].iter().any(|&it| it != Guess::BLANK));
            solver.observe(secret.score(&query)).unwrap();
        }
        assert_eq!(asks_group_4[..2], [true, !waits]);
        // Its pairs have 6, 4 and 2 coins.
        assert_eq!(asks_group_4.iter().filter(|&&asks| asks).count(), 4 + 3 + 1);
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
            probe::narrow(&mut solver, candidates(&secret, chances, &mut rng)).unwrap();
            assert!(solver.bound() <= bound, "learning raised the bound");
        }
        loop {
            let (bound, query) = (solver.bound(), solver.query().unwrap());
            if solver.observe(secret.score(&query)).unwrap() == Progress::Won {
                assert_eq!(bound, 1);
                break;
            }
            assert!(solver.bound() < bound, "a query did not lower the bound");
        }
    }
}
