//! Lines to and from a contestant, under its limits. One thread does it all and never waits longer
//! than a tick, so whatever the contestant does, the limits are checked every few milliseconds.

use std::io;
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::capture::{Capture, Captured};
use super::clock::Clock;
use super::contestant::{Bill, Contestant};
use super::lines::Lines;
use super::pipes::{self, PIPE_BYTES, Pipes};
use super::probe::{self, Memory};
use super::terminal::Terminal;
use super::{Event, RunError, Runner, Stderr};
use crate::Transcript;
use crate::transport::{Line, Transport};

/// How often memory is looked at. A program gains some tens of MB in this time at most.
const TICK: Duration = Duration::from_millis(10);

/// How long others may run on after the program's exit. A `tee` may still hold its last query.
const GRACE: Duration = Duration::from_millis(100);

/// A process with less memory than this was caught before it had been loaded.
const LEAST_BYTES: u64 = 256 << 10;

/// Linux lets a program enlarge a pipe to 1 MiB.
const READS_TO_EMPTY_A_PIPE: usize = (1 << 20) / PIPE_BYTES;

/// Why the judge cut a game short.
#[derive(Debug)]
pub(super) enum Stop {
    Time,
    Memory,
    Interrupted,
    Failed(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) struct Link<'a> {
    runner: &'a Runner,
    watcher: &'a mut dyn FnMut(Event),
    contestant: Contestant,
    terminal: Option<Terminal>,
    pipes: Pipes,
    lines: Lines,
    capture: Capture,
    shares_our_stderr: bool,
    clock: Clock,
    /// The clock's reading when the last line was received.
    received_at: Duration,
    /// The time from each line to its reply, which is the judge's own, and is not charged.
    replying: Duration,
    next_tick: Instant,
    /// The time that had been charged when the program exited.
    exit_time: Option<Duration>,
    /// The highest figures that were seen, each in any one process.
    most: Memory,
}

/// What was measured of a contestant that has gone.
pub(super) struct Remains {
    pub(super) bill: Bill,
    pub(super) wall_time: Duration,
    pub(super) peak_memory_bytes: u64,
    pub(super) stack_bytes: u64,
    /// Whether the program was seen to be alive at the end, and not in the middle of dying.
    pub(super) was_running: bool,
    /// Whether it seemed to be waiting for input at the end, and had been for most of the time.
    pub(super) was_idle: bool,
    /// As [`Outcome::starved_for`](super::Outcome::starved_for).
    pub(super) starved_for: Option<Duration>,
    /// How much of its input it had left unread.
    pub(super) unread_bytes: usize,
    pub(super) stderr: Captured,
}

impl<'a> Link<'a> {
    pub(super) fn start(
        runner: &'a Runner,
        stderr: Stderr,
        watcher: &'a mut dyn FnMut(Event),
    ) -> Result<Self, RunError> {
        let mut command = Command::new(&runner.program);
        command.args(&runner.args).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(match stderr {
            Stderr::Inherit => Stdio::inherit(),
            Stderr::Capture => Stdio::piped(),
        });
        let terminal = if runner.lends_terminal { Terminal::open() } else { None };
        let mut contestant = Contestant::start(command, terminal.is_some())
            .map_err(|cause| RunError::Start { program: runner.program.clone(), cause })?;
        Ok(Self {
            runner,
            watcher,
            pipes: Pipes::of(&mut contestant.keeper).map_err(RunError::System)?,
            contestant,
            terminal,
            lines: Lines::default(),
            capture: Capture::default(),
            shares_our_stderr: stderr == Stderr::Inherit,
            clock: Clock::start().map_err(RunError::System)?,
            received_at: Duration::ZERO,
            replying: Duration::ZERO,
            next_tick: Instant::now() + TICK,
            exit_time: None,
            most: Memory::default(),
        })
    }

    pub(super) fn output_has_ended(&self) -> bool {
        self.pipes.stdout_has_ended()
    }

    /// Closes the contestant's input, and discards its output until it has gone.
    pub(super) fn await_exit(&mut self) -> Result<(), Stop> {
        while !self.contestant.is_gone() {
            self.pipes.close_stdin_once_sent();
            self.wait()?;
            self.pipes.read_stdout()?;
            self.read_stderr()?;
        }
        Ok(())
    }

    /// Kills what is left of the contestant.
    pub(super) fn finish(mut self) -> io::Result<Remains> {
        self.look_at_memory();
        let wall_time = self.wall_time();
        // A dying process gives up its memory, then closes its pipes, and only then is heard to exit.
        let was_running = !self.contestant.has_exited()
            && probe::memory(self.contestant.tree.group).peak_bytes > 0;
        let is_asleep = probe::is_all_asleep(self.contestant.tree.keeper);
        let unread_bytes = self.pipes.unread_bytes();
        // Bytes that still wait on its stderr may have blocked it there.
        let may_wait_to_write =
            if self.shares_our_stderr { pipes::own_stderr_is_full() } else { self.read_stderr()? };
        // A program that is merely slow also sleeps, but its queries keep coming.
        let silence = self.clock.elapsed() - self.received_at;
        let has_stalled = silence > wall_time / 4 && self.pipes.read_stdout()?.is_empty();
        // One that has come to rest would have run out of time on any machine.
        let is_at_rest = is_asleep && has_stalled;
        let longest_wait = (wall_time > self.runner.time_limit && !is_at_rest)
            .then(|| probe::longest_wait_for_a_processor(self.contestant.tree.keeper));
        let bill = self.contestant.finish()?;
        self.read_stderr()?;
        if let Some(terminal) = self.terminal {
            terminal.close(bill.status);
        }
        Ok(Remains {
            bill,
            wall_time,
            peak_memory_bytes: self.most.peak_bytes.max(bill.peak_memory_bytes.unwrap_or(0)),
            stack_bytes: self.most.stack_bytes,
            was_running,
            was_idle: is_at_rest
                && unread_bytes == 0
                && !may_wait_to_write
                && bill.cpu_time < wall_time / 2,
            starved_for: longest_wait.and_then(|wait| starvation(wait, wall_time, bill.cpu_time)),
            unread_bytes,
            stderr: self.capture.finish(),
        })
    }

    /// The kernel's bill comes too late to stop a program that is growing, and for a program smaller
    /// than the judge it shows the judge's own peak. So `/proc` is read too, though that can miss
    /// what such a program gains in its last tick.
    fn look_at_memory(&mut self) {
        for process in probe::descendants(self.contestant.tree.keeper) {
            let memory = probe::memory(process);
            if memory.peak_bytes >= LEAST_BYTES {
                self.most.peak_bytes = self.most.peak_bytes.max(memory.peak_bytes);
                self.most.stack_bytes = self.most.stack_bytes.max(memory.stack_bytes);
            }
        }
    }

    fn wall_time(&self) -> Duration {
        self.exit_time.unwrap_or_else(|| self.charged())
    }

    fn charged(&self) -> Duration {
        self.clock.elapsed() - self.replying
    }

    /// Waits for anything to happen, for a tick at most, and then checks the limits.
    fn wait(&mut self) -> Result<(), Stop> {
        if let Some(socket) = self.contestant.socket() {
            if self.pipes.wait(socket, TICK)? {
                self.contestant.hear_keeper()?;
            }
        }
        if self.contestant.has_exited() {
            let now = self.charged();
            if now - *self.exit_time.get_or_insert(now) > GRACE {
                self.contestant.finish()?;
            }
        }
        if Instant::now() >= self.next_tick {
            self.look_at_memory();
            if let Some(terminal) = &mut self.terminal {
                terminal.serve(self.contestant.tree);
            }
            self.next_tick = Instant::now() + TICK;
        }

        if self.runner.interrupted.load(Ordering::Relaxed) {
            Err(Stop::Interrupted)
        } else if self.most.peak_bytes > self.runner.memory_limit_bytes {
            Err(Stop::Memory)
        } else if self.wall_time() > self.runner.time_limit {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Empties the pipe of its stderr, and tells whether that held any bytes.
    fn read_stderr(&mut self) -> io::Result<bool> {
        let mut was_any = false;
        for _ in 0..READS_TO_EMPTY_A_PIPE {
            let piece = self.pipes.read_stderr()?;
            if !piece.is_empty() {
                was_any = true;
                // The program runs on meanwhile, so this time is charged.
                self.capture.add(piece);
                (self.watcher)(Event::Stderr(piece));
            }
            if piece.len() < PIPE_BYTES {
                break;
            }
        }
        Ok(was_any)
    }
}

impl Transport for Link<'_> {
    type Stop = Stop;

    fn send(&mut self, line: &str, game: &Transcript) {
        // A program that ends within a tick is seen too, while it waits for a reply.
        if game.queries() == 1 || game.is_won() {
            self.look_at_memory();
        }
        (self.watcher)(Event::Reply(line));
        self.replying += self.clock.elapsed() - self.received_at;
        self.pipes.send_line(line);
    }

    fn receive(&mut self) -> Result<Line, Stop> {
        loop {
            if let Some(line) = self.lines.next(self.output_has_ended()) {
                self.received_at = self.clock.elapsed();
                if let Ok(Some(line)) = &line {
                    self.capture.end_turn();
                    (self.watcher)(Event::Query(line));
                }
                return Ok(line);
            }
            self.wait()?;
            let output = self.pipes.read_stdout()?;
            self.lines.push(output);
            // Where the keeper cannot find every process, one of them may still hold the pipe.
            if output.is_empty() && self.contestant.is_gone() {
                self.pipes.close_stdout();
            }
            // Reading in this order brings all the stderr that was written before that output.
            self.read_stderr()?;
        }
    }
}

/// How much of the `longest_wait` of a contestant's threads is put down to a busy machine, if that is
/// enough to matter.
fn starvation(longest_wait: Duration, wall_time: Duration, cpu_time: Duration) -> Option<Duration> {
    // Threads also wait for each other, but then the contestant has a processor.
    let wait = longest_wait.min(wall_time.saturating_sub(cpu_time));
    (wait > wall_time / 4).then_some(wait)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_contestant_is_starved_only_by_a_long_wait_while_others_have_the_processors() {
        let ms = Duration::from_millis;
        for (contestant, longest_wait, cpu_time, expected) in [
            ("starved", 1400, 550, Some(1400)),
            ("starved, with several threads", 1500, 900, Some(1100)),
            ("slow", 30, 1970, None),
            ("slow, on a machine that is a little busy", 450, 1550, None),
            ("slow, with four threads on one processor", 1500, 1990, None),
            ("slow, with eight threads on two", 1500, 3980, None),
            ("asleep between its queries", 20, 100, None),
            ("on a system that does not count", 0, 550, None),
        ] {
            let found = starvation(ms(longest_wait), ms(2000), ms(cpu_time));
            assert_eq!(found, expected.map(ms), "{contestant}");
        }
    }
}
