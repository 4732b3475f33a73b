//! `dungeon interactor`: the judge's side on stdio, under other tools' conventions.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use dungeon_judge::{Case, Fault, Referee, Verdict};
use dungeon_protocol::LineReader;

use crate::files::{self, Destination};
use crate::{CANNOT_RUN, options, output};

/// `oj` has no clock and closes no pipe, so without this a solution that exits early hangs it.
const OJ_TIME_LIMIT: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Styles:
  yukicoder  CASE [ANSWER SOURCE SCORE-FILE]           0 accepted, 100 too many queries, 1 wrong
  testlib    CASE [OUTPUT [ANSWER [REPORT [-appes]]]]  0 accepted, 1 wrong, 2 malformed, 3 failed
  kattis     CASE [ANSWER FEEDBACK-DIR [ANY...]]       42 accepted, 43 wrong

Example:
  oj t/r -c ./a.out 'dungeon interactor case.txt'";

/// Be the judge on stdin and stdout, for another tool to connect
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Interactor {
    /// Whose arguments and exit statuses to use
    #[arg(long, default_value = "yukicoder")]
    style: Style,

    /// Give up after this long [default: 10 if CASE is the only argument, as under oj; else never]
    #[arg(long, value_name = "SECONDS", value_parser = options::parse_seconds)]
    time_limit: Option<Duration>,

    /// The case file
    case: PathBuf,

    // A list that takes unknown flags takes ours too. So the first three stand alone, and our
    // options may follow them.
    /// What the calling tool adds: see Styles
    #[arg(value_name = "ARG", allow_hyphen_values = true)]
    second: Option<PathBuf>,
    #[arg(hide = true, allow_hyphen_values = true)]
    third: Option<PathBuf>,
    #[arg(hide = true, allow_hyphen_values = true)]
    fourth: Option<PathBuf>,
    #[arg(hide = true, allow_hyphen_values = true)]
    further: Vec<OsString>,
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
            let (message, status) = (format!("{error:#}"), self.style.failure_status());
            output::error(&message);
            // The first error has been told, and may well be that this file cannot be written.
            if let Ok(Some(report)) = self.destination(self.report_path()) {
                let _ = report.save(self.report(status, &message));
            }
            status
        });
        status.into()
    }

    fn interact(&self) -> Result<u8> {
        let case = files::read_case(&self.case)?;
        let score = self.destination(self.score_path())?;
        let report = self.destination(self.report_path())?;

        let ending = converse(&case, self.time_limit())?;
        let message = match &ending {
            Ok(queries) => format!("{}: query {queries} was the secret", Verdict::Accepted),
            Err(fault @ Fault::WallTime { .. }) => {
                format!("{}: {fault}; has the program exited, or not flushed?", fault.verdict())
            }
            Err(fault) => format!("{}: {fault}", fault.verdict()),
        };
        output::note(&message);
        let status = self.style.status(&ending);
        if let Some(score) = score {
            score.save(format_args!("{}\n", ending.unwrap_or(0)))?;
        }
        if let Some(report) = report {
            report.save(self.report(status, &message))?;
        }
        Ok(status)
    }

    /// Every tool but `oj` has a clock of its own, which must be the one to decide a TLE.
    fn time_limit(&self) -> Duration {
        let may_be_oj = self.second.is_none();
        self.time_limit.unwrap_or(if may_be_oj { OJ_TIME_LIMIT } else { Duration::MAX })
    }

    fn score_path(&self) -> Option<PathBuf> {
        match self.style {
            Style::Yukicoder => self.fourth.clone(),
            Style::Testlib => self.second.clone(),
            Style::Kattis => None,
        }
    }

    fn report_path(&self) -> Option<PathBuf> {
        match self.style {
            Style::Yukicoder => None,
            Style::Testlib => self.fourth.clone(),
            Style::Kattis => {
                self.third.as_ref().map(|directory| directory.join("judgemessage.txt"))
            }
        }
    }

    fn destination(&self, path: Option<PathBuf>) -> Result<Option<Destination>> {
        let (answer, source) = match self.style {
            Style::Yukicoder => (&self.second, &self.third),
            Style::Testlib => (&self.third, &None),
            Style::Kattis => (&self.second, &None),
        };
        let inputs = answer.iter().chain(source).chain([&self.case]).map(PathBuf::as_path);
        path.map(|path| Ok(Destination::new(&path, inputs)?.in_place())).transpose()
    }

    /// The message as a line, or as the XML that testlib writes after `-appes`.
    fn report(&self, status: u8, message: &str) -> String {
        let appes = self.further.first().is_some_and(|flag| flag.eq_ignore_ascii_case("-appes"));
        if self.style != Style::Testlib || !appes {
            return format!("{message}\n");
        }
        let outcome =
            ["accepted", "wrong-answer", "presentation-error", "fail"][usize::from(status)];
        let escape = |character: char| match character {
            ' '..='~' if !"<>&".contains(character) => character.to_string(),
            _ => format!("&#{};", u32::from(character)),
        };
        let text: String = message.chars().map(escape).collect();
        let declaration = r#"<?xml version="1.0" encoding="windows-1251"?>"#;
        format!("{declaration}<result outcome = \"{outcome}\">{text}</result>\n")
    }
}

/// Plays on another thread, which may block on either pipe for good, and gives the winning query.
fn converse(case: &Case, time_limit: Duration) -> Result<Result<u32, Fault>> {
    let referee = Arc::new(Mutex::new(Referee::from(case)));
    let (sender, receiver) = mpsc::channel();
    let shared = Arc::clone(&referee);
    thread::Builder::new().spawn(move || sender.send(play_on_stdio(&shared)))?;
    let ending = receiver.recv_timeout(time_limit);
    let queries = referee.lock().map_or(0, |referee| referee.transcript().queries());
    Ok(match ending {
        Ok(ending) => ending.map(|()| queries),
        Err(RecvTimeoutError::Disconnected) => bail!("the referee stopped without a verdict"),
        Err(_) if queries == case.limit().get() => Err(Fault::Unsolved(case.limit())),
        Err(_) => Err(Fault::WallTime { query: Some(queries + 1), limit: time_limit, idle: false }),
    })
}

/// Holds the lock only between reads and writes, so that the game can be looked at while they block.
fn play_on_stdio(referee: &Mutex<Referee>) -> Result<(), Fault> {
    let referee = || referee.lock().expect("only this thread can panic");
    let mut lines = LineReader::new(io::stdin().lock());
    let mut reply = referee().opening();
    loop {
        // A player that has stopped listening is judged on what it says.
        let _ = io::stdout().write_all((reply + "\n").as_bytes());
        if referee().transcript().is_won() {
            return Ok(());
        }
        let query = referee().transcript().queries() + 1;
        let line = lines.next_line().map_err(|cause| Fault::Unreadable { query, cause })?;
        reply = referee().respond(line)?;
    }
}
