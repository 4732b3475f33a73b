//! What reaches the user: results on stdout, the rest on stderr, and colour only on a terminal.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::format::BAD;

static STDOUT_IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Sends results to stderr from now on, because stdout is to carry a file.
pub(crate) fn give_up_stdout() {
    STDOUT_IS_TAKEN.store(true, Ordering::Relaxed);
}

/// Writes a result. Styles are stripped unless it goes to a terminal and `NO_COLOR` is unset.
pub(crate) fn result(text: impl Display) -> Result<()> {
    write_result(anstream::stdout(), anstream::stderr(), |stream| write!(stream, "{text}"))
}

pub(crate) fn json(value: &impl Serialize) -> Result<()> {
    write_result(io::stdout(), io::stderr(), |stream| {
        serde_json::to_writer(&mut *stream, value)?;
        writeln!(stream)
    })
}

fn write_result(
    mut stdout: impl Write,
    mut stderr: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let (name, stream): (_, &mut dyn Write) = if STDOUT_IS_TAKEN.load(Ordering::Relaxed) {
        ("stderr", &mut stderr)
    } else {
        ("stdout", &mut stdout)
    };
    let mut stream = BufWriter::new(stream);
    let written = write(&mut stream).and_then(|()| stream.flush());
    delivered(written).with_context(|| format!("cannot write to {name}"))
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
    crate::relay::catch_up();
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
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
