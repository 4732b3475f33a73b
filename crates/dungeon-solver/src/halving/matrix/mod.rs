//! Matrices whose sums give away the values of coins.
//!
//! Each coin has a column of 0s and 1s, and each row adds up the values of the coins that have a 1 in
//! it. Row 0 is all ones. A matrix for fewer coins is the first columns and rows of one for more.

mod lindstrom;
mod sidon;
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

#[derive(Clone, Copy, Debug)]
enum Design {
    Lindstrom,
    Sidon,
}

/// Of the ways to give the coins their values that its constructor allows, no two have the same sums.
#[derive(Clone, Copy, Debug)]
pub(super) struct Matrix {
    design: Design,
    coins: usize,
    pub(super) kinds: Kinds,
}

impl Matrix {
    /// For any number of coins of each kind.
    pub(super) fn lindstrom(coins: usize, kinds: Kinds) -> Self {
        Self { design: Design::Lindstrom, coins, kinds }
    }

    /// For at most ten coins, of which one is +1 and, with three kinds, one is -1.
    pub(super) fn sidon(coins: usize, kinds: Kinds) -> Self {
        Self { design: Design::Sidon, coins, kinds }
    }

    /// The number of its last row. There must be a coin.
    pub(super) fn last_row(self) -> u32 {
        match self.design {
            Design::Lindstrom => lindstrom::last_row(self.coins, self.kinds),
            Design::Sidon => sidon::last_row(self.coins),
        }
    }

    /// Whether each coin has a 1 in `row`.
    pub(super) fn row(self, row: u32) -> Vec<bool> {
        match self.design {
            Design::Lindstrom => lindstrom::row(self.coins, self.kinds, row),
            Design::Sidon => sidon::row(self.coins, row),
        }
    }

    /// Each coin's value, from the sum of every row, or `None` if no values give these `sums`.
    pub(super) fn decode(self, sums: &[i32]) -> Option<Vec<i32>> {
        match self.design {
            Design::Lindstrom => lindstrom::decode(self.coins, self.kinds, sums),
            Design::Sidon => sidon::decode(self.coins, self.kinds, sums),
        }
    }
}
