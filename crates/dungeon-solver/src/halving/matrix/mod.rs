//! Matrices whose sums give away the values of coins.
//!
//! Each coin has a column of 0s and 1s, and each row adds up the values of the coins that have a 1 in
//! it. Row 0 is all ones. A matrix for fewer coins is the first columns and rows of one for more.

mod lindstrom;
mod sparse;
#[cfg(test)]
mod tests;

/// The values that a coin may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kinds {
    /// 0 and +1.
    Two,
    /// -1, 0 and +1.
    Three,
}

/// Which ways to give the coins their values a matrix tells apart.
#[derive(Clone, Copy, Debug)]
pub(super) enum Design {
    /// All of them.
    Lindstrom,
    /// Those with just one +1. With three kinds there is also just one -1, and at most nine coins.
    Sparse,
}

/// Of the values that its design allows, no two have the same sums.
#[derive(Clone, Copy, Debug)]
pub(super) struct Matrix {
    pub(super) design: Design,
    pub(super) coins: usize,
    pub(super) kinds: Kinds,
}

impl Matrix {
    /// The number of its last row. There must be a coin.
    pub(super) fn last_row(self) -> usize {
        match self.design {
            Design::Lindstrom => lindstrom::last_row(self.coins, self.kinds),
            Design::Sparse => sparse::last_row(self.coins, self.kinds),
        }
    }

    /// Whether each coin has a 1 in `row`.
    pub(super) fn row(self, row: usize) -> impl Iterator<Item = bool> {
        (0..self.coins).map(move |coin| match self.design {
            Design::Lindstrom => lindstrom::has_one(coin, self.kinds, row),
            Design::Sparse => sparse::has_one(coin, self.kinds, row),
        })
    }

    /// Each coin's value, from the sum of every row, or `None` if no values give these `sums`.
    pub(super) fn decode(self, sums: &[i32]) -> Option<Vec<i32>> {
        match self.design {
            Design::Lindstrom => lindstrom::decode(self.coins, self.kinds, sums),
            Design::Sparse => sparse::decode(self.coins, self.kinds, sums),
        }
    }
}
