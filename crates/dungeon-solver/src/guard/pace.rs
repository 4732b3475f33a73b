//! Choosing how to play the next query, from when the game would end.

use std::iter::successors;

use super::forecast::Forecast;
use super::speed::Speed;
use crate::engine::{Budget, DEAREST_TURN};

/// A list fits if the game would end within this share of the time limit, with [`DEAREST_TURN`]
/// usual turns to spare. Those cover the dearest turn that the engine allows, or a long game.
const DEADLINE: f64 = 0.93;
/// The units of work that take as long as a query of halving: `benches/halving.rs`, rounded up.
const HALVING_WORK: u64 = 700;

/// How to play the next query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    /// The engine aims for a list of this many rows.
    List(usize),
    Halving,
}

/// All that the choice of pace depends on. Times are in seconds from the start of the game.
pub(super) struct Outlook<'a> {
    pub(super) now: f64,
    pub(super) time_limit: f64,
    pub(super) speed: Speed,
    pub(super) budget: Budget,
    pub(super) forecast: &'a Forecast,
    /// The most queries that halving needs, if Q has room for them.
    pub(super) halving_queries: Option<u32>,
}

impl Outlook<'_> {
    /// The longest list that fits. If none does, the list that ends soonest, unless that is too
    /// late and halving is not.
    pub(super) fn pace(&self) -> Pace {
        let mut quickest = self.budget.list_target;
        for rows in self.list_lengths() {
            if self.fits(rows) {
                return Pace::List(rows);
            }
            if self.end(rows) < self.end(quickest) {
                quickest = rows;
            }
        }
        if self.end(quickest) > self.time_limit && self.is_halving_in_time() {
            return Pace::Halving;
        }
        Pace::List(quickest)
    }

    /// From the budget's target down to that of the fast effort, an eighth shorter each time.
    fn list_lengths(&self) -> impl Iterator<Item = usize> {
        successors(Some(self.budget.list_target), |rows| Some(rows - rows / 8))
            .take_while(|&rows| rows >= Budget::FAST.list_target)
    }

    fn fits(&self, rows: usize) -> bool {
        let reserve = DEAREST_TURN as f64 * self.usual_turn(rows);
        self.end(rows) + reserve <= DEADLINE * self.time_limit
    }

    /// When the game would end with a list of `rows`.
    fn end(&self, rows: usize) -> f64 {
        self.now + self.forecast.queries_left(rows) * self.usual_turn(rows)
    }

    fn usual_turn(&self, rows: usize) -> f64 {
        self.speed.seconds_a_turn(self.budget.turn_for(rows).usual_work())
    }

    fn is_halving_in_time(&self) -> bool {
        let Some(queries) = self.halving_queries else { return false };
        self.now + f64::from(queries) * self.speed.seconds_a_turn(HALVING_WORK) <= self.time_limit
    }
}
