//! The few lines of a program's stderr that are worth a place in the report.
//!
//! Runtimes indent the frames of a stack and not their messages. So whatever the language, the cause
//! of a crash is among the last lines that are no part of a stack.

use std::collections::BTreeSet;
use std::ops::Range;

use dungeon_judge::Verdict;

use crate::escape;

const LAST_LINES: usize = 3;

/// How many messages are shown before those.
const MESSAGES: usize = 7;

/// Of a longer line, this many characters are kept at each end. C++ puts the failed assertion last.
const END_CHARACTERS: usize = 80;

/// A program may survive an error, and bury it in its notes. Only a mark then tells it from those.
/// These are the marks of sanitizers, Rust, the JVM and Go, each with the lines that its error takes.
const MARKS: [(&str, usize); 5] = [
    ("SUMMARY: ", 1),
    ("runtime error: ", 1),
    (" panicked at ", 2),
    ("Exception in thread ", 1),
    ("panic: ", 1),
];

/// A line that is not blank.
#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    is_in_stack: bool,
}

impl Line<'_> {
    /// A line with no word is a rule, a caret or a value that was dumped.
    fn is_message(self) -> bool {
        !self.is_in_stack && self.text.contains(char::is_alphabetic)
    }
}

/// The earlier lines that may give the cause of a crash, and the last three lines.
pub(super) fn of_end(stderr: &[u8], verdict: Verdict) -> (Vec<String>, Vec<String>) {
    let text = plain(stderr);
    let lines = lines(&text);
    // A stack shows a crash that the verdict does not, as in a thread or behind a pipe.
    let has_crashed = match verdict {
        Verdict::Accepted => false,
        Verdict::RuntimeError => true,
        _ => lines.iter().any(|line| line.is_in_stack),
    };
    let (earlier, last) = lines.split_at(lines.len().saturating_sub(LAST_LINES));
    let mut cause = BTreeSet::from_iter(marked_errors(earlier).next_back().unwrap_or_default());
    if has_crashed {
        cause
            .extend((0..earlier.len()).rev().filter(|&at| earlier[at].is_message()).take(MESSAGES));
    }
    (
        cause.into_iter().map(|at| shortened(&earlier[at])).collect(),
        last.iter().map(shortened).collect(),
    )
}

/// The first error that a program reported and survived, as it does undefined behaviour.
pub(super) fn of_win(stderr: &[u8]) -> Option<Vec<String>> {
    let text = plain(stderr);
    let lines = lines(&text);
    let error = marked_errors(&lines).next()?;
    Some(lines[error].iter().map(shortened).collect())
}

fn plain(stderr: &[u8]) -> String {
    escape::uncoloured(&String::from_utf8_lossy(stderr))
}

/// A stack is its indented lines, and a line that only leads up to one of them.
fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut below = Line { text: "", is_in_stack: false };
    for text in text.lines().rev() {
        let is_indented = text.starts_with([' ', '\t']);
        // A frame may take two lines, as in Go: its function, and under a tab its place.
        let names_a_frame = below.text.starts_with('\t') && below.text.split(' ').any(is_place);
        let is_a_heading = below.is_in_stack && text.ends_with(':') && !text.contains(": ");
        below = Line { text, is_in_stack: is_indented || names_a_frame || is_a_heading };
        if !text.trim().is_empty() {
            lines.push(below);
        }
    }
    lines.reverse();
    lines
}

/// Whether a word is like `main.go:4`.
fn is_place(word: &str) -> bool {
    word.rsplit_once(':').is_some_and(|(_, line)| line.parse::<u32>().is_ok())
}

/// The lines of each error that has a mark.
fn marked_errors(lines: &[Line]) -> impl DoubleEndedIterator<Item = Range<usize>> {
    lines.iter().enumerate().filter_map(|(at, line)| {
        let (_, length) = MARKS.iter().find(|(mark, _)| line.text.contains(mark))?;
        Some(at..lines.len().min(at + length))
    })
}

fn shortened(line: &Line) -> String {
    let mut characters: Vec<char> = line.text.chars().collect();
    if characters.len() > 2 * END_CHARACTERS {
        characters.splice(END_CHARACTERS..characters.len() - END_CHARACTERS, ['…']);
    }
    characters.into_iter().collect()
}
