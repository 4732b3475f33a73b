//! Reading files in bounded memory, and writing them without risk to what is there.
//!
//! One rule decides how a destination is written: **the result is what a shell's `>` would leave.**
//! Where a finished draft can be renamed into place with that same result, it is, so that a failed
//! write spares the old file. All else is written in place: a FIFO, a device, and a file with hard
//! links, another owner or a read-only directory.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::{env, iter};

use anyhow::{Context, Result, bail, ensure};
use dungeon_judge::{Case, Review};
use tempfile::NamedTempFile;

use crate::escape::printable;
use crate::output;
use crate::same_file::is_same_file;
use crate::{interrupt, relay};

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
    Case::parse(&read(path, Case::MAX_BYTES)?).with_context(|| printable(path))
}

/// A guess at the files that a command needs. Any word may name one, here or in `PATH`, as in
/// `python3 main.py` and `timeout 2 solve`, and so may any word within a word, as in `sh -c`.
pub(crate) fn named_by(command: &[OsString]) -> Vec<PathBuf> {
    let is_punctuation = |character: char| ";&|<>()`'\"=".contains(character);
    let mut words: Vec<PathBuf> = command.iter().map(PathBuf::from).collect();
    for text in command.iter().filter_map(|word| word.to_str()) {
        let bare = text.split(|character| is_punctuation(character) || character.is_whitespace());
        words.extend(bare.map(PathBuf::from));
        // Quotes may hold spaces and punctuation, as in `"main (1).py";`.
        let quoted = shlex::split(text).unwrap_or_default();
        words.extend(quoted.iter().map(|word| word.trim_end_matches([';', '&', '|']).into()));
    }
    let search_path = env::var_os("PATH").unwrap_or_default();
    let places: Vec<PathBuf> =
        iter::once(PathBuf::new()).chain(env::split_paths(&search_path)).collect();
    words.iter().flat_map(|word| places.iter().map(move |place| place.join(word))).collect()
}

/// What an option writes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Transcript,
    /// A page or a picture. It can be made again from a transcript, so it never replaces one.
    View,
}

/// A file to write. It is checked when made, so that a typing error costs no game.
pub(crate) struct Destination {
    given: PathBuf,
    route: Route,
}

enum Route {
    /// Through the stream that is open already, since a second would write over the first.
    Stdout,
    Stderr,
    /// By a draft that is renamed to this path, which is past any symbolic links.
    Replace(PathBuf),
    InPlace,
}

impl Destination {
    /// Refuses a path that cannot be written, or that is one of the command's `inputs`.
    /// If it leads to standard output, the command's results go to stderr from now on.
    pub(crate) fn new<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let route = route(path, inputs).with_context(|| cannot_write(path))?;
        if matches!(route, Route::Stdout) {
            output::give_up_stdout();
        }
        Ok(Self { given: path.to_owned(), route })
    }

    /// One for each path that is given. Refuses two in one file, which would keep only the last.
    pub(crate) fn each<'a, const N: usize>(
        paths: [(Kind, &Option<PathBuf>); N],
        inputs: impl IntoIterator<Item = &'a Path> + Clone,
    ) -> Result<[Option<Self>; N]> {
        let mut all = [const { None::<Self> }; N];
        for (index, (kind, path)) in paths.into_iter().enumerate() {
            let Some(path) = path else { continue };
            let new = Self::new(path, inputs.clone())?;
            if kind == Kind::View {
                new.spare_records()?;
            }
            let is_taken = all.iter().flatten().any(|earlier| new.overwrites(earlier));
            ensure!(!is_taken, "{}: another option writes it too", cannot_write(path));
            all[index] = Some(new);
        }
        Ok(all)
    }

    /// Refuses to replace a transcript or a case, as `--html lost/*.interaction` would.
    fn spare_records(&self) -> Result<()> {
        // A stream is not replaced, and reading it might never end.
        let is_stream = matches!(self.route, Route::Stdout | Route::Stderr);
        if is_stream || is_descriptor(&self.given) || !self.given.is_file() {
            return Ok(());
        }
        let start = read(&self.given, Case::MAX_BYTES).unwrap_or_default();
        let refusal = cannot_write(&self.given);
        ensure!(Review::new(&start, None).is_err(), "{refusal}: it holds a transcript");
        ensure!(Case::parse(&start).is_err(), "{refusal}: it holds a case");
        Ok(())
    }

    fn overwrites(&self, other: &Self) -> bool {
        match (&self.route, &other.route) {
            (Route::Replace(a), Route::Replace(b)) => {
                a.file_name() == b.file_name()
                    && is_same_file(&a.with_file_name(""), b.with_file_name(""))
            }
            (Route::InPlace, _) if !is_descriptor(&self.given) => {
                self.given.is_file() && is_same_file(&self.given, &other.given)
            }
            _ => false,
        }
    }

    /// Never replaces the file. That is for another tool's, which may have it open.
    pub(crate) fn in_place(mut self) -> Self {
        if matches!(self.route, Route::Replace(_)) {
            self.route = Route::InPlace;
        }
        self
    }

    pub(crate) fn save(&self, content: impl Display) -> Result<()> {
        self.save_bytes(content.to_string().as_bytes())
    }

    pub(crate) fn save_bytes(&self, bytes: &[u8]) -> Result<()> {
        interrupt::check()?;
        if matches!(self.route, Route::Stdout | Route::Stderr) {
            relay::catch_up();
        }
        let written = match &self.route {
            Route::Stdout => write_whole(io::stdout(), bytes),
            Route::Stderr => write_whole(io::stderr(), bytes),
            // A signal waits for this write, so that no draft is left behind.
            Route::Replace(path) => interrupt::deferred(|| replace(path, bytes)),
            Route::InPlace => open_in_place(&self.given).and_then(|file| write_whole(file, bytes)),
        };
        output::delivered(written).with_context(|| cannot_write(&self.given))?;
        interrupt::check()
    }
}

fn write_whole(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
    stream.write_all(bytes)?;
    stream.flush()
}

/// Writes a draft, and renames it to `path` once it is safely on the disk.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = draft_beside(path)?;
    if let Ok(old) = fs::metadata(path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    write_whole(draft.as_file(), bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", printable(path))
}

fn route<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Route> {
    ensure!(path != Path::new("-"), "give /dev/stdout for standard output, or ./- for a file");
    ensure!(!path.to_string_lossy().ends_with(std::path::is_separator), "it names a directory");
    let old = match fs::metadata(path) {
        Ok(old) => old,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let target = follow_links(path)?;
            draft_beside(&target)?;
            return Ok(Route::Replace(target));
        }
        Err(error) => bail!(error),
    };
    ensure!(!old.is_dir(), "it is a directory");
    for input in inputs {
        if old.is_file() && is_same_file(path, input) {
            bail!("the command also names it, as `{}`, so it may be an input", printable(input));
        }
    }

    // `/dev/null` keeps nothing, so it is no reason to move the results to stderr.
    if is_same_file(path, "/dev/stdout") && !is_same_file(path, "/dev/null") {
        return Ok(Route::Stdout);
    } else if is_same_file(path, "/dev/stderr") {
        return Ok(Route::Stderr);
    } else if !old.is_file() || is_descriptor(path) {
        return Ok(Route::InPlace);
    }
    ensure!(!old.permissions().readonly(), "it is read-only");
    OpenOptions::new().write(true).open(path)?;
    let target = follow_links(path)?;
    let draft = draft_beside(&target).and_then(|draft| draft.as_file().metadata());
    Ok(match draft {
        Ok(draft) if can_stand_in(&draft, &old) => Route::Replace(target),
        Err(error) if error.kind() == ErrorKind::StorageFull => bail!(error),
        _ => Route::InPlace,
    })
}

/// Unlike `canonicalize`, this also follows a link to a file that is not there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    // There is no loop of links, or reading the metadata would have failed.
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    Ok(path)
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // An ordinary `open` gives the usual permissions, and an error without the draft's name.
    tempfile::Builder::new()
        .prefix(".dungeon-")
        .make_in(path.parent().unwrap_or(path), |draft| File::create_new(draft))
}

fn open_in_place(path: &Path) -> io::Result<File> {
    // Whoever opened a descriptor has already chosen whether to empty its file.
    if is_descriptor(path) {
        OpenOptions::new().append(true).open(path)
    } else {
        File::create(path)
    }
}

fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

/// A rename would change the file's owner, part it from its hard links, or fail on a mount point.
#[cfg(unix)]
fn can_stand_in(draft: &Metadata, old: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    let traits = |file: &Metadata| (file.uid(), file.gid(), file.nlink(), file.dev());
    traits(draft) == traits(old)
}

#[cfg(not(unix))]
fn can_stand_in(_: &Metadata, _: &Metadata) -> bool {
    true
}
