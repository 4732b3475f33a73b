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
    /// How many different queries came again in it.
    pub(super) variety: usize,
    /// The one that did so most often, by the number with which it was first asked.
    pub(super) commonest: u32,
    /// How often that one came again.
    pub(super) repeats: usize,
}

impl Stuck {
    pub(super) fn find(analysis: &Analysis) -> Option<Self> {
        let useful = analysis.steps.iter().rposition(|step| step.waste.is_none());
        let start = useful.map_or(0, |last| last + 1);
        let mut repeats_of: BTreeMap<u32, usize> = BTreeMap::new();
        for step in &analysis.steps[start..] {
            if let Some(Waste::Repeat(original)) = step.waste {
                *repeats_of.entry(original).or_default() += 1;
            }
        }
        let (&commonest, &repeats) =
            repeats_of.iter().max_by_key(|&(&query, &repeats)| (repeats, Reverse(query)))?;
        let stuck = Self { from: start as u32 + 1, variety: repeats_of.len(), commonest, repeats };
        (repeats_of.values().sum::<usize>() >= REPEATS_OF_A_LOOP).then_some(stuck)
    }
}
