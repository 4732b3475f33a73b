//! Passing a game's stderr on without waiting for its reader.
//!
//! A write to our stderr blocks for as long as a pager or a slow terminal likes. A contestant that
//! made it would lose that time, and a judge that made it could check no limit. So during a game
//! both only add to a backlog, which a thread of its own writes out.

mod backlog;

use std::io::{self, ErrorKind, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

use self::backlog::{Backlog, Piece};
use crate::output::Stream;

const NO_PANIC: &str = "nothing panics while it holds the backlog";

/// The way into the backlog. Nothing else should go to stderr until it is finished or dropped.
pub(crate) struct Relay {
    shared: Arc<Shared>,
    writer: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    backlog: Backlog,
    /// How many bytes stderr would not take.
    refused_bytes: u64,
    is_finished: bool,
}

impl Relay {
    pub(crate) fn start() -> io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let for_writer = Arc::clone(&shared);
        let writer = thread::Builder::new().spawn(move || write_out(&for_writer))?;
        Ok(Self { shared, writer: Some(writer) })
    }

    pub(crate) fn pass_on(&self, bytes: &[u8]) {
        self.shared.lock().backlog.push(bytes);
        self.shared.changed.notify_one();
    }

    /// Waits until all is written, so that what goes to stderr next comes after it.
    pub(crate) fn finish(&mut self) {
        self.shared.lock().is_finished = true;
        self.shared.changed.notify_one();
        if let Some(writer) = self.writer.take() {
            writer.join().expect("the writer does not panic");
        }
    }

    /// How many bytes have found no room so far, in the backlog or in the file that stderr leads to.
    pub(crate) fn missing_bytes(&self) -> u64 {
        let mut state = self.shared.lock();
        state.backlog.dropped_bytes() + state.refused_bytes
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.finish();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(NO_PANIC)
    }

    /// Waits for the next piece. There is none once the relay is finished and the backlog empty.
    fn next_piece(&self) -> Option<Piece> {
        let mut state = self.lock();
        loop {
            let piece = state.backlog.pop();
            if piece.is_some() || state.is_finished {
                return piece;
            }
            state = self.changed.wait(state).expect(NO_PANIC);
        }
    }
}

fn write_out(shared: &Shared) {
    // While a contestant has the terminal we are in the background, where `stty tostop` stops a writer.
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGTTOU).thread_block();
    while let Some(piece) = shared.next_piece() {
        match piece {
            Piece::Bytes(bytes) => {
                let refused = write(&bytes);
                shared.lock().refused_bytes += refused as u64;
            }
            Piece::Gap(bytes) => {
                write(format!("\n[{bytes} bytes left out for want of room]\n").as_bytes());
            }
        }
    }
}

/// Writes to stderr, and returns how many of the bytes it refused, as a file on a full disk does.
fn write(mut bytes: &[u8]) -> usize {
    while !bytes.is_empty() {
        match Stream::Stderr.writer().write(bytes) {
            Ok(count @ 1..) => bytes = &bytes[count..],
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            // A reader that has gone misses nothing.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => return 0,
            Ok(0) | Err(_) => break,
        }
    }
    bytes.len()
}
