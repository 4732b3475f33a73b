//! A program that has gone astray, and asks in a loop.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use dungeon_judge::{Analysis, Waste};

/// A search that is merely wasteful asks a query again now and then, but hardly so often in a row.
const REPEATS_OF_A_LOOP: usize = 5;

/// The end of a game, in which every reply was forced and queries kept coming again.
#[derive(Clone, Copy)]
pub(super) struct Stuck {
    /// The number of its first query.
    pub(super) from: u32,
    /// How many different queries it has.
    pub(super) variety: usize,
    /// The query that it has most often, by the number of its first copy there.
    pub(super) commonest: u32,
    pub(super) copies: usize,
}

impl Stuck {
    pub(super) fn find(analysis: &Analysis) -> Option<Self> {
        let useful = analysis.steps.iter().rposition(|step| step.waste.is_none());
        let start = useful.map_or(0, |last| last + 1);
        let from = start as u32 + 1;
        // Each query is known by the number with which it was first asked in the game.
        let mut copies: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
        let mut repeats = 0;
        for (number, step) in (from..).zip(&analysis.steps[start..]) {
            let original = if let Some(Waste::Repeat(first)) = step.waste { first } else { number };
            repeats += usize::from(original != number);
            copies.entry(original).or_default().push(number);
        }
        let commonest =
            copies.values().max_by_key(|numbers| (numbers.len(), Reverse(numbers[0])))?;
        (repeats >= REPEATS_OF_A_LOOP).then_some(Self {
            from,
            variety: copies.len(),
            commonest: commonest[0],
            copies: commonest.len(),
        })
    }
}
