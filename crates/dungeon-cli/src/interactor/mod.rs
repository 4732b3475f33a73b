//! `dungeon interactor`: the judge's side on stdio, under other tools' conventions.

mod game;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};
use dungeon_judge::{Fault, Verdict};

use self::game::AfterQ;
use crate::files::{self, Destination, Kind};
use crate::output;
use crate::{CANNOT_RUN, options};

/// `oj` has no clock and closes no pipe, so without this a solution that exits early hangs it.
const OJ_TIME_LIMIT: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Styles:
  yukicoder  CASE [ANSWER SOURCE SCORE-FILE]           0 accepted, 100 too many queries, 1 wrong
  testlib    CASE [OUTPUT [ANSWER [REPORT [-appes]]]]  0 accepted, 1 wrong, 2 malformed, 3 failed
  kattis     CASE [ANSWER FEEDBACK-DIR [ANY...]]       42 accepted, 43 wrong

Example:
  oj t/r -c 'timeout 10 ./a.out' 'dungeon interactor case.txt'";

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

    #[command(flatten)]
    arguments: Arguments,
}

/// The calling tool's arguments, whose meaning depends on the style.
#[derive(Args)]
struct Arguments {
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

/// What those arguments mean.
struct Paths {
    case: PathBuf,
    /// The tool's other inputs, which are not read, but must not be written either.
    answer: Option<PathBuf>,
    source: Option<PathBuf>,
    score: Option<PathBuf>,
    report: Option<PathBuf>,
    report_is_xml: bool,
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

    /// Kattis and testlib's judges blame the program for a crash or a wait, unless the interactor
    /// has rejected it and exited first. yukicoder has a verdict of its own for query Q+1.
    fn after_q(self) -> AfterQ {
        if self == Self::Yukicoder { AfterQ::Listen } else { AfterQ::Stop }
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
    if words.next()? != "interactor" {
        return None;
    }
    let style = words.skip_while(|&word| word != "--style").nth(1)?;
    Style::from_str(style, false).ok().map(Style::failure_status)
}

impl Interactor {
    pub(crate) fn run(self) -> ExitCode {
        let (style, time_limit) = (self.style, self.time_limit());
        let paths = Paths::new(style, self.arguments);
        let status = interact(style, &paths, time_limit).unwrap_or_else(|error| {
            let (message, status) = (format!("{error:#}"), style.failure_status());
            output::error(&message);
            // The first error has been told, and may well be that this file cannot be written.
            if let Ok(Some(report)) = paths.destination(&paths.report) {
                let _ = report.save(report_text(status, &message, paths.report_is_xml));
            }
            status
        });
        status.into()
    }

    fn time_limit(&self) -> Duration {
        // Every tool but `oj` has a clock of its own, which must be the one to decide a TLE.
        let may_be_oj = self.arguments.second.is_none();
        let default = if may_be_oj { OJ_TIME_LIMIT } else { Duration::MAX };
        self.time_limit.unwrap_or(default)
    }
}

impl Paths {
    fn new(style: Style, arguments: Arguments) -> Self {
        let Arguments { case, second, third, fourth, further } = arguments;
        let case_only = Self {
            case,
            answer: None,
            source: None,
            score: None,
            report: None,
            report_is_xml: false,
        };
        match style {
            Style::Yukicoder => Self { answer: second, source: third, score: fourth, ..case_only },
            Style::Testlib => {
                let report_is_xml =
                    further.first().is_some_and(|flag| flag.eq_ignore_ascii_case("-appes"));
                Self { score: second, answer: third, report: fourth, report_is_xml, ..case_only }
            }
            Style::Kattis => {
                let report = third.map(|directory| directory.join("judgemessage.txt"));
                Self { answer: second, report, ..case_only }
            }
        }
    }

    fn destination(&self, path: &Option<PathBuf>) -> Result<Option<Destination>> {
        let Some(path) = path else { return Ok(None) };
        let inputs = self.answer.iter().chain(&self.source).chain([&self.case]);
        Ok(Some(Destination::new(Kind::Other, path, inputs.map(PathBuf::as_path))?))
    }
}

fn interact(style: Style, paths: &Paths, time_limit: Duration) -> Result<u8> {
    let case = files::read_case(&paths.case)?;
    let score = paths.destination(&paths.score)?;
    let report = paths.destination(&paths.report)?;

    let ending = game::play(&case, style.after_q(), time_limit)?;
    let verdict = ending.result.as_ref().map_or_else(Fault::verdict, |_| Verdict::Accepted);
    let mut message = format!("{verdict}: {}", ending.reason);
    if verdict == Verdict::TimeLimitExceeded {
        message += "; has the program exited, or not flushed?";
    }
    output::note(&message);
    let status = style.status(&ending.result);
    if let Some(score) = score {
        score.save(format_args!("{}\n", ending.result.as_ref().unwrap_or(&0)))?;
    }
    if let Some(report) = report {
        report.save(report_text(status, &message, paths.report_is_xml))?;
    }
    ending.exit(status)
}

/// The message as a line, or as the XML that testlib writes after `-appes`.
fn report_text(status: u8, message: &str, is_xml: bool) -> String {
    if !is_xml {
        return format!("{message}\n");
    }
    let outcome = ["accepted", "wrong-answer", "presentation-error", "fail"][usize::from(status)];
    let escape = |character: char| match character {
        ' '..='~' if !"<>&".contains(character) => character.to_string(),
        _ => format!("&#{};", u32::from(character)),
    };
    let text: String = message.chars().map(escape).collect();
    let declaration = r#"<?xml version="1.0" encoding="windows-1251"?>"#;
    format!("{declaration}<result outcome = \"{outcome}\">{text}</result>\n")
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct CommandLine {
        #[command(flatten)]
        interactor: Interactor,
    }

    #[test]
    fn only_a_caller_without_a_clock_gets_a_deadline_unasked() {
        for (line, expected) in [
            ("interactor case", Duration::from_secs(10)),
            ("interactor --time-limit 3 case", Duration::from_secs(3)),
            ("interactor case answer source score", Duration::MAX),
            ("interactor --style testlib case output", Duration::MAX),
            ("interactor --style kattis case answer ./", Duration::MAX),
            ("interactor --style kattis --time-limit 3 case answer ./", Duration::from_secs(3)),
        ] {
            let parsed = CommandLine::try_parse_from(line.split(' ')).unwrap();
            assert_eq!(parsed.interactor.time_limit(), expected, "{line}");
        }
    }
}
