//! What reaches the user: results on stdout, the rest on stderr, and colour where it is wanted.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::AutoStream;
use anyhow::{Context, Result};
use dungeon_protocol::Blocking;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::format::BAD;

static STDOUT_IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// One of the tool's two standard streams.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stream {
    Stdout,
    Stderr,
}

impl Stream {
    /// The stream, which waits for its reader even if we were handed it in non-blocking mode.
    pub(crate) fn writer(self) -> Box<dyn Write> {
        match self {
            Self::Stdout => Box::new(Blocking(io::stdout())),
            Self::Stderr => Box::new(Blocking(io::stderr())),
        }
    }

    fn write_styled(self, text: impl Display) -> io::Result<()> {
        let colours = match self {
            Self::Stdout => AutoStream::choice(&io::stdout()),
            Self::Stderr => AutoStream::choice(&io::stderr()),
        };
        let mut writer = AutoStream::new(self.writer(), colours);
        writer.write_all(text.to_string().as_bytes())?;
        writer.flush()
    }
}

/// Whether stderr is a pipe or a socket apart from stdout. Its reader may then be waiting for a result
/// before it reads any of it, so a result must not wait for that reader.
#[cfg(unix)]
pub(crate) fn stderr_has_its_own_reader() -> bool {
    use rustix::fs::{FileType, fstat};

    let (Ok(stdout), Ok(stderr)) = (fstat(io::stdout()), fstat(io::stderr())) else { return false };
    matches!(FileType::from_raw_mode(stderr.st_mode), FileType::Fifo | FileType::Socket)
        && (stdout.st_dev, stdout.st_ino) != (stderr.st_dev, stderr.st_ino)
}

#[cfg(not(unix))]
pub(crate) fn stderr_has_its_own_reader() -> bool {
    false
}

/// Sends results to stderr from now on, because stdout is to carry a file.
pub(crate) fn give_up_stdout() {
    STDOUT_IS_TAKEN.store(true, Ordering::Relaxed);
}

/// Writes a result. Its styles stay on a terminal, unless `NO_COLOR` or `CLICOLOR_FORCE` decides.
pub(crate) fn result(text: impl Display) -> Result<()> {
    write_result(|stream| stream.write_styled(text))
}

pub(crate) fn json(value: &impl Serialize) -> Result<()> {
    write_result(|stream| {
        let mut writer = BufWriter::new(stream.writer());
        serde_json::to_writer(&mut writer, value)?;
        writeln!(writer)?;
        writer.flush()
    })
}

fn write_result(write: impl FnOnce(Stream) -> io::Result<()>) -> Result<()> {
    let (name, stream) = if STDOUT_IS_TAKEN.load(Ordering::Relaxed) {
        ("stderr", Stream::Stderr)
    } else {
        ("stdout", Stream::Stdout)
    };
    delivered(write(stream)).with_context(|| format!("cannot write to {name}"))
}

/// A reader that has seen enough, such as `head`, is no failure.
pub(crate) fn delivered(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Writes a line on stderr in one piece. If that fails there is nowhere left to say so.
pub(crate) fn note(line: impl Display) {
    let _ = Stream::Stderr.write_styled(format_args!("{line}\n"));
}

pub(crate) fn error(message: impl Display) {
    note(format_args!("{BAD}error:{BAD:#} {message}"));
}

/// A bar on stderr that shows only on a terminal, and leaves no trace.
pub(crate) fn progress_bar(length: u64, caption: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{bar:24.cyan}} {caption}"));
    let style = style.expect("captions are valid templates");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

pub(crate) fn status(success: bool) -> ExitCode {
    if success { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
