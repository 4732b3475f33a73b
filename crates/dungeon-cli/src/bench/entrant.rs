//! Who plays in a benchmark.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use dungeon_judge::{Outcome, RunError, Runner, Stderr, Verdict};
use dungeon_model::{Base, QueryLimit};

use super::game::Game;
use super::tally::Record;
use crate::escape;
use crate::options::{LONGEST_TIME_LIMIT, ProcessLimits, SolverOptions};
use crate::{files, interrupt};

/// A program under test. The built-in solver runs as a child too, so both are measured alike.
pub(super) struct Entrant {
    runner: Runner,
    words: Vec<OsString>,
    limits: ProcessLimits,
    built_in: Option<SolverOptions>,
}

impl Entrant {
    pub(super) fn program(words: Vec<OsString>, limits: ProcessLimits) -> Self {
        let runner = equip(Runner::new(&words[0]).args(&words[1..]), limits);
        Self { runner, words, limits, built_in: None }
    }

    pub(super) fn built_in(solver: SolverOptions, limits: ProcessLimits) -> Self {
        let words = [vec![own_name(), "solve".into()], solver.words()].concat();
        let runner = Runner::new(own_file()).args(&words[1..]);
        let runner = equip(runner.time_limit(LONGEST_TIME_LIMIT).memory_limit_mb(u64::MAX), limits);
        Self { runner, words, limits, built_in: Some(solver) }
    }

    pub(super) fn play(&self, game: Game) -> Result<Outcome, RunError> {
        self.runner.run(game.referee())
    }

    pub(super) fn command(&self) -> String {
        escape::command_line(&self.words)
    }

    /// The command that plays this one game again.
    pub(super) fn rerun(&self, record: &Record) -> String {
        // `play` applies no limit of time or memory, and `judge` would add those not given.
        let hit_limit =
            matches!(record.verdict, Verdict::TimeLimitExceeded | Verdict::MemoryLimitExceeded);
        let (command, rest) = match self.built_in {
            Some(solver) if !hit_limit => ("play", solver.words()),
            Some(solver) => {
                let one_game = vec!["--games".into(), "1".into()];
                ("bench", [one_game, self.limits.words(), solver.words()].concat())
            }
            None => {
                ("judge", [self.limits.words(), vec!["--".into()], self.words.clone()].concat())
            }
        };
        let Game { seed, limit, adversary, base, .. } = record.game;
        let mut words = vec![own_name(), command.into(), "--seed".into(), seed.to_string().into()];
        if limit != QueryLimit::HARDEST {
            words.extend(["--limit".into(), limit.get().to_string().into()]);
        }
        if adversary {
            words.push("--adversary".into());
        }
        if base != Base::CONTEST && self.built_in.is_none() {
            words.extend(["--base".into(), base.radix().to_string().into()]);
        }
        words.extend(rest);
        escape::command_line(&words)
    }

    /// The paths of the files that it may need, and that someone could write.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        if self.built_in.is_none() {
            return files::named_by(&self.words);
        }
        // Linux lets nobody write the file of a running process.
        let own = PathBuf::from(own_file());
        if own.starts_with("/proc") { Vec::new() } else { vec![own] }
    }
}

fn equip(runner: Runner, limits: ProcessLimits) -> Runner {
    limits.apply(runner).stderr(Stderr::Capture).interrupt_on(interrupt::flag())
}

/// This tool as the user called it, which is how they can call it again.
fn own_name() -> OsString {
    env::args_os().next().unwrap_or("dungeon".into())
}

/// On Linux, the very file that is running, even if a rebuild replaces it during the run.
fn own_file() -> OsString {
    let Ok(path) = env::current_exe() else { return own_name() };
    let running = PathBuf::from(format!("/proc/{}/exe", std::process::id()));
    // Under an emulator, that is the emulator's file.
    if files::is_same_file(&running, &path) { running.into() } else { path.into() }
}
