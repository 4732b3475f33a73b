//! The open questions to which a hypothesis gives an answer.

use dungeon_model::Guess;

use super::list::Field;
use super::tally::{Tally, TallySet};
use crate::codes::CodeSet;

/// An open question, and where a row of the list stores its answer.
#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub(super) subject: Subject,
    pub(super) field: Field,
}

/// What a variable's states mean. States keep their numbers until the list is next refined, so a
/// state that has been ruled out stays as an empty cell or a `None`.
#[derive(Clone, Debug)]
pub(super) enum Subject {
    /// One slot. Past guesses have cut its candidates into cells, and a state is a cell.
    Slot { slot: usize, cells: Vec<CodeSet> },
    /// Several slots, each with one pending guess, and a state is only their tally. Who matched is
    /// left open, so a block adds much variance to feedback for little length of list.
    Block { members: Vec<Member>, tallies: Vec<Option<Tally>> },
}

/// A slot of a block.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) slot: usize,
    pub(super) guess: Guess,
}

impl Variable {
    /// A slot on which every hypothesis agrees, so that rows need not store it.
    pub(super) fn idle(slot: usize, candidates: CodeSet) -> Self {
        Self { subject: Subject::Slot { slot, cells: vec![candidates] }, field: Field::NONE }
    }
}

impl Subject {
    /// How many states are numbered, live or not.
    pub(super) fn states(&self) -> usize {
        match self {
            Self::Slot { cells, .. } => cells.len(),
            Self::Block { tallies, .. } => tallies.len(),
        }
    }

    pub(super) fn is_live(&self, state: usize) -> bool {
        match self {
            Self::Slot { cells, .. } => !cells[state].is_empty(),
            Self::Block { tallies, .. } => tallies[state].is_some(),
        }
    }

    pub(super) fn live_states(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.states()).filter(|&state| self.is_live(state))
    }

    pub(super) fn rule_out(&mut self, state: usize) {
        match self {
            Self::Slot { cells, .. } => cells[state] = CodeSet::EMPTY,
            Self::Block { tallies, .. } => tallies[state] = None,
        }
    }
}

impl Member {
    /// The slot's candidates with 0, 1 and 2 matches.
    pub(super) fn parts(self, candidates: &[CodeSet]) -> [CodeSet; 3] {
        by_matches(candidates[self.slot], self.guess)
    }

    /// Whether the slot can have 0, 1 and 2 matches.
    pub(super) fn outcomes(self, candidates: &[CodeSet]) -> [bool; 3] {
        self.parts(candidates).map(|part| !part.is_empty())
    }
}

/// The tallies that `members` can produce.
pub(super) fn reachable(members: &[Member], candidates: &[CodeSet]) -> TallySet {
    TallySet::reachable(members.iter().map(|member| member.outcomes(candidates)))
}

/// The ways to divide `whole` into a tally of `asked` and a tally of `rest`.
pub(super) fn divisions(
    whole: Tally,
    asked: TallySet,
    rest: TallySet,
) -> impl Iterator<Item = (Tally, Tally)> {
    let parts = asked.iter().take_while(move |part| part.hits <= whole.hits);
    parts.filter_map(move |part| Some((part, whole.without(part).filter(|&t| rest.contains(t))?)))
}

/// The codes of `codes` at which `guess` has 0, 1 and 2 matches.
pub(super) fn by_matches(codes: CodeSet, guess: Guess) -> [CodeSet; 3] {
    let tens = guess.tens.map_or(CodeSet::EMPTY, CodeSet::with_tens) & codes;
    let units = guess.units.map_or(CodeSet::EMPTY, CodeSet::with_units) & codes;
    [codes - (tens | units), (tens | units) - (tens & units), tens & units]
}
