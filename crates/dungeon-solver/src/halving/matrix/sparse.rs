//! Matrices for one +1, and at most one -1, among coins of the value 0.
//!
//! With no -1 the sums are just the column of the +1, so any columns that differ will do. With a -1
//! they are the one column less the other, so no two such differences may be equal.

use super::Kinds;

/// Columns whose differences all differ, which makes them a *Sidon set*.
const SIDON: [usize; 9] = [0b0, 0b1, 0b10, 0b100, 0b111, 0b1001, 0b1110, 0b10010, 0b10101];

/// The lowest bit is row 1, since row 0 is all ones. Columns ascend, so fewer coins need fewer rows.
fn column(coin: usize, kinds: Kinds) -> usize {
    match kinds {
        Kinds::Two => coin,
        Kinds::Three => SIDON[coin],
    }
}

pub(super) fn has_one(coin: usize, kinds: Kinds, row: usize) -> bool {
    row == 0 || column(coin, kinds) >> (row - 1) & 1 == 1
}

pub(super) fn last_row(coins: usize, kinds: Kinds) -> usize {
    (usize::BITS - column(coins - 1, kinds).leading_zeros()) as usize
}

/// Tries each place for the +1, with each other place for the -1.
pub(super) fn decode(coins: usize, kinds: Kinds, sums: &[i32]) -> Option<Vec<i32>> {
    let minus_coins: Vec<Option<usize>> = match kinds {
        Kinds::Two => vec![None],
        Kinds::Three => (0..coins).map(Some).collect(),
    };
    for plus in 0..coins {
        for &minus in minus_coins.iter().filter(|&&minus| minus != Some(plus)) {
            let entry = |coin, row| i32::from(has_one(coin, kinds, row));
            let sum = |row| entry(plus, row) - minus.map_or(0, |minus| entry(minus, row));
            if sums.iter().enumerate().all(|(row, &given)| sum(row) == given) {
                let value = |coin| i32::from(coin == plus) - i32::from(Some(coin) == minus);
                return Some((0..coins).map(value).collect());
            }
        }
    }
    None
}
