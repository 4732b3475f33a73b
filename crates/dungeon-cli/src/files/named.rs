//! The files that a command line names, and which of them are tools.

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

/// Whether an executable is a general tool, such as an interpreter, and not the user's own program.
///
/// It goes by whether `PATH` has that name, since `venv/bin/python` is as much a tool as the `python`
/// that is installed. A link may also have its target's name. What is in the working directory is the
/// user's own, even if it is called `test`.
pub(crate) fn is_tool(path: &Path) -> bool {
    let is_here =
        path::absolute(path).is_ok_and(|path| is_same_file(&path.with_file_name(""), "."));
    let target = fs::canonicalize(path).unwrap_or_default();
    let mut names = [path, &target].into_iter().filter_map(Path::file_name);
    !is_here && names.any(|name| search_path().iter().any(|place| place.join(name).is_file()))
}

fn search_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}
