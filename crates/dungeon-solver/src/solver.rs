//! The player: the engine for as long as the guarantee allows, then halving.

use std::fmt;

use dungeon_model::{
    Base, Feedback, FeedbackError, History, Player, Progress, Query, QueryError, QueryLimit,
};

use crate::engine::{Budget, Engine, Tuning, Usage};
use crate::halving::Halving;
use crate::slots::Candidates;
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
    engine: Option<Engine>,
    /// Follows the engine's deductions, so that it is ready to take over at any query.
    pub(crate) halving: Halving,
    history: History,
    pending: Option<Pending>,
    won: bool,
}

/// A query that waits for feedback.
struct Pending {
    query: Query,
    chooser: Strategy,
}

impl Solver {
    /// The seed that the contest binary plays with.
    pub const DEFAULT_SEED: u64 = 624;

    /// A solver at the start of a game. `seed` drives the engine's sampling.
    pub fn new(base: Base, limit: QueryLimit, effort: Effort, seed: u64) -> Self {
        let engine = effort.budget().map(|budget| Engine::new(base, budget, Tuning::FITTED, seed));
        Self::with_engine(base, limit, engine)
    }

    pub(crate) fn with_engine(base: Base, limit: QueryLimit, engine: Option<Engine>) -> Self {
        let mut solver = Self {
            limit,
            strategy: Strategy::Engine,
            engine,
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
    /// It never rises, and each halving query lowers it.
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

    /// What the engine may spend, if there is one.
    pub(crate) fn budget(&self) -> Option<Budget> {
        self.engine.as_ref().map(Engine::budget)
    }

    /// What it has spent.
    pub(crate) fn usage(&self) -> Usage {
        self.engine.as_ref().map(Engine::usage).unwrap_or_default()
    }

    /// The engine, if it chose the query that waits for feedback.
    pub(crate) fn asking_engine(&self) -> Option<&Engine> {
        self.engine
            .as_ref()
            .filter(|_| self.pending.as_ref().is_some_and(|p| p.chooser == Strategy::Engine))
    }

    /// See [`Engine::aim_for`].
    pub(crate) fn aim_for(&mut self, rows: usize) {
        if let Some(engine) = &mut self.engine {
            engine.aim_for(rows);
        }
    }

    /// Whether halving would be sure to win within Q from here.
    pub(crate) fn is_guaranteed(&self) -> bool {
        self.used() + self.bound() <= self.limit.get()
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
        let spent = self.engine.as_ref().is_none_or(Engine::is_exhausted);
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
        let pending = self.pending.get_or_insert_with(|| match &mut self.engine {
            Some(engine) if engines_turn => {
                Pending { query: engine.choose(), chooser: Strategy::Engine }
            }
            _ => Pending { query: self.halving.query(), chooser: Strategy::Halving },
        });
        Ok(pending.query.clone())
    }

    fn observe(&mut self, feedback: Feedback) -> Result<Progress, FeedbackError> {
        // Check the counts against the query alone.
        let Pending { query, chooser } =
            self.pending.as_ref().ok_or(FeedbackError::NoPendingQuery)?;
        feedback.check(query)?;

        // Propose the next state of each strategy, beside the present one.
        let (proposal, halving) = match (&mut self.engine, chooser) {
            _ if feedback.is_win() => (None, self.halving.within(&spelled_by(query))),
            (Some(engine), Strategy::Engine) => {
                let proposal = engine.propose(feedback)?;
                let halving = self.halving.within(proposal.candidates());
                (Some(proposal), halving)
            }
            _ => (None, self.halving.after(feedback)),
        };

        // Audit. Neither strategy uses all that feedback says, so a last permutation must face the
        // whole game.
        let fits = |secret| self.history.admits(&secret) && secret.score(query) == feedback;
        let halving = halving.filter(|next| next.solution().is_none_or(fits));
        let halving = halving.ok_or(FeedbackError::Contradiction)?;

        // Commit. Nothing above has changed any state, and nothing below can fail.
        if let Some(proposal) = proposal {
            proposal.commit();
        }
        self.halving = halving;
        self.history.push(query.clone(), feedback);
        self.pending = None;
        self.won = feedback.is_win();
        self.hand_over_if_due();
        Ok(if self.won { Progress::Won } else { Progress::Searching })
    }

    fn could_win(&self) -> bool {
        let secret = self.pending.as_ref().and_then(|pending| pending.query.to_secret());
        secret.is_some_and(|secret| self.history.admits(&secret))
    }
}

/// The candidates that are left if `query` wins.
fn spelled_by(query: &Query) -> Candidates {
    query.guesses().iter().map(|guess| guess.code().into_iter().collect()).collect()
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
