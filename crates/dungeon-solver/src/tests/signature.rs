//! Fixed games, reduced to a number each, that show whether a change has altered play.
//!
//! A change that is only meant to be faster or clearer must keep them. One that is meant to play
//! differently replaces them, and comes with `dungeon bench --against` the old build.

use dungeon_model::{Base, Digit, Player, Progress, QueryLimit, Secret};

use crate::{Effort, Solver};

/// The number of queries, and an FNV-1a hash of all their digits.
fn signature(radix: u8, effort: Effort) -> (u32, u64) {
    let base = Base::new(radix).unwrap();
    let secret = Secret::from_seed(base, 0);
    let mut solver = Solver::new(base, QueryLimit::HARDEST, effort, Solver::DEFAULT_SEED);
    let (mut queries, mut hash) = (0, 0xCBF2_9CE4_8422_2325_u64);
    loop {
        let query = solver.query().unwrap();
        queries += 1;
        for digit in query.guesses().iter().flat_map(|guess| [guess.tens, guess.units]) {
            hash = (hash ^ u64::from(digit.map_or(10, Digit::value))).wrapping_mul(0x100_0000_01B3);
        }
        if solver.observe(secret.score(&query)).unwrap() == Progress::Won {
            return (queries, hash);
        }
    }
}

#[test]
fn play_is_unchanged() {
    let games = [(10, Effort::Safe), (10, Effort::Fast), (10, Effort::Contest), (5, Effort::Max)];
    let signatures = games.map(|(radix, effort)| signature(radix, effort));
    assert_eq!(
        signatures,
        [
            (197, 16391120685546574908),
            (114, 4429571658719232527),
            (93, 18231072726453628657),
            (16, 11572774264847305798)
        ]
    );
}
