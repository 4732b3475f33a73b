//! Each matrix on its own, against brute force.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use proptest::prelude::*;

use super::{Kinds, Matrix};

const KINDS: [(Kinds, RangeInclusive<i32>); 2] = [(Kinds::Two, 0..=1), (Kinds::Three, -1..=1)];

/// Every list that has an item from each range.
fn lists(ranges: impl IntoIterator<Item = RangeInclusive<i32>>) -> Vec<Vec<i32>> {
    ranges.into_iter().fold(vec![Vec::new()], |lists, range| {
        let longer = |list| range.clone().map(move |item| [list, &[item][..]].concat());
        lists.iter().map(Vec::as_slice).flat_map(longer).collect()
    })
}

fn weigh(matrix: Matrix, values: &[i32]) -> Vec<i32> {
    let sum =
        |row| matrix.row(row).into_iter().zip(values).map(|(one, it)| i32::from(one) * it).sum();
    (0..=matrix.last_row()).map(sum).collect()
}

/// Each of the `truths` is decoded from its sums, and all other sums in the `ranges` are refused.
fn check(matrix: Matrix, truths: Vec<Vec<i32>>, ranges: Vec<RangeInclusive<i32>>) {
    let mut by_sums = HashMap::new();
    for values in truths {
        let twin = by_sums.insert(weigh(matrix, &values), values);
        assert_eq!(twin, None, "{matrix:?} cannot tell these values from others");
    }
    for sums in lists(ranges) {
        assert_eq!(matrix.decode(&sums), by_sums.remove(&sums), "{matrix:?}, {sums:?}");
    }
    assert!(by_sums.is_empty(), "the ranges leave out true sums");
}

#[test]
fn lindstroms_matrix_decodes_just_the_true_sums_of_a_few_coins() {
    for ((kinds, values), most_coins) in KINDS.into_iter().zip([7, 5]) {
        for coins in 1..=most_coins {
            let matrix = Matrix::lindstrom(coins, kinds);
            // From one less than a row can add up to, to one more.
            let extremes =
                [values.start(), values.end()].map(|&it| weigh(matrix, &vec![it; coins]));
            let ranges = extremes[0].iter().zip(&extremes[1]).map(|(low, high)| low - 1..=high + 1);
            check(matrix, lists(vec![values.clone(); coins]), ranges.collect());
        }
    }
}

/// The ninth coin of three kinds is the first with the weight 3, and the thirteenth of two kinds the
/// first with the weight 4. There are too many sums to try them all.
#[test]
fn lindstroms_matrix_decodes_all_true_sums_up_to_a_heavier_coin() {
    for ((kinds, values), coins) in KINDS.into_iter().zip([13, 9]) {
        let matrix = Matrix::lindstrom(coins, kinds);
        for values in lists(vec![values; coins]) {
            assert_eq!(matrix.decode(&weigh(matrix, &values)), Some(values));
        }
    }
}

#[test]
fn the_sidon_matrix_decodes_just_the_true_sums() {
    for (kinds, values) in KINDS {
        for coins in 1..=10 {
            let matrix = Matrix::sidon(coins, kinds);
            let mut truths = lists(vec![values.clone(); coins]);
            for kind in values.clone().filter(|&value| value != 0) {
                truths.retain(|truth| truth.iter().filter(|&&value| value == kind).count() == 1);
            }
            check(matrix, truths, vec![-2..=2; matrix.last_row() as usize + 1]);
        }
    }
}

#[test]
fn the_examples_in_the_docs_have_these_sums() {
    assert_eq!(weigh(Matrix::sidon(5, Kinds::Three), &[0, 0, -1, 0, 1]), [0, 1, 0, 1]);
    let values = [1, 1, -1, -1, 0, 1, 0, 0, -1];
    assert_eq!(weigh(Matrix::lindstrom(9, Kinds::Three), &values), [0, 0, 2, -1, 1, 0, 1, 0]);
}

#[test]
fn more_coins_or_kinds_never_take_fewer_rows() {
    for (matrix, most_coins) in [(Matrix::lindstrom as fn(_, _) -> _, 100), (Matrix::sidon, 10)] {
        let rows = |kinds| Vec::from_iter((1..=most_coins).map(|it| matrix(it, kinds).last_row()));
        let (two, three) = (rows(Kinds::Two), rows(Kinds::Three));
        assert!(two.is_sorted() && three.is_sorted());
        assert!(two.iter().zip(&three).all(|(two, three)| two <= three));
    }
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn lindstroms_matrix_of_every_size_decodes_the_truth_and_no_miscount(
        (kinds, range, values) in prop::sample::select(KINDS.to_vec()).prop_flat_map(
            |(kinds, range)| (Just(kinds), Just(range.clone()), prop::collection::vec(range, 100))
        ),
        row: prop::sample::Index,
        error in -2..=2,
    ) {
        for coins in 1..=values.len() {
            let (matrix, values) = (Matrix::lindstrom(coins, kinds), &values[..coins]);
            let mut sums = weigh(matrix, values);
            assert_eq!(matrix.decode(&sums).as_deref(), Some(values));
            *row.get_mut(&mut sums) += error;
            if let Some(others) = matrix.decode(&sums) {
                assert!(others.iter().all(|value| range.contains(value)));
                assert_eq!(weigh(matrix, &others), sums);
            }
        }
    }
}
