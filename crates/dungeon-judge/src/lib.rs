//! The judge's side of yukicoder No.624, for any player. It knows nothing of how to solve the game.
//!
//! A [`Referee`] answers queries for a fixed secret or as an adversary, and keeps a [`Transcript`].
//! A [`Runner`] puts a real process in front of a referee, and gives an [`Outcome`] with a
//! [`Verdict`]. A [`Case`] and a [`Transcript`] each have a file format, and a [`Review`] checks
//! anyone's transcript. An [`Analysis`] tells what could be known after each query, and a
//! [`Diagnosis`] of the last [`FullGuess`] why a game may have been lost.
//!
//! # Write a player, and test it
//!
//! This player tries the unused codes on one slot after another. The adversary is the harder test:
//! it keeps moving the secret, though never so that earlier feedback becomes false.
//!
//! ```
//! use dungeon_judge::{Fault, Referee};
//! use dungeon_model::{
//!     Base, Code, Feedback, FeedbackError, Guess, Player, Progress, Query, QueryError, QueryLimit,
//! };
//!
//! struct OneByOne {
//!     base: Base,
//!     /// The codes of the solved slots in order, and then the unused ones.
//!     codes: Vec<Code>,
//!     solved: usize,
//!     /// The index in `codes` of the code to try on the first unsolved slot.
//!     trial: usize,
//! }
//!
//! impl OneByOne {
//!     fn new(base: Base) -> Self {
//!         Self { base, codes: base.codes().collect(), solved: 0, trial: 0 }
//!     }
//! }
//!
//! impl Player for OneByOne {
//!     fn query(&mut self) -> Result<Query, QueryError> {
//!         let &trial = self.codes.get(self.trial).ok_or(QueryError::AlreadyWon)?;
//!         let known = self.codes[..self.solved].iter().copied();
//!         let mut guesses: Vec<Guess> = known.chain([trial]).map(Guess::from).collect();
//!         guesses.resize(self.base.slots(), Guess::BLANK);
//!         Ok(Query::new(self.base, guesses).expect("there is a guess for each slot"))
//!     }
//!
//!     fn observe(&mut self, feedback: Feedback) -> Result<Progress, FeedbackError> {
//!         if usize::from(feedback.p2) > self.solved {
//!             self.codes.swap(self.solved, self.trial);
//!             self.solved += 1;
//!             self.trial = self.solved;
//!         } else {
//!             self.trial += 1;
//!         }
//!         Ok(if feedback.is_win() { Progress::Won } else { Progress::Searching })
//!     }
//! }
//!
//! // Base 4 has 16 slots, so this player needs 16 + 15 + ... + 1 = 136 queries at worst.
//! let base = Base::new(4).unwrap();
//! for seed in 0..10 {
//!     let mut referee = Referee::adversary(base, QueryLimit::new(136).unwrap(), seed);
//!     let queries = referee.play(&mut OneByOne::new(base))?;
//!     println!("won in {queries} queries:\n{}", referee.transcript());
//! }
//!
//! // The contest's tightest limit takes a better idea.
//! let mut referee = Referee::adversary(Base::CONTEST, QueryLimit::HARDEST, 0);
//! let lost = referee.play(&mut OneByOne::new(Base::CONTEST));
//! assert!(matches!(lost, Err(Fault::Unsolved(_))));
//! # Ok::<(), Fault>(())
//! ```

mod adversary;
mod analysis;
mod case;
mod diagnosis;
mod ending;
mod file;
mod full_guess;
mod malformed_line;
mod process;
mod reason;
mod referee;
mod review;
mod suspect;
mod transcript;
mod transport;
mod verdict;

pub use analysis::{Analysis, Step, Waste};
pub use case::Case;
pub use diagnosis::Diagnosis;
pub use file::{FileError, MAX_QUERIES};
pub use full_guess::{Contradiction, FullGuess};
pub use process::{Event, Outcome, RunError, Runner, Stderr};
pub use referee::Referee;
pub use review::Review;
pub use suspect::{Channel, Suspect};
pub use transcript::Transcript;
pub use verdict::{Fault, Verdict};
