//! Compiling a recipe into tables, so that the work for each row is a few additions.

use super::layout::{Field, PerState, State, Word};
use super::margins::Margins;
use super::recipe::{Move, Recipe};
use super::route::{DEAD_BYTE, KEY_BYTES, Route};
use super::stage::{BranchingRule, Stage, into_stages};

/// A recipe as tables.
pub(super) struct Program {
    /// One for each byte of an old row.
    pub(super) tables: Vec<Table>,
    pub(super) stages: Vec<Stage>,
}

/// What each value of one byte of an old row adds to a partial row.
#[derive(Clone)]
#[repr(align(32))]
pub(super) struct Table {
    /// The words of the byte's states that have one move.
    pub(super) words: [Word; TABLE_LEN],
    pub(super) routes: [Route; TABLE_LEN],
}

/// A little over 256, so that the bytes' tables start in different sets of the cache.
const TABLE_LEN: usize = 268;

/// For each rule, what each of its states adds to a row's route.
type Routes = Vec<PerState<Route>>;

impl Program {
    /// The tables for a list of `len` rows of `width` bytes, unless too many fields branch.
    pub(super) fn compile(recipe: &Recipe, width: usize, len: usize) -> Option<Self> {
        let moves: Vec<_> = recipe.rules.iter().map(|rule| rule.by_state()).collect();
        let routes_of =
            |states: &PerState<_>| states.iter().copied().map(Route::of_state).collect();
        let mut routes: Routes = moves.iter().map(routes_of).collect();
        let stages = stages(&moves, len, &mut routes)?;
        Some(Self { tables: tables(recipe, &moves, &routes, width), stages })
    }
}

/// Builds the stages, and adds each state's key to its route. `None` if a route has too few bytes.
fn stages(moves: &[PerState<&[Move]>], len: usize, routes: &mut Routes) -> Option<Vec<Stage>> {
    let mut branching: Vec<_> =
        (0..).zip(moves).filter_map(|(index, states)| BranchingRule::new(index, states)).collect();
    let runs = into_stages(&mut branching, len);
    let (mut stages, mut key_bytes) = (Vec::new(), KEY_BYTES);
    for (index, rules) in runs.iter().enumerate() {
        let needs_key = rules.iter().any(|rule| rule.keys() > 1);
        let key_byte = if needs_key { key_bytes.next()? } else { DEAD_BYTE };
        let mut stride = 1;
        for rule in *rules {
            for (route, key) in routes[rule.index].iter_mut().zip(rule.key_of.iter()) {
                *route = *route + Route::with_byte(key_byte, key * stride);
            }
            stride *= rule.keys();
        }
        let is_last = index + 1 == runs.len();
        stages.push(Stage::new(key_byte, rules, is_last));
    }
    Some(stages)
}

/// Sums the states' words and routes ahead, for every value of every byte.
fn tables(
    recipe: &Recipe,
    moves: &[PerState<&[Move]>],
    routes: &Routes,
    width: usize,
) -> Vec<Table> {
    let zero = Table { words: [Word::ZERO; TABLE_LEN], routes: [Route::default(); TABLE_LEN] };
    let mut tables = vec![zero; width];
    tables[0].words[0] = recipe.start;
    tables[0].routes[0] = Margins::start(recipe.feedback).into();

    // Lower digits first: each field repeats the table so far once for each of its states. State 0
    // overwrites what the others copy, and so comes last.
    let mut order: Vec<usize> = (0..recipe.rules.len()).collect();
    order.sort_by_key(|&rule| (recipe.rules[rule].field.stride, recipe.rules[rule].field.radix));
    for rule in order {
        let Field { byte, stride, radix } = recipe.rules[rule].field;
        let table = &mut tables[byte];
        for state in (0..radix).rev().map(State) {
            let word = if let [only] = moves[rule][state] { only.word } else { Word::ZERO };
            let route = routes[rule][state];
            for lower_digits in 0..stride {
                let value = state.0 * stride + lower_digits;
                table.routes[value] = table.routes[lower_digits] + route;
                table.words[value] = table.words[lower_digits] + word;
            }
        }
    }
    tables
}
