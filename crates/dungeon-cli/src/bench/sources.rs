//! The files that the programs are made of, which must stay as they are for the whole run.
//!
//! Any file that a command names may be one. But it may also be a log, and neither its name nor the
//! system says who wrote it. So a file that changes during every game is taken for a log, and any other
//! change ends the run.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, bail};

use super::entrant::Entrant;
use crate::escape::printable;
use crate::files::{Version, is_same_file};

pub(super) struct Sources {
    files: Vec<Source>,
    /// Which of them has ended the run.
    changed: OnceLock<usize>,
}

pub(super) struct Source {
    pub(super) path: PathBuf,
    first_version: Option<Version>,
    may_be_a_log: bool,
    /// The first game to end decides this, and every game must bear it out.
    is_log: OnceLock<bool>,
}

impl Sources {
    /// A file that is missing or empty at the start is no part of a program.
    pub(super) fn of(entrants: &[Entrant]) -> Self {
        let executables =
            entrants.iter().flat_map(Entrant::executable_candidates).map(|path| (path, false));
        let others = entrants.iter().flat_map(Entrant::argument_files).map(|path| (path, true));
        let mut files: Vec<Source> = Vec::new();
        for (path, may_be_a_log) in executables.chain(others) {
            let has_content = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
            if has_content && !files.iter().any(|file| is_same_file(&file.path, &path)) {
                let first_version = Version::of(&path);
                files.push(Source { path, first_version, may_be_a_log, is_log: OnceLock::new() });
            }
        }
        Self { files, changed: OnceLock::new() }
    }

    pub(super) fn versions(&self) -> Vec<Option<Version>> {
        self.files.iter().map(|file| Version::of(&file.path)).collect()
    }

    /// Fails if a game that has just ended may be another version's. It started with these `versions`.
    pub(super) fn check(&self, versions: &[Option<Version>]) -> Result<()> {
        let changed =
            (0..self.files.len()).filter(|&at| !self.files[at].is_in_order(&versions[at]));
        // A program that was saved with a mistake also stops writing its log, but is the cause.
        let Some(at) = changed.min_by_key(|&at| self.files[at].passed_for_a_log()) else {
            return Ok(());
        };
        let file = &self.files[*self.changed.get_or_init(|| at)];
        let consequence = if file.passed_for_a_log() {
            "but not in every game as a log would, so no game counts"
        } else {
            "so only the games before that count"
        };
        let remedy = "; a log that the program seldom writes must be empty at the start";
        let remedy = if file.may_be_a_log { remedy } else { "" };
        bail!("{} changed during the run, {consequence}{remedy}", printable(&file.path))
    }

    pub(super) fn changed(&self) -> Option<&Source> {
        self.changed.get().map(|&at| &self.files[at])
    }

    pub(super) fn logs(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter(|file| file.passed_for_a_log()).map(|file| file.path.as_path())
    }
}

impl Source {
    /// Whether a log has changed since the start of a game, or any other file is as it was at first.
    fn is_in_order(&self, at_start_of_game: &Option<Version>) -> bool {
        let version = Version::of(&self.path);
        let is_new = version != self.first_version;
        let is_log = *self.is_log.get_or_init(|| is_new && self.may_be_a_log);
        if is_log { version != *at_start_of_game } else { !is_new }
    }

    /// Whether it was taken for a log, because it had changed by the time that the first game ended.
    pub(super) fn passed_for_a_log(&self) -> bool {
        self.is_log.get() == Some(&true)
    }
}
