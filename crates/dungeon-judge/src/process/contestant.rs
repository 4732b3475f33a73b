//! The life of a contestant's tree of processes: start it, end it, and read the bill.

#![allow(unsafe_code, reason = "std has no safe hook for the moment before `exec`")]

use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{SigHandler, Signal, kill, killpg, signal};
use nix::unistd::Pid;

use super::inheritance::{self, SoftLimit};
use super::keeper::{self, Word};
use super::pause::{self, Tree};
use super::probe;

/// The unit of `ru_maxrss`.
const MAXRSS_BYTES: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// A program under its [keeper]. Dropping it kills all that the program has started.
pub(super) struct Contestant {
    /// Its pipes lead to the program.
    pub(super) keeper: Child,
    pub(super) tree: Tree,
    socket: UnixStream,
    /// On Linux a child's `ru_maxrss` starts from its parent's memory, which is at most this.
    inherited_bytes: u64,
    status: Option<ExitStatus>,
    bill: Option<Bill>,
}

/// What the kernel says of a tree that has ended.
#[derive(Clone, Copy)]
pub(super) struct Bill {
    /// That of the program itself.
    pub(super) status: ExitStatus,
    pub(super) cpu_time: Duration,
    /// `None` if the figure may be the judge's own.
    pub(super) peak_memory_bytes: Option<u64>,
}

impl Contestant {
    /// Returns once the program's memory has replaced the judge's, which the probe relies on.
    pub(super) fn start(mut command: Command, may_use_terminal: bool) -> io::Result<Self> {
        let (socket, keepers_end) = UnixStream::pair()?;
        let (judge, descriptor) = (Pid::this(), keepers_end.as_raw_fd());
        inheritance::withhold_buffering(&mut command);
        let (stack, core) = (SoftLimit::stack()?, SoftLimit::core()?);
        let prepare = move || {
            // SAFETY: this runs between `fork` and `exec`, and `keepers_end` outlives the `spawn`.
            unsafe { keeper::split_off(judge, descriptor) }?;
            stack.apply();
            core.apply();
            if !may_use_terminal {
                // The terminal then takes its writes and fails its reads, and never stops it.
                for stop in [Signal::SIGTTIN, Signal::SIGTTOU] {
                    // SAFETY: no handler is installed.
                    unsafe { signal(stop, SigHandler::SigIgn) }?;
                }
            }
            Ok(())
        };
        // SAFETY: the hook only makes system calls, and neither allocates nor takes a lock.
        let keeper = unsafe { command.process_group(0).pre_exec(prepare) }.spawn()?;
        drop(keepers_end);

        let group = Pid::from_raw(read_word(&socket)? as _);
        let tree = Tree { keeper: Pid::from_raw(keeper.id() as _), group };
        pause::running().push(tree);
        let inherited_bytes = own_peak_bytes();
        Ok(Self { keeper, tree, socket, inherited_bytes, status: None, bill: None })
    }

    /// Whether the program itself has exited. Others that it started may be running.
    pub(super) fn has_exited(&self) -> bool {
        self.status.is_some()
    }

    /// Whether the whole tree has ended.
    pub(super) fn is_gone(&self) -> bool {
        self.bill.is_some()
    }

    /// This is readable when [`Self::hear_keeper`] will not block.
    pub(super) fn socket(&self) -> Option<BorrowedFd<'_>> {
        (!self.is_gone()).then(|| self.socket.as_fd())
    }

    /// Waits for the keeper's next news: first the exit, and then the bill.
    pub(super) fn hear_keeper(&mut self) -> io::Result<()> {
        let word = read_word(&self.socket)?;
        let Some(status) = self.status else {
            self.status = Some(ExitStatus::from_raw(word as _));
            return Ok(());
        };
        let peak = read_word(&self.socket)? as u64 * MAXRSS_BYTES;
        self.bill = Some(Bill {
            status,
            cpu_time: Duration::from_micros(word as u64),
            peak_memory_bytes: (peak > self.inherited_bytes).then_some(peak),
        });
        Ok(())
    }

    /// Kills what is left of the tree, and waits until it has gone.
    pub(super) fn finish(&mut self) -> io::Result<Bill> {
        if !self.is_gone() {
            // Either call fails if the keeper has just finished by itself.
            let _ = kill(self.tree.keeper, Signal::SIGTERM);
            let _ = kill(self.tree.keeper, Signal::SIGCONT);
        }
        loop {
            match self.bill {
                Some(bill) => return Ok(bill),
                None => self.hear_keeper()?,
            }
        }
    }
}

impl Drop for Contestant {
    fn drop(&mut self) {
        if self.finish().is_err() {
            // Something has killed the keeper, so the group is all that can still be found.
            let _ = killpg(self.tree.group, Signal::SIGKILL);
        }
        pause::running().retain(|tree| *tree != self.tree);
        // This fails where SIGCHLD is ignored, and then there is nothing to collect.
        let _ = self.keeper.wait();
    }
}

fn own_peak_bytes() -> u64 {
    let seen = probe::memory(Pid::this()).peak_bytes;
    if seen > 0 || !cfg!(target_os = "linux") {
        return seen;
    }
    // There is no `/proc`. This figure is only second best, since it starts from our own parent's.
    getrusage(UsageWho::RUSAGE_SELF).map_or(u64::MAX, |usage| usage.max_rss() as u64 * MAXRSS_BYTES)
}

fn read_word(mut socket: &UnixStream) -> io::Result<Word> {
    let mut bytes = [0; size_of::<Word>()];
    let lost = |_| io::Error::other("lost track of the contestant's processes");
    socket.read_exact(&mut bytes).map_err(lost)?;
    Ok(Word::from_ne_bytes(bytes))
}
