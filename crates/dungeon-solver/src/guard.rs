//! Finishing in time on a slow machine.

use std::fmt;
use std::time::Duration;

use dungeon_model::{Feedback, FeedbackError, Player, Progress, Query, QueryError};

use crate::Solver;

/// The share of the time limit by which full-strength play must have stopped, in tenths. With a
/// short list the engine finishes a game in a small part of the next tenth.
const ECONOMY_TENTHS: u32 = 8;

/// The share of the time limit at which halving takes over, in tenths. It hardly needs CPU: the
/// rest is for a few hundred round trips to the judge.
const HALVING_TENTHS: u32 = 9;

/// The next turn may be dearer than any so far, so leave room for this many times the longest.
const TURN_MARGIN: u32 = 2;

/// A [`Solver`] that moves to cheaper play when time runs short: first to a short hypothesis list,
/// then to halving. Neither step weakens the guarantee, and until one is taken play is unchanged.
#[derive(Debug)]
pub struct TimeGuard<C> {
    solver: Solver,
    time_limit: Duration,
    clock: C,
    turn_began: Option<Duration>,
    longest_turn: Duration,
    fired: Option<GuardEvent>,
}

impl<C: FnMut() -> Duration> TimeGuard<C> {
    /// Guards `solver`. `clock` gives the time that has passed of `time_limit`.
    pub fn new(solver: Solver, time_limit: Duration, clock: C) -> Self {
        let longest_turn = Duration::ZERO;
        Self { solver, time_limit, clock, turn_began: None, longest_turn, fired: None }
    }

    /// The last step that the guard took, if it took any.
    pub fn fired(&self) -> Option<GuardEvent> {
        self.fired
    }

    /// The solver that it guards.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    fn check_clock(&mut self) {
        let elapsed = (self.clock)();
        if let Some(began) = self.turn_began.replace(elapsed) {
            self.longest_turn = self.longest_turn.max(elapsed.saturating_sub(began));
        }
        let turn_ends = elapsed.saturating_add(self.longest_turn.saturating_mul(TURN_MARGIN));
        let tenth = self.time_limit / 10;

        let fallback = if elapsed >= tenth * HALVING_TENTHS {
            self.solver.hand_over();
            Fallback::Halving
        } else if turn_ends >= tenth * ECONOMY_TENTHS && self.fired.is_none() {
            self.solver.engine.iter_mut().for_each(|engine| engine.economise());
            Fallback::ShortList
        } else {
            return;
        };
        self.fired = Some(GuardEvent { query: self.solver.used() + 1, elapsed, fallback });
    }
}

impl<C: FnMut() -> Duration> Player for TimeGuard<C> {
    fn query(&mut self) -> Result<Query, QueryError> {
        if self.solver.is_engines_turn() {
            self.check_clock();
        }
        self.solver.query()
    }

    fn observe(&mut self, feedback: Feedback) -> Result<Progress, FeedbackError> {
        self.solver.observe(feedback)
    }

    fn could_win(&self) -> bool {
        self.solver.could_win()
    }
}

/// A step that a [`TimeGuard`] took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GuardEvent {
    /// The first query that it affected, counted from 1.
    pub query: u32,
    /// What the clock said.
    pub elapsed: Duration,
    /// How play went on.
    pub fallback: Fallback,
}

/// Cheaper play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fallback {
    /// The engine, with a list like that of [`Effort::Fast`](crate::Effort::Fast).
    ShortList,
    /// Halving.
    Halving,
}

impl fmt::Display for GuardEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let play = match self.fallback {
            Fallback::ShortList => "a short hypothesis list",
            Fallback::Halving => "halving",
        };
        let seconds = self.elapsed.as_secs_f64();
        write!(f, "moved to {play} at query {}, after {seconds:.3} s", self.query)
    }
}
