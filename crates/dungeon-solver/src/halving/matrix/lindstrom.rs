//! Lindström's detecting matrix, which needs on the order of n / log n rows for n coins.
//!
//! A row's number is read as the set of its bits, which is *odd* or *even* by its size. Each row is
//! the *home* of a few columns, whose *weights* are the powers of the number of kinds.

use std::sync::LazyLock;

use dungeon_model::Base;

use super::Kinds;

/// The columns, in the order that the coins take them. Every query reads them, so they are kept.
static TWO_KINDS: LazyLock<Vec<Column>> = LazyLock::new(|| all_columns(2));
static THREE_KINDS: LazyLock<Vec<Column>> = LazyLock::new(|| all_columns(3));

/// It has a 1 in a row, unless `row & home` is one of the first `weight` odd subsets of its home.
struct Column {
    home: u32,
    weight: i32,
    /// The last of those subsets.
    last_zero: u32,
}

impl Column {
    /// `None` if the home has too few odd subsets for this weight.
    fn new(home: u32, weight: i32) -> Option<Self> {
        let last_zero = subsets(home).filter(|&set| is_odd(set)).nth(weight as usize - 1)?;
        Some(Self { home, weight, last_zero })
    }

    fn has_one(&self, row: u32) -> bool {
        let shared = row & self.home;
        !is_odd(shared) || shared > self.last_zero
    }
}

fn is_odd(set: u32) -> bool {
    set.count_ones() % 2 == 1
}

/// In ascending order.
fn subsets(set: u32) -> impl Iterator<Item = u32> {
    (0..=set).filter(move |subset| subset & set == *subset)
}

fn all_columns(kinds: i32) -> Vec<Column> {
    // Home 0 has no odd subset, so its one column has no 0.
    let all_ones = Column { home: 0, weight: 1, last_zero: 0 };
    let at_home = |home| (0..).map_while(move |power| Column::new(home, kinds.pow(power)));
    [all_ones].into_iter().chain((1..).flat_map(at_home)).take(Base::CONTEST.slots()).collect()
}

fn columns(coins: usize, kinds: Kinds) -> &'static [Column] {
    match kinds {
        Kinds::Two => &TWO_KINDS[..coins],
        Kinds::Three => &THREE_KINDS[..coins],
    }
}

pub(super) fn last_row(coins: usize, kinds: Kinds) -> u32 {
    columns(coins, kinds)[coins - 1].home
}

pub(super) fn row(coins: usize, kinds: Kinds, row: u32) -> Vec<bool> {
    columns(coins, kinds).iter().map(|column| column.has_one(row)).collect()
}

/// Reads the coins from the last to the first, and takes each out of the sums.
pub(super) fn decode(coins: usize, kinds: Kinds, sums: &[i32]) -> Option<Vec<i32>> {
    let (mut sums, mut values) = (sums.to_vec(), vec![0; coins]);
    for (column, value) in columns(coins, kinds).iter().zip(&mut values).rev() {
        // Add the home's even subsets and subtract its odd ones. Later coins are out, lower homes
        // cancel, and what is left is each value of this home times its weight.
        let signed = |row| if is_odd(row) { -sums[row as usize] } else { sums[row as usize] };
        let total: i32 = subsets(column.home).map(signed).sum();
        *value = match kinds {
            // The lighter coins add up to less than this one's weight.
            Kinds::Two => i32::from(total >= column.weight),
            // They add up to less than half of it, either way.
            Kinds::Three if total.abs() > column.weight / 2 => total.signum(),
            Kinds::Three => 0,
        };
        for (row, sum) in (0..).zip(&mut sums) {
            if column.has_one(row) {
                *sum -= *value;
            }
        }
    }
    sums.iter().all(|&sum| sum == 0).then_some(values)
}
