//! The files that a command line names.
//!
//! Nothing says in which language a word is, so a separator may end a name or be part of one:
//! `jdk@17/a.jar:b.jar` has one of each. Every reading counts, since a wrong one seldom finds a file.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::{env, iter};

use shlex::Shlex;

/// With white space, these set a name apart in a script, an option or a list.
const SEPARATORS: &str = ";&|<>()`'\"=:,@";

/// How many separators a name within a longer word may hold. Without a bound, the readings of a long
/// script would grow with the square of its length.
const MOST_SEPARATORS_IN_A_NAME: usize = 16;

/// Every path that a command may name, each once. Any word may name a file, here or in `PATH`, as in
/// `python3 main.py` and `timeout 2 solve`. So may any stretch of a word from one separator to another,
/// as in `--log=FILE`, `app.jar:lib.jar` and the script of `sh -c`.
pub(crate) fn named_by(command: &[OsString]) -> Vec<PathBuf> {
    let words: Vec<_> = command.iter().flat_map(|word| with_inner_words(word)).collect();
    let stretches: Vec<_> =
        words.iter().flat_map(|word| stretches(&word.to_string_lossy())).collect();

    // Most stretches of a script span several of its words, and are not worth a search.
    let unspaced = stretches.iter().filter(|stretch| !has_byte(stretch, b' '));
    // As for the system, a name with a slash is a path already.
    let programs = words.iter().chain(unspaced).filter(|name| !has_byte(name, b'/'));
    let search_path = env::var_os("PATH").unwrap_or_default();
    let directories: Vec<_> = env::split_paths(&search_path).collect();
    let installed =
        programs.flat_map(|name| directories.iter().map(move |directory| directory.join(name)));

    let here = words.iter().chain(&stretches).map(PathBuf::from);
    let mut seen = HashSet::new();
    here.chain(installed).filter(|path| seen.insert(path.clone())).collect()
}

/// The word, and those that a shell would read in it once the quotes are gone, however deeply nested.
fn with_inner_words(word: &OsStr) -> Vec<OsString> {
    let text = word.to_string_lossy();
    // A word with nothing to split or unquote reads as itself.
    let inner = Shlex::new(&text).filter(|inner| *inner != text);
    let inner = inner.flat_map(|inner| with_inner_words(inner.as_ref()));
    iter::once(word.to_owned()).chain(inner).collect()
}

/// Each part of the word that has a separator, or an end of the word, on both sides.
fn stretches(word: &str) -> Vec<OsString> {
    let is_separator =
        |character: char| character.is_ascii_whitespace() || SEPARATORS.contains(character);
    let separators = word.match_indices(is_separator).map(|(at, _)| at);
    let starts = iter::once(0).chain(separators.clone().map(|at| at + 1));
    let ends: Vec<_> = separators.chain([word.len()]).collect();

    let mut stretches = Vec::new();
    for (index, start) in starts.enumerate() {
        for &end in ends[index..].iter().take(MOST_SEPARATORS_IN_A_NAME + 1) {
            stretches.push(word[start..end].into());
        }
    }
    stretches
}

fn has_byte(name: &OsStr, byte: u8) -> bool {
    name.as_encoded_bytes().contains(&byte)
}
