//! Lindström's detecting matrix, which needs on the order of n / log n rows for n slots.
//!
//! A row's number is read as the set of its bits, which is *odd* or *even* by its size. Each row is
//! the *home* of a few columns, each with its *weight*.

use std::sync::LazyLock;

use dungeon_model::Base;

use super::Values;

/// The columns for either choice of [`Values`], in the order that the slots take them.
static COLUMNS: LazyLock<[Vec<Column>; 2]> =
    LazyLock::new(|| [Values::NoMinus, Values::WithMinus].map(columns));

/// It has a 1 in a row, unless `row & home` is one of the first `weight` odd subsets of its home.
struct Column {
    home: usize,
    weight: i32,
    /// The last of those subsets. Home 0 has none, and so is all ones.
    last_zero: Option<usize>,
}

impl Column {
    fn new(home: usize, weight: i32) -> Self {
        let last_zero = subsets(home).filter(|&set| is_odd(set)).nth(weight as usize - 1);
        Self { home, weight, last_zero }
    }

    fn has_one(&self, row: usize) -> bool {
        let shared = row & self.home;
        !is_odd(shared) || Some(shared) > self.last_zero
    }
}

/// The weights of a home's columns. No two ways to give those slots values have the same weighted
/// total, and no weight is more than the home's odd subsets: 1, 2, 4, 8 or 16, for 1 to 5 bits.
fn weights(home: usize, allowed: Values) -> &'static [i32] {
    match (allowed, home.count_ones() as usize) {
        (_, 0) | (Values::WithMinus, 1 | 2) => &[1],
        (Values::NoMinus, bits) => &[1, 2, 4, 8, 16][..bits],
        (Values::WithMinus, 3) => &[1, 3],
        (Values::WithMinus, _) => &[5, 7, 8],
    }
}

fn is_odd(set: usize) -> bool {
    set.count_ones() % 2 == 1
}

/// In ascending order.
fn subsets(set: usize) -> impl Iterator<Item = usize> {
    (0..=set).filter(move |subset| subset & set == *subset)
}

fn columns(allowed: Values) -> Vec<Column> {
    let at_home =
        |home| weights(home, allowed).iter().map(move |&weight| Column::new(home, weight));
    (0..).flat_map(at_home).take(Base::CONTEST.slots()).collect()
}

pub(super) fn has_one(slot: usize, allowed: Values, row: usize) -> bool {
    COLUMNS[allowed as usize][slot].has_one(row)
}

pub(super) fn last_row(slots: usize, allowed: Values) -> usize {
    COLUMNS[allowed as usize][slots - 1].home
}

/// Reads the homes from the last to the first, and takes the slots of each out of the sums.
pub(super) fn decode(slots: usize, allowed: Values, sums: &[i32]) -> Option<Vec<i32>> {
    let (mut sums, mut values) = (sums.to_vec(), Vec::new());
    for at_home in COLUMNS[allowed as usize][..slots].chunk_by(|a, b| a.home == b.home).rev() {
        // Add the home's even subsets and subtract its odd ones. Higher homes are out, lower ones
        // cancel, and what is left is each value of this home times its weight.
        let home = at_home[0].home;
        let total = subsets(home).map(|row| if is_odd(row) { -sums[row] } else { sums[row] }).sum();
        let found = values_with_total(at_home, allowed, total)?;
        for (column, value) in at_home.iter().zip(&found) {
            for row in (0..home).filter(|&row| column.has_one(row)) {
                sums[row] -= value;
            }
        }
        values.splice(..0, found);
    }
    Some(values)
}

/// Tries every value for each of `columns`, until their weighted total is this.
fn values_with_total(columns: &[Column], allowed: Values, total: i32) -> Option<Vec<i32>> {
    let Some((last, others)) = columns.split_last() else { return (total == 0).then(Vec::new) };
    let least = if allowed == Values::WithMinus { -1 } else { 0 };
    (least..=1).find_map(|value| {
        let mut values = values_with_total(others, allowed, total - value * last.weight)?;
        values.push(value);
        Some(values)
    })
}
