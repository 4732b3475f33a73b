//! Taking feedback back from the engine.

use dungeon_model::{Base, Feedback, FeedbackError, History, Query};

use crate::CodeSet;
use crate::engine::{Budget, Engine};

/// An engine that can forget its last feedback, for lies that it accepts and the solver sees through.
///
/// A copy before every query would cost as much as the list. The engine is deterministic, so it
/// is rebuilt from the history instead, and only if the caller goes on after the refusal.
pub(crate) struct Rewindable {
    engine: Engine,
    setup: (Base, Budget, u64),
    /// How many queries the engine had chosen when it began to economise.
    economy_from: Option<usize>,
    chosen: usize,
    /// Whether the engine has taken feedback that is not in the history.
    ahead: bool,
}

impl Rewindable {
    pub(crate) fn new(base: Base, budget: Budget, seed: u64) -> Self {
        let engine = Engine::new(base, budget, seed);
        Self { engine, setup: (base, budget, seed), economy_from: None, chosen: 0, ahead: false }
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Makes play cheaper from the next query that is chosen.
    pub(crate) fn economise(&mut self) {
        self.economy_from.get_or_insert(self.chosen);
    }

    pub(crate) fn choose(&mut self) -> Query {
        if self.economy_from == Some(self.chosen) {
            self.engine.economise();
        }
        self.chosen += 1;
        self.engine.choose()
    }

    /// Hands the engine the feedback that follows `history`, and keeps it only if `accept` agrees
    /// to the candidates that it leaves.
    pub(crate) fn observe<T>(
        &mut self,
        history: &History,
        feedback: Feedback,
        accept: impl FnOnce(&[CodeSet]) -> Result<T, FeedbackError>,
    ) -> Result<T, FeedbackError> {
        if self.ahead {
            self.replay(history);
        }
        self.engine.observe(feedback).map_err(|_| FeedbackError::Contradiction)?;
        accept(self.engine.candidates()).inspect_err(|_| self.ahead = true)
    }

    fn replay(&mut self, history: &History) {
        let (base, budget, seed) = self.setup;
        *self = Self { economy_from: self.economy_from, ..Self::new(base, budget, seed) };
        for (query, feedback) in history.exchanges() {
            let repeated = self.choose() == *query && self.engine.observe(*feedback).is_ok();
            debug_assert!(repeated, "the engine is deterministic");
        }
        self.choose();
    }
}

#[cfg(test)]
mod tests {
    use dungeon_model::Secret;

    use super::*;

    /// The engine sees through nearly every lie that the solver does, so games seldom get here.
    #[test]
    fn feedback_that_is_taken_back_leaves_no_trace() {
        let base = Base::new(6).unwrap();
        let budget = Budget { list_target: 4 * Budget::FAST.list_target, ..Budget::CONTEST };
        let [mut player, mut twin] = [(); 2].map(|()| Rewindable::new(base, budget, 0));
        let (secret, mut history) = (Secret::from_seed(base, 0), History::default());
        let mut taken_back = 0;
        for turn in 1..=15 {
            if turn == 8 {
                player.economise();
                twin.economise();
            }
            let query = player.choose();
            assert_eq!(query, twin.choose());

            let lie = Secret::from_seed(base, turn).score(&query);
            let refusal =
                player.observe(&history, lie, |_| Err::<(), _>(FeedbackError::Impossible));
            taken_back += u32::from(refusal == Err(FeedbackError::Impossible));

            let truth = secret.score(&query);
            let [left, right] = [&mut player, &mut twin]
                .map(|engine| engine.observe(&history, truth, |sets| Ok(sets.to_vec())).unwrap());
            assert_eq!(left, right);
            history.push(query, truth);
        }
        assert!(taken_back >= 5);
    }
}
