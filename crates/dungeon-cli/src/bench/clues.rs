//! The few lines of a program's stderr that are worth a place in the report.

use crate::escape;

const LAST_LINES: usize = 3;
const CHARACTERS: usize = 160;

/// How sanitizers, Rust, the JVM and Go mark an error, and how many lines it takes.
const HEADINGS: [(&str, usize); 5] = [
    ("SUMMARY: ", 1),
    ("runtime error: ", 1),
    (" panicked at ", 2),
    ("Exception in thread ", 1),
    ("panic: ", 1),
];

/// The heading of a long crash report, and the last three lines.
pub(super) fn of_loss(stderr: &[u8]) -> (Vec<String>, Vec<String>) {
    let lines = plain_lines(stderr);
    let (earlier, last) = lines.split_at(lines.len().saturating_sub(LAST_LINES));
    (shorten(errors(earlier).next_back().unwrap_or_default()), shorten(last))
}

/// The first error that a program reported and survived, as it does undefined behaviour.
pub(super) fn of_win(stderr: &[u8]) -> Option<Vec<String>> {
    errors(&plain_lines(stderr)).next().map(shorten)
}

/// The lines that are not blank, without their colours.
fn plain_lines(stderr: &[u8]) -> Vec<String> {
    let text = escape::uncoloured(&String::from_utf8_lossy(stderr));
    text.lines().filter(|line| !line.trim().is_empty()).map(str::to_owned).collect()
}

fn errors(lines: &[String]) -> impl DoubleEndedIterator<Item = &[String]> {
    lines.iter().enumerate().filter_map(|(at, line)| {
        let (_, length) = HEADINGS.iter().find(|(mark, _)| line.contains(mark))?;
        Some(&lines[at..lines.len().min(at + length)])
    })
}

fn shorten(lines: &[String]) -> Vec<String> {
    lines.iter().map(|line| line.chars().take(CHARACTERS).collect()).collect()
}
