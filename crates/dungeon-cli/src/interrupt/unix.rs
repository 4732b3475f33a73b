//! What a Unix shell and its terminal expect of a job that catches signals.

use std::ffi::c_int;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, process, ptr, thread};

use dungeon_judge::Runner;
use libc::{SIGCHLD, SIGHUP, SIGINT, SIGTSTP, SIGTTOU, SIGXFSZ, siginfo_t};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::signal::{SigSet, Signal};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::iterator::Signals;

use super::{end_if_signalled, flag, handle};

/// How long the tool's last words may wait for a reader, once a signal has come.
const PATIENCE: Duration = Duration::from_secs(1);

/// Whether a SIGINT came from the terminal, and not from another program.
static WAS_CTRL_C: AtomicBool = AtomicBool::new(false);

pub(super) fn install() {
    // `nohup` and a script's `&` have a signal ignored, and a handler would undo that.
    let mut signals = [TERM_SIGNALS, &[SIGHUP]].concat();
    signals.retain(|&signal| !is_ignored(signal));
    for &signal in &signals {
        end_on(signal);
    }
    // With this one ignored, std panics if a program cannot be started.
    if is_ignored(SIGCHLD) {
        signal_hook::flag::register(SIGCHLD, Arc::default()).expect("SIGCHLD can be caught");
    }
    // A write past `ulimit -f` then fails as on a full disk, and does not end the tool.
    if !is_ignored(SIGXFSZ) {
        signal_hook::flag::register(SIGXFSZ, Arc::default()).expect("SIGXFSZ can be caught");
    }
    if !is_ignored(SIGTSTP) {
        signals.push(SIGTSTP);
    }
    // Should this fail, Ctrl-Z stops the tool alone, and a stuck write takes a second signal.
    let _ = attend_to(&signals);
}

/// A shell leaves a loop or a script only if the command has died of SIGINT. One that exits,
/// even with 130, is taken to have used the key for itself, as an editor does.
pub(super) fn die_if_ctrl_c() {
    if WAS_CTRL_C.load(Ordering::SeqCst) {
        // SAFETY: the default action runs no code of this process.
        unsafe { libc::signal(SIGINT, libc::SIG_DFL) };
        let _ = SigSet::from(Signal::SIGINT).thread_unblock();
        // This returns in the first process of a container, which no such signal can kill.
        let _ = signal_hook::low_level::raise(SIGINT);
    }
}

fn end_on(signal: c_int) {
    let interrupted = flag();
    let handler = move |info: &siginfo_t| {
        // SAFETY: these signals all have a sender.
        let sender = unsafe { info.si_pid() } as u32;
        // A terminal is process 0. We are the sender if the key went to a contestant first.
        if signal == SIGINT && (sender == 0 || sender == process::id()) {
            WAS_CTRL_C.store(true, Ordering::SeqCst);
        }
        // Under `stty tostop`, the last words of a job in the background would stop it again.
        // SAFETY: no handler is installed.
        unsafe { libc::signal(SIGTTOU, libc::SIG_IGN) };
        handle(signal, &interrupted);
    };
    // SAFETY: the handler only uses atomics, and calls that are safe in a handler.
    unsafe { signal_hook_registry::register_sigaction(signal, handler) }
        .expect("these signals can be caught");
}

/// Starts a thread for the work that a signal handler may not do.
fn attend_to(wanted: &[c_int]) -> io::Result<()> {
    let mut signals = Signals::new::<_, c_int>([])?;
    let handle = signals.handle();
    thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            if signal == SIGTSTP {
                Runner::suspend_process();
            } else {
                end_once_output_is_stuck();
            }
        }
    })?;
    for &signal in wanted {
        handle.add_signal(signal)?;
    }
    Ok(())
}

/// The tool may take its time to finish, as over the report of a long run, but no pager may
/// keep it alive.
fn end_once_output_is_stuck() {
    loop {
        thread::sleep(PATIENCE);
        if is_full(io::stdout().as_fd()) || is_full(io::stderr().as_fd()) {
            end_if_signalled();
        }
    }
}

fn is_full(stream: BorrowedFd) -> bool {
    poll(&mut [PollFd::new(stream, PollFlags::POLLOUT)], PollTimeout::ZERO) == Ok(0)
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zero is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
