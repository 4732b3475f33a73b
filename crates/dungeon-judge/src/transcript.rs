//! The record of a game, in Kattis's `.interaction` format.

use std::fmt;

use dungeon_model::{Base, Feedback, History, Query, QueryLimit};
use dungeon_protocol::{format_feedback, format_limit, format_query};

use crate::{FileError, Review, malformed_line};

/// Everything that was said in a game. It prints with `<` before each of the judge's lines, and
/// `>` before each of the player's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    pub(crate) base: Base,
    pub(crate) limit: QueryLimit,
    pub(crate) history: History,
    pub(crate) unanswered: Vec<Query>,
    /// The line that ended the game, as evidence.
    pub(crate) malformed_line: Option<Vec<u8>>,
}

impl Transcript {
    /// The largest transcript that is read: room for [`MAX_QUERIES`](crate::MAX_QUERIES) in UTF-16.
    pub const MAX_BYTES: usize = 64 << 20;

    pub(crate) fn new(base: Base, limit: QueryLimit) -> Self {
        Self {
            base,
            limit,
            history: History::default(),
            unanswered: Vec::new(),
            malformed_line: None,
        }
    }

    /// Reads a transcript without fault. [`Review`] also gives what comes before a fault.
    ///
    /// # Errors
    /// At the first line that is malformed or cannot be true.
    pub fn parse(bytes: &[u8]) -> Result<Self, FileError> {
        let review = Review::new(bytes, None)?;
        review.error.map_or(Ok(review.transcript), Err)
    }

    /// The size of the game.
    pub fn base(&self) -> Base {
        self.base
    }

    /// Q.
    pub fn limit(&self) -> QueryLimit {
        self.limit
    }

    /// The queries that were answered, with their feedback, oldest first.
    pub fn exchanges(&self) -> &[(Query, Feedback)] {
        self.history.exchanges()
    }

    /// The queries at the end that got no feedback, such as query Q+1.
    pub fn unanswered(&self) -> &[Query] {
        &self.unanswered
    }

    /// How many queries were answered, the winning one included.
    pub fn queries(&self) -> u32 {
        self.exchanges().len() as u32
    }

    /// Whether the last feedback announces the win.
    pub fn is_won(&self) -> bool {
        self.exchanges().last().is_some_and(|(_, feedback)| feedback.is_win())
    }

    pub(crate) fn is_used_up(&self) -> bool {
        self.queries() >= self.limit.get()
    }
}

/// The line after Q that states a game's base.
pub(crate) fn base_line(base: Base) -> String {
    format!("# base {}", base.radix())
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "<{}", format_limit(self.limit))?;
        // Without feedback to show the base, a query in the wrong one would read as well formed.
        if self.exchanges().is_empty() && self.base != Base::CONTEST {
            writeln!(f, "{}", base_line(self.base))?;
        }
        for (query, feedback) in self.exchanges() {
            writeln!(f, ">{}\n<{}", format_query(query), format_feedback(*feedback))?;
        }
        for query in &self.unanswered {
            writeln!(f, ">{}", format_query(query))?;
        }
        if let Some(line) = &self.malformed_line {
            writeln!(f, ">{}", malformed_line::escape(line))?;
        }
        Ok(())
    }
}
