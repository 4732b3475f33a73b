//! The matrices for a line: one +1, and at most one -1, among slots of the value 0.
//!
//! With no -1 the sums are just the column of the +1, so any columns that differ will do. With a -1
//! they are the one column less the other, so no two such differences may be equal.

use super::Values;

/// Columns of which no two differences are equal.
const WITH_MINUS: [usize; 9] = [0b0, 0b1, 0b10, 0b100, 0b111, 0b1001, 0b1110, 0b10010, 0b10101];

/// The lowest bit is row 1, since row 0 is all ones. Columns ascend, so fewer slots need fewer rows.
fn column(slot: usize, allowed: Values) -> usize {
    match allowed {
        Values::NoMinus => slot,
        Values::WithMinus => WITH_MINUS[slot],
    }
}

pub(super) fn has_one(slot: usize, allowed: Values, row: usize) -> bool {
    row == 0 || column(slot, allowed) >> (row - 1) & 1 == 1
}

pub(super) fn last_row(slots: usize, allowed: Values) -> usize {
    (usize::BITS - column(slots - 1, allowed).leading_zeros()) as usize
}

/// Tries each place for the +1, with each other place for the -1.
pub(super) fn decode(slots: usize, allowed: Values, sums: &[i32]) -> Option<Vec<i32>> {
    let minus_slots: Vec<Option<usize>> = match allowed {
        Values::NoMinus => vec![None],
        Values::WithMinus => (0..slots).map(Some).collect(),
    };
    for plus in 0..slots {
        for &minus in minus_slots.iter().filter(|&&minus| minus != Some(plus)) {
            let entry = |slot, row| i32::from(has_one(slot, allowed, row));
            let sum = |row| entry(plus, row) - minus.map_or(0, |minus| entry(minus, row));
            if sums.iter().enumerate().all(|(row, &given)| sum(row) == given) {
                let value = |slot| i32::from(slot == plus) - i32::from(Some(slot) == minus);
                return Some((0..slots).map(value).collect());
            }
        }
    }
    None
}
