//! The few lines of a program's stderr that are worth a place in a report.
//!
//! Runtimes indent the frames of a stack and not their messages. So whatever the language, the cause
//! of a crash is among the last lines that are no part of a stack.

use dungeon_judge::{Outcome, Verdict};

use crate::escape;

const LAST_LINES: usize = 3;

/// How many messages are shown before those.
const MESSAGES: usize = 7;

/// Of a longer line, this many characters are kept at each end. C++ puts the failed assertion last.
const END_CHARACTERS: usize = 80;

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

/// How a program's stderr ends.
pub(crate) struct StderrExcerpt {
    /// The lines that may give the cause of a crash, if they came before the last ones.
    pub(crate) cause: Vec<String>,
    pub(crate) last: Vec<String>,
}

impl StderrExcerpt {
    pub(crate) fn new(outcome: &Outcome) -> Self {
        let text = plain(&outcome.stderr);
        let lines = lines(&text);
        // A stack shows a crash that the verdict does not, as in a thread or behind a pipe.
        let has_crashed = match outcome.verdict() {
            Verdict::Accepted => false,
            Verdict::RuntimeError => true,
            _ => lines.iter().any(|line| line.is_in_stack),
        };
        let (earlier, last) = lines.split_at(lines.len().saturating_sub(LAST_LINES));
        let last: Vec<_> = last.iter().map(|line| shortened(line.text)).collect();
        let messages = earlier.iter().rev().filter(|line| has_crashed && line.is_message());
        let mut messages: Vec<_> =
            messages.take(MESSAGES).map(|line| shortened(line.text)).collect();
        messages.reverse();

        // Notes may have pushed an error out of those. The first may be the cause of the last.
        let mut errors = outcome.reported_errors();
        let mut ends = Vec::from_iter([errors.next(), errors.last()].into_iter().flatten());
        ends.dedup();
        let mut cause: Vec<_> = ends.into_iter().flat_map(error_lines).collect();
        cause.retain(|line| !messages.contains(line) && !last.contains(line));
        cause.extend(messages);
        Self { cause, last }
    }
}

/// The first error that a program reported. It may survive one, as it does undefined behaviour.
pub(crate) fn first_error(outcome: &Outcome) -> Option<Vec<String>> {
    outcome.reported_errors().next().map(error_lines)
}

fn error_lines(error: &[u8]) -> Vec<String> {
    lines(&plain(error)).iter().map(|line| shortened(line.text)).collect()
}

/// Stderr as text, without its colours.
pub(super) fn plain(stderr: &[u8]) -> String {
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

fn shortened(line: &str) -> String {
    let mut characters: Vec<char> = line.chars().collect();
    if characters.len() > 2 * END_CHARACTERS {
        characters.splice(END_CHARACTERS..characters.len() - END_CHARACTERS, ['…']);
    }
    characters.into_iter().collect()
}
