//! The pipes to a contestant. One thread serves them all and never blocks on any, so whatever
//! the contestant does, the limits are checked every few milliseconds.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

use super::Runner;
use super::contestant::Contestant;
use super::probe::{self, Snapshot};

/// How often memory is looked at. A program gains some tens of MB in this time at most.
const TICK: Duration = Duration::from_millis(10);

/// The first pause while waiting for an exit, which most often is only microseconds away.
const FIRST_PAUSE: Duration = Duration::from_micros(50);

const STDERR_TAIL_BYTES: usize = 64 << 10;

/// Why the judge cut a game short.
#[derive(Debug)]
pub(super) enum Stop {
    Time,
    Memory,
    Interrupted,
    Failed(io::Error),
}

impl<E: Into<io::Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

pub(super) struct Link<'a> {
    runner: &'a Runner,
    pub(super) contestant: Contestant,
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    /// Feedback that the pipe had no room for: at most Q short lines.
    unsent: VecDeque<u8>,
    pub(super) stderr_tail: VecDeque<u8>,
    /// The contestant's start, moved later by the time that the referee has taken.
    started: Instant,
    last_heard: Instant,
    next_tick: Instant,
    lines_sent: u32,
    pub(super) seen: Snapshot,
    pub(super) exited: bool,
    pub(super) stop: Option<Stop>,
}

impl<'a> Link<'a> {
    pub(super) fn new(runner: &'a Runner, mut contestant: Contestant) -> io::Result<Self> {
        let now = Instant::now();
        let child = &mut contestant.child;
        let (stdin, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        for pipe in [fd(&stdin), fd(&stdout), fd(&stderr)].into_iter().flatten() {
            ioctl_fionbio(pipe, true)?;
        }
        Ok(Self {
            runner,
            contestant,
            stdin,
            stdout,
            stderr,
            unsent: VecDeque::new(),
            stderr_tail: VecDeque::new(),
            started: now,
            last_heard: now,
            next_tick: now + TICK,
            lines_sent: 0,
            seen: Snapshot::default(),
            exited: false,
            stop: None,
        })
    }

    pub(super) fn wall_time(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn output_has_ended(&self) -> bool {
        self.stdout.is_none()
    }

    /// Closes the contestant's input, and discards its output until it exits or a limit is passed.
    pub(super) fn await_exit(&mut self) {
        if self.stop.is_none() {
            self.stop = self.drain().err();
        }
    }

    fn drain(&mut self) -> Result<(), Stop> {
        let mut pause = FIRST_PAUSE;
        while !self.exited {
            if self.unsent.is_empty() {
                self.stdin = None;
            }
            self.wait(pause)?;
            self.read_stdout(&mut [0; 1 << 14])?;
            self.exited = self.contestant.has_exited()?;
            pause = TICK.min(pause + pause / 4);
        }
        Ok(())
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Result<usize, Stop> {
        while !self.output_has_ended() {
            self.wait(if self.exited { Duration::ZERO } else { TICK })?;
            let count = self.read_stdout(buffer)?;
            if count > 0 {
                self.last_heard = Instant::now();
                return Ok(count);
            }
            // The program has said all it will, though something that it left may hold the pipe.
            if self.exited {
                self.stdout = None;
            }
        }
        self.last_heard = Instant::now();
        Ok(0)
    }

    fn send(&mut self, line: &[u8]) {
        self.started += self.last_heard.elapsed();
        self.lines_sent += 1;
        // A program that ends within a tick is seen too, while it waits for this line.
        if self.lines_sent <= 2 {
            self.look();
        }
        if self.stdin.is_some() {
            self.unsent.extend(line);
            self.write_stdin();
        }
        self.last_heard = Instant::now();
    }

    /// Waits for any pipe, for `longest` at most. Serves stdin and stderr, and checks the limits.
    fn wait(&mut self, longest: Duration) -> Result<(), Stop> {
        let stdin = fd(&self.stdin).filter(|_| !self.unsent.is_empty());
        let wanted = [
            (fd(&self.stderr), PollFlags::IN),
            (fd(&self.stdout), PollFlags::IN),
            (stdin, PollFlags::OUT),
        ];
        let mut pipes: Vec<PollFd> = wanted
            .into_iter()
            .filter_map(|(pipe, event)| Some(PollFd::from_borrowed_fd(pipe?, event)))
            .collect();
        let timeout = Timespec { tv_sec: 0, tv_nsec: longest.subsec_nanos() as _ };
        match poll(&mut pipes, Some(&timeout)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        if self.stderr.is_some() && !pipes[0].revents().is_empty() {
            self.read_stderr()?;
        }
        self.write_stdin();
        self.check_limits()
    }

    fn check_limits(&mut self) -> Result<(), Stop> {
        if self.runner.interrupted.load(Ordering::Relaxed) {
            return Err(Stop::Interrupted);
        }
        if Instant::now() >= self.next_tick {
            self.look();
            self.exited = self.contestant.has_exited()?;
            if self.exited {
                self.contestant.kill_group();
            }
            self.next_tick = Instant::now() + TICK;
        }
        if self.seen.peak_bytes > self.runner.memory_limit_bytes {
            Err(Stop::Memory)
        } else if self.wall_time() > self.runner.time_limit {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    pub(super) fn look(&mut self) {
        let now = probe::look_at(self.contestant.child.id());
        self.seen = Snapshot { peak_bytes: now.peak_bytes.max(self.seen.peak_bytes), ..now };
    }

    fn write_stdin(&mut self) {
        while let Some(stdin) = self.stdin.as_mut().filter(|_| !self.unsent.is_empty()) {
            match stdin.write(self.unsent.as_slices().0) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if is_transient(&error) => return,
                // The contestant has closed its input, and is judged on its output alone.
                Err(_) => (self.stdin, self.unsent) = (None, VecDeque::new()),
            }
        }
    }

    fn read_stdout(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        read_ready(&mut self.stdout, buffer)
    }

    /// Takes up to a full pipe at once, so one call after the exit gets the last words.
    pub(super) fn read_stderr(&mut self) -> io::Result<()> {
        let mut buffer = [0; STDERR_TAIL_BYTES];
        let count = read_ready(&mut self.stderr, &mut buffer)?;
        self.stderr_tail.extend(&buffer[..count]);
        self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(STDERR_TAIL_BYTES));
        Ok(())
    }
}

fn fd(pipe: &Option<impl AsFd>) -> Option<std::os::fd::BorrowedFd<'_>> {
    pipe.as_ref().map(AsFd::as_fd)
}

/// Reads what is there, which may be nothing, and closes the pipe at its end.
fn read_ready(pipe: &mut Option<impl Read>, buffer: &mut [u8]) -> io::Result<usize> {
    match pipe.as_mut().map(|pipe| pipe.read(buffer)) {
        None | Some(Ok(0)) => {
            *pipe = None;
            Ok(0)
        }
        Some(Err(error)) if is_transient(&error) => Ok(0),
        Some(result) => result,
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// The link as the referee's reader and writer. A stop is a read error, with its cause in the link.
#[derive(Clone, Copy)]
pub(super) struct Stream<'a, 'b>(pub(super) &'a RefCell<Link<'b>>);

impl Read for Stream<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut link = self.0.borrow_mut();
        link.receive(buffer).map_err(|stop| {
            link.stop = Some(stop);
            io::Error::other("the judge stopped the game")
        })
    }
}

impl Write for Stream<'_, '_> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().send(line);
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
