//! Compiling a plan into tables, so that the work for each row is a few additions.
//!
//! A state with one move adds a constant to the new row, and these constants are summed ahead for
//! every value of every byte. A state with several moves branches. The fields that have such states
//! are grouped into stages, and a stage lists its fields' joint moves for each of their joint states.

use super::layout::{Field, Word};
use super::route::{DEAD_BYTE, KEY_BYTES, Route};
use super::stage::{Fork, Stage, group};
use crate::engine::tally::Tally;

/// One thing that a state may become.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) from: usize,
    /// What it adds to the feedback.
    pub(crate) tally: Tally,
    /// What it adds to the new row.
    pub(crate) word: Word,
}

/// The moves of a field's states, ordered by state. A row dies if one of its states has no move.
pub(crate) struct Rule {
    pub(crate) field: Field,
    pub(crate) moves: Vec<Move>,
}

/// A refinement: each row takes one move by each rule, and the tallies must add up to `feedback`.
pub(crate) struct Plan {
    /// One for every field of the list, and any number for [`Field::NONE`].
    pub(crate) rules: Vec<Rule>,
    pub(crate) feedback: Tally,
    /// What every new row starts from.
    pub(crate) start: Word,
    /// A new row is dropped if one of these bits of its counters is set.
    pub(crate) alarms: u64,
    /// The bytes of a new row.
    pub(crate) width: usize,
}

/// What each value of one byte of an old row adds to a draft.
#[derive(Clone)]
#[repr(align(32))]
pub(super) struct Table {
    pub(super) words: [Word; TABLE_LEN],
    pub(super) routes: [Route; TABLE_LEN],
}

/// A little over 256, so that the bytes' tables start in different sets of the cache.
const TABLE_LEN: usize = 268;

/// A plan as tables.
pub(super) struct Program {
    pub(super) tables: Vec<Table>,
    pub(super) stages: Vec<Stage>,
}

impl Program {
    /// The tables for a list of `len` rows of `width` bytes, unless too many fields branch.
    pub(super) fn compile(plan: &Plan, width: usize, len: usize) -> Option<Self> {
        let states: Vec<Vec<&[Move]>> = plan.rules.iter().map(moves_by_state).collect();
        let mut forks: Vec<_> =
            (0..).zip(&states).filter_map(|(rule, s)| Fork::new(rule, s)).collect();
        let mut routes: Vec<Vec<Route>> =
            states.iter().map(|s| s.iter().map(|m| Route::of_state(m)).collect()).collect();
        let mut key_bytes = KEY_BYTES;
        let mut stages = Vec::new();
        for forks in group(&mut forks, len) {
            let keyed = forks.iter().any(|fork| fork.keys() > 1);
            let key_byte = if keyed { key_bytes.next()? } else { DEAD_BYTE };
            let mut stride = 1;
            for fork in forks {
                for (route, class) in routes[fork.rule].iter_mut().zip(&fork.class_of) {
                    *route = route.plus(Route::with_byte(key_byte, class * stride));
                }
                stride *= fork.keys();
            }
            stages.push(Stage::new(key_byte, forks));
        }

        let zero = Table { words: [Word::ZERO; TABLE_LEN], routes: [Route::default(); TABLE_LEN] };
        let mut tables = vec![zero; width];
        (tables[0].words[0], tables[0].routes[0]) = (plan.start, Route::start(plan.feedback));
        // Lower digits first: each field repeats the table so far once for each of its states.
        let mut order: Vec<usize> = (0..plan.rules.len()).collect();
        order.sort_by_key(|&rule| (plan.rules[rule].field.stride, plan.rules[rule].field.radix));
        for rule in order {
            let Field { byte, stride, .. } = plan.rules[rule].field;
            let table = &mut tables[byte];
            for (state, moves) in states[rule].iter().enumerate().rev() {
                let word = if let [only] = moves { only.word } else { Word::ZERO };
                for below in 0..stride {
                    let value = state * stride + below;
                    table.routes[value] = table.routes[below].plus(routes[rule][state]);
                    table.words[value] = table.words[below] + word;
                }
            }
        }
        Some(Self { tables, stages })
    }
}

fn moves_by_state(rule: &Rule) -> Vec<&[Move]> {
    let mut states = vec![&rule.moves[..0]; rule.field.radix];
    for moves in rule.moves.chunk_by(|a, b| a.from == b.from) {
        states[moves[0].from] = moves;
    }
    states
}
