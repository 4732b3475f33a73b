//! The rules of the game.

use std::collections::HashSet;

use dungeon_model::{
    Base, Code, Digit, Feedback, FeedbackError, Guess, History, Query, Rng, Secret, ShapeError,
};
use dungeon_protocol::{format_query, parse_query};
use dungeon_testkit::{Oracle, generate, naive};
use proptest::prelude::any;

use crate::strategies::{base, for_all, secret_up_to};

fn query(radix: u8, line: &str) -> Query {
    parse_query(base(radix), line.as_bytes()).unwrap()
}

fn codes(numbers: &[u8]) -> Vec<Code> {
    numbers.iter().map(|&number| Code::from_number(number).unwrap()).collect()
}

#[test]
fn digits_match_as_in_the_problems_examples() {
    let code = Code::from_number(23).unwrap();
    for (text, digits) in [("23", 2), ("53", 1), ("2?", 1), ("32", 0), ("5?", 0), ("??", 0)] {
        let guess = query(10, &[text; 100].join(" ")).guesses()[0];
        assert_eq!((guess.matches(code), naive::matches(guess, code)), (digits, digits.into()));
    }
}

#[test]
fn scoring_agrees_with_the_naive_scorer_and_passes_the_check() {
    let scores = for_all(2000, (secret_up_to(10), any::<u64>()), |(secret, seed)| {
        let query = generate::query(&secret, &mut Rng::new(seed));
        let feedback = secret.score(&query);
        assert_eq!(feedback, naive::score(&secret, &query));
        assert_eq!(feedback.check(&query), Ok(()));
        assert_eq!(feedback.is_win(), query == secret.to_query());
        feedback
    });
    assert!(scores.iter().any(|feedback| feedback.p0 == 100));
    assert!(scores.iter().any(|feedback| feedback.p2 == 100));
    assert!(scores.iter().any(|feedback| feedback.p1 > 50));
}

#[test]
fn the_check_passes_near_misses() {
    for_all(500, (secret_up_to(10), 0..100usize, 0..100usize), |(secret, first, second)| {
        let query = generate::swapped(&secret, first, second).to_query();
        assert_eq!(secret.score(&query).check(&query), Ok(()));
    });
}

#[test]
fn the_check_passes_all_honest_feedback_in_base_2() {
    let base = base(2);
    let secrets: Vec<Secret> = Oracle::new(base).unwrap().secrets().collect();
    let digits = [None, Digit::new(0), Digit::new(1)];
    for number in 0..3usize.pow(8) {
        let digit = |place: u32| digits[number / 3usize.pow(place) % 3];
        let guesses = (0..4).map(|slot| Guess { tens: digit(slot), units: digit(slot + 4) });
        let query = Query::new(base, guesses.collect()).unwrap();
        for secret in &secrets {
            assert_eq!(secret.score(&query).check(&query), Ok(()), "{secret:?} {query:?}");
        }
    }
}

#[test]
fn the_check_refuses_each_kind_of_impossible_count() {
    let check = |line, [p0, p1, p2]: [u8; 3]| Feedback { p0, p1, p2 }.check(&query(2, line));
    let wrong_total = |total| Err(FeedbackError::WrongTotal { total, slots: 4 });
    assert_eq!(check("00 01 10 11", [1, 1, 1]), wrong_total(3));
    assert_eq!(check("00 01 10 11", [255, 255, 255]), wrong_total(765));
    for (line, counts, why) in [
        ("00 ?? ?? ??", [2, 2, 0], "more slots match than were asked"),
        ("0? 1? ?0 ?1", [3, 0, 1], "a full match needs a full guess"),
        ("00 00 ?? ??", [2, 0, 2], "a code is in one slot only"),
        ("0? 0? 0? ??", [1, 3, 0], "two slots have the tens digit 0"),
        ("0? 0? 0? ??", [4, 0, 0], "only two slots lack it"),
        ("00 01 10 11", [0, 1, 3], "a permutation cannot be wrong in one slot"),
    ] {
        assert_eq!(check(line, counts), Err(FeedbackError::Impossible), "{why}");
    }
}

#[test]
fn a_history_admits_exactly_the_oracles_secrets() {
    for_all(100, any::<u64>(), |seed| {
        let (secret, mut rng) = (Secret::from_seed(base(2), seed), Rng::new(!seed));
        let (everything, mut history) = (Oracle::new(base(2)).unwrap(), History::default());
        let mut oracle = everything.clone();
        for _ in 0..3 {
            let query = generate::query(&secret, &mut rng);
            oracle.observe(&query, secret.score(&query));
            history.push(query.clone(), secret.score(&query));
            let admitted = everything.secrets().filter(|other| history.admits(other));
            assert!(admitted.eq(oracle.secrets()));
        }
    });
}

#[test]
fn malformed_secrets_and_queries_are_refused() {
    let secret = |numbers: &[u8]| Secret::new(base(2), codes(numbers)).unwrap_err();
    assert_eq!(secret(&[0, 1, 10]), ShapeError::Length { expected: 4, found: 3 });
    assert_eq!(secret(&[0, 1, 2, 10]).to_string(), "slot 3 has a digit outside base 2");
    assert_eq!(secret(&[0, 1, 10, 1]).to_string(), "slots 2 and 4 both hold 01");

    let too_long = Query::new(base(2), vec![Guess::BLANK; 5]);
    assert_eq!(too_long, Err(ShapeError::Length { expected: 4, found: 5 }));
    assert_eq!(query(2, "00 01 10 1?").to_secret(), None);
    assert_eq!(query(2, "00 01 10 10").to_secret(), None);
    assert_eq!(query(2, "11 01 10 00").to_secret().unwrap().codes(), codes(&[11, 1, 10, 0]));
    assert_eq!([1, 11].map(Base::new), [None, None]);
}

#[test]
fn seeds_reach_every_secret_about_equally() {
    let secrets: Vec<_> = (0..24_000).map(|seed| Secret::from_seed(base(2), seed)).collect();
    assert_eq!(secrets.iter().collect::<HashSet<_>>().len(), 24);
    for secret in Oracle::new(base(2)).unwrap().secrets() {
        // The standard deviation is 31.
        let count = secrets.iter().filter(|&other| *other == secret).count();
        assert!((880..=1120).contains(&count), "{secret:?} came {count} times");
    }
}

/// A seed means the same secret in every release, so these values must never change.
#[test]
fn seeds_keep_their_secrets() {
    let line = |radix, seed| format_query(&Secret::from_seed(base(radix), seed).to_query());
    assert_eq!(Rng::new(0).next_u64(), 0xE220_A839_7B1D_CDAF);
    assert_eq!(line(3, u64::MAX), "20 00 12 11 10 02 01 21 22");
    assert_eq!(
        line(10, 1),
        "22 96 24 79 63 57 97 32 30 39 90 20 33 65 99 10 62 07 66 12 98 88 89 58 11 \
         84 31 93 23 04 61 45 00 01 76 25 19 28 02 75 35 60 81 91 80 18 44 49 78 15 \
         59 83 08 17 86 92 85 13 69 51 68 50 47 64 34 16 29 27 87 41 70 74 52 77 03 \
         21 09 38 06 05 71 55 67 54 14 37 46 40 53 36 94 26 48 82 72 42 43 95 73 56"
    );
}
