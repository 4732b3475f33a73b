//! The files that the programs are made of, which must stay as they are for the whole run.
//!
//! Any file that a command names may be one. But it may also be a log, and neither its name nor the
//! system says who wrote it. So a file that changes during every game is taken for a log, and any other
//! change ends the run.

use std::error::Error;
use std::fmt;
use std::path::{Path, PathBuf};

use super::entrant::Entrant;
use crate::escape::printable;
use crate::files::{Version, is_same_file};

pub(super) struct Sources {
    files: Vec<Source>,
    /// Once there is one, no game counts any more.
    change: Option<Changed>,
}

struct Source {
    path: PathBuf,
    first_version: Option<Version>,
    is_executable: bool,
    /// The first game to end decides this, and every game must bear it out.
    is_log: Option<bool>,
}

/// Each file as it was at the start of a game.
pub(super) struct Snapshot(Vec<Option<Version>>);

/// The error that ends a run.
#[derive(Clone, Debug)]
pub(super) struct Changed {
    pub(super) path: PathBuf,
    is_executable: bool,
    passed_for_a_log: bool,
}

impl Sources {
    /// A file that is missing or empty at the start is no part of a program.
    pub(super) fn of(entrants: &[Entrant]) -> Self {
        let executables =
            entrants.iter().flat_map(Entrant::executable_candidates).map(|path| (path, true));
        let others = entrants.iter().flat_map(Entrant::argument_files).map(|path| (path, false));
        let mut files: Vec<Source> = Vec::new();
        for (path, is_executable) in executables.chain(others) {
            let has_content = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
            if has_content && !files.iter().any(|file| is_same_file(&file.path, &path)) {
                let first_version = Version::of(&path);
                files.push(Source { path, first_version, is_executable, is_log: None });
            }
        }
        Self { files, change: None }
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot(self.files.iter().map(|file| Version::of(&file.path)).collect())
    }

    /// Fails if the game that began at `start`, and has just ended, may be another version's.
    pub(super) fn check(&mut self, start: Snapshot) -> Result<(), Changed> {
        if self.change.is_none() {
            let changes =
                self.files.iter_mut().zip(start.0).filter_map(|(file, at)| file.check(at));
            // A program that was saved with a mistake also stops writing its log, but is the cause.
            self.change = changes.min_by_key(Changed::spoils_every_game);
        }
        self.change().map_or(Ok(()), Err)
    }

    pub(super) fn change(&self) -> Option<Changed> {
        self.change.clone()
    }

    /// The files that have changed during every game so far.
    pub(super) fn logs(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter(|file| file.is_log == Some(true)).map(|file| file.path.as_path())
    }
}

impl Source {
    fn check(&mut self, at_start_of_game: Option<Version>) -> Option<Changed> {
        let version = Version::of(&self.path);
        let is_new = version != self.first_version;
        let is_log = *self.is_log.get_or_insert(is_new && !self.is_executable);
        let is_in_order = if is_log { version != at_start_of_game } else { !is_new };
        (!is_in_order).then(|| Changed {
            path: self.path.clone(),
            is_executable: self.is_executable,
            passed_for_a_log: is_log,
        })
    }
}

impl Changed {
    /// A file that passed for a log had changed by the end of the first game, so none came before that.
    pub(super) fn spoils_every_game(&self) -> bool {
        self.passed_for_a_log
    }
}

impl fmt::Display for Changed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = printable(&self.path);
        write!(f, "{name} changed during the run, so only the games before that count")?;
        if !self.is_executable {
            f.write_str("; a log that the program seldom writes must be empty at the start")?;
        }
        Ok(())
    }
}

impl Error for Changed {}
