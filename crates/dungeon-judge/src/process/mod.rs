//! A game against a real process, under limits of time and memory. This is not a sandbox.
//!
//! `game` lets the referee talk over a `link`, which applies the limits, and `ruling` gives the
//! verdict. Below the link:
//!
//! - `contestant` and `keeper` start and end the processes, and `inheritance` sets their variables
//!   and limits.
//! - `pipes` carries the bytes, and `lines` cuts the output into lines.
//! - `capture` keeps the stderr, and `marks` finds the errors in it.
//! - `clock` measures wall time, and `probe` looks at the running processes.
//! - `pause` and `terminal` do job control.

#[cfg(unix)]
mod capture;
#[cfg(unix)]
mod clock;
#[cfg(unix)]
mod contestant;
#[cfg(unix)]
mod game;
#[cfg(unix)]
mod inheritance;
#[cfg(unix)]
mod keeper;
#[cfg(unix)]
mod lines;
#[cfg(unix)]
mod link;
mod marks;
#[cfg(unix)]
mod pause;
#[cfg(unix)]
mod pipes;
#[cfg(unix)]
mod probe;
#[cfg(unix)]
mod ruling;
#[cfg(unix)]
mod terminal;

use std::error::Error;
use std::ffi::OsString;
use std::fmt;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use dungeon_model::{MEMORY_LIMIT_MB, Secret, TIME_LIMIT};

use crate::{Fault, Referee, Transcript, Verdict};

/// A program, and the limits that it plays under: the contest's, unless set.
///
/// ```no_run
/// use dungeon_judge::{Case, Referee, Runner, Verdict};
///
/// let runner = Runner::new("python3").args(["solution.py"]);
/// for case in Case::contest(0) {
///     let outcome = runner.run(Referee::from(&case))?;
///     assert_eq!(outcome.verdict(), Verdict::Accepted);
/// }
/// # Ok::<(), dungeon_judge::RunError>(())
/// ```
///
/// A game is in the base of its referee, and any number may run at once on different threads.
///
/// The program gets this process's environment, less the variables that turn buffering off, such as
/// `PYTHONUNBUFFERED`. Its stack is unlimited, as far as the hard limit allows. It dumps no core unless
/// it raises its own soft limit.
///
/// # Effects on the calling process
///
/// Each game forks one child, which starts the program, and kills all that the program leaves
/// behind, even if the caller is killed. It also starts one thread, for its clock. No signal
/// handler, limit or other setting of the caller's changes, except as [`Self::lend_terminal`] and
/// [`Self::suspend_process`] say.
#[derive(Clone, Debug)]
#[cfg_attr(not(unix), allow(dead_code))]
pub struct Runner {
    program: OsString,
    args: Vec<OsString>,
    time_limit: Duration,
    memory_limit_bytes: u64,
    stderr: Stderr,
    interrupted: Arc<AtomicBool>,
    lends_terminal: bool,
}

/// Where a contestant's stderr goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stderr {
    /// Straight to the judge's own, where a slow reader costs the contestant time. The default.
    Inherit,
    /// Into [`Outcome::stderr`], which keeps the last MiB. Of what came before that, it keeps the
    /// first [error](Outcome::reported_errors), and the last 2 KiB before each query. Those ends of
    /// turns get 4 MiB besides the last MiB, and the earliest come first. A line such as
    /// `[512 bytes left out]` stands in each gap, and a whole line follows it if one starts within
    /// 256 bytes.
    Capture,
}

/// Something that has just happened in a game that is [watched](Runner::watch).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// A line of the contestant's, without the white space around it. It may be malformed.
    Query(&'a [u8]),
    /// A line of the judge's, without its line feed: first Q, and then each feedback.
    Reply(&'a str),
    /// Up to 64 KiB of the contestant's stderr, which may end in mid-line or mid-character.
    Stderr(&'a [u8]),
}

impl Runner {
    /// A runner of `program`, which is looked up in `PATH` unless it has a slash.
    pub fn new(program: impl Into<OsString>) -> Self {
        Self {
            program: program.into(),
            args: Vec::new(),
            time_limit: TIME_LIMIT,
            memory_limit_bytes: MEMORY_LIMIT_MB << 20,
            stderr: Stderr::Inherit,
            interrupted: Arc::default(),
            lends_terminal: false,
        }
    }

    /// Adds arguments. No shell reads them.
    #[must_use]
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Limits both wall and CPU time.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Limits the resident memory of each process, its stack included, in units of 2²⁰ bytes.
    #[must_use]
    pub fn memory_limit_mb(self, megabytes: u64) -> Self {
        Self { memory_limit_bytes: megabytes.saturating_mul(1 << 20), ..self }
    }

    /// Chooses where the contestant's stderr goes.
    #[must_use]
    pub fn stderr(self, stderr: Stderr) -> Self {
        Self { stderr, ..self }
    }

    /// Gives up a game as soon as `flag` is set. The contestant has a process group of its own,
    /// which a terminal's Ctrl-C does not reach, so set the flag from a signal handler.
    #[must_use]
    pub fn interrupt_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { interrupted: flag, ..self }
    }

    /// Lets the contestant use this process's terminal, as a debugger must. Linux only, and for one
    /// game at a time. By default the contestant's writes to the terminal succeed, and its reads fail.
    ///
    /// From the contestant's first need of it to the end of the game, **this process is in the
    /// terminal's background**, and the calling thread blocks SIGTTOU. If Ctrl-C then ends the
    /// contestant, or Ctrl-Z stops it, that signal is passed on to this process's group.
    #[must_use]
    pub fn lend_terminal(self) -> Self {
        Self { lends_terminal: true, ..self }
    }

    /// Plays one game. However it ends, the program and all that it started are killed. On other
    /// systems than Linux, and under qemu-user 7.2 or an older gVisor, that is only those in its
    /// process group, and CPU time counts only the children that it waited for. Without Linux's
    /// `/proc`, memory is known only at the exit.
    ///
    /// # Errors
    /// If the game cannot be judged. A lost game is an [`Outcome`], not an error.
    pub fn run(&self, referee: Referee) -> Result<Outcome, RunError> {
        game::run(self, referee, self.stderr, &mut |_| {})
    }

    /// Plays one game as [`Self::run`] does under [`Stderr::Capture`], and shows `watcher` each
    /// event as it happens. Nothing is queued, so watching holds no memory.
    ///
    /// Stderr that was written before a query comes before that query. So may stderr that was
    /// written just after it, before its reply was read.
    ///
    /// No limit is checked while `watcher` runs, so it should not block. The time that it takes
    /// over queries and replies is not charged, but the time that it takes over stderr is.
    ///
    /// # Errors
    /// If the game cannot be judged.
    pub fn watch(
        &self,
        referee: Referee,
        mut watcher: impl FnMut(Event),
    ) -> Result<Outcome, RunError> {
        game::run(self, referee, Stderr::Capture, &mut watcher)
    }

    /// Stops **this whole process** as Ctrl-Z does, with the contestants of all its games, and
    /// returns once it is continued. Call it from an ordinary thread when SIGTSTP has been caught.
    ///
    /// Without it a stopped judge still does not charge the pause, but its contestants run on.
    #[cfg(unix)]
    pub fn suspend_process() {
        pause::suspend();
    }
}

#[cfg(not(unix))]
mod game {
    use super::{Event, Outcome, Referee, RunError, Runner, Stderr, io};

    pub(super) fn run(
        _: &Runner,
        _: Referee,
        _: Stderr,
        _: &mut dyn FnMut(Event),
    ) -> Result<Outcome, RunError> {
        let cause = "running a contestant needs a Unix system, such as Linux or WSL";
        Err(RunError::System(io::Error::new(io::ErrorKind::Unsupported, cause)))
    }
}

/// A judged game.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Why the contestant lost, if it did.
    pub fault: Option<Fault>,
    /// What was said, whether the game was won or lost.
    pub transcript: Transcript,
    /// A secret that fits the whole transcript.
    pub secret: Secret,
    /// From the program's start to its exit, less the referee's time and any pause.
    pub wall_time: Duration,
    /// User and system time of the program, and of all that it started.
    pub cpu_time: Duration,
    /// The peak resident memory of its largest process, or 0 if it ended too soon to be measured.
    pub peak_memory_bytes: u64,
    /// The largest stack that the main thread of any of its processes was seen to have, or 0 if none
    /// was seen. This is address space, so it may be more than [`Self::peak_memory_bytes`].
    pub stack_bytes: u64,
    /// Whether it is known to have sent no query and read nothing, as if it had not yet started.
    pub never_read_q: bool,
    /// At least how long it waited for a processor, if it was still at work when its wall time ran out,
    /// and that wait was over a quarter of the time. Only Linux counts this.
    pub starved_for: Option<Duration>,
    /// What [`Stderr::Capture`] has kept of its stderr.
    pub stderr: Vec<u8>,
    /// How much of that came before each query.
    stderr_before_queries: Vec<usize>,
}

impl Outcome {
    /// AC, or the verdict of the fault.
    pub fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Accepted, Fault::verdict)
    }

    /// [`Self::stderr`] in parts: what came before each query, and then what came after the last.
    /// What was written just after a query, before its reply was read, may count as before it.
    pub fn stderr_by_turn(&self) -> impl Iterator<Item = &[u8]> {
        let ends = self.stderr_before_queries.iter().copied().chain([self.stderr.len()]);
        let starts = [0].into_iter().chain(ends.clone());
        starts.zip(ends).map(|(start, end)| self.stderr.get(start..end).unwrap_or_default())
    }

    /// The lines of each error in [`Self::stderr`] that bears a known mark: a sanitizer's summary,
    /// undefined behaviour, a panic of Rust or Go, or an uncaught exception of the JVM. A program may
    /// have survived them, and won.
    pub fn reported_errors(&self) -> impl Iterator<Item = &[u8]> {
        marks::errors(&self.stderr).into_iter().map(|error| &self.stderr[error])
    }
}

/// Why a game could not be judged.
#[derive(Debug)]
#[non_exhaustive]
pub enum RunError {
    /// The program did not start.
    Start {
        /// Its name.
        program: OsString,
        /// The system's reason.
        cause: io::Error,
    },
    /// The flag of [`Runner::interrupt_on`] was set.
    Interrupted,
    /// A system call of the judge's failed.
    System(io::Error),
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start { program, cause } => {
                write!(f, "cannot run {program:?}: {cause}")?;
                if let Some(hint) = start_hint(Path::new(program), cause) {
                    write!(f, "; {hint}")?;
                }
                Ok(())
            }
            Self::Interrupted => f.write_str("interrupted"),
            Self::System(cause) => write!(f, "the judge failed: {cause}"),
        }
    }
}

impl Error for RunError {}

/// The system's reason is the same for several mistakes, and does not say how to mend them.
fn start_hint(program: &Path, cause: &io::Error) -> Option<&'static str> {
    let name = program.to_string_lossy();
    match (cause.kind(), program.is_file(), name.contains('/')) {
        (io::ErrorKind::NotFound, true, true) => Some(
            "the file exists, so its interpreter is missing, or its `#!` line ends in CRLF from Windows",
        ),
        (io::ErrorKind::NotFound, true, false) => {
            Some("to run a file in this directory, put ./ or its interpreter before the name")
        }
        (io::ErrorKind::NotFound, false, _) if name.contains(' ') => {
            Some("give the program and its arguments as separate words, without quotes")
        }
        (io::ErrorKind::PermissionDenied, true, true) => Some(
            "a script needs its interpreter before its name, or else a `#!` line and `chmod +x`",
        ),
        _ => None,
    }
}
