//! Whether two paths lead to one file. A path that leads nowhere is the same as no other.

use std::fs;
use std::path::Path;

#[cfg(unix)]
pub(crate) fn is_same_file(first: &Path, second: impl AsRef<Path>) -> bool {
    use std::os::unix::fs::MetadataExt;
    match (fs::metadata(first), fs::metadata(second)) {
        (Ok(first), Ok(second)) => first.dev() == second.dev() && first.ino() == second.ino(),
        _ => false,
    }
}

#[cfg(not(unix))]
pub(crate) fn is_same_file(first: &Path, second: impl AsRef<Path>) -> bool {
    match (fs::canonicalize(first), fs::canonicalize(second)) {
        (Ok(first), Ok(second)) => first == second,
        _ => false,
    }
}
