//! `dungeon bench`: many games in parallel, for one program or two side by side.

mod baseline;
mod comparison;
mod entrant;
mod game;
mod losses;
mod report;
mod schedule;
mod statistics;
mod table;
mod tally;
mod watched;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use dungeon_judge::{Case, Outcome, RunError};

use self::baseline::Baseline;
use self::entrant::Entrant;
use self::game::Game;
use self::losses::Losses;
use self::report::{Report, Stop};
use self::tally::Tally;
use self::watched::{FileChanged, WatchedFiles};
use crate::interrupt;
use crate::options::{Effort, GameOptions, ProcessLimits, SolverOptions};
use crate::output;

const EXAMPLES: &str = "\
The built-in solver has no limit of time or memory unless you give one.
Exit status: 0 if every game is AC, 1 if not, 2 if bench cannot run or a file that a command names
changes, 130 after Ctrl-C.

Examples:
  dungeon bench --games 200 --effort fast
  dungeon bench --contest --save-losses lost -- ./a.out
  dungeon bench --baseline before.json -- ./a.out
  dungeon bench --against './old --depth 3' -- ./new";

/// Play many games in parallel, and sum them up
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Bench {
    /// The number of games, on the seeds from --seed up
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,

    /// Play 36 cases with the contest's five limits
    #[arg(long, conflicts_with_all = ["games", "limit", "base"])]
    contest: bool,

    #[command(flatten)]
    game: GameOptions,

    #[command(flatten)]
    limits: ProcessLimits,

    /// Games at a time [default: one a processor, but at most 2 at effort max]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,

    #[command(flatten)]
    solver: SolverOptions,

    /// A second program for the same secrets. Quotes group words; no shell runs it
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,

    /// Compare with the saved --json of an earlier run, seed by seed
    #[arg(long, value_name = "FILE", conflicts_with = "against")]
    baseline: Option<PathBuf>,

    /// Keep the transcript and the stderr of each lost game, and an adversary's secret
    #[arg(long, value_name = "DIR")]
    save_losses: Option<PathBuf>,

    /// Let a file that a command names, such as a log, change during the run. May be repeated
    #[arg(long, value_name = "FILE")]
    ignore: Vec<PathBuf>,

    /// Print the summary and every game as one JSON object
    #[arg(long)]
    json: bool,

    /// The program and its arguments [default: the built-in solver]
    #[arg(last = true, value_name = "PROGRAM", conflicts_with = "effort")]
    program: Vec<OsString>,
}

impl Bench {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let entrants = self.entrants()?;
        let baseline = match &self.baseline {
            Some(path) => Some(Baseline::read(path, self.games())?),
            None => None,
        };
        let named: Vec<_> = entrants.iter().flat_map(Entrant::files).collect();
        let inputs = named.iter().chain(&self.baseline).cloned();
        let losses = match &self.save_losses {
            Some(directory) => {
                Some(Losses::new(directory, inputs.collect(), entrants.len(), self.games())?)
            }
            None => None,
        };
        let mut tallies: Vec<Tally> = entrants.iter().map(|_| Tally::default()).collect();
        let watched = WatchedFiles::new(named, &self.ignore);
        let played = self.play(&entrants, &watched, losses.as_ref(), &mut tallies);
        for tally in &mut tallies {
            tally.sort();
        }

        let error = played.as_ref().err();
        let run_error = error.and_then(|error| error.downcast_ref::<RunError>());
        let changed = error.and_then(|error| error.downcast_ref::<FileChanged>());
        let stop = Stop {
            interrupted: matches!(run_error, Some(RunError::Interrupted)),
            changed_file: changed.map(|file| file.path.display().to_string()),
        };
        // Whatever stopped the run, the games that were played are worth their report.
        if stop.interrupted || changed.is_some() || !tallies[0].records().is_empty() {
            let stale = losses.map(|losses| losses.stale(&tallies)).unwrap_or_default();
            let report = Report::new(&self, &entrants, &tallies, baseline.as_ref(), stale, stop);
            if self.json {
                output::json(&report)?;
            } else {
                output::result(&report)?;
            }
        }
        let jobs = self.jobs();
        if jobs > 1 && run_error.is_some_and(is_shortage) {
            played.context(too_many(jobs))?;
        } else {
            played?;
        }
        Ok(output::status(tallies.iter().all(Tally::is_clean)))
    }

    /// Plays the games in parallel, and adds each to its entrant's tally as it ends.
    fn play(
        &self,
        entrants: &[Entrant],
        watched: &WatchedFiles,
        losses: Option<&Losses>,
        tallies: &mut [Tally],
    ) -> Result<()> {
        let jobs = self.jobs();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(jobs)
            .build()
            .with_context(|| too_many(jobs))?;
        let progress =
            output::progress_bar(self.planned().into(), "{pos}/{len} games, {eta} left{msg}");
        progress.tick();

        let tallies = Mutex::new(tallies);
        let record = |game, round: &[Outcome]| {
            if let Some(losses) = losses {
                losses.save(game, round)?;
            }
            let mut tallies = tallies.lock().expect("no job panics");
            for (tally, outcome) in tallies.iter_mut().zip(round) {
                tally.add(game, outcome);
            }
            progress.set_message(tallies[0].so_far());
            progress.inc(1);
            Ok(())
        };
        let play = || schedule::play(entrants, self.games(), watched, record);
        interrupt::deferred(|| pool.install(play))
    }

    fn jobs(&self) -> usize {
        let processors = thread::available_parallelism().map_or(1, usize::from);
        let jobs = match (self.jobs, self.solver.effort) {
            (Some(jobs), _) => jobs.into(),
            // Each such game may take gigabytes.
            (None, Effort::Max) => processors.min(2),
            (None, _) => processors,
        };
        jobs.min(self.planned() as usize)
    }

    fn entrants(&self) -> Result<Vec<Entrant>> {
        let first = if self.program.is_empty() {
            Entrant::built_in(self.solver, self.limits)
        } else {
            Entrant::program(self.program.clone(), self.limits)
        };
        let mut entrants = vec![first];
        if let Some(command) = &self.against {
            let words = shlex::split(command).filter(|words| !words.is_empty());
            let words = words.context("--against needs a command, with every quote closed")?;
            let words = words.into_iter().map(OsString::from).collect();
            entrants.push(Entrant::program(words, self.limits));
        }
        Ok(entrants)
    }

    /// How many games there are to play.
    fn planned(&self) -> u32 {
        if self.contest { Case::contest(self.game.seed).len() as u32 } else { self.games }
    }

    fn games(&self) -> impl Iterator<Item = Game> + Send {
        let contest = if self.contest { Case::contest(self.game.seed) } else { Vec::new() };
        (0..self.planned()).map(move |index| Game {
            index,
            seed: self.game.seed.wrapping_add(index.into()),
            limit: contest.get(index as usize).map_or(self.game.limit, Case::limit),
            adversary: self.game.adversary,
            base: self.solver.base,
        })
    }
}

fn too_many(jobs: usize) -> String {
    format!("{jobs} games at a time are too many for this system's limits, so lower --jobs")
}

/// Whether the system ran out of open files or of processes.
fn is_shortage(error: &RunError) -> bool {
    let (RunError::Start { cause, .. } | RunError::System(cause)) = error else { return false };
    matches!(cause.raw_os_error(), Some(libc::EMFILE | libc::ENFILE | libc::EAGAIN))
}
