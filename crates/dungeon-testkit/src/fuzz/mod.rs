//! The fuzz targets' inputs, checks and seeds.
//!
//! `fuzz/` only hands libFuzzer's input to these functions, so an ordinary test can replay it.

mod files;
mod input;
mod judges;
mod lines;
mod stream;

use std::fmt::Display;

use arbitrary::{Arbitrary, Unstructured};
use dungeon_model::Rng;

use crate::recipes::{Recipes, check_kernels};
pub use files::files;
pub use judges::{
    Game, GameWithLies, HonestGame, LargeGame, LyingGame, OracleGame, brute_force, honest_judge,
    large_game, lying_judge,
};
pub use lines::{judge_lines, query_line};
pub use stream::{LargeStream, SmallStream, Stream, player_loop};

/// A fuzz target.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// Its name in `fuzz/`, and that of its folders of inputs.
    pub name: &'static str,
    /// Panics if the input breaks a property.
    pub check: fn(&[u8]),
    /// Generates the inputs that a campaign starts from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// Every target.
pub const TARGETS: [Target; 10] = [
    Target { name: "judge_lines", check: judge_lines, seeds: lines::judge_seeds },
    Target { name: "query_line", check: query_line, seeds: lines::query_seeds },
    Target { name: "files", check: files, seeds: files::seeds },
    Target {
        name: "player_loop",
        check: |it| typed::<SmallStream>(it, player_loop),
        seeds: stream::seeds::<2, 5, 40>,
    },
    Target {
        name: "large_loop",
        check: |it| typed::<LargeStream>(it, player_loop),
        seeds: stream::seeds::<6, 10, 16>,
    },
    Target { name: "lying_judge", check: |it| typed(it, lying_judge), seeds: random_seeds::<48> },
    Target { name: "honest_judge", check: |it| typed(it, honest_judge), seeds: random_seeds::<48> },
    Target { name: "large_game", check: |it| typed(it, large_game), seeds: random_seeds::<16> },
    Target { name: "brute_force", check: |it| typed(it, brute_force), seeds: random_seeds::<16> },
    Target { name: "kernels", check: |it| typed(it, kernels), seeds: random_seeds::<48> },
];

/// See [`check_kernels`].
pub fn kernels(recipes: &Recipes) {
    check_kernels(recipes);
}

/// Decodes `bytes` as `fuzz_target!` does, and checks the value.
fn typed<'a, T: Arbitrary<'a>>(bytes: &'a [u8], check: fn(&T)) {
    check(&T::arbitrary_take_rest(Unstructured::new(bytes)).expect("any bytes make an input"));
}

/// Enough for a solver, a secret of base 10 and some lies.
const SEED_BYTES: usize = 160;

/// Any bytes make a typed input, so random ones serve as seeds. Most are odd, since an even byte
/// ends a list or makes an option `None`.
fn random_seeds<const COUNT: usize>() -> Vec<Vec<u8>> {
    let mut rng = Rng::new(0);
    let mut byte = || rng.next_u64() as u8 | u8::from(rng.below(2) == 0);
    (0..COUNT).map(|_| (0..SEED_BYTES).map(|_| byte()).collect()).collect()
}

/// A message may quote its input, but stays one short line that cannot drive a terminal.
fn check_message(error: &impl Display) {
    const MOST_BYTES: usize = 500;
    let message = error.to_string();
    assert!((1..=MOST_BYTES).contains(&message.len()), "bad length: {message:?}");
    assert!(!message.contains(char::is_control), "a control character in {message:?}");
}
