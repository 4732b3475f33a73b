//! Each kind of line prints and parses back, and each malformed one is refused for its own cause.

use dungeon_model::{Base, Digit, Feedback, Guess, Query, QueryLimit};
use dungeon_protocol::{
    Excerpt, format_feedback, format_limit, format_query, parse_feedback, parse_limit, parse_query,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{FileFailurePersistence, RngSeed};

fn queries() -> impl Strategy<Value = Query> {
    (2..=10u8).prop_flat_map(|radix| {
        let base = Base::new(radix).unwrap();
        let digit =
            || proptest::option::of((0..radix).prop_map(|value| Digit::new(value).unwrap()));
        let guess = (digit(), digit()).prop_map(|(tens, units)| Guess { tens, units });
        vec(guess, base.slots()).prop_map(move |guesses| Query::new(base, guesses).unwrap())
    })
}

/// `line` as it may arrive: with `gap` around it and in place of every space.
fn loosen(line: &str, gap: &str) -> Vec<u8> {
    format!("{gap}{}{gap}\r", line.replace(' ', gap)).into_bytes()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(624),
        max_shrink_iters: 20_000,
        failure_persistence: Some(Box::new(FileFailurePersistence::WithSource("proptest-regressions"))),
        ..ProptestConfig::default()
    })]

    #[test]
    fn limits_round_trip(queries in 1..=u32::MAX, gap in "[ \t]{1,3}") {
        let limit = QueryLimit::new(queries).unwrap();
        let line = format_limit(limit);
        prop_assert_eq!(parse_limit(line.as_bytes()), Ok(limit));
        prop_assert_eq!(parse_limit(&loosen(&line, &gap)), Ok(limit));
    }

    #[test]
    fn feedback_round_trips([p0, p1, p2] in any::<[u8; 3]>(), gap in "[ \t]{1,3}") {
        let feedback = Feedback { p0, p1, p2 };
        let line = format_feedback(feedback);
        prop_assert_eq!(parse_feedback(line.as_bytes()), Ok(feedback));
        prop_assert_eq!(parse_feedback(&loosen(&line, &gap)), Ok(feedback));
    }

    #[test]
    fn queries_round_trip(query in queries(), gap in "[ \t]{1,3}") {
        let line = format_query(&query);
        prop_assert_eq!(line.len(), 3 * query.base().slots() - 1);
        prop_assert_eq!(parse_query(query.base(), line.as_bytes()), Ok(query.clone()));
        prop_assert_eq!(parse_query(query.base(), &loosen(&line, &gap)), Ok(query));
    }

    #[test]
    fn an_excerpt_is_short_and_has_no_control_character(bytes in vec(any::<u8>(), 0..200)) {
        let text = Excerpt::new(&bytes).to_string();
        prop_assert!(text.len() < 256 && !text.contains(char::is_control), "{text:?}");
    }
}

#[test]
fn lines_are_written_as_the_problem_states_them() {
    let [zero, one] = [0, 1].map(Digit::new);
    let guesses = [(zero, one), (one, None), (None, zero), (None, None)];
    let guesses = guesses.map(|(tens, units)| Guess { tens, units });
    let query = Query::new(Base::new(2).unwrap(), guesses.to_vec()).unwrap();
    assert_eq!(format_query(&query), "01 1? ?0 ??");
    assert_eq!(format_feedback(Feedback { p0: 81, p1: 18, p2: 1 }), "81 18 1");
    assert_eq!(format_limit(QueryLimit::HARDEST), "450");
}

#[test]
fn malformed_limits_name_their_cause() {
    for (line, message) in [
        ("0", "Q is 0, but a game needs at least 1 query"),
        ("4294967296", "Q is `4294967296`, more than 4294967295"),
        ("+450", "`+450` is not a number made of the digits 0-9"),
        ("450.0", "`450.0` is not a number made of the digits 0-9"),
        ("４５０", "`４５０` is not a number made of the digits 0-9"),
        ("450\r81 18 1\r", r"`450\r81` is not a number made of the digits 0-9"),
        ("450 450", "expected 1 field, found 2"),
        ("", "expected 1 field, found 0"),
    ] {
        assert_eq!(parse_limit(line.as_bytes()).unwrap_err().to_string(), message);
    }
}

#[test]
fn malformed_feedback_names_its_cause() {
    let cases: [(&[u8], &str); 8] = [
        (b"101 -1 0", "`-1` is not a number made of the digits 0-9"),
        (b"81,18,1", "`81,18,1` is not a number made of the digits 0-9"),
        (b"81 \xff\xfe 1", r"`\xff\xfe` is not a number made of the digits 0-9"),
        (b"\x1b[2J 0 0", r"`\u{1b}[2J` is not a number made of the digits 0-9"),
        (b"81 19", "expected 3 fields, found 2"),
        (b"81 18 1 0", "expected 3 fields, found 4"),
        (b"356 0 0", "the count `356` is more than the number of slots"),
        (&[b'9'; 99], "the count `999999999999999999999999...` is more than the number of slots"),
    ];
    for (line, message) in cases {
        assert_eq!(parse_feedback(line).unwrap_err().to_string(), message);
    }
}

#[test]
fn malformed_queries_name_their_cause() {
    let base = Base::new(2).unwrap();
    for (line, message) in [
        ("00 01 10", "expected 4 guesses, found 3"),
        ("00 01 10 11 00", "expected 4 guesses, found 5"),
        ("00 1 10 11", "slot 2 has `1`, not two characters from 0-9 and ?"),
        ("00 01 1011", "slot 3 has `1011`, not two characters from 0-9 and ?"),
        ("0: 01 10 11", "slot 1 has `0:`, not two characters from 0-9 and ?"),
        ("/0 01 10 11", "slot 1 has `/0`, not two characters from 0-9 and ?"),
        ("00 01 10 12", "slot 4 has a digit outside base 2"),
    ] {
        assert_eq!(parse_query(base, line.as_bytes()).unwrap_err().to_string(), message);
    }
}

#[test]
fn an_excerpt_shows_quotes_as_they_were_sent() {
    assert_eq!(Excerpt::new(br#"['20',"1"#).to_string(), r#"`['20',"1`"#);
}
