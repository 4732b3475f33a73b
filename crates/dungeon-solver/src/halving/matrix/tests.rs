//! Each matrix on its own, against brute force.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use proptest::prelude::*;

use super::{Family, Matrix, Values};

const ALLOWED: [(Values, RangeInclusive<i32>); 2] =
    [(Values::NoMinus, 0..=1), (Values::WithMinus, -1..=1)];

fn detecting(slots: usize, allowed: Values) -> Matrix {
    Matrix { family: Family::Detecting, slots, allowed }
}

fn line(slots: usize, allowed: Values) -> Matrix {
    Matrix { family: Family::Line, slots, allowed }
}

/// Every list that has an item from each range.
fn lists(ranges: impl IntoIterator<Item = RangeInclusive<i32>>) -> Vec<Vec<i32>> {
    ranges.into_iter().fold(vec![Vec::new()], |lists, range| {
        let longer = |list| range.clone().map(move |item| [list, &[item][..]].concat());
        lists.iter().map(Vec::as_slice).flat_map(longer).collect()
    })
}

fn weigh(matrix: Matrix, values: &[i32]) -> Vec<i32> {
    let sum = |row| matrix.row(row).zip(values).map(|(one, it)| i32::from(one) * it).sum();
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
fn the_detecting_matrix_decodes_just_the_true_sums_of_a_few_slots() {
    for ((allowed, values), most_slots) in ALLOWED.into_iter().zip([7, 5]) {
        for slots in 1..=most_slots {
            let matrix = detecting(slots, allowed);
            // From one less than a row can add up to, to one more.
            let extremes =
                [values.start(), values.end()].map(|&it| weigh(matrix, &vec![it; slots]));
            let ranges = extremes[0].iter().zip(&extremes[1]).map(|(low, high)| low - 1..=high + 1);
            check(matrix, lists(vec![values.clone(); slots]), ranges.collect());
        }
    }
}

/// With -1, the ninth slot is the first with the weight 3. Without, the thirteenth is the first with
/// the weight 4. There are too many sums to try them all.
#[test]
fn the_detecting_matrix_decodes_all_true_sums_up_to_a_heavier_slot() {
    for ((allowed, values), slots) in ALLOWED.into_iter().zip([13, 9]) {
        let matrix = detecting(slots, allowed);
        for values in lists(vec![values; slots]) {
            assert_eq!(matrix.decode(&weigh(matrix, &values)), Some(values));
        }
    }
}

/// With -1, three slots of the weights 5, 7 and 8 first share home 15. That is far past what
/// can be tried whole, so each home's slots take every value, and those before them some fixed ones.
#[test]
fn the_slots_of_each_home_decode_from_their_true_sums_and_no_others() {
    for (allowed, range) in ALLOWED {
        let home = |slots: &usize| detecting(*slots, allowed).last_row();
        for sizes in Vec::from_iter(1..=100).chunk_by(|a, b| home(a) == home(b)) {
            let matrix = detecting(sizes[sizes.len() - 1], allowed);
            let before = Vec::from_iter(range.clone().cycle().take(sizes[0] - 1));
            let mut by_sums = HashMap::new();
            for own in lists(vec![range.clone(); sizes.len()]) {
                let values = [&before[..], &own].concat();
                assert_eq!(by_sums.insert(weigh(matrix, &values), values), None, "{matrix:?}");
            }
            for (sums, values) in &by_sums {
                assert_eq!(matrix.decode(sums).as_ref(), Some(values), "{matrix:?}");
            }
            // No other home reads the last row, so this tries every total that these slots could have.
            let mut sums = weigh(matrix, &[before, vec![0; sizes.len()]].concat());
            for last in -100..=100 {
                sums[matrix.last_row()] = last;
                let values = matrix.decode(&sums);
                assert!(values.is_none_or(|values| weigh(matrix, &values) == sums), "{matrix:?}");
            }
        }
    }
}

#[test]
fn the_line_matrices_decode_just_the_true_sums() {
    for ((allowed, values), most_slots) in ALLOWED.into_iter().zip([10, 9]) {
        for slots in 1..=most_slots {
            let matrix = line(slots, allowed);
            let mut truths = lists(vec![values.clone(); slots]);
            for sign in values.clone().filter(|&value| value != 0) {
                truths.retain(|truth| truth.iter().filter(|&&value| value == sign).count() == 1);
            }
            check(matrix, truths, vec![-2..=2; matrix.last_row() + 1]);
        }
    }
}

#[test]
fn the_examples_in_the_docs_have_these_sums() {
    assert_eq!(weigh(line(5, Values::WithMinus), &[0, 0, -1, 0, 1]), [0, 1, 0, 1]);
    let values = [1, 1, -1, -1, 0, 1, 0, 0, -1];
    assert_eq!(weigh(detecting(9, Values::WithMinus), &values), [0, 0, 2, -1, 1, 0, 1, 0]);
}

#[test]
fn the_matrices_take_the_queries_that_the_docs_say() {
    let with_minus =
        [100, 66, 50, 34, 18].map(|slots| detecting(slots, Values::WithMinus).last_row());
    assert_eq!(with_minus, [54, 39, 30, 23, 14]);
    assert_eq!([16, 2].map(|slots| detecting(slots, Values::NoMinus).last_row()), [9, 1]);
    assert_eq!([3, 5, 7, 9].map(|slots| line(slots, Values::WithMinus).last_row()), [2, 3, 4, 5]);
    assert_eq!(
        [2, 4, 6, 8, 10].map(|slots| line(slots, Values::NoMinus).last_row()),
        [1, 2, 3, 3, 4]
    );
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn the_detecting_matrix_of_every_size_decodes_the_truth_and_no_miscount(
        (allowed, range, values) in prop::sample::select(ALLOWED.to_vec()).prop_flat_map(
            |(allowed, range)| (Just(allowed), Just(range.clone()), prop::collection::vec(range, 100))
        ),
        row: prop::sample::Index,
        error in -2..=2,
    ) {
        for slots in 1..=values.len() {
            let (matrix, values) = (detecting(slots, allowed), &values[..slots]);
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
