//! Whole games against a judge that is honest, or honest for a while.
//!
//! A game's cost grows with about the fourth power of its base, and with the input's own settings a
//! small game reaches the same code as a large one. So only [`OracleGame`] and [`LargeGame`] are slow.

use arbitrary::Arbitrary;

use super::input::{Contender, Limit, SecretWithin, Within};
use crate::{Lie, Phase, Setup, honest_game, lying_game};

/// Each lie may cost a turn of the engine, so their number bounds an input's time.
const MOST_LIES: usize = 32;

/// A solver and a secret, in a base from `LEAST` to `MOST`.
#[derive(Arbitrary, Debug)]
pub struct Game<const LEAST: u8, const MOST: u8> {
    solver: Contender,
    limit: Limit,
    secret: SecretWithin<LEAST, MOST>,
}

impl<const LEAST: u8, const MOST: u8> Game<LEAST, MOST> {
    fn setup(&self) -> Setup {
        let base = self.secret.0.base();
        self.solver.setup(base, self.limit.in_base(base))
    }
}

/// A game in a base up to `RADIX`, in which the judge is honest for some queries, and then tells some lies.
#[derive(Arbitrary, Debug)]
pub struct GameWithLies<const RADIX: u8> {
    honest_queries: Within<0, 31>,
    game: Game<2, RADIX>,
    lies: Vec<Lie>,
}

impl<const RADIX: u8> GameWithLies<RADIX> {
    fn play(&self, setup: Setup) {
        let lies = &self.lies[..self.lies.len().min(MOST_LIES)];
        lying_game(setup, &self.game.secret.0, self.honest_queries.0.into(), lies);
    }
}

/// The input of [`large_game`].
#[derive(Arbitrary, Debug)]
pub struct LargeGame {
    /// The lies begin at this query of this phase. The number wraps around.
    onset: (Phase, u16),
    /// A fixed number, ahead of the long secret. The fuzzer shortens its inputs, and would cut them off.
    lies: [Lie; 6],
    game: Game<6, 10>,
}

/// The input of [`honest_judge`].
pub type HonestGame = Game<2, 5>;
/// The input of [`lying_judge`].
pub type LyingGame = GameWithLies<5>;
/// The input of [`brute_force`].
pub type OracleGame = GameWithLies<3>;

/// See [`honest_game`].
pub fn honest_judge(game: &HonestGame) {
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

/// An honest game in a base from 6 up, and then the same game with lies, if it had the phase that they aim at.
pub fn large_game(&LargeGame { onset: (phase, number), ref lies, ref game }: &LargeGame) {
    let queries = honest_game(game.setup(), &game.secret.0).queries_in(phase);
    if let Some(onset) = queries.cycle().nth(number.into()) {
        lying_game(game.setup(), &game.secret.0, onset, lies);
    }
}
