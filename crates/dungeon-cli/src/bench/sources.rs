//! The files that the commands name, and what it means if one of them changes during the run.
//!
//! Nothing says who wrote a file, so a saved script cannot be told from a log by its change. The
//! command alone decides, before the first game, which files are the program. A change to one of those
//! ends the run, and a change to any other is only reported.

use std::error::Error;
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use crate::escape::printable;
use crate::files::{self, Version};

pub(super) struct Sources {
    /// The files of every entrant's program.
    programs: Vec<Source>,
    /// The other named files: logs, or data that a program reads.
    others: Vec<Source>,
}

struct Source {
    path: PathBuf,
    at_start: Option<Version>,
    was_executable: bool,
}

impl Sources {
    /// Takes the paths that each command may name. A file that is missing or empty is no part of a
    /// program, and is not watched.
    pub(super) fn new(commands: impl Iterator<Item = Vec<PathBuf>>) -> Self {
        let (mut programs, mut named) = (Vec::new(), Vec::new());
        for mut paths in commands {
            paths.retain(|path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0));
            programs.extend(program_among(&paths));
            named.extend(paths);
        }
        let programs = distinct(programs, &[]);
        Self { others: distinct(named, &programs), programs }
    }

    /// Fails if a game that has just ended may have been played by another version of a program.
    pub(super) fn check_programs(&self) -> Result<(), ProgramChanged> {
        match self.programs.iter().find(|file| file.has_changed()) {
            Some(file) => {
                Err(ProgramChanged { path: file.path.clone(), may_be_a_log: !file.was_executable })
            }
            None => Ok(()),
        }
    }

    pub(super) fn changed_others(&self) -> impl Iterator<Item = &Path> {
        self.others.iter().filter(|file| file.has_changed()).map(|file| file.path.as_path())
    }
}

impl Source {
    fn new(path: PathBuf) -> Self {
        Self { at_start: Version::of(&path), was_executable: files::is_executable(&path), path }
    }

    fn has_changed(&self) -> bool {
        Version::of(&self.path) != self.at_start
    }
}

/// Which of the files that one command names are its program: the executables, as in
/// `timeout 5 ./a.out log`. If those are all tools, as in `python3 main.py log`, the user's
/// own code is not among them, and is taken to be the first other file.
fn program_among(named: &[PathBuf]) -> Vec<PathBuf> {
    let (mut program, others): (Vec<_>, Vec<_>) =
        named.iter().cloned().partition(|path| files::is_executable(path));
    if program.iter().all(|path| files::is_tool(path)) {
        program.extend(others.into_iter().next());
    }
    program
}

/// Each file once, under its first name, unless it is among those `taken`.
fn distinct(paths: Vec<PathBuf>, taken: &[Source]) -> Vec<Source> {
    let mut sources: Vec<Source> = Vec::new();
    for path in paths {
        if !taken.iter().chain(&sources).any(|file| files::is_same_file(&file.path, &path)) {
            sources.push(Source::new(path));
        }
    }
    sources
}

/// The error that ends a run when a file of a program changes.
#[derive(Debug)]
pub(super) struct ProgramChanged {
    pub(super) path: PathBuf,
    may_be_a_log: bool,
}

impl Display for ProgramChanged {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = printable(&self.path);
        write!(f, "{name} changed during the run, so only the games before that count")?;
        if self.may_be_a_log {
            f.write_str("; if it is a log and no part of the program, empty it before the run")?;
        }
        Ok(())
    }
}

impl Error for ProgramChanged {}
