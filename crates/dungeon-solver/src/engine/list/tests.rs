//! Both builds of the kernels against a naive refinement, on plans that mean nothing.

use dungeon_model::Rng;
use proptest::prelude::*;

use super::{Allowance, Failure, Field, Kernels, Layout, List, Move, Plan, Rule, State, Word};
use crate::engine::tally::Tally;
use crate::seeded;

/// For each variable and each of its states, the tallies of the states that it may become.
type Fates = Vec<Vec<Vec<Tally>>>;

fn random_fates(radices: &[usize], rng: &mut Rng) -> Fates {
    let mut fate = || {
        let moves = [0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 4][rng.below(16)];
        (0..moves).map(|_| Tally::of_slot(rng.below(3))).collect()
    };
    radices.iter().map(|&radix| (0..radix).map(|_| fate()).collect()).collect()
}

/// A variable's new states are its moves, numbered in order.
fn plan(fields: &[Field], fates: &Fates, feedback: Tally) -> (Plan, Layout) {
    let radices: Vec<usize> = fates.iter().map(|states| states.concat().len().max(1)).collect();
    let layout = Layout::pack(&radices).unwrap();
    let rules = fates.iter().zip(fields).zip(&layout.fields).map(|((states, &field), &new)| {
        let moves = (0..).zip(states).flat_map(|(from, fate)| fate.iter().map(move |&t| (from, t)));
        let moves = (0..).zip(moves).map(|(to, (from, tally))| Move {
            from: State(from),
            tally,
            word: Word::state(new, State(to)),
        });
        Rule { field, moves: moves.collect() }
    });
    let (rules, width) = (rules.collect(), layout.width);
    (Plan { rules, feedback, start: Word::ZERO, alarms: 0, width }, layout)
}

/// Every refinement of every row, with its tally.
fn naive(rows: &[Vec<usize>], fates: &Fates) -> Vec<(Vec<usize>, Tally)> {
    let refine = |row: &Vec<usize>| {
        let mut drafts = vec![(Vec::new(), Tally::ZERO)];
        for (&state, states) in row.iter().zip(fates) {
            let moves = || (states[..state].concat().len()..).zip(&states[state]);
            let grow = |(row, sum): (Vec<usize>, Tally)| {
                moves().map(move |(to, &tally)| ([&row[..], &[to]].concat(), sum + tally))
            };
            drafts = drafts.into_iter().flat_map(grow).collect();
        }
        drafts
    };
    rows.iter().flat_map(refine).collect()
}

fn decode(list: &List, fields: &[Field]) -> Vec<Vec<usize>> {
    let row = |index| fields.iter().map(|field| field.reader()(list.row(index)).0).collect();
    (0..list.len()).map(row).collect()
}

const PLENTY: Allowance = Allowance { rows: usize::MAX, work: u64::MAX };

/// Refines three times over, and returns the length of the longest list.
fn check_against_naive(variables: usize, seed: u64) -> usize {
    let mut rng = Rng::new(seed);
    let mut lists = [Kernels::Portable, Kernels::detect()].map(List::new);
    let (mut fields, mut rows) = (vec![Field::NONE; variables], vec![vec![0; variables]]);
    let mut longest = 0;
    for _ in 0..3 {
        let fates =
            random_fates(&fields.iter().map(|field| field.radix).collect::<Vec<_>>(), &mut rng);
        let all = naive(&rows, &fates);
        let feedback = all.get(rng.below(all.len())).map_or(Tally::ZERO, |&(_, tally)| tally);
        rows =
            all.into_iter().filter(|&(_, tally)| tally == feedback).map(|(row, _)| row).collect();
        rows.sort();

        let (plan, layout) = plan(&fields, &fates, feedback);
        fields = layout.fields;
        for list in &mut lists {
            let mut next = List::new(list.kernels());
            let refined = list.refine(&plan, &mut next, &mut { PLENTY });
            assert_eq!(refined.as_ref().err(), rows.is_empty().then_some(&Failure::Empty));
            let Ok(usage) = refined else { return longest };
            for (variable, &field) in fields.iter().enumerate() {
                let unused =
                    (0..field.radix).filter(|&state| rows.iter().all(|row| row[variable] != state));
                assert!(usage.missing_states(field).eq(unused.map(State)));
            }
            let short = &mut Allowance { rows: rows.len() - 1, ..PLENTY };
            let overflow = list.refine(&plan, &mut List::new(list.kernels()), short).err();
            assert_eq!(overflow, Some(Failure::Overflow));
            *list = next;
        }
        let [mut portable, detected] = [0, 1].map(|build| decode(&lists[build], &fields));
        assert_eq!(portable, detected);
        portable.sort();
        assert_eq!(portable, rows);
        longest = longest.max(rows.len());
        if longest > 300 {
            break;
        }
    }
    longest
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn refining_agrees_with_naive_enumeration(variables in 1..=14usize, seed: u64) {
        check_against_naive(variables, seed);
    }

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

#[test]
fn some_random_plans_fill_several_batches() {
    assert!((0..40).any(|seed| check_against_naive(14, seed) > 500));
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
    let plan = Plan { rules, feedback: Tally::ZERO, start: Word::ZERO, alarms: 0, width };
    let mut list = List::new(Kernels::Portable);
    assert!(List::new(Kernels::Portable).refine(&plan, &mut list, &mut { PLENTY }).is_ok());

    let mut counts = [0; 3];
    list.draw(700, &mut Rng::new(1))
        .into_iter()
        .for_each(|row| counts[fields[0].reader()(row).0] += 1);
    assert_eq!(counts, [400, 100, 200]);
}
