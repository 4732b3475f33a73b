//! The files that the programs are made of, which must stay as they are for the whole run.
//!
//! Any file that a command names may be one. But it may also be a log, and neither its name nor the
//! system says who wrote it. So a change is settled by a [`Trial`]: a log rests while no game is played,
//! and changes again when one is.

use std::error::Error;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::{Result, bail, ensure};
use dungeon_judge::RunError;

use super::entrant::Entrant;
use crate::escape::printable;
use crate::files::{Version, is_same_file};
use crate::interrupt;

/// Long enough to catch a linker that is still at work, and for a file's time to move on.
const SHORTEST_REST: Duration = Duration::from_millis(200);

/// How often a rest looks for a change, and for a signal.
const GLANCE: Duration = Duration::from_millis(20);

pub(super) struct Sources(Vec<Source>);

struct Source {
    path: PathBuf,
    version: Option<Version>,
    may_be_a_log: bool,
}

impl Source {
    fn has_changed(&self) -> bool {
        Version::of(&self.path) != self.version
    }

    fn changed(&self) -> Changed {
        Changed { path: self.path.clone(), may_be_a_log: self.may_be_a_log }
    }
}

/// Files that have changed, and must prove to be logs.
pub(super) struct Trial {
    files: Vec<Source>,
    began: Instant,
}

/// The error that ends a run.
#[derive(Debug)]
pub(super) struct Changed {
    pub(super) path: PathBuf,
    may_be_a_log: bool,
}

impl Sources {
    /// A file that is missing or empty at the start is no part of a program.
    pub(super) fn of(entrants: &[Entrant]) -> Self {
        let executables = entrants.iter().flat_map(Entrant::executable).map(|path| (path, false));
        let others = entrants.iter().flat_map(Entrant::arguments).map(|path| (path, true));
        let mut sources: Vec<Source> = Vec::new();
        for (path, may_be_a_log) in executables.chain(others) {
            let has_content = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
            if has_content && !sources.iter().any(|source| is_same_file(&source.path, &path)) {
                sources.push(Source { version: Version::of(&path), path, may_be_a_log });
            }
        }
        Self(sources)
    }

    pub(super) fn have_changed(&self) -> bool {
        self.0.iter().any(Source::has_changed)
    }

    /// Hands the files that have changed over to a trial. An executable fails it at once.
    pub(super) fn put_on_trial(&mut self) -> Result<Trial, Changed> {
        let (files, unchanged): (Vec<_>, _) = self.0.drain(..).partition(Source::has_changed);
        self.0 = unchanged;
        match files.iter().find(|file| !file.may_be_a_log) {
            Some(executable) => Err(executable.changed()),
            None => Ok(Trial { files, began: Instant::now() }),
        }
    }
}

impl Trial {
    /// Someone who keeps saving a file may hit one game by chance, but hardly this many and no rest.
    pub(super) const STAGES: usize = 3;

    /// Waits, and fails if a file changes meanwhile. No game may be running. A rest is as long as the
    /// whole trial before it, so that an editor that saves at a steady pace cannot keep in step.
    pub(super) fn rest(&mut self) -> Result<()> {
        for file in &mut self.files {
            file.version = Version::of(&file.path);
        }
        let end = Instant::now() + self.began.elapsed().max(SHORTEST_REST);
        while Instant::now() < end {
            thread::sleep(GLANCE);
            ensure!(!interrupt::flag().load(Ordering::Relaxed), RunError::Interrupted);
            if let Some(file) = self.files.iter().find(|file| file.has_changed()) {
                bail!(file.changed());
            }
        }
        Ok(())
    }

    /// Fails unless every file has been written since the last rest.
    pub(super) fn check_written(&self) -> Result<(), Changed> {
        match self.files.iter().find(|file| !file.has_changed()) {
            Some(file) => Err(file.changed()),
            None => Ok(()),
        }
    }

    pub(super) fn into_logs(self) -> Vec<PathBuf> {
        self.files.into_iter().map(|log| log.path).collect()
    }
}

impl fmt::Display for Changed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = printable(&self.path);
        write!(f, "{name} changed during the run, so only the games before that count")?;
        if self.may_be_a_log {
            f.write_str("; a log that the program seldom writes must be empty at the start")?;
        }
        Ok(())
    }
}

impl Error for Changed {}
