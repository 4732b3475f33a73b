//! What case files and transcripts share: encodings, line ends, limits and errors.

use std::borrow::Cow;
use std::error::Error;
use std::fmt;

use dungeon_model::QueryLimit;
use dungeon_protocol::parse_limit;

/// The largest Q that a file may state. It bounds what a game can make the judge remember.
pub const MAX_QUERIES: u32 = 100_000;

/// What is wrong with a case file or a transcript, and where. The caller adds the file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    line: usize,
    cause: String,
}

impl FileError {
    pub(crate) fn new(line: usize, cause: impl fmt::Display) -> Self {
        Self { line, cause: cause.to_string() }
    }

    /// The line at fault, counted from 1 with blank lines included.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl Error for FileError {}

/// Reads UTF-8, or UTF-16 after a byte order mark. Bad bytes become U+FFFD, which no field accepts.
pub(crate) fn decode(bytes: &[u8], max_bytes: usize) -> Result<Cow<'_, str>, FileError> {
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(max_bytes)]);
    if bytes.len() > max_bytes {
        let line = text.bytes().filter(|&byte| byte == b'\n').count() + 1;
        return Err(FileError::new(line, format!("the file is larger than {max_bytes} bytes")));
    }
    Ok(text)
}

/// The lines that are not blank, trimmed, with their numbers. A line ends in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(|line| line.trim_matches(is_space))).filter(|(_, line)| !line.is_empty())
}

/// White space of any script, and the byte order marks that joining files leaves behind.
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// Reads the Q that both kinds of file start with.
pub(crate) fn read_limit(line: usize, text: &str) -> Result<QueryLimit, FileError> {
    let refusal = |cause: &dyn fmt::Display| FileError::new(line, format!("the limit Q: {cause}"));
    let limit = parse_limit(text.as_bytes()).map_err(|cause| refusal(&cause))?;
    if limit.get() > MAX_QUERIES {
        return Err(refusal(&format!("{} is more than {MAX_QUERIES}", limit.get())));
    }
    Ok(limit)
}
