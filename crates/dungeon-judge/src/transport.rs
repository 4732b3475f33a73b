//! What carries lines between a referee and a player.

use std::convert::Infallible;
use std::io::{BufRead, Write};

use dungeon_protocol::{LineError, LineReader};

use crate::Transcript;

/// A line of the player's, the end of its output, or why there is neither.
pub(crate) type Line = Result<Option<Vec<u8>>, LineError>;

pub(crate) trait Transport {
    /// Why the transport may give up on the player, such as a time limit.
    type Stop;

    /// Sends the newest `line` of `game`. A player that has stopped listening is judged on what it
    /// says, so this cannot fail.
    fn send(&mut self, line: &str, game: &Transcript);

    /// Waits for the player's next line.
    fn receive(&mut self) -> Result<Line, Self::Stop>;
}

/// A reader and a writer, for which it waits as long as they take.
pub(crate) struct Streams<R, W> {
    pub(crate) lines: LineReader<R>,
    pub(crate) output: W,
}

impl<R: BufRead, W: Write> Transport for Streams<R, W> {
    type Stop = Infallible;

    fn send(&mut self, line: &str, _: &Transcript) {
        let _ = self.output.write_all(format!("{line}\n").as_bytes());
        let _ = self.output.flush();
    }

    fn receive(&mut self) -> Result<Line, Infallible> {
        Ok(self.lines.next_line().map(|line| line.map(Vec::from)))
    }
}
