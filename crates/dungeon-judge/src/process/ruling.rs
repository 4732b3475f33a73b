//! The order in which faults count. `docs/judge.md` has it as a table.

use std::process::ExitStatus;
use std::time::Duration;

use dungeon_model::QueryLimit;

use crate::Fault;

/// How the exchange of queries and replies ended.
pub(super) enum Dialogue {
    Won,
    /// The contestant sent a line that loses, whatever it does next.
    Refused(Fault),
    /// The contestant's output ended without the win, perhaps in mid-line.
    OutputEnded(Fault),
    /// The judge was still waiting for a query when a limit was passed.
    CutShort,
}

/// All that a verdict depends on.
pub(super) struct Evidence {
    pub(super) dialogue: Dialogue,
    /// How many were answered.
    pub(super) queries: u32,
    pub(super) limit: QueryLimit,
    pub(super) out_of_wall_time: bool,
    /// Whether the program was seen to be alive when the judge ended the game.
    pub(super) was_running: bool,
    pub(super) was_idle: bool,
    pub(super) cpu_time: Duration,
    pub(super) peak_memory_bytes: u64,
    pub(super) status: ExitStatus,
}

impl Evidence {
    /// Why the contestant lost, if it did.
    pub(super) fn fault(self, time_limit: Duration, memory_limit_bytes: u64) -> Option<Fault> {
        let won = matches!(self.dialogue, Dialogue::Won);
        let query = if won { None } else { Some(self.queries + 1) };
        let early_end = match self.dialogue {
            Dialogue::Refused(fault) => return Some(fault),
            Dialogue::OutputEnded(fault) => Some(fault),
            Dialogue::Won | Dialogue::CutShort => None,
        };
        if !won && self.queries >= self.limit.get() {
            return Some(Fault::Unsolved(self.limit));
        }
        if self.peak_memory_bytes > memory_limit_bytes {
            return Some(Fault::Memory { limit_bytes: memory_limit_bytes });
        }
        // It lost when it closed its output, however long it went on. But a crash closes the output too.
        if self.out_of_wall_time && self.was_running && early_end.is_some() {
            return early_end;
        }
        if self.out_of_wall_time {
            return Some(Fault::WallTime { query, limit: time_limit, idle: self.was_idle });
        }
        if self.cpu_time > time_limit {
            return Some(Fault::CpuTime { limit: time_limit });
        }
        if !self.status.success() {
            return Some(Fault::Crashed { query, status: self.status });
        }
        early_end
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use dungeon_protocol::LineError;

    use super::*;
    use crate::Verdict;

    const Q: QueryLimit = QueryLimit::HARDEST;
    const TIME: Duration = Duration::from_secs(2);
    const MEMORY: u64 = 512 << 20;

    /// How a row of the table in the docs starts, and how to make it apply to a game.
    type Row = (&'static str, fn(&mut Evidence));

    const ROWS: [Row; 9] = [
        ("sends a malformed line", |game| {
            game.dialogue =
                Dialogue::Refused(Fault::Unreadable { query: 8, cause: LineError::TooLong });
        }),
        ("sends query Q+1", |game| {
            game.dialogue = Dialogue::Refused(Fault::TooManyQueries(Q));
            game.queries = Q.get();
        }),
        ("uses all Q queries", |game| {
            game.dialogue = Dialogue::CutShort;
            game.queries = Q.get();
        }),
        ("passes the memory limit", |game| game.peak_memory_bytes += 1),
        ("closes its output", |game| {
            game.dialogue = Dialogue::OutputEnded(Fault::Ended { query: 8 });
            (game.out_of_wall_time, game.was_running) = (true, true);
        }),
        ("passes the time limit", |game| game.cpu_time += Duration::from_micros(1)),
        ("exits with a status other than 0", |game| game.status = ExitStatus::from_raw(9)),
        ("exits 0 without the win", |game| {
            game.dialogue = Dialogue::OutputEnded(Fault::Ended { query: 8 });
        }),
        ("wins and exits 0", |_| {}),
    ];

    /// A win that uses all its time and memory.
    fn win() -> Evidence {
        Evidence {
            dialogue: Dialogue::Won,
            queries: 7,
            limit: Q,
            out_of_wall_time: false,
            was_running: false,
            was_idle: false,
            cpu_time: TIME,
            peak_memory_bytes: MEMORY,
            status: ExitStatus::default(),
        }
    }

    fn verdict(game: Evidence) -> Verdict {
        game.fault(TIME, MEMORY).map_or(Verdict::Accepted, |fault| fault.verdict())
    }

    #[test]
    fn the_first_row_of_the_docs_that_applies_decides() {
        let docs = include_str!("../../../../docs/judge.md").lines();
        let table = docs.skip_while(|&line| line != "| the contestant | verdict |").skip(2);
        let table: Vec<_> = table.map_while(|line| line.get(2..)?.split_once(" | ")).collect();
        assert_eq!(table.len(), ROWS.len());

        for (index, (conduct, expected)) in table.into_iter().enumerate() {
            let (start, apply) = ROWS[index];
            assert!(conduct.starts_with(start), "{conduct}");
            for (also, apply_later_row) in &ROWS[index..] {
                let mut game = win();
                apply_later_row(&mut game);
                apply(&mut game);
                let verdict = verdict(game).to_string();
                assert!(expected.starts_with(&verdict), "{start}, and {also}: {verdict}");
            }
        }
    }

    #[test]
    fn wall_time_counts_before_and_after_the_win_though_the_kill_looks_like_a_crash() {
        for (dialogue, awaited) in [(Dialogue::CutShort, Some(8)), (Dialogue::Won, None)] {
            let status = ExitStatus::from_raw(9);
            let game = Evidence { dialogue, out_of_wall_time: true, status, ..win() };
            let fault = game.fault(TIME, MEMORY);
            assert!(matches!(fault, Some(Fault::WallTime { query, .. }) if query == awaited));
        }
    }

    #[test]
    fn a_program_that_dies_at_the_time_limit_did_not_close_its_output_and_run_on() {
        let dialogue = Dialogue::OutputEnded(Fault::Ended { query: 8 });
        let status = ExitStatus::from_raw(11);
        let game = Evidence { dialogue, out_of_wall_time: true, status, ..win() };
        assert_eq!(verdict(game), Verdict::TimeLimitExceeded);
    }

    #[test]
    fn query_q_may_win() {
        assert_eq!(verdict(Evidence { queries: Q.get(), ..win() }), Verdict::Accepted);
    }
}
