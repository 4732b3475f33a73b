//! The files that a command line names.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::{env, iter};

/// Every path that a command may name, each once. Any word may name a file, here or in `PATH`, as in
/// `python3 main.py` and `timeout 2 solve`. So may any word within a word, as in `sh -c`, and any item
/// of a list, as in `app.jar:lib.jar`.
pub(crate) fn named_by(command: &[OsString]) -> Vec<PathBuf> {
    let mut words = command.to_vec();
    words.extend(parts(&words, script_words));
    // Each step keeps the whole word too, since a file's name may have any of these characters.
    words.extend(parts(&words, |word| word.splitn(2, '=').map(str::to_owned).collect()));
    words.extend(parts(&words, |word| word.split([':', ',', '@']).map(str::to_owned).collect()));

    let search_path = env::var_os("PATH").unwrap_or_default();
    let places: Vec<_> = iter::once(PathBuf::new()).chain(env::split_paths(&search_path)).collect();
    let paths = words.iter().flat_map(|word| places.iter().map(move |place| place.join(word)));
    let mut seen = HashSet::new();
    paths.filter(|path| seen.insert(path.clone())).collect()
}

fn parts(words: &[OsString], split: fn(&str) -> Vec<String>) -> Vec<OsString> {
    words.iter().filter_map(|word| word.to_str()).flat_map(split).map(OsString::from).collect()
}

/// The words of an argument that may be a script.
fn script_words(text: &str) -> Vec<String> {
    let is_separator =
        |character: char| ";&|<>()`'\"=".contains(character) || character.is_whitespace();
    let mut words = Vec::new();
    // Quotes may hold spaces and punctuation, as in `"main (1).py";`.
    for quoted in shlex::split(text).unwrap_or_default() {
        words.push(quoted.trim_end_matches([';', '&', '|']).to_owned());
        words.extend(quoted.split(is_separator).map(str::to_owned));
    }
    // The text may be in another language than the shell's.
    words.extend(text.split(is_separator).map(str::to_owned));
    words
}
