//! Halving's bound at the start of a game. `Watched` asserts that each of halving's queries lowers it.

use dungeon_model::{Base, QueryLimit, Secret};
use dungeon_testkit::{Setup, generate, honest_game, initial_bound};

#[test]
fn the_first_bound_fits_every_contest_limit() {
    let bounds: Vec<u32> = Base::all().map(initial_bound).collect();
    assert_eq!(bounds, [5, 12, 25, 39, 62, 84, 119, 152, 197]);
    assert!(initial_bound(Base::CONTEST) < QueryLimit::HARDEST.get());
}

#[test]
fn every_game_of_halving_alone_takes_just_its_first_bound() {
    for base in Base::all() {
        let random = (0..20).map(|seed| Secret::from_seed(base, seed));
        for secret in random.chain(generate::ordered_secrets(base)) {
            assert_eq!(honest_game(Setup::halving(base), &secret).queries(), initial_bound(base));
        }
    }
}
