//! A matrix for one +1 and one -1 among ten coins.
//!
//! The sums are then the one coin's column less the other's. No two such differences are equal, which
//! makes the columns a *Sidon set*. With no -1, the sums are just a column.

use super::Kinds;

/// The lowest bit is row 1, since row 0 is all ones. They ascend, so that fewer coins need fewer rows.
const COLUMNS: [u32; 10] =
    [0b0, 0b1, 0b10, 0b100, 0b111, 0b1001, 0b1110, 0b10010, 0b10101, 0b11000];

fn has_one(coin: usize, row: u32) -> bool {
    row == 0 || COLUMNS[coin] >> (row - 1) & 1 == 1
}

pub(super) fn last_row(coins: usize) -> u32 {
    u32::BITS - COLUMNS[coins - 1].leading_zeros()
}

pub(super) fn row(coins: usize, row: u32) -> Vec<bool> {
    (0..coins).map(|coin| has_one(coin, row)).collect()
}

/// Tries each place for the +1, with each other place for the -1.
pub(super) fn decode(coins: usize, kinds: Kinds, sums: &[i32]) -> Option<Vec<i32>> {
    let minus_coins: Vec<Option<usize>> = match kinds {
        Kinds::Two => vec![None],
        Kinds::Three => (0..coins).map(Some).collect(),
    };
    for plus in 0..coins {
        for &minus in minus_coins.iter().filter(|&&minus| minus != Some(plus)) {
            let minus_has_one = |row| minus.is_some_and(|minus| has_one(minus, row));
            let sum = |row| i32::from(has_one(plus, row)) - i32::from(minus_has_one(row));
            if (0..).zip(sums).all(|(row, &given)| sum(row) == given) {
                let value = |coin| i32::from(coin == plus) - i32::from(Some(coin) == minus);
                return Some((0..coins).map(value).collect());
            }
        }
    }
    None
}
