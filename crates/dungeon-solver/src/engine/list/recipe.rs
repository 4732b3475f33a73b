//! What a refinement of the list is to do.

use super::layout::{Field, PerState, State, Word};
use crate::engine::tally::Tally;

/// A refinement: each row takes one move by each rule, and the tallies must add up to `feedback`.
#[derive(Debug)]
pub struct Recipe {
    /// One for every field of the list, and any number for [`Field::NONE`].
    pub rules: Vec<Rule>,
    /// What the tallies of a row's moves must add up to.
    pub feedback: Tally,
    /// What every new row starts from.
    pub start: Word,
    /// A new row is dropped if one of these bits of its counters is set.
    pub alarms: u64,
    /// The bytes of a new row.
    pub width: usize,
}

/// What the states of one field may become.
#[derive(Debug)]
pub struct Rule {
    /// Where an old row stores the state.
    pub field: Field,
    /// Ordered by state. A row is dropped if its state has no move, and branches if it has several.
    pub moves: Vec<Move>,
}

/// One thing that a state may become: a variable's transition, as the list sees it.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    /// The state in the old row.
    pub from: State,
    /// What it adds to the feedback.
    pub tally: Tally,
    /// What it adds to the new row.
    pub word: Word,
}

impl Rule {
    /// The moves of each state.
    pub(super) fn by_state(&self) -> PerState<&[Move]> {
        let mut states = PerState::from(vec![&self.moves[..0]; self.field.radix]);
        for moves in self.moves.chunk_by(|a, b| a.from == b.from) {
            states[moves[0].from] = moves;
        }
        states
    }
}
