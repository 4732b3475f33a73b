//! `dungeon judge`.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Args;
use dungeon_judge::{Outcome, Referee, Runner};
use dungeon_model::{Base, QueryLimit};
use serde::Serialize;

use crate::escape::{self, printable};
use crate::explanation::{self, Explanation, Facts, Findings, Page};
use crate::files::{self, Destination, Kind};
use crate::format::{self, BAD, row};
use crate::interrupt;
use crate::options::{self, ProcessLimits};
use crate::output;
use crate::relay::Relay;
use crate::watcher::Watcher;

const EXAMPLES: &str = "\
Exit status: 0 for AC, 1 for WA, QLE, TLE, MLE or RE, 2 if the judge cannot run.
This is not a sandbox: judge only programs that you would run anyway.

Examples:
  dungeon judge --seed 7 --html game.html -- ./a.out
  dungeon judge --base 3 --trace -- ./a.out
  dungeon judge --adversary --transcript game.interaction -- python3 main.py";

/// Judge one game of any program
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Judge {
    /// The seed of the secret
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Take Q and the secret from a case file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "adversary"])]
    case: Option<PathBuf>,

    /// Keep changing the secret, without ever lying
    #[arg(long)]
    adversary: bool,

    /// The number of queries allowed [default: the case's, or 450]
    #[arg(long, value_name = "Q", value_parser = options::parse_limit)]
    limit: Option<QueryLimit>,

    /// Play a smaller game: digits below B, and B² slots. The program is not told [default: the case's, or 10]
    #[arg(long, value_name = "B", value_parser = options::parse_base)]
    base: Option<Base>,

    #[command(flatten)]
    limits: ProcessLimits,

    /// Save the game, won or lost, for `dungeon replay`
    #[arg(long, value_name = "FILE")]
    transcript: Option<PathBuf>,

    /// Write a page that steps through the game, with the program's stderr
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Show the queries and replies on stderr as they happen, in order with the program's own
    #[arg(long)]
    trace: bool,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    /// The program and its arguments
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

impl Judge {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let referee = self.referee()?;
        let writes_a_file = self.transcript.is_some() || self.html.is_some();
        let program_files = if writes_a_file { files::named_by(&self.program) } else { Vec::new() };
        let inputs = self.case.iter().chain(&program_files).map(PathBuf::as_path);
        let [transcript, html] = Destination::each(
            [(Kind::Transcript, &self.transcript), (Kind::Page, &self.html)],
            inputs,
        )?;

        let runner = Runner::new(&self.program[0]).args(&self.program[1..]);
        let runner = self.limits.apply(runner).interrupt_on(interrupt::flag()).lend_terminal();
        let mut relay = Relay::start().context("cannot start a thread")?;
        let mut watcher = Watcher::new(&relay, self.trace);
        let outcome = interrupt::deferred(|| runner.watch(referee, |event| watcher.see(event)))?;

        // Only what would mix with the program's stderr waits for the reader of that, such as a pager.
        let mut save = |destination: Destination, content: &dyn Display| {
            if destination.is_standard_stream() {
                relay.finish();
            }
            destination.save(content)
        };
        // A failure to save is told after the verdict, which it must not hide.
        let saved = transcript.map(|transcript| save(transcript, &outcome.transcript));
        let game = Explanation::of_outcome(&outcome);
        let page_saved = html.map(|html| {
            let page = Page::new(&game, &escape::command_line(&self.program));
            save(html, &page.with_stderr(&outcome))
        });
        if !output::stderr_has_its_own_reader() {
            relay.finish();
        }
        let report = Report::new(&outcome, &game, relay.missing_bytes());
        if self.json {
            output::json(&report)?;
        } else {
            output::result(report.table(&outcome, Findings::new(&game), self.adversary))?;
        }
        relay.finish();
        // pahcer wants the score on a line of its own, and the contestant may have left one open.
        let fresh_line = if io::stderr().is_terminal() { "" } else { "\n" };
        let score = if game.won { report.queries } else { 0 };
        output::note(format_args!("{fresh_line}Score = {score}"));
        saved.transpose()?;
        page_saved.transpose()?;
        Ok(output::status(game.won))
    }

    fn referee(&self) -> Result<Referee> {
        let Some(path) = &self.case else {
            let limit = self.limit.unwrap_or(QueryLimit::HARDEST);
            let base = self.base.unwrap_or(Base::CONTEST);
            return Ok(options::referee(base, limit, self.seed, self.adversary));
        };
        let case = files::read_case(path)?;
        let held = case.secret().base();
        if let Some(wanted) = self.base.filter(|&wanted| wanted != held) {
            bail!("{} is a case in base {}, not {}", printable(path), held.radix(), wanted.radix());
        }
        Ok(Referee::new(case.secret().clone(), self.limit.unwrap_or(case.limit())))
    }
}

#[derive(Serialize)]
struct Report {
    verdict: String,
    reason: String,
    queries: u32,
    limit: u32,
    wall_seconds: f64,
    cpu_seconds: f64,
    peak_memory_mb: f64,
    secret: String,
    missing_stderr_bytes: u64,
    #[serde(flatten)]
    facts: Facts,
}

impl Report {
    fn new(outcome: &Outcome, game: &Explanation, missing_stderr_bytes: u64) -> Self {
        Self {
            verdict: outcome.verdict().to_string(),
            reason: explanation::reason(outcome),
            queries: outcome.transcript.queries(),
            limit: outcome.transcript.limit().get(),
            wall_seconds: outcome.wall_time.as_secs_f64(),
            cpu_seconds: outcome.cpu_time.as_secs_f64(),
            peak_memory_mb: format::megabytes(outcome.peak_memory_bytes),
            secret: outcome.secret.to_string(),
            missing_stderr_bytes,
            facts: Facts::new(game),
        }
    }

    fn table(&self, outcome: &Outcome, findings: Findings, with_secret: bool) -> String {
        let mut table = row("verdict", format::styled(outcome.verdict()));
        table += &row("reason", &self.reason);
        if self.missing_stderr_bytes > 0 {
            let bytes = self.missing_stderr_bytes;
            let cause = "over 1 GiB waited, or a write to TMPDIR or to stderr failed";
            table += &row("stderr", format!("{BAD}{bytes} bytes are missing:{BAD:#} {cause}"));
        }
        table += &row("queries", format!("{} of {}", self.queries, self.limit));
        table +=
            &row("time", format!("{:.3} s wall, {:.3} s CPU", self.wall_seconds, self.cpu_seconds));
        let memory = if outcome.peak_memory_bytes == 0 {
            "unknown".to_owned()
        } else {
            format!("{:.1} MB", self.peak_memory_mb)
        };
        table += &row("memory", memory);
        table += &findings.to_string();
        if with_secret {
            table += &row("secret", &self.secret);
        }
        table
    }
}
