//! Where a command may write, and by which route.

use std::fmt::Display;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{Kind, draft, is_same_file};
use crate::escape::printable;
use crate::interrupt;
use crate::output::{self, Stream};

/// A file to write. It is checked when made, so that a typing error costs no game.
pub(crate) struct Destination {
    kind: Kind,
    given: PathBuf,
    route: Route,
}

enum Route {
    /// Through the stream that is open already, since a second would write over the first.
    Standard(Stream),
    /// Onto the end of a FIFO, a device, or a descriptor such as `/dev/fd/3`. Whoever opened that
    /// has already chosen whether to empty its file.
    Append,
    /// Into the regular file, old or new, at this path, which is past any symbolic links.
    File(PathBuf),
}

impl Destination {
    /// Refuses a path that cannot be written, is one of the command's `inputs`, or holds anything that
    /// is not of this `kind`. If it leads to standard output, the command's results go to stderr from
    /// now on.
    pub(crate) fn new<'a>(
        kind: Kind,
        path: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self> {
        let route = route(kind, path, inputs).with_context(|| cannot_write(path))?;
        if matches!(route, Route::Standard(Stream::Stdout)) {
            output::give_up_stdout();
        }
        Ok(Self { kind, given: path.to_owned(), route })
    }

    /// One for each path that is given. Refuses two in one file, which would keep only the last.
    pub(crate) fn each<'a, const N: usize>(
        paths: [(Kind, &Option<PathBuf>); N],
        inputs: impl IntoIterator<Item = &'a Path> + Clone,
    ) -> Result<[Option<Self>; N]> {
        let mut all = [const { None::<Self> }; N];
        for (index, (kind, path)) in paths.into_iter().enumerate() {
            let Some(path) = path else { continue };
            let new = Self::new(kind, path, inputs.clone())?;
            let is_taken = all.iter().flatten().any(|earlier| new.overwrites(earlier));
            ensure!(!is_taken, "{}: another option writes it too", cannot_write(path));
            all[index] = Some(new);
        }
        Ok(all)
    }

    fn overwrites(&self, other: &Self) -> bool {
        let (Route::File(ours), Route::File(theirs)) = (&self.route, &other.route) else {
            return false;
        };
        // A file that is not there yet is known by its directory and its name.
        let is_same_entry = ours.file_name() == theirs.file_name()
            && is_same_file(&ours.with_file_name(""), theirs.with_file_name(""));
        is_same_entry || is_same_file(ours, theirs)
    }

    pub(crate) fn is_standard_stream(&self) -> bool {
        matches!(self.route, Route::Standard(_))
    }

    pub(crate) fn save(&self, content: impl Display) -> Result<()> {
        self.save_bytes(content.to_string().as_bytes())
    }

    pub(crate) fn save_bytes(&self, bytes: &[u8]) -> Result<()> {
        interrupt::check()?;
        self.write(bytes).with_context(|| cannot_write(&self.given))?;
        interrupt::check()
    }

    fn write(&self, bytes: &[u8]) -> Result<()> {
        let mut stream = match &self.route {
            Route::File(path) => return draft::save(self.kind, path, bytes),
            Route::Standard(stream) => stream.writer(),
            Route::Append => Box::new(OpenOptions::new().append(true).open(&self.given)?),
        };
        Ok(output::delivered(stream.write_all(bytes).and_then(|()| stream.flush()))?)
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", printable(path))
}

fn route<'a>(kind: Kind, path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Route> {
    ensure!(path != Path::new("-"), "give /dev/stdout for standard output, or ./- for a file");
    ensure!(!path.to_string_lossy().ends_with(std::path::is_separator), "it names a directory");
    if path.try_exists()? {
        let old = fs::metadata(path)?;
        ensure!(!old.is_dir(), "it is a directory");
        for input in inputs {
            if old.is_file() && is_same_file(path, input) {
                bail!(
                    "the command also names it, as `{}`, so it may be an input",
                    printable(input)
                );
            }
        }
        // `/dev/null` keeps nothing, so it is no reason to move the results to stderr.
        if is_same_file(path, "/dev/stdout") && !is_same_file(path, "/dev/null") {
            return Ok(Route::Standard(Stream::Stdout));
        } else if is_same_file(path, "/dev/stderr") {
            return Ok(Route::Standard(Stream::Stderr));
        } else if !old.is_file() || path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return Ok(Route::Append);
        }
        ensure!(!old.permissions().readonly(), "it is read-only");
        kind.check_replacing(path)?;
    }
    let target = follow_links(path)?;
    draft::check(&target)?;
    Ok(Route::File(target))
}

/// Unlike `canonicalize`, this also follows a link to a file that is not there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    // There is no loop of links, or asking whether the file exists would have failed.
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    Ok(path)
}
