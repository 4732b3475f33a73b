//! A fault in words, with what the game's transcript adds to it.

use dungeon_model::Base;
use dungeon_protocol::{ParseError, parse_query};

use crate::{Fault, FullGuess, Transcript};

/// Enough of a line to recognise a message that went to stdout by mistake.
const SHOWN_CHARACTERS: usize = 60;

impl Fault {
    /// Why the game of `transcript` was lost. It says more than the fault alone prints.
    pub fn reason(&self, transcript: &Transcript) -> String {
        match (self, &transcript.malformed_line) {
            (Self::Ended { .. }, _) if ends_in_an_answer(transcript) => {
                let query = transcript.queries();
                format!("the answer, query {query}, is wrong, and the output ended after it")
            }
            (Self::Malformed { cause, .. }, Some(line)) => match hint(cause, line) {
                Some(hint) => format!("{self}; {hint}"),
                None => self.to_string(),
            },
            (Self::Memory { .. }, _) => {
                format!("{self}: look for endless recursion, or for data that keeps growing")
            }
            _ => self.to_string(),
        }
    }
}

fn ends_in_an_answer(transcript: &Transcript) -> bool {
    FullGuess::last(transcript)
        .is_some_and(|guess| guess.query == transcript.queries() && guess.is_answer(transcript))
}

fn hint(cause: &ParseError, line: &[u8]) -> Option<String> {
    if let Some(base) = Base::all().find(|&base| parse_query(base, line).is_ok()) {
        return Some(format!(
            "that is a query in base {}: the judge does not tell the program its base, so give both the same",
            base.radix()
        ));
    }
    let line = String::from_utf8_lossy(line.trim_ascii());
    let is_shown_already = matches!(cause, ParseError::NotAGuess { .. }) && !line.contains(' ');
    if is_shown_already {
        return None;
    }
    let shown = |character: char| match character {
        '\'' | '"' => character.to_string(),
        _ => character.escape_debug().to_string(),
    };
    let start: String = line.chars().take(SHOWN_CHARACTERS).map(shown).collect();
    Some(format!("the line starts `{start}`"))
}
