//! Taking partial rows through one stage.

use super::Vectors;
use crate::bits::ones;
use crate::engine::list::batch::{BATCH, Batch, CAPACITY, PartialRow};
use crate::engine::list::margins::Margins;
use crate::engine::list::stage::{LANES, MAX_BRANCHES, Stage};

/// One partial row against one chunk of its branches.
#[derive(Clone, Copy)]
struct Test {
    row: u32,
    chunk: u32,
}

/// The tests made so far.
struct Tests {
    tests: [Test; CAPACITY],
    /// For each test, the lanes whose branches passed, as bits.
    passed: [u8; CAPACITY],
    len: usize,
}

/// Replaces rows of `from` by their viable branches, until `to` is full. Returns the work done.
#[inline(always)]
pub(super) fn branch(
    vectors: impl Vectors,
    stage: &Stage,
    from: &mut Batch,
    to: &mut Batch,
) -> usize {
    let tests = [Test { row: 0, chunk: 0 }; CAPACITY];
    let mut tests = Tests { tests, passed: [0; CAPACITY], len: 0 };
    test_branches(vectors, stage, from, &mut tests);
    take_branches(vectors, stage, from, &tests, to);
    tests.len
}

/// Tests the branches of the waiting rows, until a batch of them has passed or `tests` is full.
#[inline(always)]
fn test_branches(vectors: impl Vectors, stage: &Stage, from: &mut Batch, tests: &mut Tests) {
    let (chunks, mut row, end) = (&stage.chunks[..], from.waiting.start, from.waiting.end);
    let (mut len, mut branches) = (0, 0);
    while row < end && len + MAX_BRANCHES / LANES <= CAPACITY && branches < BATCH {
        let route = &from.rows[row % CAPACITY].route;
        let key = route.byte(stage.key_byte);
        for chunk in stage.starts[key]..stage.starts[key + 1] {
            let lanes = vectors.viable(route.margins(), &chunks[chunk as usize].margins_used);
            tests.tests[len % CAPACITY] = Test { row: row as u32, chunk };
            tests.passed[len % CAPACITY] = lanes;
            len += 1;
            branches += lanes.count_ones() as usize;
        }
        row += 1;
    }
    (from.waiting.start, tests.len) = (row, len);
}

/// Writes a partial row for each branch that passed.
#[inline(always)]
fn take_branches(
    vectors: impl Vectors,
    stage: &Stage,
    from: &Batch,
    tests: &Tests,
    to: &mut Batch,
) {
    let (chunks, mut len) = (&stage.chunks[..], 0);
    // Most tests pass few lanes or none, so eight tests are read as one set of 64 bits.
    let eights = tests.tests.chunks_exact(8).zip(tests.passed.chunks_exact(8));
    for (tests, passed) in eights.take(tests.len.div_ceil(8)) {
        for bit in ones(u64::from_le_bytes(std::array::from_fn(|test| passed[test]))) {
            let (Test { row, chunk }, lane) = (tests[bit / LANES], bit % LANES);
            let (row, chunk) = (&from.rows[row as usize % CAPACITY], &chunks[chunk as usize]);
            to.rows[len % CAPACITY] = PartialRow {
                word: vectors.add_words(row.word, chunk.words[lane]),
                route: row.route + (Margins(0) - chunk.margins_used[lane]).into(),
            };
            len += 1;
        }
    }
    to.waiting = 0..len;
}
