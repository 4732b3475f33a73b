//! Recipes for the solver's list that mean nothing, and the check that both builds of the kernels
//! carry them out as the plain algorithm does.
//!
//! Every value of these types is valid, since numbers wrap around and lists repeat as needed. So
//! proptest can shrink them and libFuzzer can mutate them, and a short value can make a large recipe.

mod check;
mod naive;

use arbitrary::Arbitrary;

pub use check::{Reached, check_kernels};

/// Some refinements in a row, starting from the list of one row.
#[derive(Arbitrary, Clone, Debug)]
pub struct Recipes {
    /// How many variables a row has, from 1 to 48.
    pub variables: u8,
    /// Each refines the list that the last has left. Only the first four are used.
    pub recipes: Vec<Recipe>,
}

/// One refinement.
#[derive(Arbitrary, Clone, Debug)]
pub struct Recipe {
    /// The feedback is the tally of the refinement with this number.
    pub witness: u16,
    /// Adds a hit to that feedback, so that no row may give it.
    pub lie: bool,
    /// How many moves each of eight counters can take without an alarm, up to 127.
    pub capacity: u8,
    /// The variables take these in turn.
    pub rules: Vec<Rule>,
}

/// What one variable may become.
#[derive(Arbitrary, Clone, Debug)]
pub struct Rule {
    /// The last of its new states. Many states make rows wide.
    pub last_state: u8,
    /// Its old states take these lists of moves in turn. Only 70 moves of a list are used.
    pub moves: Vec<Vec<Move>>,
}

/// One thing that a state may become.
#[derive(Arbitrary, Clone, Copy, Debug, Default)]
pub struct Move {
    /// The new state.
    pub to: u8,
    /// What it adds to the feedback: 0, 1 or 2 matches at one slot.
    pub matches: u8,
    /// How often it halves the row's weight, up to 3.
    pub halvings: u8,
    /// The counter that it adds one to, from 0 to 7.
    pub counter: Option<u8>,
}
