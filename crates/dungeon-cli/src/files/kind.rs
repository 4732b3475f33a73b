//! Telling the files that cannot be made again from all others.

use std::path::Path;

use dungeon_judge::{Case, Review};

use super::read;

/// What a file holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Case,
    Transcript,
    /// A page, a picture, a score, or anything else.
    Other,
}

impl Kind {
    /// How much of a file tells its kind.
    const TELLING_BYTES: usize = Case::MAX_BYTES;

    /// It goes by the content, since names are free. A transcript counts even if a later line is bad.
    pub(crate) fn of(bytes: &[u8]) -> Self {
        if Case::parse(bytes).is_ok() {
            Self::Case
        } else if Review::new(&bytes[..bytes.len().min(Self::TELLING_BYTES)], None).is_ok() {
            Self::Transcript
        } else {
            Self::Other
        }
    }

    /// A file that cannot be read is another tool's, which takes what we give it.
    pub(crate) fn of_file(path: &Path) -> Self {
        let bytes = path.is_file().then(|| read(path, Self::TELLING_BYTES));
        bytes.and_then(Result::ok).map_or(Self::Other, |bytes| Self::of(&bytes))
    }
}
