//! The files that the programs are made of, which must stay as they are for the whole run.
//!
//! Any file that a command names may be one. But it may also be a log, and neither its name nor the
//! system says who wrote it. So a change is settled by trial: a log rests while no game is played,
//! and changes again when one is.

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, thread};

use anyhow::{Result, bail};

use super::entrant::Entrant;
use crate::escape::printable;
use crate::files::{Version, is_same_file};

/// Long enough to catch a linker that is still at work, and for a file's time to move on.
const REST: Duration = Duration::from_millis(200);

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
}

/// The error that ends a run.
#[derive(Debug)]
pub(super) struct Changed(pub(super) PathBuf);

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

    /// If the files that have changed prove to be logs, returns them and watches them no longer.
    /// Otherwise fails with [`Changed`]. No game may be running. Each item of `trials` plays one.
    pub(super) fn settle(
        &mut self,
        mut trials: impl Iterator<Item = Result<()>>,
    ) -> Result<Vec<PathBuf>> {
        let (mut suspects, unchanged): (Vec<_>, _) =
            self.0.drain(..).partition(Source::has_changed);
        self.0 = unchanged;
        for suspect in &mut suspects {
            suspect.version = Version::of(&suspect.path);
        }
        thread::sleep(REST);
        if let Some(source) = suspects.iter().find(|file| !file.may_be_a_log || file.has_changed())
        {
            bail!(Changed(source.path.clone()));
        }
        while let Some(source) = suspects.iter().find(|file| !file.has_changed()) {
            match trials.next() {
                Some(played) => played?,
                None => bail!(Changed(source.path.clone())),
            }
        }
        Ok(suspects.into_iter().map(|log| log.path).collect())
    }
}

impl fmt::Display for Changed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} changed during the run, so only the games before that count",
            printable(&self.0)
        )
    }
}

impl Error for Changed {}
