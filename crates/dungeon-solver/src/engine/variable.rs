//! The variables: the unknowns to each of which a hypothesis gives one state.

use super::block::Block;
use super::list::{Field, PerState, State};
use crate::CodeSet;
use crate::id::{Id, IdVec};
use crate::slots::Slot;

/// A variable's place among the variables. It holds until the list is next refined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct VariableId(usize);

impl Id for VariableId {
    fn new(index: usize) -> Self {
        Self(index)
    }

    fn index(self) -> usize {
        self.0
    }
}

pub(super) type PerVariable<T> = IdVec<VariableId, T>;

/// An unknown, and where a row of the list stores its state.
#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub(super) domain: Domain,
    pub(super) field: Field,
}

impl Variable {
    /// A slot on which every hypothesis agrees, so that rows need not store it.
    pub(super) fn idle(slot: Slot, candidates: CodeSet) -> Self {
        let domain = Domain::Lone(LoneSlot { slot, pieces: vec![candidates].into() });
        Self { domain, field: Field::NONE }
    }
}

/// What a variable's states mean. States keep their numbers until the list is next refined, so one
/// that is ruled out stays in its place, and is no longer *live*.
#[derive(Clone, Debug)]
pub(super) enum Domain {
    Lone(LoneSlot),
    Block(Block),
}

/// A slot that is a variable by itself.
#[derive(Clone, Debug)]
pub(super) struct LoneSlot {
    pub(super) slot: Slot,
    /// Past guesses have cut its candidates into these sets, and a state says which holds its code.
    /// The piece of a state that is ruled out is empty.
    pub(super) pieces: PerState<CodeSet>,
}

impl Domain {
    /// How many states are numbered, live or not.
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Lone(lone) => lone.pieces.len(),
            Self::Block(block) => block.tallies.len(),
        }
    }

    pub(super) fn states(&self) -> impl Iterator<Item = State> + use<> {
        (0..self.size()).map(State)
    }

    pub(super) fn is_live(&self, state: State) -> bool {
        match self {
            Self::Lone(lone) => !lone.pieces[state].is_empty(),
            Self::Block(block) => block.tallies[state].is_some(),
        }
    }

    pub(super) fn live_states(&self) -> impl Iterator<Item = State> + '_ {
        self.states().filter(|&state| self.is_live(state))
    }

    pub(super) fn rule_out(&mut self, state: State) {
        match self {
            Self::Lone(lone) => lone.pieces[state] = CodeSet::EMPTY,
            Self::Block(block) => block.tallies[state] = None,
        }
    }
}
