//! A game as one HTML file. This side supplies the data, and the script in `page/` shows it.

use std::fmt::{self, Display, Formatter};

use dungeon_judge::{Outcome, Step, Waste};
use dungeon_model::{Code, Feedback, Query};
use serde::Serialize;

use super::stderr_excerpt::{self, StderrExcerpt};
use super::{Explanation, Findings, bits};

/// Prints as an HTML document. Its fields are those of `Game` in `page/page.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Page {
    title: String,
    ending: String,
    /// `None` if that is not known.
    won: Option<bool>,
    opens_at: u32,
    findings: Findings,
    radix: u8,
    secret_bits: f64,
    secret: Option<Vec<u8>>,
    guess: Option<Vec<u8>>,
    wrong_slots: Vec<usize>,
    suspect: Option<u32>,
    deducible_after: Option<u32>,
    analysis_ends_before: Option<u32>,
    analysis_end: Option<String>,
    has_players_candidates: bool,
    turns: Vec<Turn>,
    stderr: Option<Vec<String>>,
    stderr_excerpt: Vec<String>,
}

#[derive(Serialize)]
struct Turn {
    query: String,
    reply: Reply,
    narrowed: Vec<(usize, Vec<u8>)>,
    /// The bits known after it, if it narrowed a slot.
    bits: Option<f64>,
    dense: bool,
    wasted: bool,
    repeats: Option<u32>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reply {
    Counts([u8; 3]),
    /// What the query got instead, in words.
    Missing(&'static str),
}

impl Page {
    pub(crate) fn new(game: &Explanation, title: &str) -> Self {
        let steps = &game.analysis.steps;
        let mut counts = game.candidate_counts();
        let mut turns = Vec::new();
        for (index, (query, reply)) in game.turns().enumerate() {
            let reply = match reply {
                Some(Feedback { p0, p1, p2 }) => Reply::Counts([p0, p1, p2]),
                None => Reply::Missing(game.in_place_of_reply(index as u32 + 1)),
            };
            turns.push(Turn::new(query, reply, steps.get(index), counts.next()));
        }
        let guess = game.guess.as_ref();
        Self {
            title: title.into(),
            ending: game.ending.clone(),
            won: game.result_is_known.then_some(game.won),
            opens_at: game.telling_query(),
            findings: Findings::new(game),
            radix: game.transcript.base().radix(),
            secret_bits: bits::in_secret(game.transcript.base()),
            secret: game.secret().map(|secret| numbers(secret.codes())),
            guess: guess.map(|guess| numbers(&guess.codes)),
            wrong_slots: game.marked_slots(),
            suspect: game.suspect_query(),
            deducible_after: game.deducible_after(),
            analysis_ends_before: game.analysis.ends_before,
            analysis_end: game.early_end(),
            has_players_candidates: game.has_players_candidates,
            turns,
            stderr: None,
            stderr_excerpt: Vec::new(),
        }
    }

    /// Adds the program's stderr. A lost game also gets the lines that `bench` would show, since the
    /// page may open far from the cause of a crash.
    pub(crate) fn with_stderr(mut self, outcome: &Outcome) -> Self {
        self.stderr = Some(outcome.stderr_by_turn().map(stderr_excerpt::plain).collect());
        if outcome.fault.is_some() {
            let StderrExcerpt { cause, last } = StderrExcerpt::new(outcome);
            self.stderr_excerpt = [cause, last].concat();
        }
        self
    }
}

impl Turn {
    fn new(
        query: &Query,
        reply: Reply,
        step: Option<&Step>,
        candidate_counts: Option<Vec<usize>>,
    ) -> Self {
        let narrowed = step.iter().flat_map(|step| &step.narrowed);
        let narrows = step.is_some_and(|step| !step.narrowed.is_empty());
        let waste = step.and_then(|step| step.waste);
        Self {
            query: query.to_string(),
            reply,
            narrowed: narrowed.map(|(slot, codes)| (*slot, numbers(codes))).collect(),
            bits: candidate_counts.filter(|_| narrows).map(|counts| bits::known(&counts)),
            dense: step.is_some_and(|step| step.is_dense),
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
