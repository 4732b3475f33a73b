//! Forecasting when a game will end, for each way to play the rest of it.

use std::time::Duration;

use super::speed::Speed;
use crate::Solver;
use crate::engine::Budget;

/// The full list stays while the game is forecast to end within this share of the time limit. The
/// forecast may be a tenth too high, and a game that ends within three quarters is to be left alone.
const FULL_PACE_GOAL: f64 = 0.85;
/// A shorter list is chosen to end within this share.
const SHORT_PACE_GOAL: f64 = 0.8;
/// The game must be able to end within this share even after the dearest turn that is allowed.
const DEADLINE: f64 = 0.95;
/// Such a turn also leaves a long list to the next, which adds about this share of its work.
const AFTERMATH: f64 = 0.5;
/// When no pace is in time, one must save this share of the time to come. A lesser saving is within
/// the forecast's error, and one query more would undo it.
const LEAST_SAVING: f64 = 0.05;
/// Until this share has passed the guard only watches. The first turns are slow while memory is
/// touched for the first time, and there is time left to make up for anything.
const WATCH_ONLY: f64 = 0.1;

/// A query teaches this many bits with the shortest list worth having, that of the fast effort,
const BITS_A_QUERY: f64 = 4.63;
/// and this many more for each doubling of the list.
const BITS_A_DOUBLING: f64 = 0.096;
/// In a usual game the bits still to learn are at least the square of the open slots, over this.
const OPEN_SQUARED_A_BIT: f64 = 30.0;
/// The units of work that take as long as a query of halving.
pub(super) const HALVING_WORK: u64 = 1000;

/// How to play the next query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    /// As without a guard.
    Full,
    /// Aim for a list of this many rows.
    ShortList(usize),
    Halving,
}

/// Follows a game's progress, and chooses its pace.
#[derive(Debug)]
pub(super) struct Forecast {
    time_limit: f64,
    /// What is still to be learned, if each query has taught as much as usual.
    bits_left: f64,
}

/// The forecast for one pace, in seconds from the start of the game.
#[derive(Clone, Copy)]
struct Outlook {
    pace: Pace,
    end: f64,
    dearest_turn: f64,
}

impl Forecast {
    pub(super) fn new(solver: &Solver, time_limit: Duration) -> Self {
        let bits_left = (1..=solver.candidates().len()).map(|n| (n as f64).log2()).sum();
        Self { time_limit: time_limit.as_secs_f64(), bits_left }
    }

    /// The pace for the engine's next query. Call it once for each.
    pub(super) fn pace(&mut self, solver: &Solver, now: Duration, speed: Option<Speed>) -> Pace {
        let Some(budget) = solver.budget() else { return Pace::Full };
        let choices = solver.candidates().iter().map(|codes| codes.len() as f64);
        let open = choices.clone().filter(|&codes| codes > 1.0).count() as f64;
        // A game may fall behind the usual, or leap ahead when a late reply settles many slots.
        let most_bits = choices.map(f64::log2).sum();
        self.bits_left = self.bits_left.max(open * open / OPEN_SQUARED_A_BIT).min(most_bits);

        let now = now.as_secs_f64();
        let pace = match speed {
            Some(speed) if now >= WATCH_ONLY * self.time_limit => {
                self.best(&self.outlooks(budget, solver.bound(), now, speed), now)
            }
            _ => Pace::Full,
        };
        let rows = if let Pace::ShortList(rows) = pace { rows } else { budget.list_target };
        self.bits_left -= bits_a_query(rows);
        pace
    }

    /// The strongest pace that is in time, or else the one that ends soonest, if clearly so.
    fn best(&self, outlooks: &[Outlook], now: f64) -> Pace {
        let full = &outlooks[0];
        let soonest = outlooks.iter().fold(full, |a, b| if b.end < a.end { b } else { a });
        let is_worthwhile = full.end - soonest.end >= LEAST_SAVING * (full.end - now);
        let in_time = |outlook: &&Outlook| {
            let goal = match outlook.pace {
                Pace::Full => FULL_PACE_GOAL,
                Pace::ShortList(_) => SHORT_PACE_GOAL,
                Pace::Halving => return false,
            };
            let after_dearest_turn = soonest.end + (1.0 + AFTERMATH) * outlook.dearest_turn;
            outlook.end <= goal * self.time_limit
                && after_dearest_turn <= DEADLINE * self.time_limit
        };
        outlooks.iter().find(in_time).unwrap_or(if is_worthwhile { soonest } else { full }).pace
    }

    /// The paces from the strongest down: the full list, each half of it in turn, and halving.
    fn outlooks(&self, budget: Budget, bound: u32, now: f64, speed: Speed) -> Vec<Outlook> {
        let seconds = |work: u64| work as f64 * speed.seconds_a_unit;
        let outlook = |pace, queries: f64, work: u64, most_work: u64| Outlook {
            pace,
            end: now + queries * (seconds(work) + speed.seconds_a_reply),
            dearest_turn: seconds(most_work),
        };
        let with_list = |pace, rows| {
            let (turn, queries) =
                (budget.turn_for(rows), 1.0 + self.bits_left / bits_a_query(rows));
            outlook(pace, queries, turn.usual_work(), turn.most_work())
        };
        let halves = (1..).map(|halvings| budget.list_target >> halvings);
        let shorter = halves.take_while(|&rows| rows >= Budget::FAST.list_target);

        let mut outlooks = vec![with_list(Pace::Full, budget.list_target)];
        outlooks.extend(shorter.map(|rows| with_list(Pace::ShortList(rows), rows)));
        outlooks.push(outlook(Pace::Halving, bound.into(), HALVING_WORK, HALVING_WORK));
        outlooks
    }
}

fn bits_a_query(rows: usize) -> f64 {
    BITS_A_QUERY + BITS_A_DOUBLING * (rows as f64 / Budget::FAST.list_target as f64).log2()
}
