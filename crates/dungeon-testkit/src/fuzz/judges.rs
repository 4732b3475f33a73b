//! Whole games against a judge that is honest, or honest for a while.
//!
//! A game's cost grows with about the fourth power of its base, and with the input's own settings a
//! small game reaches the same code as a large one. So only [`OracleGame`] and [`FullGame`] are slow.

use arbitrary::Arbitrary;

use super::input::{Contender, Limit, SecretUpTo, Within};
use crate::{Lie, Setup, honest_game, lying_game};

/// Each lie may cost a turn of the engine, so their number bounds an input's time.
const MOST_LIES: usize = 32;

/// A solver and a secret, in a base up to `RADIX`.
#[derive(Arbitrary, Debug)]
pub struct Game<const RADIX: u8> {
    solver: Contender,
    limit: Limit,
    secret: SecretUpTo<RADIX>,
}

impl<const RADIX: u8> Game<RADIX> {
    fn setup(&self) -> Setup {
        let base = self.secret.0.base();
        self.solver.setup(base, self.limit.in_base(base))
    }
}

/// A game in which the judge is honest for some queries, and then tells some lies.
#[derive(Arbitrary, Debug)]
pub struct GameWithLies<const RADIX: u8> {
    honest_queries: Within<0, 31>,
    game: Game<RADIX>,
    lies: Vec<Lie>,
}

impl<const RADIX: u8> GameWithLies<RADIX> {
    fn play(&self, setup: Setup) {
        let lies = &self.lies[..self.lies.len().min(MOST_LIES)];
        lying_game(setup, &self.game.secret.0, self.honest_queries.0.into(), lies);
    }
}

/// The input of [`honest_judge`].
pub type HonestGame = Game<5>;
/// The input of [`full_size`].
pub type FullGame = Game<10>;
/// The input of [`lying_judge`].
pub type LyingGame = GameWithLies<5>;
/// The input of [`brute_force`].
pub type OracleGame = GameWithLies<3>;

/// See [`honest_game`].
pub fn honest_judge(game: &HonestGame) {
    honest_game(game.setup(), &game.secret.0);
}

/// The same in any base.
pub fn full_size(game: &FullGame) {
    honest_game(game.setup(), &game.secret.0);
}

/// See [`lying_game`].
pub fn lying_judge(input: &LyingGame) {
    input.play(input.game.setup());
}

/// The same in base 2 or 3, compared at every step with all the secrets that are still consistent.
pub fn brute_force(input: &OracleGame) {
    input.play(Setup { oracle: true, ..input.game.setup() });
}
