//! Waiting for a stream in non-blocking mode.

use std::io::{self, ErrorKind, Read, Write};

use dungeon_protocol::Blocking;

/// Fails with each of these errors in turn, and then moves two bytes a call.
struct Stalling<'a>(&'a [ErrorKind]);

impl Stalling<'_> {
    fn call(&mut self) -> io::Result<usize> {
        let Some((&kind, later)) = self.0.split_first() else { return Ok(2) };
        self.0 = later;
        Err(kind.into())
    }
}

impl Read for Stalling<'_> {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.call()
    }
}

impl Write for Stalling<'_> {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        self.call()
    }

    fn flush(&mut self) -> io::Result<()> {
        self.call().map(drop)
    }
}

#[test]
fn only_a_call_that_would_block_is_tried_again() {
    use ErrorKind::{BrokenPipe, WouldBlock};
    for (errors, outcome) in [([WouldBlock; 2], Ok(2)), ([WouldBlock, BrokenPipe], Err(BrokenPipe))]
    {
        let stream = || Blocking(Stalling(&errors));
        assert_eq!(stream().read(&mut [0; 4]).map_err(|error| error.kind()), outcome);
        assert_eq!(stream().write(b"0123").map_err(|error| error.kind()), outcome);
        assert_eq!(stream().flush().map_err(|error| error.kind()), outcome.map(drop));
    }
}
