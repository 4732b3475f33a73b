//! Writing a regular file by way of a draft, so that a failure never costs both the old and the new.
//!
//! Renaming the draft over an old file would lose that file's owner, ACL, hard links and mounts, and
//! part it from whoever has it open. So the draft is renamed only where there is no file yet.

use std::env;
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Result, bail};
use tempfile::{Builder, NamedTempFile};

use super::Kind;
use crate::escape::printable;
use crate::interrupt;

const PREFIX: &str = ".dungeon-";

/// Fails if `path` can be neither opened for writing nor made. It changes nothing.
pub(super) fn check(path: &Path) -> io::Result<()> {
    if path.try_exists()? {
        OpenOptions::new().write(true).open(path)?;
    } else {
        new_file_beside(path)?;
    }
    Ok(())
}

/// `path` is absolute, and is no symbolic link. A signal waits for the writing, so that it leaves no
/// draft and no half of a file.
pub(super) fn save(kind: Kind, path: &Path, bytes: &[u8]) -> Result<()> {
    if !path.try_exists()? {
        return Ok(interrupt::deferred(|| create(path, bytes))?);
    }
    let old = open_alone(kind, path);
    interrupt::deferred(|| rewrite(path, old, bytes))
}

/// Waits until no other run of the tool is writing the file, and keeps them out until it is closed.
fn open_alone(kind: Kind, path: &Path) -> Result<File> {
    // Something else may have been put there during the game.
    kind.check_replacing(path)?;
    let file = OpenOptions::new().write(true).open(path)?;
    // A file system without locks is no reason to lose a game. With `flock` in place of `fcntl`,
    // `flock FILE dungeon …` would wait for ever.
    #[cfg(unix)]
    let _ = rustix::fs::fcntl_lock(&file, rustix::fs::FlockOperation::LockExclusive);
    Ok(file)
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = new_file_beside(path)?;
    store(draft.as_file(), bytes)?;
    draft.persist(path)?;
    Ok(())
}

/// If the `old` file could not be opened, the draft is still written, and stays.
fn rewrite(path: &Path, old: Result<File>, bytes: &[u8]) -> Result<()> {
    let copy_in = || {
        let file = old?;
        file.set_len(0)?;
        Ok(store(&file, bytes)?)
    };
    // Only its owner may read a draft, since the file may be private.
    let draft_in = |directory: &Path| NamedTempFile::with_prefix_in(PREFIX, directory);
    let Ok(draft) = draft_in(directory_of(path)).or_else(|_| draft_in(&env::temp_dir())) else {
        // A contest's sandbox may let an interactor write this one file, and no other.
        return copy_in();
    };
    store(draft.as_file(), bytes)?;
    if let Err(cause) = copy_in() {
        let (_, kept) = draft.keep()?;
        bail!("{cause}; what it should hold is kept in {}", printable(kept));
    }
    Ok(())
}

fn new_file_beside(path: &Path) -> io::Result<NamedTempFile> {
    // An ordinary `open` gives the usual permissions, and an error without the draft's name.
    Builder::new().prefix(PREFIX).make_in(directory_of(path), |draft| File::create_new(draft))
}

fn directory_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Returns once the bytes are safely on the disk, where the file system can tell.
fn store(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all().or_else(|error| match error.kind() {
        ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
        _ => Err(error),
    })
}
