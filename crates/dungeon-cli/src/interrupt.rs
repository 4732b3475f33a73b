//! Ctrl-C and its kin, turned into a flag so that contestants are killed and results kept.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use signal_hook::{consts, flag};

/// The number of the last signal, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on a signal sets the returned flag, and no longer ends the process.
pub(crate) fn watch() -> Arc<AtomicBool> {
    static INTERRUPTED: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    Arc::clone(INTERRUPTED.get_or_init(|| {
        let interrupted = Arc::default();
        for signal in consts::TERM_SIGNALS.iter().copied().chain(hang_up()) {
            flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)
                .and_then(|_| flag::register(signal, Arc::clone(&interrupted)))
                .expect("these signals can be caught");
        }
        interrupted
    }))
}

/// `nohup` takes the terminal away and ignores the signal. A handler would undo that.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    use std::io::{IsTerminal, stderr, stdout};
    (stdout().is_terminal() || stderr().is_terminal()).then_some(consts::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

/// What a shell reports for the signal that came, if one did: 130 for Ctrl-C.
pub(crate) fn exit_status() -> Option<ExitCode> {
    let signal = SIGNAL.load(Ordering::SeqCst);
    (signal != 0).then(|| ExitCode::from(128 + signal as u8))
}
