//! Following a game of `judge` as it happens: the program's stderr, and the trace.

use std::{io, mem};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use dungeon_judge::Event;

use crate::escape::printable;
use crate::format::STRONG;
use crate::relay::Relay;

/// Passes the program's stderr on. It never waits for a reader.
pub(crate) struct Watcher<'a> {
    relay: &'a Relay,
    traces: bool,
    /// That of the numbers in the trace.
    style: Style,
    is_in_mid_line: bool,
    queries: u32,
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
            queries: 0,
        }
    }

    pub(crate) fn see(&mut self, event: Event) {
        match event {
            Event::Query(line) => {
                self.queries += 1;
                self.trace('>', &String::from_utf8_lossy(line));
            }
            Event::Reply(line) => self.trace('<', line),
            Event::Stderr(bytes) => {
                self.relay.pass_on(bytes);
                self.is_in_mid_line = !bytes.ends_with(b"\n");
            }
        }
    }

    fn trace(&mut self, marker: char, line: &str) {
        if self.traces {
            let fresh_line = if mem::take(&mut self.is_in_mid_line) { "\n" } else { "" };
            let (style, query, line) = (self.style, self.queries, printable(line));
            let text = format!("{fresh_line}{style}{query:>4} {marker}{style:#} {line}\n");
            self.relay.pass_on(text.as_bytes());
        }
    }
}
