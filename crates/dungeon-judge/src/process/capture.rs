//! What is kept of a contestant's stderr, by the rule that [`super::Stderr::Capture`] states.
//!
//! The bytes pass through a window. Whatever is to outlast it is copied out as a [`Passage`], and at
//! the end of the game the passages and the window are joined. Positions count from the first byte
//! that the contestant wrote.

use std::ops::Range;

use memchr::memchr;

use super::marks::{self, GO_PANIC, REACH};

/// The cause of a crash comes before its stack, and the JVM's 1,024 frames take a tenth of this.
const KEPT_BYTES: usize = 1 << 20;

/// What is kept of the end of an earlier turn, and of all those ends together.
const TURN_BYTES: usize = 2 << 10;
const ALL_TURNS_BYTES: usize = 4 << 20;

/// How far a cut may move to reach the start of a line. A longer line keeps its end, where the cause of
/// a crash may be.
const LINE_SEARCH_BYTES: usize = 256;

#[derive(Default)]
pub(super) struct Capture {
    /// The newest bytes. It grows to twice what is kept, so that it is seldom moved.
    window: Vec<u8>,
    /// How many bytes have left the window.
    passed: usize,
    passages: Vec<Passage>,
    has_an_error: bool,
    turn_start: usize,
    kept_of_turns: usize,
}

struct Passage {
    start: usize,
    bytes: Vec<u8>,
    ends_in_a_query: bool,
}

/// The stderr of a finished game.
#[derive(Default)]
pub(super) struct Captured {
    pub(super) text: Vec<u8>,
    /// How much of the text came before each query.
    pub(super) before_queries: Vec<usize>,
}

impl Capture {
    pub(super) fn add(&mut self, bytes: &[u8]) {
        self.window.extend(bytes);
        if self.window.len() > 2 * KEPT_BYTES {
            self.slide(self.window.len() - KEPT_BYTES);
        }
    }

    /// Notes that the contestant has sent a query.
    pub(super) fn end_turn(&mut self) {
        let end = self.window.len();
        let written = self.passed + end - self.turn_start;
        let length = written.min(TURN_BYTES).min(ALL_TURNS_BYTES - self.kept_of_turns);
        let start = if length < written { self.clean_cut(end - length) } else { end - length };
        self.kept_of_turns += length;
        self.keep(start..end, true);
        self.turn_start = self.passed + end;
    }

    pub(super) fn finish(mut self) -> Captured {
        let mut start = 0;
        if self.window.len() > KEPT_BYTES {
            start = self.clean_cut(self.window.len() - KEPT_BYTES);
            self.keep_first_error(start);
        }
        self.keep(start..self.window.len(), false);
        self.passages.sort_by_key(|passage| passage.start);

        let mut captured = Captured::default();
        let mut reached = 0;
        for Passage { start, bytes, ends_in_a_query } in self.passages {
            if start > reached {
                captured.push_after_gap(start - reached, &bytes);
            } else {
                captured.text.extend(bytes.get(reached - start..).unwrap_or_default());
            }
            let end = start + bytes.len();
            reached = reached.max(end);
            if ends_in_a_query {
                captured.before_queries.push(captured.text.len().saturating_sub(reached - end));
            }
        }
        captured
    }

    /// Drops the window's bytes before `cut`, but for the last, which tells whether a line starts there.
    fn slide(&mut self, cut: usize) {
        self.keep_first_error(cut);
        self.window.drain(..cut - 1);
        self.passed += cut - 1;
    }

    /// Keeps the game's first error, if that starts before `cut`. It may end after it.
    fn keep_first_error(&mut self, cut: usize) {
        if self.has_an_error {
            return;
        }
        // After a slide, the first byte has been searched already, and need not start a line.
        let unsearched = usize::from(self.passed > 0)..cut;
        let errors = marks::errors(&self.window[..self.window.len().min(cut + 2 * REACH)]);
        if let Some(error) = errors.into_iter().find(|error| unsearched.contains(&error.start)) {
            self.keep(error, false);
            self.has_an_error = true;
        }
    }

    /// Where to start the rest of the window, if what comes before `cut` is left out: at a line that
    /// starts nearby. If none does, the rest of the cut line must not pass for what it is not: for part
    /// of a stack, by starting with white space, or for an error.
    fn clean_cut(&self, cut: usize) -> usize {
        let end = self.window.len();
        let nearby = &self.window[cut - 1..(end - 1).min(cut + LINE_SEARCH_BYTES)];
        if let Some(feed) = memchr(b'\n', nearby) {
            return cut + feed;
        }
        let is_in_mid_character = |byte: &&u8| (0x80..0xc0).contains(*byte);
        let broken = self.window[cut..].iter().take(3).take_while(is_in_mid_character).count();
        let rest = self.window[cut + broken..].trim_ascii_start();
        end - rest.len() + usize::from(rest.starts_with(GO_PANIC.as_bytes()))
    }

    fn keep(&mut self, in_window: Range<usize>, ends_in_a_query: bool) {
        let (start, bytes) = (self.passed + in_window.start, self.window[in_window].to_vec());
        self.passages.push(Passage { start, bytes, ends_in_a_query });
    }
}

impl Captured {
    /// Adds a line that counts the gap, and then the bytes.
    fn push_after_gap(&mut self, gap: usize, bytes: &[u8]) {
        if self.text.last().is_some_and(|&byte| byte != b'\n') {
            self.text.push(b'\n');
        }
        self.text.extend(format!("[{gap} bytes left out]\n").bytes());
        self.text.extend(bytes);
    }
}

#[cfg(test)]
mod tests {
    use dungeon_model::Rng;

    use super::*;

    const ERROR: &[u8] = b"thread 'main' panicked at a.rs:1:1:\nthe message\n";

    /// The rule, applied to a stderr that is held whole.
    fn by_the_rule(all: &[u8], queries: &[usize], error: usize) -> Captured {
        let mut is_kept = vec![false; all.len()];
        let start = |cut: usize| (cut..=cut + 256).find(|&at| all[at - 1] == b'\n').unwrap_or(cut);
        is_kept[start(all.len() - KEPT_BYTES)..].fill(true);
        is_kept[error..error + ERROR.len()].fill(true);
        for &end in queries {
            is_kept[start(end - TURN_BYTES)..end].fill(true);
        }
        let (mut captured, mut start) = (Captured::default(), 0);
        for run in is_kept.chunk_by(|a, b| a == b) {
            let (end, text) = (start + run.len(), &mut captured.text);
            if run[0] {
                let within = queries.iter().filter(|&&query| start < query && query <= end);
                captured.before_queries.extend(within.map(|query| text.len() + query - start));
                text.extend(&all[start..end]);
            } else {
                text.extend(text.last().is_some_and(|&byte| byte != b'\n').then_some(b'\n'));
                text.extend(format!("[{} bytes left out]\n", run.len()).bytes());
            }
            start = end;
        }
        captured
    }

    #[test]
    fn the_ends_of_many_turns_take_bounded_room() {
        let mut capture = Capture::default();
        for _ in 0..5000 {
            capture.add(&[b'#'; 3000]);
            capture.end_turn();
        }
        let Captured { text, before_queries } = capture.finish();
        assert_eq!(text.iter().filter(|&&byte| byte == b'#').count(), 5 << 20);
        assert!(before_queries.len() == 5000 && before_queries.is_sorted());
    }

    #[test]
    fn a_part_without_a_whole_line_starts_at_a_character_that_is_no_space() {
        for padding in 0..5 {
            let mut capture = Capture::default();
            for _ in 0..300 {
                capture.add(("解 \t".repeat(1000) + &"#".repeat(padding) + "\n").as_bytes());
                capture.end_turn();
            }
            let text = String::from_utf8(capture.finish().text).unwrap();
            assert!(
                text.contains("left out") && text.lines().all(|line| line.starts_with(['[', '解']))
            );
        }
    }

    #[test]
    fn a_note_is_no_error_wherever_the_window_cuts_it() {
        for note in [&b"will_panic: false\n"[..], b"will_panic: false, ", b"no panic: fine, "] {
            for padding in 0..note.len() {
                let mut capture = Capture::default();
                capture.add(&note.repeat(1000));
                capture.add(&vec![b'#'; padding]);
                capture.end_turn();
                let notes = note.repeat(2 * KEPT_BYTES / note.len() + 1);
                capture.add(&[notes, vec![b'#'; padding]].concat());
                capture.add(&note.repeat(1000));
                assert_eq!(marks::errors(&capture.finish().text), []);
            }
        }
    }

    #[test]
    fn the_window_keeps_what_the_rule_says_wherever_it_is_cut() {
        let mut rng = Rng::new(1);
        // In pieces of this size, the window's first cut is one piece past `KEPT_BYTES`.
        let piece = 4096;
        for offset in (0..ERROR.len() + 8).step_by(3) {
            // Lines of one length: shorter than the search for their end, or a turn's part, or the window.
            let length = [15, 300, 3000, 2 * KEPT_BYTES][offset % 4];
            let line = [vec![b'#'; length - 1], vec![b'\n']].concat();
            let mut all = line.repeat(3 * KEPT_BYTES / length + 1);
            all.extend(b"ok\n".repeat(offset));
            let error = KEPT_BYTES + piece + 4 - offset;
            all[error - 1] = b'\n';
            all[error..error + ERROR.len()].copy_from_slice(ERROR);

            let mut capture = Capture::default();
            let (mut queries, mut written) = (Vec::new(), 0);
            for bytes in all.chunks(piece) {
                capture.add(bytes);
                written += bytes.len();
                while rng.below(8) == 0 {
                    capture.end_turn();
                    queries.push(written);
                }
            }
            let expected = by_the_rule(&all, &queries, error);
            let captured = capture.finish();
            assert!(captured.text == expected.text, "{offset}");
            assert_eq!(captured.before_queries, expected.before_queries);
        }
    }
}
