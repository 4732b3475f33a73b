//! What the analysis found, as JSON.

use dungeon_judge::Diagnosis;
use dungeon_model::Code;
use serde::Serialize;

use super::Explanation;

/// The fields that `judge --json` and `replay --json` share. Slots and queries count from 1.
#[derive(Serialize)]
pub(crate) struct Facts {
    last_reply: Option<[u8; 3]>,
    last_full_guess: Option<u32>,
    last_full_guess_is_probe: Option<bool>,
    wrong_slots: Vec<usize>,
    repeated_codes: Vec<String>,
    contradicted_query: Option<u32>,
    p2_contradicted_query: Option<u32>,
    suspect_query: Option<u32>,
    stuck_from: Option<u32>,
    wasted_queries: Vec<u32>,
    repeated_queries: Vec<u32>,
    deducible_after: Option<u32>,
    analysis_is_blind: bool,
}

impl Facts {
    pub(crate) fn new(game: &Explanation) -> Self {
        let guess = game.guess.as_ref();
        let repeated_codes = guess.map(|guess| guess.repeated_codes()).unwrap_or_default();
        let mut wrong_slots: Vec<_> = game.wrong_slots().iter().map(|slot| slot + 1).collect();
        wrong_slots.sort_unstable();
        Self {
            last_reply: game
                .transcript
                .exchanges()
                .last()
                .map(|(_, reply)| [reply.p0, reply.p1, reply.p2]),
            last_full_guess: guess.map(|guess| guess.query),
            last_full_guess_is_probe: game.diagnosis.map(|found| found == Diagnosis::Probe),
            wrong_slots,
            repeated_codes: repeated_codes.iter().map(Code::to_string).collect(),
            contradicted_query: guess.and_then(|guess| Some(guess.contradiction?.query)),
            p2_contradicted_query: guess.and_then(|guess| Some(guess.p2_contradiction?.query)),
            suspect_query: game.suspect_query(),
            stuck_from: game.stuck.map(|stuck| stuck.from),
            wasted_queries: game.wasted_queries(),
            repeated_queries: game.repeated_queries(),
            deducible_after: game.deducible_after(),
            analysis_is_blind: game.analysis.is_blind(),
        }
    }
}
