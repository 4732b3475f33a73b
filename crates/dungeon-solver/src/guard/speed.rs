//! Measuring the solver's own speed and the judge's delay apart. The two call for opposite cures: a
//! shorter list saves work, but needs more replies.

use std::time::Duration;

/// Speeds are measured over this many turns, so that they follow a change of load.
const RECENT_TURNS: usize = 16;

/// What the two parts of a turn take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Speed {
    pub(super) seconds_a_unit: f64,
    pub(super) seconds_a_reply: f64,
}

/// Times the turns of a game.
#[derive(Debug, Default)]
pub(super) struct Stopwatch {
    thinking: Vec<Lap>,
    waiting: Vec<Lap>,
    turn: Option<Turn>,
}

/// The time that some units of work took, or one reply.
#[derive(Clone, Copy, Debug)]
struct Lap {
    time: Duration,
    count: u64,
}

/// The readings of the turn in progress.
#[derive(Debug)]
struct Turn {
    began: Duration,
    work_before: u64,
    sent: Duration,
    answered: Duration,
}

impl Stopwatch {
    /// Ends the last turn and begins the next, with `work` done in the game so far.
    pub(super) fn turn_begins(&mut self, now: Duration, work: u64) {
        let next = Turn { began: now, work_before: work, sent: now, answered: now };
        if let Some(Turn { began, work_before, sent, answered }) = self.turn.replace(next) {
            let waited = answered.saturating_sub(sent);
            let thought = now.saturating_sub(began).saturating_sub(waited);
            self.waiting.push(Lap { time: waited, count: 1 });
            self.thinking.push(Lap { time: thought, count: work - work_before });
        }
    }

    pub(super) fn query_sent(&mut self, now: Duration) {
        self.turn.iter_mut().for_each(|turn| turn.sent = now);
    }

    pub(super) fn feedback_came(&mut self, now: Duration) {
        self.turn.iter_mut().for_each(|turn| turn.answered = now);
    }

    /// `None` until two turns have been timed.
    pub(super) fn speed(&self) -> Option<Speed> {
        let (seconds_a_unit, seconds_a_reply) = (rate(&self.thinking)?, rate(&self.waiting)?);
        Some(Speed { seconds_a_unit, seconds_a_reply })
    }
}

/// The seconds for each count in the recent laps. The longest is left out, since one stall, such as
/// a judge that is still starting up, says little of the turns to come.
fn rate(laps: &[Lap]) -> Option<f64> {
    let mut recent = laps[laps.len().saturating_sub(RECENT_TURNS)..].to_vec();
    recent.sort_by_key(|lap| lap.time);
    recent.pop();
    let seconds: f64 = recent.iter().map(|lap| lap.time.as_secs_f64()).sum();
    let count: u64 = recent.iter().map(|lap| lap.count).sum();
    (count > 0).then(|| seconds / count as f64)
}
