//! Reading files in bounded memory, and writing them without risk to what is there.
//!
//! Two rules hold for all that the tool writes:
//!
//! - A file that is not empty is replaced only by one of its own [`Kind`]. A loss's stderr is known by
//!   its name, and all else by its content.
//! - An existing file keeps its identity: it is written into, as by a shell's `>`, but only once a
//!   [`draft`] is whole.

mod destination;
mod draft;
mod identity;
mod kind;
mod named;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use dungeon_judge::Case;

pub(crate) use self::destination::Destination;
pub(crate) use self::identity::{Version, is_same_file};
pub(crate) use self::kind::Kind;
pub(crate) use self::named::named_by;
use crate::escape::printable;

/// Reads one byte past `max_bytes` at most, which is enough for a parser to refuse the file.
pub(crate) fn read(path: &Path, max_bytes: usize) -> Result<Vec<u8>> {
    let read = || -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let most = max_bytes as u64 + 1;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
        file.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", printable(path)))
}

pub(crate) fn read_case(path: &Path) -> Result<Case> {
    let bytes = read(path, Case::MAX_BYTES)?;
    let case = Case::parse(&bytes).map_err(|error| match Kind::of(&bytes) {
        Kind::Transcript => anyhow!("it is a transcript, not a case"),
        _ => error.into(),
    });
    case.with_context(|| printable(path))
}
