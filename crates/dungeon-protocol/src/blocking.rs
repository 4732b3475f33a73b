//! Waiting for a stream that will not wait by itself.

use std::io::{self, ErrorKind, Read, Write};
use std::thread;
use std::time::Duration;

/// Short beside any judge's reply, and long enough to cost next to no CPU time.
const PAUSE: Duration = Duration::from_micros(100);

/// A stream that waits where the one inside fails with [`ErrorKind::WouldBlock`]. A judge may hand a
/// player pipes in non-blocking mode, and std has no way to change that or to poll them.
#[derive(Debug)]
pub struct Blocking<T>(pub T);

impl<R: Read> Read for Blocking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        when_ready(|| self.0.read(buffer))
    }
}

impl<W: Write> Write for Blocking<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        when_ready(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        when_ready(|| self.0.flush())
    }
}

fn when_ready<T>(mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match operation() {
            Err(error) if error.kind() == ErrorKind::WouldBlock => thread::sleep(PAUSE),
            result => return result,
        }
    }
}
