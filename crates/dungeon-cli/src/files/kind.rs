//! Telling the files that cannot be made again from all others.

use dungeon_judge::{Case, Review};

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
    pub(super) const TELLING_BYTES: usize = Case::MAX_BYTES;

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
}
