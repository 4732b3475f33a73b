//! The files that must stay as they are, so that a run does not mix two versions of a program or of
//! its data.
//!
//! Nothing says who wrote a file, so a saved script cannot be told from a log by its change. Every file
//! that a command names is therefore watched, and only the user can exempt one.

use std::error::Error;
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use crate::escape::{self, printable};
use crate::files::{self, Version};

/// Each file, with its version at the start of the run.
pub(super) struct WatchedFiles(Vec<(PathBuf, Version)>);

impl WatchedFiles {
    /// A file that is missing or empty holds nothing that a program could need, and is not watched.
    pub(super) fn new(named: Vec<PathBuf>, ignored: &[PathBuf]) -> Self {
        let mut watched = Vec::new();
        for path in named {
            let Some(version) = Version::of(&path) else { continue };
            let is_ignored = ignored.iter().any(|other| files::is_same_file(&path, other));
            if !version.is_empty() && !is_ignored {
                watched.push((path, version));
            }
        }
        Self(watched)
    }

    /// Fails if a game that has just ended may have been played with another version of a file.
    pub(super) fn check(&self) -> Result<(), FileChanged> {
        for (path, at_start) in &self.0 {
            if Version::of(path).as_ref() != Some(at_start) {
                return Err(FileChanged { path: path.clone() });
            }
        }
        Ok(())
    }
}

/// The error that ends a run when a watched file changes.
#[derive(Debug)]
pub(super) struct FileChanged {
    pub(super) path: PathBuf,
}

impl Display for FileChanged {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = printable(&self.path);
        // A name that starts with a dash would be read as another option.
        let directory = Path::new(if name.starts_with('-') { "." } else { "" });
        let argument = escape::command_line(&[directory.join(&self.path)]);
        write!(
            f,
            "{name} changed during the run, so only the games before that count; \
             run again, or benchmark a copy that stays as it is. \
             If the file is meant to change, as a log is, add this right after `bench`: \
             --ignore {argument}"
        )
    }
}

impl Error for FileChanged {}
