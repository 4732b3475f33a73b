//! Cutting a contestant's output into lines as it arrives. The rules are those of
//! [`LineReader`](dungeon_protocol::LineReader), which cannot be used because it waits for input.

use dungeon_protocol::{LineError, MAX_BLANK_LINES, MAX_LINE_BYTES};

use crate::transport::Line;

#[derive(Default)]
pub(super) struct Lines {
    buffer: Vec<u8>,
    /// How much of the buffer has been handed out.
    taken: usize,
    blanks_in_a_row: usize,
    is_past_first: bool,
}

impl Lines {
    /// Adds output. Memory stays bounded if this is called only when [`Self::next`] has nothing.
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.buffer.drain(..std::mem::take(&mut self.taken));
        self.buffer.extend(bytes);
    }

    /// `None` until more is pushed. Once the output has `ended`, a line needs no line feed.
    pub(super) fn next(&mut self, ended: bool) -> Option<Line> {
        while self.blanks_in_a_row <= MAX_BLANK_LINES {
            let rest = &self.buffer[self.taken..];
            let mut line =
                match rest.iter().take(MAX_LINE_BYTES + 1).position(|&byte| byte == b'\n') {
                    Some(end) => &rest[..=end],
                    None if rest.len() > MAX_LINE_BYTES => return Some(Err(LineError::TooLong)),
                    None if !ended => return None,
                    None if rest.is_empty() => return Some(Ok(None)),
                    None => rest,
                };
            self.taken += line.len();
            if !self.is_past_first {
                self.is_past_first = true;
                line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
            }
            if !line.trim_ascii().is_empty() {
                self.blanks_in_a_row = 0;
                return Some(Ok(Some(line.trim_ascii().to_vec())));
            }
            self.blanks_in_a_row += 1;
        }
        Some(Err(LineError::TooManyBlankLines))
    }
}

#[cfg(test)]
mod tests {
    use dungeon_protocol::LineReader;

    use super::*;

    #[test]
    fn it_agrees_with_the_line_reader_however_the_output_arrives() {
        let mut texts = vec!["\u{feff} a\r\n\n\u{feff}b \n \nc".to_owned(), "\u{feff}\n ".into()];
        for extra in [0, 1] {
            let (long, gap) =
                ("x".repeat(MAX_LINE_BYTES + extra), "\n".repeat(MAX_BLANK_LINES + extra));
            texts.extend([format!("{long}\n{long}"), format!("{gap}a\n{gap}b\n{gap}"), long]);
        }
        for (text, size) in texts.iter().flat_map(|text| [1, 7, 1 << 16].map(|size| (text, size))) {
            let (mut reader, mut lines) = (LineReader::new(text.as_bytes()), Lines::default());
            let (mut pieces, mut ended) = (text.as_bytes().chunks(size), false);
            loop {
                let Some(line) = lines.next(ended) else {
                    match pieces.next() {
                        Some(piece) => lines.push(piece),
                        None => ended = true,
                    }
                    continue;
                };
                // An error can be compared only as its message.
                let line = line.map_err(|error| error.to_string());
                let expected = reader.next_line().map_err(|error| error.to_string());
                assert_eq!(line, expected.map(|line| line.map(Vec::from)));
                if !matches!(line, Ok(Some(_))) {
                    break;
                }
            }
        }
    }
}
