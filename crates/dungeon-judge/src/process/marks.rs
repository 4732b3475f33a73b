//! Finding the errors that runtimes and sanitizers report on stderr.
//!
//! A program may survive an error, and bury it in its notes. Only a mark then tells it from those.

use std::ops::Range;

use memchr::{memchr_iter, memmem, memrchr};

/// How far an error reaches on each side of its mark, if its lines are longer.
pub(super) const REACH: usize = 1 << 10;

/// The one mark that counts only at the start of a line, which the rest of a cut line could pass for.
pub(super) const GO_PANIC: &str = "panic: ";

/// The words by which one kind of error is known.
struct Mark {
    words: &'static str,
    /// Whether the line up to those words is the runtime's. A note may have the words too.
    follows: fn(&[u8]) -> bool,
    /// How many lines the error takes.
    lines: usize,
}

const MARKS: [Mark; 5] = [
    // SUMMARY: AddressSanitizer: heap-buffer-overflow
    Mark { words: "Sanitizer: ", follows: |start| has(start, "SUMMARY: "), lines: 1 },
    // main.cpp:3:7: runtime error: signed integer overflow
    Mark { words: " runtime error: ", follows: ends_in_a_place, lines: 1 },
    // Rust gives the place, and the message below it.
    Mark { words: " panicked at ", follows: |start| has(start, "thread '"), lines: 2 },
    // The JVM.
    Mark { words: "Exception in thread \"", follows: |_| true, lines: 1 },
    // Go, at the start of a line.
    Mark { words: GO_PANIC, follows: <[u8]>::is_empty, lines: 1 },
];

/// Where each error's lines are, in order. It looks for marks, and not at each line, because a
/// program that floods its stderr is charged for this time.
pub(super) fn errors(stderr: &[u8]) -> Vec<Range<usize>> {
    let mut errors = Vec::new();
    for mark in MARKS {
        errors
            .extend(memmem::find_iter(stderr, mark.words).filter_map(|at| mark.error(stderr, at)));
    }
    errors.sort_by_key(|error| error.start);
    errors.dedup();
    errors
}

impl Mark {
    /// The lines of the error, if the words that start `at` this byte are part of one.
    fn error(&self, stderr: &[u8], at: usize) -> Option<Range<usize>> {
        let (lowest, highest) = (at.saturating_sub(REACH), stderr.len().min(at + REACH));
        let start = memrchr(b'\n', &stderr[lowest..at]).map_or(lowest, |feed| lowest + feed + 1);
        let last_feed = memchr_iter(b'\n', &stderr[at..highest]).nth(self.lines - 1);
        let end = last_feed.map_or(highest, |feed| at + feed + 1);
        (self.follows)(&stderr[start..at]).then_some(start..end)
    }
}

/// With colours, the switch to red stands between the place and the words.
fn ends_in_a_place(start: &[u8]) -> bool {
    start.ends_with(b":") || start.ends_with(b"\x1b[31m")
}

fn has(text: &[u8], words: &str) -> bool {
    memmem::find(text, words.as_bytes()).is_some()
}
