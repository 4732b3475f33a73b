//! The judge's side of yukicoder No.624, for any player. It knows nothing of how to solve the game.
//!
//! A [`Referee`] answers queries for a fixed secret or as an adversary, and keeps a [`Transcript`].
//! A [`Runner`] puts a real process in front of a referee, and gives an [`Outcome`] with a
//! [`Verdict`]. A [`Case`] and a [`Transcript`] each have a file format, and a [`Review`] checks
//! anyone's transcript.
//!
//! ```
//! use dungeon_judge::{Case, Referee, Transcript};
//! use dungeon_model::QueryLimit;
//!
//! let case = Case::from_seed(QueryLimit::HARDEST, 7);
//! let mut referee = Referee::from(&case);
//! assert!(referee.answer(case.secret().to_query()).unwrap().is_win());
//!
//! let saved = referee.transcript().to_string();
//! assert!(saved.starts_with("<450\n>") && saved.ends_with("\n<0 0 100\n"));
//! assert_eq!(&Transcript::parse(saved.as_bytes()).unwrap(), referee.transcript());
//! ```

mod adversary;
mod case;
mod file;
mod process;
mod referee;
mod review;
mod transcript;
mod verdict;

pub use case::Case;
pub use file::{FileError, MAX_QUERIES};
pub use process::{Outcome, RunError, Runner, Stderr};
pub use referee::Referee;
pub use review::Review;
pub use transcript::Transcript;
pub use verdict::{Fault, Verdict};
