//! The list's small parts. The testkit compares whole refinements with the plain algorithm.

use dungeon_model::Rng;
use proptest::prelude::*;

use super::layout::COST_PER_BIT;
use super::margins::Margins;
use super::program::Program;
use super::route::{KEY_BYTES, Route};
use super::stage::{BranchingRule, LANES, MAX_BRANCHES, Stage, into_stages};
use super::{Allowance, Field, Kernels, Layout, List, Move, Recipe, Rule, State, Word};
use crate::engine::tally::Tally;
use crate::seeded;

const PLENTY: Allowance = Allowance { rows: usize::MAX, work: u64::MAX };

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn overlap_counts_shared_bits(pairs: Vec<(u64, u64)>) {
        let (one, other): (Vec<u64>, Vec<u64>) = pairs.iter().copied().unzip();
        let bits = pairs.iter().flat_map(|(a, b)| (0..64).filter(move |bit| (a & b) >> bit & 1 == 1));
        let expected = bits.count() as u32;
        for kernels in [Kernels::Portable, Kernels::detect()] {
            prop_assert_eq!(kernels.overlap(&one, &other), expected);
        }
    }
}

/// Otherwise the tests would compare the portable build with itself.
#[test]
#[cfg(target_arch = "x86_64")]
fn avx2_is_used_where_the_processor_has_it() {
    use std::is_x86_feature_detected as has;
    let is_able = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
    assert_eq!(matches!(Kernels::detect(), Kernels::Avx2(_)), is_able);
}

#[test]
fn a_field_reads_every_value_of_its_byte() {
    for (stride, radix) in
        (1..=128).flat_map(|stride| (1..=256 / stride).map(move |radix| (stride, radix)))
    {
        let read = Field { byte: 0, stride, radix }.reader();
        assert!((0..=255).all(|value| read(&[value]).0 == usize::from(value) / stride % radix));
    }
}

#[test]
fn rows_are_drawn_in_proportion_to_their_weights() {
    let Layout { fields, width } = Layout::pack(&[3]).unwrap();
    let word = |state, mass| Word::state(fields[0], State(state)) + Word::weight(mass);
    let moves = (0..).zip([0.5, 0.125, 0.25]).map(|(state, mass)| Move {
        from: State::FIRST,
        tally: Tally::ZERO,
        word: word(state, mass),
    });
    let rules = vec![Rule { field: Field::NONE, moves: moves.collect() }];
    let recipe = Recipe { rules, feedback: Tally::ZERO, start: Word::ZERO, alarms: 0, width };
    let mut list = List::new(Kernels::Portable);
    let mut allowance = PLENTY;
    assert!(List::new(Kernels::Portable).refine(&recipe, &mut list, &mut allowance).is_ok());

    let mut counts = [0; 3];
    for row in list.draw(700, &mut Rng::new(1)) {
        counts[fields[0].reader()(row).0] += 1;
    }
    assert_eq!(counts, [400, 100, 200]);
}

#[test]
fn a_row_costs_a_unit_of_work_to_enter_the_kernels_and_one_to_leave() {
    let recipe =
        Recipe { rules: vec![], feedback: Tally::ZERO, start: Word::ZERO, alarms: 0, width: 4 };
    let (list, mut next) = (List::new(Kernels::Portable), List::new(Kernels::Portable));
    let mut allowance = PLENTY;
    assert!(list.refine(&recipe, &mut next, &mut allowance).is_ok());
    assert_eq!((next.len(), PLENTY.work - allowance.work), (1, 2));
}

#[test]
fn a_row_is_as_narrow_as_its_variables_allow() {
    let Layout { fields, width } = Layout::pack(&[1, 3, 100, 2]).unwrap();
    let places: Vec<_> = fields.iter().map(|field| (field.byte, field.stride)).collect();
    assert_eq!((places, width), (vec![(0, 1), (1, 1), (0, 1), (0, 100)], 4));
    assert!(fields[0].is_none() && !fields[1].is_none());
}

#[test]
fn a_weight_costs_its_bits_and_no_factor_spills_into_the_rest_of_a_word() {
    assert_eq!(usize::from(Word::weight(0.5_f32.powi(30)).cost()), 30 * COST_PER_BIT);
    for factor in [0.0, f32::MIN_POSITIVE, -1.0, 1e30, f32::INFINITY, f32::NAN] {
        let word = Word::weight(factor);
        assert_eq!(word, Word([0, 0, u64::from(word.cost()) << 48, 0]), "{factor}");
        assert!(word.cost().checked_mul(100).is_some(), "{factor}");
    }
}

#[test]
fn margins_say_how_many_hits_a_row_still_lacks() {
    let hits = |hits| Tally { hits, exact: 0 };
    let margins = Margins::start(hits(6)) + Margins::between(hits(1), hits(9));
    assert!(margins.hold());
    assert_eq!(margins.hits_above_least(), 5);
}

/// A rule for a variable with this many states, each of which has moves with 0, 1, 2, ... hits.
fn rule(states: usize, branches: u8) -> Rule {
    let mut moves = Vec::new();
    for from in (0..states).map(State) {
        for hits in 0..branches {
            moves.push(Move { from, tally: Tally { hits, exact: 0 }, word: Word::ZERO });
        }
    }
    Rule { field: Field { radix: states, ..Field::NONE }, moves }
}

/// The indices of the rules in each stage, for a list of `rows`.
fn stages(rules: &[Rule], rows: usize) -> Vec<Vec<usize>> {
    let branching = |(index, rule): (usize, &Rule)| BranchingRule::new(index, &rule.by_state());
    let mut rules: Vec<_> = rules.iter().enumerate().filter_map(branching).collect();
    let indices = |stage: &[BranchingRule]| stage.iter().map(|rule| rule.index).collect();
    into_stages(&mut rules, rows).into_iter().map(indices).collect()
}

fn alike(count: usize, branches: u8) -> Vec<Rule> {
    (0..count).map(|_| rule(1, branches)).collect()
}

#[test]
fn every_rule_gets_a_stage_that_the_kernels_can_take() {
    for (count, branches) in [(0, 2), (7, 2), (70, 2), (2, 12)] {
        for rows in [1, 1 << 20] {
            let stages = stages(&alike(count, branches), rows);
            assert_eq!(stages.concat(), Vec::from_iter(0..count));
            assert!(stages.len() <= KEY_BYTES.len());
            for stage in stages {
                let joint_branches = usize::from(branches).pow(stage.len() as u32);
                assert!((2..=MAX_BRANCHES).contains(&joint_branches));
            }
        }
    }
}

#[test]
fn a_rule_that_is_too_large_for_the_table_gets_one_stage_of_its_own() {
    assert_eq!(stages(&[rule(40, 2), rule(1, 3)], 1), [[0], [1]]);
}

#[test]
fn a_longer_list_gets_fewer_stages() {
    assert!(stages(&alike(7, 2), 1 << 20).len() < stages(&alike(7, 2), 1 << 8).len());
}

#[test]
fn the_rules_with_most_branches_to_a_state_come_last() {
    assert_eq!(stages(&[rule(1, 3), rule(4, 2), rule(4, 4)], 1).concat(), [1, 0, 2]);
}

/// Each of these rules fills a stage, and there are more of them than a route has keys.
#[test]
fn new_blocks_need_no_key_and_the_last_is_searched_by_its_hits() {
    let rules = alike(KEY_BYTES.len() + 1, 32);
    let recipe = Recipe { rules, feedback: Tally::ZERO, start: Word::ZERO, alarms: 0, width: 4 };
    let stages = Program::compile(&recipe, 4, 1).unwrap().stages;
    let chunks_tested = |stage: &Stage| stage.reader()(&Route::default()).len();
    assert_eq!(chunks_tested(&stages[0]), 32 / LANES);
    assert_eq!(chunks_tested(&stages[KEY_BYTES.len()]), 1);
}
