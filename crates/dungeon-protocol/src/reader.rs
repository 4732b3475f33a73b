//! Cutting a stream into lines, in bounded memory.

use std::error::Error;
use std::fmt;
use std::io::{self, BufRead, Read};

/// The most bytes that a line may hold before its line feed. A clean query takes 299.
pub const MAX_LINE_BYTES: usize = 4096;

/// The most blank lines in a row, so that an endless stream of them is refused.
pub const MAX_BLANK_LINES: usize = 10_000;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Reads the lines that are not blank, and never waits for input beyond the line that it returns.
#[derive(Debug)]
pub struct LineReader<R> {
    input: R,
    line: Vec<u8>,
    line_number: u64,
}

impl<R: BufRead> LineReader<R> {
    /// A reader at the start of `input`, where a UTF-8 byte order mark may stand.
    pub fn new(input: R) -> Self {
        Self { input, line: Vec::new(), line_number: 0 }
    }

    /// The next line without the white space around it, or `None` at the end of input.
    /// The last line needs no line feed.
    ///
    /// # Errors
    /// If reading fails or a limit is passed. The reader may then be in mid-line: stop using it.
    pub fn next_line(&mut self) -> Result<Option<&[u8]>, LineError> {
        for _ in 0..=MAX_BLANK_LINES {
            self.line.clear();
            self.line_number += 1;
            let mut bounded = self.input.by_ref().take(MAX_LINE_BYTES as u64 + 1);
            if bounded.read_until(b'\n', &mut self.line).map_err(LineError::Io)? == 0 {
                self.line_number -= 1;
                return Ok(None);
            }
            if self.line.len() > MAX_LINE_BYTES && !self.line.ends_with(b"\n") {
                return Err(LineError::TooLong);
            }
            if self.line_number == 1 && self.line.starts_with(BYTE_ORDER_MARK) {
                self.line.drain(..BYTE_ORDER_MARK.len());
            }
            if !self.line.trim_ascii().is_empty() {
                return Ok(Some(self.line.trim_ascii()));
            }
        }
        Err(LineError::TooManyBlankLines)
    }

    /// The line last returned or refused, counted from 1 with blank lines included.
    pub fn line_number(&self) -> u64 {
        self.line_number
    }
}

/// Why no line could be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum LineError {
    /// The line is longer than [`MAX_LINE_BYTES`].
    TooLong,
    /// More than [`MAX_BLANK_LINES`] blank lines came in a row.
    TooManyBlankLines,
    /// The stream failed.
    Io(io::Error),
}

impl fmt::Display for LineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => write!(f, "the line is longer than {MAX_LINE_BYTES} bytes"),
            Self::TooManyBlankLines => {
                write!(f, "more than {MAX_BLANK_LINES} blank lines in a row")
            }
            Self::Io(error) => write!(f, "cannot read: {error}"),
        }
    }
}

impl Error for LineError {}
