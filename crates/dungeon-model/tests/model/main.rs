//! The rules of the game. These tests use no other crate of ours, so a mutant of the model is
//! quick to try.

mod player;
mod scoring;
mod seeds;
mod shapes;

use dungeon_model::{Base, Digit, Guess, Query, Secret};

fn base(radix: u8) -> Base {
    Base::new(radix).unwrap()
}

fn guess(text: &str) -> Guess {
    let digit = |place: usize| text[place..=place].parse().ok().and_then(Digit::new);
    Guess { tens: digit(0), units: digit(1) }
}

/// A query of base 2.
fn query(line: &str) -> Query {
    Query::new(base(2), line.split(' ').map(guess).collect()).unwrap()
}

/// All 6,561 queries of base 2.
fn every_query() -> impl Iterator<Item = Query> {
    (0..3usize.pow(8)).map(|number| {
        let digit = |place| [None, Digit::new(0), Digit::new(1)][number / 3usize.pow(place) % 3];
        let guesses = (0..4).map(|slot| Guess { tens: digit(slot), units: digit(slot + 4) });
        Query::new(base(2), guesses.collect()).unwrap()
    })
}

/// All 24 secrets of base 2.
fn every_secret() -> Vec<Secret> {
    let secrets: Vec<Secret> = every_query().filter_map(|query| query.to_secret()).collect();
    assert_eq!(secrets.len(), 24);
    secrets
}
