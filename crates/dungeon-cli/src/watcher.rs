//! Following a game as it happens: the trace of `judge`, and the stderr for its page.

use std::io::{self, Write};

use dungeon_judge::Event;

use crate::output::{self, STRONG, printable};

/// The stderr that a page keeps of one turn, and of a whole game.
const TURN_BYTES: usize = 2 << 10;
const GAME_BYTES: usize = 4 << 20;

/// Passes the program's stderr on, and keeps the start of each turn's.
pub(crate) struct Watcher {
    traces: bool,
    is_in_mid_line: bool,
    /// One for each query, and the last for what came after them.
    turns: Vec<Turn>,
    room: usize,
}

#[derive(Default)]
struct Turn {
    stderr: Vec<u8>,
    dropped: usize,
}

impl Watcher {
    /// If it `traces`, the queries and replies go to stderr too.
    pub(crate) fn new(traces: bool) -> Self {
        Self { traces, is_in_mid_line: false, turns: vec![Turn::default()], room: GAME_BYTES }
    }

    pub(crate) fn see(&mut self, event: Event) {
        match event {
            Event::Query(line) => {
                self.turns.push(Turn::default());
                self.trace('>', &String::from_utf8_lossy(line));
            }
            Event::Reply(line) => self.trace('<', line),
            Event::Stderr(bytes) => {
                let _ = io::stderr().write_all(bytes);
                self.is_in_mid_line = !bytes.ends_with(b"\n");
                let turn = self.turns.last_mut().expect("there is always a turn");
                let kept = bytes.len().min(TURN_BYTES - turn.stderr.len()).min(self.room);
                turn.stderr.extend(&bytes[..kept]);
                turn.dropped += bytes.len() - kept;
                self.room -= kept;
            }
        }
    }

    /// What the program wrote before each query, and then after the last.
    pub(crate) fn stderr(&self) -> Vec<String> {
        let text = |turn: &Turn| match (String::from_utf8_lossy(&turn.stderr), turn.dropped) {
            (text, 0) => text.into_owned(),
            (text, dropped) => format!("{text}… and {dropped} more bytes\n"),
        };
        self.turns.iter().map(text).collect()
    }

    fn trace(&mut self, marker: char, line: &str) {
        if self.traces {
            let fresh_line = if std::mem::take(&mut self.is_in_mid_line) { "\n" } else { "" };
            let (query, line) = (self.turns.len() - 1, printable(line));
            output::note(format_args!("{fresh_line}{STRONG}{query:>4} {marker}{STRONG:#} {line}"));
        }
    }
}
