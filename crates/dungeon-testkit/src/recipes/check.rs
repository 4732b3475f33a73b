//! Carrying out recipes three times over: portably, with AVX2 and naively.

use std::collections::BTreeMap;

use dungeon_model::Rng;
use dungeon_solver::probe::{
    self, Allowance, Failure, Field, Kernels, Layout, List, State, Tally, Word,
};

use super::naive::{self, COUNTERS, FittedRule, Row};
use super::{Move, Recipes};

/// Each adds at most one hit, and a reply has at most 100.
const MOST_VARIABLES: u8 = 48;
const MOST_RECIPES: usize = 4;
/// A list may refuse a recipe that needs more stages than this, and a stage has one rule at least.
const MOST_STAGES: usize = 11;
const PLENTY: Allowance = Allowance { rows: usize::MAX, work: u64::MAX };
/// A one in each counter. They take a byte each, whose top bit is the alarm.
const ONES: u64 = u64::from_le_bytes([1; COUNTERS]);

/// The extremes that some recipes reached.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reached {
    /// The most rows that were refined.
    pub rows: usize,
    /// The most bytes in such a row.
    pub width: usize,
    /// The most rules that branched by the old row's state, in a recipe that was carried out.
    pub branching_rules: usize,
    /// Whether an alarm dropped some rows, and left others.
    pub alarm: bool,
    /// Why the last recipe left no list, if so.
    pub failure: Option<Failure>,
}

/// Refines a list by each recipe, in both builds of the kernels.
///
/// # Panics
/// Unless both give the naive refinement's rows and weights, in one order and for the same work.
pub fn check_kernels(Recipes { variables, recipes }: &Recipes) -> Reached {
    let variables = usize::from(variables.wrapping_sub(1) % MOST_VARIABLES) + 1;
    let mut lists = [Kernels::Portable, Kernels::detect()].map(|it| [List::new(it), List::new(it)]);
    let mut fields = vec![Field::NONE; variables];
    let mut rows = vec![Row { states: vec![0; variables], ..Row::default() }];
    let mut reached = Reached::default();
    for recipe in recipes.iter().take(MOST_RECIPES) {
        let rules = naive::fit(recipe, &Vec::from_iter(fields.iter().map(|it| it.radix)), &rows);
        let radices: Vec<_> = rules.iter().map(|rule| rule.radix).collect();
        let Some(layout) = Layout::pack(&radices) else { break };

        rows = rows.iter().flat_map(|row| naive::refinements(row, &rules)).collect();
        let witness = rows.get(usize::from(recipe.witness) % rows.len().max(1));
        let feedback =
            witness.map_or(Tally::ZERO, |it| it.tally) + Tally::of_slot(recipe.lie.into());
        rows.retain(|row| row.tally == feedback);
        let (uncrowded, capacity) = (rows.len(), recipe.capacity % 128);
        rows.retain(|row| row.counters.iter().all(|&count| count <= capacity));

        let packed = pack(&rules, &fields, &layout, feedback, capacity);
        let [portable, detected] =
            lists.each_mut().map(|[list, next]| refine(list, next, &packed, &layout, &rows));
        assert_eq!(portable, detected, "the builds differ");
        let branching = rules.iter().filter(|rule| is_keyed(rule)).count();
        reached.failure = portable.err();
        match reached.failure {
            Some(Failure::Empty) => assert!(rows.is_empty(), "{} rows were lost", rows.len()),
            Some(Failure::Overflow) => assert!(branching > MOST_STAGES, "a recipe was refused"),
            None => {}
        }
        if reached.failure.is_some() {
            break;
        }
        reached.rows = reached.rows.max(lists[0][0].len());
        reached.width = reached.width.max(lists[0][0].row(0).len());
        reached.branching_rules = reached.branching_rules.max(branching);
        reached.alarm |= rows.len() < uncrowded;
        for pair in &mut lists {
            pair.swap(0, 1);
        }
        fields = layout.fields;
    }
    reached
}

/// Whether the rule branches, in a way that depends on the old row.
fn is_keyed(FittedRule { moves, .. }: &FittedRule) -> bool {
    moves.len() > 1 && moves.iter().any(|moves| moves.len() > 1)
}

/// The rules as the list takes them.
fn pack(
    rules: &[FittedRule],
    old_fields: &[Field],
    layout: &Layout,
    feedback: Tally,
    capacity: u8,
) -> probe::Recipe {
    let pack_rule = |((rule, &field), &new_field): ((&FittedRule, _), _)| {
        let pack_move = |from, step: &Move| probe::Move {
            from: State(from),
            tally: Tally::of_slot(step.matches.into()),
            word: Word::state(new_field, State(step.to.into()))
                + Word::weight(0.5f32.powi(step.halvings.into()))
                + Word::counters(step.counter.map_or(0, |counter| 1 << (8 * counter))),
        };
        let states = rule.moves.iter().enumerate();
        let moves =
            states.flat_map(|(from, moves)| moves.iter().map(move |it| pack_move(from, it)));
        probe::Rule { field, moves: moves.collect() }
    };
    probe::Recipe {
        rules: rules.iter().zip(old_fields).zip(&layout.fields).map(pack_rule).collect(),
        feedback,
        start: Word::counters(ONES * u64::from(127 - capacity)),
        alarms: ONES * 128,
        width: layout.width,
    }
}

/// Checks one build against the `expected` rows. Returns its own rows in order, and its work.
fn refine(
    list: &List,
    next: &mut List,
    recipe: &probe::Recipe,
    layout: &Layout,
    expected: &[Row],
) -> Result<(Vec<Vec<u8>>, u64), Failure> {
    let mut left = PLENTY;
    list.refine(recipe, next, &mut left)?;
    // It needs exactly these rows and this work, and a failure must leave nothing behind in `next`.
    let needed = Allowance { rows: next.len(), work: PLENTY.work - left.work };
    let too_few_rows = Allowance { rows: needed.rows - 1, ..needed };
    for mut short in [too_few_rows, Allowance { work: needed.work - 1, ..needed }] {
        assert_eq!(list.refine(recipe, next, &mut short).err(), Some(Failure::Overflow));
    }
    let mut enough = needed;
    let support = list.refine(recipe, next, &mut enough).expect("the allowance is enough");

    let unpack =
        |row: &[u8]| Vec::from_iter(layout.fields.iter().map(|it| it.reader()(row).0 as u8));
    let rows: Vec<_> = (0..next.len()).map(|index| unpack(next.row(index))).collect();
    assert_eq!(count(&rows), count(expected.iter().map(|row| &row.states)));
    for (variable, &field) in layout.fields.iter().enumerate() {
        let mut missing = vec![true; field.radix];
        for row in &rows {
            missing[usize::from(row[variable])] = false;
        }
        let missing = (0..field.radix).filter(|&state| missing[state]).map(State);
        assert!(support.missing_states(field).eq(missing), "the support is wrong");
    }
    let drawn = next.draw(DRAWS, &mut Rng::new(needed.work));
    check_weights(&Vec::from_iter(drawn.into_iter().map(unpack)), expected);
    Ok((rows, needed.work))
}

const DRAWS: usize = 128;

/// Draws come at even steps, so each row gets its share of them to within one.
fn check_weights(drawn: &[Vec<u8>], rows: &[Row]) {
    assert_eq!(drawn.len(), DRAWS);
    let weight = |row: &Row| 0.5f64.powi(row.halvings);
    let total: f64 = rows.iter().map(weight).sum();
    // Rows with the same states cannot be told apart, so their shares and errors add up.
    let mut shares = BTreeMap::<_, (f64, f64)>::new();
    for row in rows {
        let (share, error) = shares.entry(&row.states).or_default();
        (*share, *error) = (*share + DRAWS as f64 * weight(row) / total, *error + 1.01);
    }
    let drawn = count(drawn);
    for (states, (share, error)) in shares {
        let times = drawn.get(states).map_or(0.0, |&times| times as f64);
        assert!((times - share).abs() <= error, "{states:?} was drawn {times} times, not {share}");
    }
}

fn count<'a>(rows: impl IntoIterator<Item = &'a Vec<u8>>) -> BTreeMap<&'a Vec<u8>, usize> {
    let mut counts = BTreeMap::new();
    for row in rows {
        *counts.entry(row).or_default() += 1;
    }
    counts
}
