//! Following a game as it happens: the trace of `judge`, and the stderr for its page.

use std::collections::VecDeque;
use std::{io, mem};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use dungeon_judge::Event;

use crate::escape::printable;
use crate::format::STRONG;
use crate::relay::Relay;

/// The stderr that a page keeps of one turn, and of all the turns that ended in a query.
const TURN_BYTES: usize = 2 << 10;
const GAME_BYTES: usize = 4 << 20;

/// What it keeps of the stderr after the last query, where a crash is reported.
const LAST_TURN_BYTES: usize = 16 << 10;

/// Passes the program's stderr on, and keeps the end of each turn's. It never waits for a reader.
pub(crate) struct Watcher<'a> {
    relay: &'a Relay,
    traces: bool,
    /// That of the numbers in the trace.
    style: Style,
    is_in_mid_line: bool,
    /// What the program wrote before each query.
    turns: Vec<String>,
    /// What it has written since the last.
    turn: Turn,
    room: usize,
}

#[derive(Default)]
struct Turn {
    end: VecDeque<u8>,
    length: usize,
}

impl<'a> Watcher<'a> {
    /// If it `traces`, the queries and replies go to stderr too.
    pub(crate) fn new(relay: &'a Relay, traces: bool) -> Self {
        let is_plain = AutoStream::choice(&io::stderr()) == ColorChoice::Never;
        Self {
            relay,
            traces,
            style: if is_plain { Style::new() } else { STRONG },
            is_in_mid_line: false,
            turns: Vec::new(),
            turn: Turn::default(),
            room: GAME_BYTES,
        }
    }

    pub(crate) fn see(&mut self, event: Event) {
        match event {
            Event::Query(line) => {
                let turn = mem::take(&mut self.turn);
                let kept = turn.length.min(TURN_BYTES).min(self.room);
                self.room -= kept;
                self.turns.push(turn.text(kept));
                self.trace('>', &String::from_utf8_lossy(line));
            }
            Event::Reply(line) => self.trace('<', line),
            Event::Stderr(bytes) => {
                self.relay.pass_on(bytes);
                self.is_in_mid_line = !bytes.ends_with(b"\n");
                self.turn.add(bytes);
            }
        }
    }

    /// What the program wrote before each query, and then after the last.
    pub(crate) fn stderr(&self) -> Vec<String> {
        self.turns.iter().cloned().chain([self.turn.text(LAST_TURN_BYTES)]).collect()
    }

    fn trace(&mut self, marker: char, line: &str) {
        if self.traces {
            let fresh_line = if mem::take(&mut self.is_in_mid_line) { "\n" } else { "" };
            let (style, query, line) = (self.style, self.turns.len(), printable(line));
            let text = format!("{fresh_line}{style}{query:>4} {marker}{style:#} {line}\n");
            self.relay.pass_on(text.as_bytes());
        }
    }
}

impl Turn {
    fn add(&mut self, bytes: &[u8]) {
        self.length += bytes.len();
        self.end.extend(bytes);
        self.end.drain(..self.end.len().saturating_sub(LAST_TURN_BYTES));
    }

    /// Its last `max_bytes` at most, after a count of the others.
    fn text(&self, max_bytes: usize) -> String {
        let end = self.end.range(self.end.len().saturating_sub(max_bytes)..).copied();
        if self.length <= max_bytes {
            return String::from_utf8_lossy(&Vec::from_iter(end)).into_owned();
        }
        let is_in_mid_character = |byte: &u8| (0x80..0xc0).contains(byte);
        let end: Vec<u8> = end.skip_while(is_in_mid_character).collect();
        format!("… {} earlier bytes\n{}", self.length - end.len(), String::from_utf8_lossy(&end))
    }
}
