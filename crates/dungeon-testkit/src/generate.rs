//! Seeded generators of the game's values.

use dungeon_model::{Base, Code, Digit, Feedback, Guess, Query, Rng, Secret};

/// The identity, its reverse, and the identity with the digits of each code swapped.
pub fn ordered_secrets(base: Base) -> [Secret; 3] {
    let swapped = base.codes().map(|code| Code::new(code.units(), code.tens()));
    [base.codes().collect(), base.codes().rev().collect(), swapped.collect()]
        .map(|codes| Secret::new(base, codes).expect("each order has every code once"))
}

/// `secret` with the codes of two slots exchanged. Slot numbers wrap around.
pub fn swapped(secret: &Secret, first: usize, second: usize) -> Secret {
    let mut codes = secret.codes().to_vec();
    let slots = codes.len();
    codes.swap(first % slots, second % slots);
    Secret::new(secret.base(), codes).expect("a swap keeps a permutation")
}

/// A query about `secret`. Uniform guesses would never reach extreme counts, so each query has
/// its own mix of right digits, blanks, one favourite digit and random ones.
pub fn query(secret: &Secret, rng: &mut Rng) -> Query {
    let digits: Vec<Digit> = secret.base().digits().collect();
    let favourite = digits[rng.below(digits.len())];
    let mix: Vec<usize> = (0..=rng.below(6)).map(|_| rng.below(4)).collect();
    let mut guess_at = |right: Digit| match mix[rng.below(mix.len())] {
        0 => Some(right),
        1 => None,
        2 => Some(favourite),
        _ => Some(digits[rng.below(digits.len())]),
    };
    let guess = |code: &Code| Guess { tens: guess_at(code.tens()), units: guess_at(code.units()) };
    Query::new(secret.base(), secret.codes().iter().map(guess).collect()).expect("in the base")
}

/// Every feedback whose counts add up to the slots of `base`.
pub fn all_feedback(base: Base) -> impl Iterator<Item = Feedback> {
    let slots = base.slots() as u8;
    (0..=slots).flat_map(move |p2| {
        (0..=slots - p2).map(move |p1| Feedback { p0: slots - p1 - p2, p1, p2 })
    })
}
