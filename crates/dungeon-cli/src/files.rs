//! Reading files in bounded memory, and writing them without risk to what is there.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use dungeon_judge::Case;
use tempfile::NamedTempFile;

use crate::interrupt;
use crate::output::printable;

/// Reads one byte past `max_bytes` at most, which is enough for a parser to refuse the file.
pub(crate) fn read(path: &Path, max_bytes: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(max_bytes as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", printable(path)))?;
    Ok(bytes)
}

pub(crate) fn read_case(path: &Path) -> Result<Case> {
    Case::parse(&read(path, Case::MAX_BYTES)?).with_context(|| printable(path))
}

/// A file to write. It is checked when made, so that a typing error costs no game.
pub(crate) struct Destination {
    given: PathBuf,
    /// The file to replace, past any symbolic link. `None` for a device or a pipe.
    replaced: Option<PathBuf>,
}

impl Destination {
    /// Refuses a path that cannot be written, or that is one of the command's `inputs`.
    pub(crate) fn new<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let replaced = resolve(path, inputs).with_context(|| cannot_write(path))?;
        Ok(Self { given: path.to_owned(), replaced })
    }

    /// Writes a new file beside the old one, and renames it into place once it is whole.
    pub(crate) fn save(&self, content: impl Display) -> Result<()> {
        let write = |file: &File| {
            let mut writer = BufWriter::new(file);
            write!(writer, "{content}").and_then(|()| writer.flush())
        };
        let replace = |path: &Path| {
            // A signal now waits for the write, so no draft is left behind.
            interrupt::watch();
            let draft = draft_beside(path)?;
            write(draft.as_file())?;
            if let Ok(old) = fs::metadata(path) {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.as_file().sync_all()?;
            draft.persist(path).map(drop).map_err(io::Error::from)
        };
        match &self.replaced {
            Some(path) => replace(path),
            None => OpenOptions::new().append(true).open(&self.given).and_then(|file| write(&file)),
        }
        .with_context(|| cannot_write(&self.given))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", printable(path))
}

fn resolve<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Option<PathBuf>> {
    let is_stream =
        ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|dev| path.starts_with(dev));
    let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
    let target = match fs::metadata(path) {
        _ if path == Path::new("-") => {
            bail!("give /dev/stdout for standard output, or ./- for a file")
        }
        _ if ends_in_separator => bail!("it names a directory"),
        Ok(old) if old.is_dir() => bail!("it is a directory"),
        Ok(old) if is_stream || !old.is_file() => return Ok(None),
        Ok(old) if old.permissions().readonly() => bail!("it is read-only"),
        Ok(_) => fs::canonicalize(path)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => std::path::absolute(path)?,
        Err(error) => return Err(error.into()),
    };
    if inputs.into_iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target)) {
        bail!("it is also an input of this command");
    }
    draft_beside(&target)?;
    Ok(Some(target))
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // An ordinary `open` gives the usual permissions, and an error without the draft's name.
    tempfile::Builder::new()
        .prefix(".dungeon-")
        .make_in(path.parent().unwrap_or(path), |draft| File::create_new(draft))
}
