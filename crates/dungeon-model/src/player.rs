//! The player's side of a game, as a state machine.

use std::error::Error;
use std::fmt;

use crate::{Feedback, FeedbackError, Query, QueryLimit};

/// A strategy: ask it for a query, hand it the feedback, and repeat until it has won.
pub trait Player {
    /// The next query. It stays pending until feedback is accepted, so asking twice gives the same.
    ///
    /// # Errors
    /// If the game is over.
    fn query(&mut self) -> Result<Query, QueryError>;

    /// Takes the feedback to the pending query.
    ///
    /// # Errors
    /// If the feedback cannot be true. That changes no state: the same query stays pending.
    fn observe(&mut self, feedback: Feedback) -> Result<Progress, FeedbackError>;

    /// Whether the pending query is a full permutation that no feedback has ruled out. It
    /// matters only if a judge ends its output in place of the last feedback, which then counts as a
    /// win. The default claims nothing.
    fn could_win(&self) -> bool {
        false
    }
}

impl<P: Player + ?Sized> Player for &mut P {
    fn query(&mut self) -> Result<Query, QueryError> {
        (**self).query()
    }

    fn observe(&mut self, feedback: Feedback) -> Result<Progress, FeedbackError> {
        (**self).observe(feedback)
    }

    fn could_win(&self) -> bool {
        (**self).could_win()
    }
}

impl<P: Player + ?Sized> Player for Box<P> {
    fn query(&mut self) -> Result<Query, QueryError> {
        (**self).query()
    }

    fn observe(&mut self, feedback: Feedback) -> Result<Progress, FeedbackError> {
        (**self).observe(feedback)
    }

    fn could_win(&self) -> bool {
        (**self).could_win()
    }
}

/// Where a game stands after accepted feedback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The door is still shut.
    Searching,
    /// The query was the secret.
    Won,
}

/// Why a player has no further query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum QueryError {
    /// Q queries have been answered, and none was the secret.
    LimitReached(QueryLimit),
    /// The game is already won.
    AlreadyWon,
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LimitReached(limit) => write!(f, "the limit of Q = {} is used up", limit.get()),
            Self::AlreadyWon => f.write_str("the game is already won"),
        }
    }
}

impl Error for QueryError {}
