//! A game as columns of cells, few enough to see one by one.

use std::ops::Range;

use dungeon_model::{Feedback, Guess, Query, Secret};

use crate::explanation::Explanation;

/// The contest's longest game, 5,500 queries, makes this many columns of five.
pub(super) const MAX_COLUMNS: usize = 1100;

pub(super) struct Grid {
    pub(super) slots: usize,
    pub(super) queries: usize,
    /// Queries to a column.
    pub(super) span: usize,
    pub(super) columns: Vec<Column>,
}

pub(super) struct Column {
    /// Counted from 0.
    pub(super) queries: Range<usize>,
    /// For each slot, the highest level of these queries, so that a single hit stays visible.
    pub(super) levels: Vec<u8>,
    /// The mean of p0, p1 and p2, unless no query was answered.
    pub(super) reply: Option<[f64; 3]>,
    /// How many candidates each slot has after the last of these replies. Empty if the analysis
    /// reached none of them.
    pub(super) candidates: Vec<usize>,
}

impl Grid {
    pub(super) fn new(game: &Explanation) -> Self {
        let transcript = game.transcript;
        // Query Q+1 is no part of the game.
        let turns: Vec<_> = game.turns().take(transcript.limit().get() as usize).collect();

        let span = turns.len().div_ceil(MAX_COLUMNS).max(1);
        let mut counts = game.candidate_counts();
        let mut columns = Vec::new();
        for (index, turns) in turns.chunks(span).enumerate() {
            let candidates = counts.by_ref().take(span).last().unwrap_or_default();
            columns.push(Column::new(index * span, turns, game.secret(), candidates));
        }
        Self { slots: transcript.base().slots(), queries: turns.len(), span, columns }
    }
}

impl Column {
    fn new(
        first: usize,
        turns: &[(&Query, Option<Feedback>)],
        secret: Option<&Secret>,
        candidates: Vec<usize>,
    ) -> Self {
        let mut levels = vec![0; turns[0].0.guesses().len()];
        for (query, _) in turns {
            for (slot, (highest, &guess)) in levels.iter_mut().zip(query.guesses()).enumerate() {
                *highest = level(guess, slot, secret).max(*highest);
            }
        }
        let replies: Vec<Feedback> = turns.iter().filter_map(|&(_, feedback)| feedback).collect();
        let mean = |count: fn(&Feedback) -> u8| {
            replies.iter().map(|reply| f64::from(count(reply))).sum::<f64>() / replies.len() as f64
        };
        let reply = (!replies.is_empty()).then(|| [mean(|r| r.p0), mean(|r| r.p1), mean(|r| r.p2)]);
        Self { queries: first..first + turns.len(), levels, reply, candidates }
    }

    /// The text of its tooltip.
    pub(super) fn describe(&self, game: &Explanation) -> String {
        let (first, last) = (self.queries.start + 1, self.queries.end);
        match self.reply {
            Some([p0, p1, p2]) if first == last => format!("query {first}: {p0} {p1} {p2}"),
            Some([p0, p1, p2]) => format!("queries {first}-{last}: mean {p0:.1} {p1:.1} {p2:.1}"),
            None => format!("query {first}: {}", game.in_place_of_reply(first as u32)),
        }
    }
}

/// The index of a guess's key in the legend: 0 for a blank, and then by the digits that are right
/// or, without the secret, by the digits that are given.
fn level(guess: Guess, slot: usize, secret: Option<&Secret>) -> u8 {
    if guess == Guess::BLANK {
        return 0;
    }
    match secret {
        Some(secret) => 1 + guess.matches(secret.codes()[slot]),
        None => 1 + u8::from(guess.code().is_some()),
    }
}
