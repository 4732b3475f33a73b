//! What is remembered of an entrant's games.

use std::cmp::Reverse;

use dungeon_judge::{Outcome, Verdict};
use serde::{Serialize, Serializer};

use super::game::Game;
use crate::explanation::{self, Explanation, Findings, StderrExcerpt};
use crate::format;

/// All that is kept of a game.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Record {
    #[serde(flatten)]
    pub(super) game: Game,
    #[serde(serialize_with = "as_text")]
    pub(super) verdict: Verdict,
    pub(super) queries: u32,
    pub(super) wall_seconds: f64,
    pub(super) cpu_seconds: f64,
    pub(super) peak_memory_mb: f64,
}

impl Record {
    pub(super) fn is_won(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Any lost game is worse than any won one, and of equals the earliest is the worst.
    fn badness(&self) -> impl Ord + use<> {
        (if self.is_won() { self.queries } else { u32::MAX }, Reverse(self.game.index))
    }
}

fn as_text<S: Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(verdict)
}

/// The first lost game, or else the longest: the only one whose words are kept.
#[derive(Serialize)]
pub(super) struct Worst {
    #[serde(flatten)]
    pub(super) record: Record,
    pub(super) reason: String,
    /// The lines of stderr that may say why it crashed, if they came before the end.
    pub(super) crash: Vec<String>,
    /// The end of the program's stderr.
    pub(super) stderr: Vec<String>,
    /// Why it was lost, if it was.
    #[serde(skip)]
    pub(super) findings: Option<Findings>,
}

impl Worst {
    /// Whether its stderr is likely to say more than the program's notes.
    pub(super) fn has_crashed(&self) -> bool {
        self.record.verdict == Verdict::RuntimeError || !self.crash.is_empty()
    }
}

/// The won games in which the program reported an error on stderr.
#[derive(Serialize)]
pub(super) struct Warning {
    pub(super) games: usize,
    #[serde(skip)]
    index: u32,
    /// The seed of the first of them, and its report.
    pub(super) seed: u64,
    pub(super) stderr: Vec<String>,
}

/// One entrant's games so far.
#[derive(Default)]
pub(super) struct Tally {
    records: Vec<Record>,
    worst: Option<Worst>,
    warning: Option<Warning>,
    won: usize,
    queries_when_won: u64,
}

impl Tally {
    pub(super) fn add(&mut self, game: Game, outcome: &Outcome) {
        let record = Record {
            game,
            verdict: outcome.verdict(),
            queries: outcome.transcript.queries(),
            wall_seconds: outcome.wall_time.as_secs_f64(),
            cpu_seconds: outcome.cpu_time.as_secs_f64(),
            peak_memory_mb: format::megabytes(outcome.peak_memory_bytes),
        };
        if self.worst.as_ref().is_none_or(|worst| record.badness() > worst.record.badness()) {
            let excerpt = StderrExcerpt::new(outcome);
            let findings = if record.is_won() {
                None
            } else {
                Some(Findings::new(&Explanation::of_outcome(outcome)))
            };
            self.worst = Some(Worst {
                record,
                reason: explanation::reason(outcome),
                crash: excerpt.cause,
                stderr: excerpt.last,
                findings,
            });
        }
        if record.is_won() {
            self.won += 1;
            self.queries_when_won += u64::from(record.queries);
            if let Some(lines) = explanation::first_error(outcome) {
                self.warn(game, lines);
            }
        }
        self.records.push(record);
    }

    fn warn(&mut self, Game { index, seed, .. }: Game, stderr: Vec<String>) {
        let games = self.warning.as_ref().map_or(0, |warning| warning.games) + 1;
        match &mut self.warning {
            Some(earlier) if earlier.index < index => earlier.games = games,
            _ => self.warning = Some(Warning { games, index, seed, stderr }),
        }
    }

    /// Games finish in any order, and the report must not depend on it.
    pub(super) fn sort(&mut self) {
        self.records.sort_unstable_by_key(|record| record.game.index);
    }

    pub(super) fn records(&self) -> &[Record] {
        &self.records
    }

    pub(super) fn worst(&self) -> Option<&Worst> {
        self.worst.as_ref()
    }

    pub(super) fn warning(&self) -> Option<&Warning> {
        self.warning.as_ref()
    }

    pub(super) fn is_clean(&self) -> bool {
        self.won == self.records.len()
    }

    /// A few words for the progress bar.
    pub(super) fn so_far(&self) -> String {
        let mean = self.queries_when_won as f64 / self.won as f64;
        match (self.won, self.records.len() - self.won) {
            (0, lost) => format!(", {lost} lost"),
            (_, 0) => format!(", mean {mean:.1}"),
            (_, lost) => format!(", {lost} lost, mean {mean:.1} over the rest"),
        }
    }
}
