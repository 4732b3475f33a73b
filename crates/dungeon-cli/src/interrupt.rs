//! Signals. Ctrl-C and its kin end the tool at once, except during work that must first be put in
//! order: a game, or the replacing of a file. Ctrl-Z stops the contestants too.

use std::ffi::c_int;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, Once};

use anyhow::{Result, ensure};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

/// The number of the last signal, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// How many calls of [`deferred`] are running, on all threads.
static DEFERRALS: Mutex<usize> = Mutex::new(0);

/// Whether that count is 0, in a form that a signal handler can read.
static MAY_EXIT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The flag that a signal sets during [`deferred`] work, for a runner to watch.
pub(crate) fn flag() -> Arc<AtomicBool> {
    Arc::clone(&INTERRUPTED)
}

/// Does `work`, during which a signal only sets the [`flag()`].
pub(crate) fn deferred<T>(work: impl FnOnce() -> T) -> T {
    static HANDLERS: Once = Once::new();
    let count = |change: isize| {
        let mut deferrals = DEFERRALS.lock().expect("counting does not panic");
        *deferrals = deferrals.saturating_add_signed(change);
        MAY_EXIT.store(*deferrals == 0, Ordering::SeqCst);
    };
    count(1);
    HANDLERS.call_once(|| {
        TERM_SIGNALS.iter().copied().for_each(end_on);
        #[cfg(unix)]
        unix::install();
    });
    let result = work();
    count(-1);
    result
}

/// Fails if a signal came during work that was deferred, and all such work is over.
pub(crate) fn check() -> Result<()> {
    ensure!(exit_status().is_none() || !MAY_EXIT.load(Ordering::SeqCst), "interrupted");
    Ok(())
}

/// What a shell reports for the signal that came, if one did: 130 for Ctrl-C.
pub(crate) fn exit_status() -> Option<ExitCode> {
    let signal = SIGNAL.load(Ordering::SeqCst);
    (signal != 0).then(|| ExitCode::from(128 + signal as u8))
}

fn end_on(signal: c_int) {
    flag::register_conditional_shutdown(signal, 128 + signal, Arc::clone(&MAY_EXIT))
        .and_then(|_| flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize))
        .and_then(|_| flag::register(signal, flag()))
        .expect("these signals can be caught");
}

#[cfg(unix)]
mod unix {
    use std::{ptr, thread};

    use dungeon_judge::Runner;
    use signal_hook::consts::{SIGCHLD, SIGHUP, SIGTSTP};
    use signal_hook::iterator::Signals;

    use super::{Arc, c_int, end_on, flag};

    pub(super) fn install() {
        // `nohup` ignores the signal, and a handler would undo that.
        if !is_ignored(SIGHUP) {
            end_on(SIGHUP);
        }
        // With this one ignored, std panics if a program cannot be started.
        if is_ignored(SIGCHLD) {
            flag::register(SIGCHLD, Arc::default()).expect("SIGCHLD can be caught");
        }
        if !is_ignored(SIGTSTP) {
            // Should this fail, Ctrl-Z stops the tool alone, which still gives the right verdicts.
            let _ = stop_contestants_on_ctrl_z();
        }
    }

    fn stop_contestants_on_ctrl_z() -> std::io::Result<()> {
        let mut signals = Signals::new::<_, c_int>([])?;
        let handle = signals.handle();
        thread::Builder::new()
            .spawn(move || signals.forever().for_each(|_| Runner::suspend_process()))?;
        handle.add_signal(SIGTSTP)
    }

    #[allow(unsafe_code, reason = "signal-hook cannot read a signal's action")]
    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: zero is a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, ptr::null(), &mut action);
            action.sa_sigaction == libc::SIG_IGN
        }
    }
}
