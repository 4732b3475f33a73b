//! What the property tests and the fuzz targets share. It is never shipped.
//!
//! A check panics when a property fails, which is what both proptest and libFuzzer look for.
//! Most are in [`Watched`], a solver that asserts its own promises at every step, so that any game
//! played with it is a test:
//!
//! ```
//! use dungeon_model::{Base, Secret};
//! use dungeon_testkit::{Setup, honest_game};
//!
//! let base = Base::new(3).unwrap();
//! let report = honest_game(Setup::halving(base), &Secret::from_seed(base, 1));
//! assert!(report.won && report.queries() <= 16);
//! ```

pub mod fuzz;
mod games;
pub mod generate;
mod hard;
pub mod naive;
mod oracle;
mod phase;
pub mod recipes;
mod setup;
mod watched;

pub use games::{Lie, honest_game, lying_game, refereed_game};
pub use hard::{Surprise, hard_secret};
pub use oracle::Oracle;
pub use phase::Phase;
pub use setup::{SMALL_BUDGET, Setup, initial_bound};
pub use watched::{Report, Watched};
