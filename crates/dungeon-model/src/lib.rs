//! The rules of yukicoder No.624, with no parsing, I/O or strategy.
//!
//! A [`Secret`] gives every slot a different two-digit [`Code`]. A [`Query`] gives every slot a
//! [`Guess`], and the [`Feedback`] counts the slots at which 0, 1 and 2 digits match in place.
//! The contest is played in [`Base`] 10; smaller bases make games that can be checked exhaustively.
//!
//! ```
//! use dungeon_model::{Base, Feedback, Guess, Query, Secret};
//!
//! let base = Base::new(2).unwrap(); // four slots: 00 01 10 11
//! let secret = Secret::new(base, base.codes().collect()).unwrap();
//!
//! // "0?" everywhere matches one digit of 00 and of 01.
//! let guess = Guess { tens: base.digits().next(), units: None };
//! let query = Query::new(base, vec![guess; 4]).unwrap();
//! assert_eq!(secret.score(&query), Feedback { p0: 2, p1: 2, p2: 0 });
//! assert_eq!(format!("{query} gets {}", secret.score(&query)), "0? 0? 0? 0? gets 2 2 0");
//!
//! assert!(secret.score(&secret.to_query()).is_win());
//! ```

mod base;
mod code;
mod display;
mod feedback;
mod history;
mod limits;
mod player;
mod query;
mod rng;
mod secret;

pub use base::Base;
pub use code::{Code, Digit};
pub use feedback::{Feedback, FeedbackError};
pub use history::History;
pub use limits::{CONTEST_CASES, MEMORY_LIMIT_MB, QueryLimit, TIME_LIMIT};
pub use player::{Player, Progress, QueryError};
pub use query::{Guess, Query, ShapeError};
pub use rng::Rng;
pub use secret::Secret;
