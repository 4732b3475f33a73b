//! What a file holds, which decides what may replace it.

use std::path::Path;

use anyhow::{Result, bail};
use dungeon_judge::{Case, Review};

use super::read;

/// How the page of every release starts. Anyone else's HTML is no page to us.
const PAGE_OPENING: &str = r#"<!doctype html><html lang="en"><head><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy"
        content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
    <title>dungeon</title>"#;

/// How the picture of every release starts, but for its size.
const PICTURE_OPENING: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"
    viewBox="0 0 1 1" role="img" font-family="sans-serif" font-size="14" fill="#24292f"><title>"##;

/// What a file holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Case,
    Transcript,
    Page,
    Picture,
    /// A loss's stderr. It may read as any kind, so only its name tells it, and it replaces any file.
    Stderr,
    /// Anything else. The tool's scores and reports have no form that tells them from it.
    Other,
}

impl Kind {
    /// How much of a file tells its kind.
    const TELLING_BYTES: usize = Case::MAX_BYTES;

    /// It goes by the content, since names are free. A transcript counts even if a later line is bad.
    pub(crate) fn of(bytes: &[u8]) -> Self {
        let start = &bytes[..bytes.len().min(Self::TELLING_BYTES)];
        if Case::parse(bytes).is_ok() {
            Self::Case
        } else if Review::new(start, None).is_ok() {
            Self::Transcript
        } else if opens_as(start, PAGE_OPENING) {
            Self::Page
        } else if opens_as(start, PICTURE_OPENING) {
            Self::Picture
        } else {
            Self::Other
        }
    }

    /// Fails unless the file at `path` is empty, or of this kind.
    pub(super) fn check_replacing(self, path: &Path) -> Result<()> {
        if self == Self::Stderr {
            return Ok(());
        }
        let bytes = match read(path, Self::TELLING_BYTES) {
            // A contest's sandbox may let an interactor write its score, but not read the file.
            Err(_) if self == Self::Other || path.metadata()?.len() == 0 => return Ok(()),
            bytes => bytes?,
        };
        let held = Self::of(&bytes);
        if bytes.is_empty() || held == self {
            return Ok(());
        }
        let objection = match held {
            Self::Other => format!("it is not empty, and does not read as {}", self.name()),
            _ => format!("it holds {}", held.name()),
        };
        bail!("{objection}; delete it first, or choose another name")
    }

    fn name(self) -> &'static str {
        match self {
            Self::Case => "a case",
            Self::Transcript => "a transcript",
            Self::Page => "a page of a game",
            Self::Picture => "a picture of a game",
            Self::Stderr => "a program's stderr",
            Self::Other => "something else",
        }
    }
}

/// Only letters are compared, since sizes vary, and an editor or Git may have changed the line ends.
fn opens_as(bytes: &[u8], opening: &str) -> bool {
    let letters = |text: &str| text.chars().filter(char::is_ascii_alphabetic).collect::<String>();
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    letters(&text).starts_with(&letters(opening))
}
