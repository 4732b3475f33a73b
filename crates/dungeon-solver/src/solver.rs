//! The player: the engine for as long as the guarantee allows, then halving.

use std::fmt;

use dungeon_model::{
    Base, Feedback, FeedbackError, History, Player, Progress, Query, QueryError, QueryLimit,
};

use crate::engine::Budget;
use crate::halving::Halving;
use crate::rewind::Rewindable;
use crate::{CodeSet, Effort};

/// The engine needs about one query a slot. One that is kept busy for ten times as long is being
/// lied to, and halving ends the game however large Q is.
const ENGINE_QUERIES_A_SLOT: usize = 10;

/// Who chooses the queries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strategy {
    /// The inference engine, which needs few queries but promises nothing.
    Engine,
    /// Halving, which wins within [`Solver::bound`] queries.
    Halving,
}

/// A [`Player`] that beats every consistent judge if Q is at least its first [`bound`](Self::bound).
///
/// It does no I/O and reads no clock: the same arguments and feedback give the same game.
pub struct Solver {
    limit: QueryLimit,
    strategy: Strategy,
    pub(crate) engine: Option<Rewindable>,
    /// Follows the engine's deductions, so that it is ready to take over at any query.
    pub(crate) halving: Halving,
    history: History,
    /// The query that waits for feedback, and who chose it.
    pending: Option<(Query, Strategy)>,
    won: bool,
}

impl Solver {
    /// The seed that the contest binary plays with.
    pub const DEFAULT_SEED: u64 = 624;

    /// A solver at the start of a game. `seed` drives the engine's sampling.
    pub fn new(base: Base, limit: QueryLimit, effort: Effort, seed: u64) -> Self {
        Self::with_budget(base, limit, effort.budget(), seed)
    }

    pub(crate) fn with_budget(
        base: Base,
        limit: QueryLimit,
        budget: Option<Budget>,
        seed: u64,
    ) -> Self {
        let mut solver = Self {
            limit,
            strategy: Strategy::Engine,
            engine: budget.map(|budget| Rewindable::new(base, budget, seed)),
            halving: Halving::new(base),
            history: History::default(),
            pending: None,
            won: false,
        };
        solver.hand_over_if_due();
        solver
    }

    /// The most queries that halving needs from here, the winning one included; 0 after the win.
    ///
    /// It never rises, and each halving query lowers it. It takes time linear in the slots.
    pub fn bound(&self) -> u32 {
        if self.won { 0 } else { self.halving.bound() }
    }

    /// Who chooses the next query.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// Lets halving play the rest of the game. A query that is pending stays so.
    pub fn hand_over(&mut self) {
        self.strategy = Strategy::Halving;
    }

    /// For each slot, the codes that are not ruled out. They include the secret's, unless the
    /// judge has lied.
    pub fn candidates(&self) -> &[CodeSet] {
        self.halving.candidates()
    }

    /// How many queries have been answered.
    pub(crate) fn used(&self) -> u32 {
        self.history.exchanges().len() as u32
    }

    /// Whether the next call of [`Player::query`] will set the engine to work.
    pub(crate) fn is_engines_turn(&self) -> bool {
        self.strategy == Strategy::Engine
            && self.pending.is_none()
            && self.used() < self.limit.get()
            && self.bound() > 1
    }

    /// The hand-over rule. A query raises `used + bound` by at most one, so that sum cannot pass
    /// Q without meeting it. While it is above Q there is no guarantee to keep.
    fn hand_over_if_due(&mut self) {
        let no_query_to_spare = self.used() + self.bound() == self.limit.get();
        let stalled = self.used() as usize >= ENGINE_QUERIES_A_SLOT * self.candidates().len();
        let spent = self.engine.as_ref().is_none_or(|engine| engine.engine().is_exhausted());
        // With only the winning query left to ask, there is nothing to hand over.
        if self.bound() > 1 && (no_query_to_spare || stalled || spent) {
            self.hand_over();
        }
    }
}

impl Player for Solver {
    fn query(&mut self) -> Result<Query, QueryError> {
        if self.won {
            return Err(QueryError::AlreadyWon);
        }
        if self.used() == self.limit.get() {
            return Err(QueryError::LimitReached(self.limit));
        }
        let engines_turn = self.is_engines_turn();
        let (query, _) = self.pending.get_or_insert_with(|| match &mut self.engine {
            Some(engine) if engines_turn => (engine.choose(), Strategy::Engine),
            _ => (self.halving.query(), Strategy::Halving),
        });
        Ok(query.clone())
    }

    fn observe(&mut self, feedback: Feedback) -> Result<Progress, FeedbackError> {
        let (query, chooser) = self.pending.as_ref().ok_or(FeedbackError::NoPendingQuery)?;
        feedback.check(query)?;

        // Neither strategy uses all that feedback says, so a last permutation must face the history.
        let audit = |next: Halving| match next.solution() {
            Some(secret) if secret.score(query) != feedback || !self.history.admits(&secret) => {
                Err(FeedbackError::Contradiction)
            }
            _ => Ok(next),
        };
        self.halving = match (&mut self.engine, chooser) {
            _ if feedback.is_win() => {
                let codes = query.guesses().iter().filter_map(|guess| guess.code());
                audit(self.halving.within(&codes.map(CodeSet::only).collect::<Vec<_>>())?)?
            }
            (Some(engine), Strategy::Engine) => {
                engine.observe(&self.history, feedback, |sets| audit(self.halving.within(sets)?))?
            }
            _ => audit(self.halving.after(feedback)?)?,
        };

        self.history.push(query.clone(), feedback);
        self.pending = None;
        self.won = feedback.is_win();
        self.hand_over_if_due();
        Ok(if self.won { Progress::Won } else { Progress::Searching })
    }

    fn could_win(&self) -> bool {
        let secret = self.pending.as_ref().and_then(|(query, _)| query.to_secret());
        secret.is_some_and(|secret| self.history.admits(&secret))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("limit", &self.limit)
            .field("used", &self.used())
            .field("bound", &self.bound())
            .field("strategy", &self.strategy)
            .finish_non_exhaustive()
    }
}
