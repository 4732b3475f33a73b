//! The life of a contestant's process group: start, kill, and read the bill.

#![allow(unsafe_code, reason = "std wraps neither `wait4` nor the moment before `exec` safely")]

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};

use super::probe;

/// The unit of `ru_maxrss`.
const MAXRSS_BYTES: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// A process that leads a group of its own. Dropping it kills the group.
pub(super) struct Contestant {
    pub(super) child: Child,
    /// On Linux a child's `ru_maxrss` starts from its parent's memory, which is at most this.
    inherited_bytes: u64,
    reaped: bool,
}

/// What the kernel says of a process that has ended.
pub(super) struct Bill {
    pub(super) status: ExitStatus,
    pub(super) cpu_time: Duration,
    /// `None` if the figure may be the judge's own.
    pub(super) peak_memory_bytes: Option<u64>,
}

impl Contestant {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        command.process_group(0);
        // The program dies with a judge that is killed outright. A hook also makes `spawn` return
        // only once the program's memory has replaced the judge's, which the probe relies on.
        #[cfg(target_os = "linux")]
        // SAFETY: the hook makes one system call, and neither allocates nor takes a lock.
        unsafe {
            command.pre_exec(|| Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?));
        }
        let child = command.spawn()?;
        Ok(Self { child, inherited_bytes: probe::own_peak_bytes(), reaped: false })
    }

    /// Leaves the process a zombie, so that its id, which is the group's, cannot be reused.
    pub(super) fn has_exited(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(Pid::from_child(&self.child)), options)?.is_some())
    }

    pub(super) fn kill_group(&self) {
        let pid = Pid::from_child(&self.child);
        // Either call fails if nothing is left to kill. The second is for a leader that has left.
        let _ = process::kill_process_group(pid, Signal::KILL);
        let _ = process::kill_process(pid, Signal::KILL);
    }

    pub(super) fn finish(mut self) -> io::Result<Bill> {
        self.reap()
    }

    fn reap(&mut self) -> io::Result<Bill> {
        self.kill_group();
        self.reaped = true;
        let pid = self.child.id() as libc::pid_t;
        let mut status = 0;
        // SAFETY: `rusage` holds only integers, for which zero is a valid value.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers are to live locals of the types that `wait4` writes.
        while unsafe { libc::wait4(pid, &mut status, 0, &mut usage) } != pid {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        let duration = |time: libc::timeval| {
            Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
        };
        let peak = usage.ru_maxrss as u64 * MAXRSS_BYTES;
        Ok(Bill {
            status: ExitStatus::from_raw(status),
            cpu_time: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_memory_bytes: (peak > self.inherited_bytes).then_some(peak),
        })
    }
}

impl Drop for Contestant {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.reap();
        }
    }
}
