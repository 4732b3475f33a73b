//! Writing a regular file by way of a draft, so that a failure never costs both the old and the new.
//!
//! Renaming the draft over an old file would lose that file's owner, ACL, hard links and mounts, and
//! part it from whoever has it open. So the draft is renamed only where there is no file yet.

use std::env;
use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use tempfile::{Builder, NamedTempFile};

use crate::escape::printable;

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

/// `path` is absolute, and is no symbolic link.
pub(super) fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    if path.try_exists()? { rewrite(path, bytes) } else { Ok(create(path, bytes)?) }
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = new_file_beside(path)?;
    store(draft.as_file(), bytes)?;
    draft.persist(path)?;
    Ok(())
}

fn rewrite(path: &Path, bytes: &[u8]) -> Result<()> {
    let copy_in = || store(&OpenOptions::new().write(true).truncate(true).open(path)?, bytes);
    // Beside the file, a draft shows that there is room. Only its owner may read it.
    let draft_in = |directory: &Path| NamedTempFile::with_prefix_in(PREFIX, directory);
    let Ok(draft) = draft_in(directory_of(path)).or_else(|_| draft_in(&env::temp_dir())) else {
        // A contest's sandbox may let an interactor write this one file, and no other.
        return Ok(copy_in()?);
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

/// Returns once the bytes are safely on the disk.
fn store(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all()
}
