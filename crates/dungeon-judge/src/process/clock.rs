//! The wall time that a contestant is charged.

use std::time::{Duration, Instant};

/// The judge reads the clock every few milliseconds. If it has not for this long, it was stopped.
const LONGEST_LAP: Duration = Duration::from_millis(250);

/// A stopwatch that leaves out the judge's own work, and any time for which the judge was stopped.
pub(super) struct Clock {
    charged: Duration,
    lap_start: Instant,
}

impl Clock {
    pub(super) fn start() -> Self {
        Self { charged: Duration::ZERO, lap_start: Instant::now() }
    }

    pub(super) fn charged(&self) -> Duration {
        self.charged
    }

    /// Charges the time since the last lap. Of a lap that was too long, it charges `expected`.
    pub(super) fn charge_lap(&mut self, expected: Duration) {
        let lap = self.skip_lap();
        self.charged += if lap > LONGEST_LAP { expected } else { lap };
    }

    /// Starts a new lap, and returns the time of the last without charging it.
    pub(super) fn skip_lap(&mut self) -> Duration {
        let now = Instant::now();
        now - std::mem::replace(&mut self.lap_start, now)
    }
}
