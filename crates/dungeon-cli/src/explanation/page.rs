//! A game as one HTML file. This side supplies the data, and the script in `page/` shows it.

use std::fmt::{self, Display, Formatter};

use dungeon_judge::{Step, Waste};
use dungeon_model::{Code, Feedback, Query};
use serde::Serialize;

use super::{Explanation, Findings};

/// Prints as an HTML document. Its fields are those of `Game` in `page/page.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Page {
    title: String,
    ending: String,
    won: bool,
    findings: Findings,
    radix: u8,
    secret: Option<Vec<u8>>,
    guess: Option<Vec<u8>>,
    wrong_slots: Vec<usize>,
    cause: Option<u32>,
    deducible_after: Option<u32>,
    turns: Vec<Turn>,
    stderr: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Turn {
    query: String,
    reply: Option<[u8; 3]>,
    narrowed: Vec<(usize, Vec<u8>)>,
    wasted: bool,
    repeats: Option<u32>,
}

impl Page {
    pub(crate) fn new(game: &Explanation, title: &str, ending: &str) -> Self {
        let steps = &game.analysis.steps;
        let turn = |(index, (query, reply))| Turn::new(query, reply, steps.get(index));
        let guess = game.guess.as_ref();
        Self {
            title: title.into(),
            ending: ending.into(),
            won: game.won,
            findings: Findings::new(game),
            radix: game.transcript.base().radix(),
            secret: game.secret().map(|secret| numbers(secret.codes())),
            guess: guess.map(|guess| numbers(&guess.codes)),
            wrong_slots: game.wrong_slots(),
            cause: guess.map(|guess| guess.contradiction.map_or(guess.query, |it| it.query)),
            deducible_after: game.deducible_after(),
            turns: game.turns().enumerate().map(turn).collect(),
            stderr: None,
        }
    }

    /// Adds what only a judge knows: the verdict, and the program's stderr of each turn.
    pub(crate) fn judged(self, accepted: bool, stderr: Vec<String>) -> Self {
        Self { won: accepted, stderr: Some(stderr), ..self }
    }
}

impl Turn {
    fn new(query: &Query, reply: Option<Feedback>, step: Option<&Step>) -> Self {
        let narrowed = step.iter().flat_map(|step| &step.narrowed);
        let waste = step.and_then(|step| step.waste);
        Self {
            query: query.to_string(),
            reply: reply.map(|Feedback { p0, p1, p2 }| [p0, p1, p2]),
            narrowed: narrowed.map(|(slot, codes)| (*slot, numbers(codes))).collect(),
            wasted: waste.is_some(),
            repeats: if let Some(Waste::Repeat(first)) = waste { Some(first) } else { None },
        }
    }
}

impl Display for Page {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let json = serde_json::to_string(self).map_err(|_| fmt::Error)?;
        write!(
            f,
            include_str!("../../page/page.html"),
            style = include_str!("../../page/page.css"),
            script = include_str!("../../page/page.js"),
            // Without a `<`, no text of the user's can end the element that holds it.
            game = json.replace('<', r"\u003c"),
        )
    }
}

fn numbers(codes: &[Code]) -> Vec<u8> {
    codes.iter().map(|code| code.number()).collect()
}
