//! Matrices whose sums give each slot's value.
//!
//! Each slot has a column of 0s and 1s, and a row's *sum* adds up the values that have a 1 in it. Row 0
//! is all ones. A matrix for fewer slots is the first columns and rows of one for more.

mod detecting;
mod line;
#[cfg(test)]
mod tests;

/// The values that a slot may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Values {
    /// 0 and +1.
    NoMinus,
    /// -1, 0 and +1.
    WithMinus,
}

/// Which ways to give the slots their values a matrix tells apart.
#[derive(Clone, Copy, Debug)]
pub(super) enum Family {
    /// All of them.
    Detecting,
    /// Those of a line, with just one +1. If -1 is allowed there is also just one of that, and at most
    /// nine slots.
    Line,
}

/// Of the ways that its family is for, no two have the same sums.
#[derive(Clone, Copy, Debug)]
pub(super) struct Matrix {
    pub(super) family: Family,
    pub(super) slots: usize,
    pub(super) allowed: Values,
}

impl Matrix {
    /// The number of its last row. There must be a slot.
    pub(super) fn last_row(self) -> usize {
        match self.family {
            Family::Detecting => detecting::last_row(self.slots, self.allowed),
            Family::Line => line::last_row(self.slots, self.allowed),
        }
    }

    /// Whether each slot has a 1 in `row`.
    pub(super) fn row(self, row: usize) -> impl Iterator<Item = bool> {
        (0..self.slots).map(move |slot| match self.family {
            Family::Detecting => detecting::has_one(slot, self.allowed, row),
            Family::Line => line::has_one(slot, self.allowed, row),
        })
    }

    /// Each slot's value, from the sum of every row, or `None` if no values give these `sums`.
    pub(super) fn decode(self, sums: &[i32]) -> Option<Vec<i32>> {
        match self.family {
            Family::Detecting => detecting::decode(self.slots, self.allowed, sums),
            Family::Line => line::decode(self.slots, self.allowed, sums),
        }
    }
}
