//! The analysis of a game claims only what is true, and misses nothing that a binary search knows.

mod searches;
mod suspects;

use std::collections::HashSet;

use dungeon_judge::{Analysis, Referee, Review, Transcript, Waste};
use dungeon_model::{Base, Query, QueryLimit, Rng, Secret};
use dungeon_protocol::{format_feedback, format_query};
use dungeon_solver::{Effort, Solver};
use dungeon_testkit::{Oracle, generate};
use proptest::prelude::*;

use self::searches::{each_place_alone, query, starter, tens, tens_then_units, two_channels};
use crate::hard_case::HardCase;
use crate::strategies::{base, secret, secret_up_to, seeded};

fn referee(secret: &Secret) -> Referee {
    Referee::new(secret.clone(), QueryLimit::new(5500).unwrap())
}

/// A dense query, or one guess in a run of slots, since runs are often nested.
fn any_query(secret: &Secret, rng: &mut Rng) -> Query {
    let (dense, slots) = (generate::query(secret, rng), secret.base().slots());
    let first = rng.below(slots) * rng.below(2);
    let run: Vec<_> = (first..=first + rng.below(slots - first)).collect();
    let sparse = query(secret.base(), &[(dense.guesses()[rng.below(slots)], &run)]);
    if rng.below(4) == 0 { dense } else { sparse }
}

#[test]
fn brute_force_confirms_every_claim_in_base_3() {
    let [forced, deduction] = ["a forced reply in an open game", "a deduction"].map(HardCase::new);
    proptest!(seeded(150), |(secret in secret(base(3)), seed in any::<u64>())| {
        let (mut referee, mut rng) = (referee(&secret), Rng::new(seed));
        // The referee refuses whatever follows a chance win.
        for _ in 0..25 {
            let _ = referee.answer(any_query(&secret, &mut rng));
        }
        let analysis = Analysis::new(referee.transcript());
        assert_eq!(analysis.ends_before, None);

        let mut oracle = Oracle::new(secret.base()).unwrap();
        let turns = referee.transcript().exchanges().iter().zip(&analysis.steps);
        for (number, ((query, feedback), step)) in (1..).zip(turns) {
            let before = oracle.secrets().len();
            oracle.observe(query, *feedback);
            let possible = oracle.candidates();
            for (slot, codes) in &step.narrowed {
                assert!(possible[*slot].iter().all(|code| codes.contains(code)), "query {number}");
            }
            assert!(step.waste.is_none() || oracle.secrets().len() == before, "query {number}");
            if analysis.deduced.as_ref().is_some_and(|&(_, after)| after == number) {
                assert_eq!(oracle.secrets().len(), 1);
            }
            forced.met_if(step.waste == Some(Waste::Forced) && before > 1);
        }
        assert!(analysis.deduced.as_ref().is_none_or(|(deduced, _)| *deduced == secret));
        deduction.met_if(analysis.deduced.is_some());
    });
}

#[test]
fn a_judge_who_changes_the_secret_ends_the_analysis_only_once_no_secret_is_left() {
    let contradiction = HardCase::new("a contradiction");
    proptest!(seeded(200), |(first in secret(base(3)), second in secret(base(3)), seed in any::<u64>())| {
        let (mut text, mut rng) = (String::from("<99\n"), Rng::new(seed));
        for secret in [&first, &second].repeat(15) {
            let query = any_query(secret, &mut rng);
            let feedback = secret.score(&query);
            if !feedback.is_win() {
                text += &format!(">{}\n<{}\n", format_query(&query), format_feedback(feedback));
            }
        }
        let transcript = Transcript::parse(text.as_bytes()).unwrap();
        let analysis = Analysis::new(&transcript);
        assert_is_coherent(&analysis, &transcript);
        if let Some(end) = analysis.ends_before {
            let mut oracle = Oracle::new(first.base()).unwrap();
            for (query, feedback) in &transcript.exchanges()[..end as usize] {
                oracle.observe(query, *feedback);
            }
            assert_eq!(oracle.secrets().len(), 0, "query {end}");
        }
        contradiction.met_if(analysis.ends_before.is_some());
    });
}

#[test]
fn a_binary_search_is_followed_up_to_a_false_reply_and_never_into_nonsense() {
    let found = HardCase::new("a contradiction after the false reply");
    for play in [starter, each_place_alone, tens_then_units, two_channels] {
        proptest!(seeded(25), |(secret in secret(base(6)), seed in any::<u64>())| {
            let (mut referee, mut rng) = (referee(&secret), Rng::new(seed));
            play(secret.base(), &mut |query| referee.answer(query).unwrap());
            let honest = referee.transcript();
            let lie = 1 + rng.below(honest.exchanges().len());
            let other = Secret::from_seed(secret.base(), seed);
            let mut text = String::from("<5500\n");
            for (number, (query, _)) in (1..).zip(honest.exchanges()) {
                let feedback = if number == lie { other.score(query) } else { secret.score(query) };
                text += &format!(">{}\n<{}\n", format_query(query), format_feedback(feedback));
            }

            let review = Review::new(text.as_bytes(), Some(&secret)).unwrap();
            let (told, untold) = (Analysis::of_review(&review), Analysis::new(&review.transcript));
            assert_eq!(told.ends_before, review.wrongly_scored_query);
            assert!(untold.ends_before.is_none_or(|end| end as usize >= lie));
            for (step, true_step) in told.steps.iter().zip(Analysis::new(honest).steps) {
                assert_eq!((&step.narrowed, step.waste), (&true_step.narrowed, true_step.waste));
            }
            assert_is_coherent(&told, &review.transcript);
            assert_is_coherent(&untold, &review.transcript);
            found.met_if(untold.ends_before.is_some_and(|end| end as usize > lie));
        });
    }
}

/// Whatever the replies were, its claims agree with each other, and a deduced secret with every reply.
fn assert_is_coherent(analysis: &Analysis, transcript: &Transcript) {
    let followed = analysis.ends_before.map_or(transcript.queries(), |end| end - 1);
    assert_eq!(analysis.steps.len(), followed as usize);
    let mut solved = HashSet::new();
    for (slot, codes) in analysis.steps.iter().flat_map(|step| &step.narrowed) {
        assert!(!codes.is_empty(), "slot {slot} has no code");
        assert!(codes.len() > 1 || solved.insert(codes[0]), "{} is in two slots", codes[0]);
    }
    if let Some((deduced, _)) = &analysis.deduced {
        assert!(transcript.exchanges().iter().all(|(query, reply)| deduced.score(query) == *reply));
    }
}

#[test]
fn it_deduces_the_secret_whenever_a_binary_search_does() {
    for play in [starter, each_place_alone, tens_then_units, two_channels] {
        for secrets in [secret(Base::CONTEST).boxed(), secret_up_to(6).boxed()] {
            proptest!(seeded(25), |(secret in secrets)| {
                let mut referee = referee(&secret);
                let answer = play(secret.base(), &mut |query| referee.answer(query).unwrap());
                assert_eq!(answer, secret.codes());
                let analysis = Analysis::new(referee.transcript());
                assert!(!analysis.is_blind());
                assert_eq!(analysis.deduced.map(|(deduced, _)| deduced), Some(secret));
            });
        }
    }
}

#[test]
fn a_binary_search_is_followed_as_closely_after_more_counts_than_are_kept() {
    let solved_after_each_query = |dense_queries: u64| -> Vec<usize> {
        let mut referee = referee(&Secret::from_seed(Base::CONTEST, 0));
        for seed in 1..=dense_queries {
            let other = Secret::from_seed(Base::CONTEST, seed);
            let guesses = other.codes().iter().map(|code| tens(code.tens())).collect();
            referee.answer(Query::new(Base::CONTEST, guesses).unwrap()).unwrap();
        }
        two_channels(Base::CONTEST, &mut |query| referee.answer(query).unwrap());
        let steps = Analysis::new(referee.transcript()).steps;
        let totals = steps.iter().scan(0, |solved, step| {
            *solved += step.narrowed.iter().filter(|(_, codes)| codes.len() == 1).count();
            Some(*solved)
        });
        totals.skip(dense_queries as usize).collect()
    };
    let (alone, crowded) = (solved_after_each_query(0), solved_after_each_query(700));
    assert_eq!(crowded.last(), Some(&100));
    assert!(alone.iter().zip(&crowded).all(|(alone, crowded)| crowded >= alone), "{crowded:?}");
}

#[test]
fn a_false_reply_whose_count_was_not_kept_is_met_once_the_secret_is_settled() {
    let (dense_queries, lie) = (400, 351);
    let secret = Secret::from_seed(Base::CONTEST, 0);
    let mut referee = referee(&secret);
    for seed in 1..=dense_queries {
        referee.answer(Secret::from_seed(Base::CONTEST, seed).to_query()).unwrap();
    }
    starter(Base::CONTEST, &mut |query| referee.answer(query).unwrap());
    let (_, settled_after) = Analysis::new(referee.transcript()).deduced.unwrap();

    let mut text = String::from("<5500\n");
    for (number, (query, mut feedback)) in (1..).zip(referee.transcript().exchanges().to_vec()) {
        if number == lie {
            feedback.p0 -= 1;
            feedback.p1 += 1;
        }
        text += &format!(">{}\n<{}\n", format_query(&query), format_feedback(feedback));
    }
    let analysis = Analysis::new(&Transcript::parse(text.as_bytes()).unwrap());
    assert_eq!((analysis.ends_before, analysis.deduced), (Some(settled_after), None));
}

#[test]
fn it_knows_that_it_cannot_follow_the_engine_or_a_weighing() {
    for (seed, effort) in (0..).zip([Effort::Safe, Effort::Fast]) {
        let mut referee = referee(&Secret::from_seed(Base::CONTEST, seed));
        let limit = referee.transcript().limit();
        referee.play(&mut Solver::new(Base::CONTEST, limit, effort, seed)).unwrap();
        assert!(Analysis::new(referee.transcript()).is_blind(), "{effort:?}");
    }
}
