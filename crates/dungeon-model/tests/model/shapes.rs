//! Which values exist, and why the others are refused.

use dungeon_model::{Base, Code, Digit, Guess, Query, QueryLimit, Secret, ShapeError};

use crate::{base, query};

fn codes(numbers: &[u8]) -> Vec<Code> {
    numbers.iter().map(|&number| Code::from_number(number).unwrap()).collect()
}

#[test]
fn numbers_are_taken_up_to_their_limits() {
    assert!(Base::all().map(Base::radix).eq(2..=10));
    assert_eq!([1, 10, 11].map(Base::new), [None, Some(Base::CONTEST), None]);
    assert_eq!([9, 10].map(|value| Digit::new(value).map(Digit::value)), [Some(9), None]);
    assert_eq!([99, 100].map(|it| Code::from_number(it).map(Code::number)), [Some(99), None]);
    assert_eq!([0, 7].map(|it| QueryLimit::new(it).map(QueryLimit::get)), [None, Some(7)]);
}

#[test]
fn codes_are_numbered_as_they_are_written() {
    assert!(base(3).codes().map(Code::number).eq([0, 1, 2, 10, 11, 12, 20, 21, 22]));
}

#[test]
fn malformed_secrets_and_queries_are_refused() {
    let secret = |numbers: &[u8]| Secret::new(base(2), codes(numbers)).unwrap_err().to_string();
    assert_eq!(secret(&[0, 1, 10]), "expected 4 slots, found 3");
    assert_eq!(secret(&[0, 1, 2, 10]), "slot 3 has a digit outside base 2");
    assert_eq!(secret(&[0, 1, 10, 1]), "slots 2 and 4 both hold 01");

    let too_long = Query::new(base(2), vec![Guess::BLANK; 5]);
    assert_eq!(too_long, Err(ShapeError::Length { expected: 4, found: 5 }));
}

#[test]
fn only_a_permutation_is_a_secret() {
    assert_eq!(query("00 01 10 1?").to_secret(), None);
    assert_eq!(query("00 01 10 10").to_secret(), None);
    assert_eq!(query("11 01 10 00").to_secret().unwrap().codes(), codes(&[11, 1, 10, 0]));
}
