//! The other side's bytes, made safe for a message.

use std::fmt;

/// Enough to recognise a field, and short enough for a message of one line.
const MAX_CHARACTERS: usize = 24;

/// The start of some input. It prints in backticks, with control characters and invalid UTF-8 escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt(String);

impl Excerpt {
    /// The excerpt of `bytes`.
    pub fn new(bytes: &[u8]) -> Self {
        let mut characters = bytes.utf8_chunks().flat_map(|chunk| {
            let valid = chunk.valid().chars().map(|valid| match valid {
                '\'' | '"' => valid.to_string(),
                _ => valid.escape_debug().to_string(),
            });
            valid.chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")))
        });
        let mut text: String = characters.by_ref().take(MAX_CHARACTERS).collect();
        if characters.next().is_some() {
            text.push_str("...");
        }
        Self(text)
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.0)
    }
}
