//! The files that a command line names, and which of them are installed programs.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::{env, fs, iter};

use super::is_same_file;

/// A guess at the files that a command needs. Any word may name one, here or in `PATH`, as in
/// `python3 main.py` and `timeout 2 solve`, and so may any word within a word, as in `sh -c`.
///
/// The whole words come first, and then those within them, each from left to right.
pub(crate) fn named_by(command: &[OsString]) -> Vec<PathBuf> {
    let is_separator =
        |character: char| ";&|<>()`'\"=".contains(character) || character.is_whitespace();
    let mut words: Vec<PathBuf> = command.iter().map(PathBuf::from).collect();
    for text in command.iter().filter_map(|word| word.to_str()) {
        // Quotes may hold spaces and punctuation, as in `"main (1).py";`.
        for quoted in shlex::split(text).unwrap_or_default() {
            words.push(quoted.trim_end_matches([';', '&', '|']).into());
            words.extend(quoted.split(is_separator).map(PathBuf::from));
        }
        // The text may be in another language than the shell's.
        words.extend(text.split(is_separator).map(PathBuf::from));
    }
    let places: Vec<PathBuf> = iter::once(PathBuf::new()).chain(search_path()).collect();
    words.iter().flat_map(|word| places.iter().map(move |place| place.join(word))).collect()
}

#[cfg(unix)]
pub(crate) fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
pub(crate) fn is_executable(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == env::consts::EXE_EXTENSION)
}

/// Whether a file is in a directory of `PATH`, or is a link to one that is, as `venv/bin/python` may
/// be. What is in the working directory is the user's own, even if `PATH` has that too.
pub(crate) fn is_installed(path: &Path) -> bool {
    let places: Vec<PathBuf> =
        search_path().into_iter().filter(|place| !is_same_file(place, ".")).collect();
    let mut names = [path::absolute(path), fs::canonicalize(path)].into_iter().flatten();
    names.any(|name| places.iter().any(|place| is_same_file(place, name.with_file_name(""))))
}

fn search_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}
