//! Whether two paths lead to one file, and whether a file is still as it was.

use std::fs::{self, Metadata};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::SystemTime;

/// A path that leads nowhere is the same as no other.
pub(crate) fn is_same_file(first: &Path, second: impl AsRef<Path>) -> bool {
    let identity = |path: &Path| Identity::of(path, &fs::metadata(path).ok()?);
    identity(first).is_some_and(|first| Some(first) == identity(second.as_ref()))
}

/// A state of a regular file. Writing the file or replacing it gives another, and on Unix so does a
/// change to its permissions or its hard links.
#[derive(PartialEq)]
pub(crate) struct Version {
    identity: Identity,
    bytes: u64,
    modified: SystemTime,
    /// In seconds and nanoseconds. Unlike `modified`, no program can set it back, as `cp -p` does.
    #[cfg(unix)]
    inode_changed: (i64, i64),
}

impl Version {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok().filter(Metadata::is_file)?;
        Some(Self {
            identity: Identity::of(path, &file)?,
            bytes: file.len(),
            modified: file.modified().ok()?,
            #[cfg(unix)]
            inode_changed: (file.ctime(), file.ctime_nsec()),
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.bytes == 0
    }
}

/// The device and the inode.
#[cfg(unix)]
#[derive(PartialEq)]
struct Identity(u64, u64);

#[cfg(unix)]
impl Identity {
    fn of(_: &Path, file: &Metadata) -> Option<Self> {
        Some(Self(file.dev(), file.ino()))
    }
}

#[cfg(not(unix))]
#[derive(PartialEq)]
struct Identity(std::path::PathBuf);

#[cfg(not(unix))]
impl Identity {
    fn of(path: &Path, _: &Metadata) -> Option<Self> {
        fs::canonicalize(path).ok().map(Self)
    }
}
