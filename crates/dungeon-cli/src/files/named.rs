//! The files that a command line names.
//!
//! Nothing says in which language a word is, so a separator may end a name or be part of one:
//! `jdk@17/a.jar:b.jar` has one of each. So every reading counts for which there is such a file. Only
//! the first word is surely one name, since the system runs it as it stands.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::{env, fs, iter};

use shlex::Shlex;

/// Letters, digits and these never set a name apart. Any other character is a separator.
const NAME_PUNCTUATION: &str = "._-/\\";

/// How many separators a name within a longer word may hold. Without a bound, the readings of a long
/// script would grow with the square of its length.
const MOST_SEPARATORS_IN_A_NAME: usize = 16;

/// Every existing path that a command may name, each once. Any word may name a file, here or in `PATH`,
/// as in `python3 main.py` and `timeout 2 solve`. So may any part of an argument from one separator
/// to another, as in `--log=FILE`, `app.jar:lib.jar` and the script of `sh -c`.
pub(crate) fn named_by(command: &[OsString]) -> Vec<PathBuf> {
    let Some((program, arguments)) = command.split_first() else { return Vec::new() };
    let search = Search::new();
    let in_arguments = arguments.iter().flat_map(|word| search.in_word(word));
    let named = search.files_called(program).into_iter().chain(in_arguments);
    let mut seen = HashSet::new();
    named.filter(|path| seen.insert(path.clone())).collect()
}

/// Looks for names in the working directory and in those of `PATH`.
struct Search {
    path_directories: Vec<PathBuf>,
    /// The names in those directories. A long word has too many parts to try each in every directory.
    installed: OnceCell<HashSet<OsString>>,
}

impl Search {
    fn new() -> Self {
        let path = env::var_os("PATH").unwrap_or_default();
        Self { path_directories: env::split_paths(&path).collect(), installed: OnceCell::new() }
    }

    fn in_word(&self, word: &OsStr) -> Vec<PathBuf> {
        let mut found = self.files_called(word);
        let text = word.to_string_lossy();
        if text.contains(is_separator) {
            found.extend(self.in_parts(&text));
        }
        // A shell would read other names here, such as `my p` in `cat my\ p`.
        if text.contains(['\'', '"', '\\']) {
            let inner_words = Shlex::new(&text).filter(|inner| *inner != text);
            found.extend(inner_words.flat_map(|inner| self.in_word(inner.as_ref())));
        }
        found
    }

    /// The files of the parts that have a separator, or an end of the word, on both sides.
    fn in_parts(&self, word: &str) -> Vec<PathBuf> {
        let separators = word.match_indices(is_separator);
        let starts = iter::once(0).chain(separators.clone().map(|(at, text)| at + text.len()));
        let ends: Vec<_> = separators.map(|(at, _)| at).chain([word.len()]).collect();

        let mut found = Vec::new();
        for (index, start) in starts.enumerate() {
            for &end in ends[index..].iter().take(MOST_SEPARATORS_IN_A_NAME + 1) {
                let part = OsStr::new(&word[start..end]);
                if self.is_a_name(part) {
                    found.extend(self.files_called(part));
                }
            }
        }
        found
    }

    fn is_a_name(&self, part: &OsStr) -> bool {
        let installed = self.installed.get_or_init(|| {
            let entries = self.path_directories.iter().flat_map(fs::read_dir).flatten().flatten();
            entries.map(|entry| entry.file_name()).collect()
        });
        installed.contains(part) || fs::metadata(part).is_ok()
    }

    fn files_called(&self, name: &OsStr) -> Vec<PathBuf> {
        let mut paths = vec![PathBuf::from(name)];
        // As for the system, a name with a slash is a path already.
        if !name.as_encoded_bytes().contains(&b'/') {
            paths.extend(self.path_directories.iter().map(|directory| directory.join(name)));
        }
        paths.retain(|path| path.exists());
        paths
    }
}

fn is_separator(character: char) -> bool {
    !character.is_alphanumeric() && !NAME_PUNCTUATION.contains(character)
}
