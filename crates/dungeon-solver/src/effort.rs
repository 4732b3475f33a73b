//! How much CPU to spend on saving queries.

use crate::engine::Budget;

/// How hard a [`Solver`](crate::Solver) thinks. Every effort has the same guarantee.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effort {
    /// Halving alone: the least CPU and the most queries.
    Safe,
    /// The engine with a short hypothesis list.
    Fast,
    /// The engine with the longest list that suits the contest's time limit.
    #[default]
    Contest,
    /// The engine with a list far beyond the contest's limits: the fewest queries.
    Max,
}

impl Effort {
    /// What the engine may spend, if it plays at all.
    pub(crate) fn budget(self) -> Option<Budget> {
        match self {
            Self::Safe => None,
            Self::Fast => Some(Budget::FAST),
            Self::Contest => Some(Budget::CONTEST),
            Self::Max => Some(Budget::MAX),
        }
    }
}
