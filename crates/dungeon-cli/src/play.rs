//! `dungeon play`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use dungeon_judge::{Fault, Referee};
use dungeon_model::{
    Code, Feedback, FeedbackError, Player, Progress, Query, QueryError, QueryLimit,
};
use dungeon_solver::{Solver, Strategy};
use indicatif::ProgressBar;

use crate::explanation::{Explanation, Page, bits};
use crate::files::{Destination, Kind};
use crate::format::{self, BAD, GOOD};
use crate::options::{self, Effort, GameOptions, SolverOptions};
use crate::output;
use crate::picture::Picture;

const EXAMPLES: &str = "\
Examples:
  dungeon play --seed 7 --html game.html
  dungeon play --effort fast --adversary --transcript game.interaction";

/// Let the built-in solver play one game
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Play {
    #[command(flatten)]
    game: GameOptions,

    #[command(flatten)]
    solver: SolverOptions,

    /// Save the game, for `dungeon replay`
    #[arg(long, value_name = "FILE")]
    transcript: Option<PathBuf>,

    /// Write a page that steps through the game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Draw what is known after each query
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Play {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let [destination, html, svg] = Destination::each(
            [
                (Kind::Transcript, &self.transcript),
                (Kind::Page, &self.html),
                (Kind::Picture, &self.svg),
            ],
            [],
        )?;
        let base = self.solver.base;
        let GameOptions { seed, adversary, limit } = self.game;
        let mut referee = options::referee(base, limit, seed, adversary);
        let played = play(|| self.solver.solver(limit), &mut referee);
        let transcript = referee.transcript();
        // A failure to save is told after the result, which it must not hide.
        let saved = destination.map(|destination| destination.save(transcript));

        let Shown { thinking, known, first_bound, hand_over, .. } = played?;
        let seconds = thinking.as_secs_f64();
        let (queries, limit) = (format::queries(transcript.queries()), limit.get());
        let mut report = if transcript.is_won() {
            let bits = bits::in_secret(base) / f64::from(transcript.queries());
            format!(
                "{GOOD}Won{GOOD:#} in {queries} (limit {limit}), {seconds:.3} s, {bits:.2} bits a query\n"
            )
        } else {
            format!(
                "{BAD}Lost{BAD:#} after {queries} (limit {limit}), {seconds:.3} s\n\
                 A win is sure with --limit {first_bound} or more\n"
            )
        };
        if let Some(hand_over) = hand_over.filter(|_| !matches!(self.solver.effort, Effort::Safe)) {
            report += &hand_over.describe(transcript.limit());
        }
        if adversary {
            report += &format!("A secret that fits every reply: {}\n", referee.secret());
        }
        output::result(report)?;
        saved.transpose()?;

        if html.is_some() || svg.is_some() {
            let game = Explanation::of_play(&referee, &known);
            let judge = if adversary { " against the adversary" } else { "" };
            let title = format!("The solver at effort {}{judge}, seed {seed}", self.solver.effort);
            if let Some(html) = html {
                html.save(Page::new(&game, &title))?;
            }
            if let Some(svg) = svg {
                svg.save(Picture::new(&game, &title))?;
            }
        }
        Ok(output::status(transcript.is_won()))
    }
}

/// Plays to the win or the limit.
fn play(new_solver: impl FnOnce() -> Solver, referee: &mut Referee) -> Result<Shown> {
    let slots = referee.secret().base().slots() as u64;
    let progress = output::progress_bar(slots, "{pos:>3}/{len} slots solved, {msg}");
    let mut thinking = Duration::ZERO;
    let solver = timed(&mut thinking, new_solver);
    let first_bound = solver.bound();
    let mut player =
        Shown { solver, thinking, progress, known: Vec::new(), first_bound, hand_over: None };
    match referee.play(&mut player) {
        Ok(_) | Err(Fault::Unsolved(_)) => {
            player.progress.finish_and_clear();
            Ok(player)
        }
        Err(fault) => Err(fault).context("the solver failed"),
    }
}

/// The solver, with a stopwatch, a progress bar and a record of what it knew.
struct Shown {
    solver: Solver,
    thinking: Duration,
    progress: ProgressBar,
    /// Each slot's candidates after each reply.
    known: Vec<Vec<Vec<Code>>>,
    /// The bound before the first query. With so many queries, every effort is sure to win.
    first_bound: u32,
    hand_over: Option<HandOver>,
}

/// The moment at which halving took over from the engine.
struct HandOver {
    /// The queries that had been answered.
    used: u32,
    /// The most that halving would need from there.
    bound: u32,
}

impl HandOver {
    fn describe(&self, limit: QueryLimit) -> String {
        let Self { used, bound } = *self;
        let mut line = format!("Halving took over at query {}", used + 1);
        if used + bound == limit.get() {
            line += &format!(
                ": it is sure to win in {}, and no more were left",
                format::queries(bound)
            );
        }
        line + "\n"
    }
}

impl Player for Shown {
    fn query(&mut self) -> Result<Query, QueryError> {
        if self.hand_over.is_none() && self.solver.strategy() == Strategy::Halving {
            let used = self.known.len() as u32;
            self.hand_over = Some(HandOver { used, bound: self.solver.bound() });
        }
        timed(&mut self.thinking, || self.solver.query())
    }

    fn observe(&mut self, feedback: Feedback) -> Result<Progress, FeedbackError> {
        let progress = timed(&mut self.thinking, || self.solver.observe(feedback))?;
        let candidates = self.solver.candidates();
        self.known.push(candidates.iter().map(|codes| codes.iter().collect()).collect());
        let solved = candidates.iter().filter(|codes| codes.len() == 1).count();
        self.progress.set_message(format!("query {}: {feedback}", self.known.len()));
        self.progress.set_position(solved as u64);
        Ok(progress)
    }

    fn could_win(&self) -> bool {
        self.solver.could_win()
    }
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
