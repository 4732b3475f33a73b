//! A solver that asserts its promises at every step, whoever the judge is.

use std::ops::Range;

use dungeon_model::{Feedback, FeedbackError, History, Player, Progress, Query, QueryError};
use dungeon_protocol::{format_query, parse_query};
use dungeon_solver::{CodeSet, Solver, Strategy, probe};

use crate::{Oracle, Phase, Setup};

/// How a game went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Whether the judge announced a win, and the solver accepted it.
    pub won: bool,
    /// Queries answered before the hand-over.
    pub engine_queries: u32,
    /// Queries answered after the hand-over.
    pub halving_queries: u32,
    /// How often the engine's list would have passed its budget.
    pub overflows: u32,
    /// The greatest length of that list.
    pub longest_list: usize,
    /// How often feedback was refused as a contradiction.
    pub contradictions: u32,
    /// Queries answered in each [`Phase`].
    by_phase: [u32; 4],
}

impl Report {
    /// All the queries that were answered.
    pub fn queries(&self) -> u32 {
        self.engine_queries + self.halving_queries
    }

    /// The queries that were answered in `phase`, counted from 0.
    pub fn queries_in(&self, phase: Phase) -> Range<u32> {
        let earlier = self.by_phase[..phase as usize].iter().sum();
        earlier..earlier + self.by_phase[phase as usize]
    }
}

/// A [`Solver`] under watch. Its methods panic when the solver breaks one of these promises:
///
/// - every query is well formed, asking twice gives the same one, and there are at most Q;
/// - the bound never rises, each halving query lowers it, and a game that is safe stays safe;
/// - candidates only shrink, and in bases 2 and 3 brute force confirms that they keep every possible secret;
/// - refused feedback changes no state, and only the judge announces a win;
/// - the engine's work and list stay under their caps.
#[derive(Debug)]
pub struct Watched {
    setup: Setup,
    solver: Solver,
    oracle: Option<Oracle>,
    history: History,
    pending: Option<Query>,
    report: Report,
}

/// All that a caller can see of a solver's state.
#[derive(Debug, PartialEq, Eq)]
struct View {
    bound: u32,
    strategy: Strategy,
    candidates: Vec<CodeSet>,
}

impl Watched {
    /// The solver of `setup`, at the start of a game.
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            solver: setup.solver(),
            oracle: setup.oracle.then(|| Oracle::new(setup.base)).flatten(),
            history: History::default(),
            pending: None,
            report: Report::default(),
        }
    }

    /// The solver itself.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The exchanges that it accepted.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The game so far.
    pub fn report(&self) -> Report {
        let usage = probe::usage(&self.solver);
        Report { overflows: usage.overflows, longest_list: usage.peak_list_len, ..self.report }
    }

    fn view(&self) -> View {
        let (bound, strategy) = (self.solver.bound(), self.solver.strategy());
        View { bound, strategy, candidates: self.solver.candidates().to_vec() }
    }

    fn check_budget(&self) {
        let (Some(budget), usage) = (self.setup.budget, probe::usage(&self.solver)) else { return };
        assert!(usage.work <= budget.work_cap, "{usage:?} passes {budget:?}");
        // A list starts with one row, whatever its cap.
        assert!(usage.peak_list_len <= budget.list_cap.max(1), "{usage:?} passes {budget:?}");
    }

    fn check_refusal(&mut self, before: &View, query: &Query, feedback: Feedback) {
        assert_eq!(self.view(), *before, "refused feedback changed the state");
        assert_eq!(self.solver.query().as_ref(), Ok(query), "refused feedback changed the query");
        let is_true = self.oracle.as_ref().is_some_and(|oracle| oracle.allows(query, feedback));
        assert!(!is_true, "{feedback:?} was refused, but a secret fits it");
    }

    fn check_step(&self, before: &View) {
        let after = self.view();
        assert!(after.bound <= before.bound, "the bound rose");
        if before.strategy == Strategy::Halving {
            assert!(after.bound < before.bound, "a halving query did not lower the bound");
            assert_eq!(after.strategy, Strategy::Halving, "the hand-over was not for good");
        }
        let left = self.setup.limit - self.report.queries();
        let was_guaranteed = before.bound - 1 <= left;
        assert!(!was_guaranteed || after.bound <= left, "the guarantee was given away");

        for (old, new) in before.candidates.iter().zip(&after.candidates) {
            assert!(!new.is_empty() && (*new - *old).is_empty(), "{old:?} became {new:?}");
        }
        let possible = self.oracle.iter().flat_map(Oracle::candidates);
        for (codes, kept) in possible.zip(&after.candidates) {
            let is_kept = codes.iter().all(|&code| kept.contains(code));
            assert!(is_kept, "a consistent secret was ruled out");
        }
    }
}

impl Player for Watched {
    fn query(&mut self) -> Result<Query, QueryError> {
        if self.setup.hand_over_after == Some(self.report.queries()) {
            self.solver.hand_over();
        }
        let asked = self.solver.query();
        assert_eq!(self.solver.query(), asked, "asking twice gave two answers");
        let is_over = self.report.won || self.report.queries() == self.setup.limit;
        assert_eq!(asked.is_err(), is_over, "{asked:?} after {:?}", self.report);

        let query = asked?;
        let line = format_query(&query);
        assert_eq!(parse_query(self.setup.base, line.as_bytes()).as_ref(), Ok(&query));
        let could_win = query.to_secret().is_some_and(|secret| self.history.admits(&secret));
        assert_eq!(self.solver.could_win(), could_win);
        self.check_budget();
        self.pending = Some(query.clone());
        Ok(query)
    }

    fn observe(&mut self, feedback: Feedback) -> Result<Progress, FeedbackError> {
        let query = self.pending.clone().expect("a judge answers only a pending query");
        let (before, could_win) = (self.view(), self.solver.could_win());
        let phase = Phase::of_pending_query(&self.solver);
        let outcome = self.solver.observe(feedback);
        self.check_budget();
        let progress = outcome.inspect_err(|&error| {
            self.report.contradictions += u32::from(error == FeedbackError::Contradiction);
            self.check_refusal(&before, &query, feedback);
        })?;

        self.report.won = progress == Progress::Won;
        assert_eq!(self.report.won, feedback.is_win(), "only the judge announces a win");
        assert!(could_win || !self.report.won, "a win was accepted that the history rules out");
        match before.strategy {
            Strategy::Engine => self.report.engine_queries += 1,
            Strategy::Halving => self.report.halving_queries += 1,
        }
        self.report.by_phase[phase as usize] += 1;
        assert_eq!(self.report.queries_in(phase).end, self.report.queries(), "a phase came back");
        if let Some(oracle) = &mut self.oracle {
            oracle.observe(&query, feedback);
        }
        self.history.push(query, feedback);
        self.pending = None;
        self.check_step(&before);
        Ok(progress)
    }

    fn could_win(&self) -> bool {
        self.solver.could_win()
    }
}
