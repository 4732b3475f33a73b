//! The exchanges of a game so far.

use crate::{Feedback, Query, Secret};

/// Queries with their feedback, oldest first: the last word on whether a secret is still possible.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    exchanges: Vec<(Query, Feedback)>,
}

impl History {
    /// Adds the latest exchange.
    pub fn push(&mut self, query: Query, feedback: Feedback) {
        self.exchanges.push((query, feedback));
    }

    /// The exchanges, oldest first.
    pub fn exchanges(&self) -> &[(Query, Feedback)] {
        &self.exchanges
    }

    /// Whether `secret` gives exactly the recorded feedback to every query.
    ///
    /// # Panics
    /// If a query is in another base than the secret.
    pub fn admits(&self, secret: &Secret) -> bool {
        self.exchanges.iter().all(|(query, feedback)| secret.score(query) == *feedback)
    }
}
