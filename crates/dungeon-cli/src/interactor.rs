//! `dungeon interactor`: the judge's side on stdio, under other tools' conventions.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use dungeon_judge::{Case, Fault, Referee, Verdict};

use crate::files::{self, Destination};
use crate::{CANNOT_RUN, options, output};

const EXAMPLES: &str = "\
Styles:
  yukicoder  CASE [ANSWER SOURCE SCORE-FILE]  0 accepted, 100 too many queries, 1 wrong
  testlib    CASE [OUTPUT [ANSWER]]           0 accepted, 1 wrong, 2 malformed, 3 failed
  kattis     CASE [ANSWER FEEDBACK-DIR]       42 accepted, 43 wrong

Example:
  oj t/r -c ./a.out 'dungeon interactor case.txt'";

/// Be the judge on stdin and stdout, for another tool to connect
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Interactor {
    /// Whose arguments and exit statuses to use
    #[arg(long, default_value = "yukicoder")]
    style: Style,

    /// Give up after this long, since some tools never close a pipe
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = options::parse_seconds)]
    time_limit: Duration,

    /// The case file
    case: PathBuf,

    /// What the calling tool adds: see Styles
    #[arg(value_name = "ARG")]
    rest: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Style {
    Yukicoder,
    Testlib,
    Kattis,
}

impl Style {
    fn status(self, ending: &Result<u32, Fault>) -> u8 {
        match (self, ending) {
            (Self::Yukicoder | Self::Testlib, Ok(_)) => 0,
            (Self::Yukicoder, Err(Fault::TooManyQueries(_))) => 100,
            (Self::Testlib, Err(Fault::Malformed { .. } | Fault::Unreadable { .. })) => 2,
            (Self::Yukicoder | Self::Testlib, Err(_)) => 1,
            (Self::Kattis, Ok(_)) => 42,
            (Self::Kattis, Err(_)) => 43,
        }
    }

    /// To testlib, 2 would blame the contestant.
    fn failure_status(self) -> u8 {
        if self == Self::Testlib { 3 } else { CANNOT_RUN }
    }
}

/// The exit status for an interactor's command line that does not parse, if it names a style.
pub(crate) fn usage_status(words: impl Iterator<Item = OsString>) -> Option<u8> {
    let words: Vec<String> = words.map(|word| word.to_string_lossy().into_owned()).collect();
    let mut words = words.iter().skip(1).flat_map(|word| word.splitn(2, '='));
    words.next().filter(|&command| command == "interactor")?;
    let style = words.skip_while(|&word| word != "--style").nth(1)?;
    Style::from_str(style, false).ok().map(Style::failure_status)
}

impl Interactor {
    pub(crate) fn run(self) -> ExitCode {
        let status = self.interact().unwrap_or_else(|error| {
            output::error(format_args!("{error:#}"));
            self.style.failure_status()
        });
        status.into()
    }

    fn interact(&self) -> Result<u8> {
        let case = files::read_case(&self.case)?;
        let (report, others) = match (self.style, &self.rest[..]) {
            (Style::Yukicoder, [_, _, score, ..]) => (Some(score.clone()), &self.rest[..2]),
            (Style::Testlib, [output, others @ ..]) => (Some(output.clone()), others),
            (Style::Kattis, [_, directory, ..]) => {
                (Some(directory.join("judgemessage.txt")), &self.rest[..1])
            }
            (_, others) => (None, others),
        };
        let inputs = others.iter().chain([&self.case]).map(PathBuf::as_path);
        let report = report.map(|path| Destination::new(&path, inputs)).transpose()?;

        let ending = converse(&case, self.time_limit)?;
        let message = match &ending {
            Ok(queries) => format!("{}: query {queries} was the secret", Verdict::Accepted),
            Err(fault @ Fault::WallTime { .. }) => {
                format!("{}: {fault}; has the program exited, or not flushed?", fault.verdict())
            }
            Err(fault) => format!("{}: {fault}", fault.verdict()),
        };
        output::note(&message);
        match report {
            Some(report) if self.style == Style::Kattis => report.save(message + "\n")?,
            Some(report) => report.save(format_args!("{}\n", ending.as_ref().unwrap_or(&0)))?,
            None => {}
        }
        Ok(self.style.status(&ending))
    }
}

/// Plays on another thread, which may block on either pipe for good, and gives the winning query.
fn converse(case: &Case, time_limit: Duration) -> Result<Result<u32, Fault>> {
    let mut referee = Referee::from(case);
    let lines_sent = Arc::new(AtomicU32::new(0));
    let output = CountedStdout(Arc::clone(&lines_sent));
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let ending = referee.converse(io::stdin().lock(), output);
        sender.send(ending.map(|()| referee.transcript().queries()))
    })?;
    match receiver.recv_timeout(time_limit) {
        Ok(ending) => Ok(ending),
        // The first line is Q, so the count of lines is the number of the awaited query.
        Err(mpsc::RecvTimeoutError::Timeout) => Ok(Err(match lines_sent.load(Ordering::Relaxed) {
            query if query > case.limit().get() => Fault::Unsolved(case.limit()),
            query => Fault::WallTime { query: Some(query.max(1)), limit: time_limit, idle: false },
        })),
        Err(mpsc::RecvTimeoutError::Disconnected) => bail!("the referee stopped without a verdict"),
    }
}

struct CountedStdout(Arc<AtomicU32>);

impl Write for CountedStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let lines = bytes.iter().filter(|&&byte| byte == b'\n').count();
        self.0.fetch_add(lines as u32, Ordering::Relaxed);
        io::stdout().write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
