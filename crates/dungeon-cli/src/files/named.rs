//! The files that a command line names.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{env, iter};

/// A guess at the files that a command needs. Any word may name one, here or in `PATH`, as in
/// `python3 main.py` and `timeout 2 solve`, and so may any word within a word, as in `sh -c`.
pub(crate) fn named_by(command: &[OsString]) -> Vec<PathBuf> {
    let is_punctuation = |character: char| ";&|<>()`'\"=".contains(character);
    let mut words: Vec<PathBuf> = command.iter().map(PathBuf::from).collect();
    for text in command.iter().filter_map(|word| word.to_str()) {
        let bare = text.split(|character| is_punctuation(character) || character.is_whitespace());
        words.extend(bare.map(PathBuf::from));
        // Quotes may hold spaces and punctuation, as in `"main (1).py";`.
        let quoted = shlex::split(text).unwrap_or_default();
        words.extend(quoted.iter().map(|word| word.trim_end_matches([';', '&', '|']).into()));
    }
    let search_path = env::var_os("PATH").unwrap_or_default();
    let places: Vec<PathBuf> =
        iter::once(PathBuf::new()).chain(env::split_paths(&search_path)).collect();
    words.iter().flat_map(|word| places.iter().map(move |place| place.join(word))).collect()
}
