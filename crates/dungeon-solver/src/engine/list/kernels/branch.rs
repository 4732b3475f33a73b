//! Taking partial rows through one stage.

use super::Vectors;
use crate::bits::ones;
use crate::engine::list::batch::{BATCH, Batch, CAPACITY, PartialRow};
use crate::engine::list::margins::Margins;
use crate::engine::list::stage::{Chunk, LANES, MAX_BRANCHES, Stage};

/// The results of this many tests are read as one set of 64 bits, since most pass few lanes or none.
const TESTS_A_SET: usize = u64::BITS as usize / LANES;

/// Room for the tests of one call of [`branch`]. A *test* tries one partial row against one chunk of
/// its branches.
pub(in crate::engine::list) struct Tests<'a> {
    rows: [u8; CAPACITY],
    chunks: [&'a Chunk; CAPACITY],
    /// The lanes whose branches passed, as bits. Zeros fill up the last set.
    passed: [u8; CAPACITY + TESTS_A_SET],
    len: usize,
}

const _: () = assert!(CAPACITY <= 1 << u8::BITS, "a test names its row in one byte");

impl Tests<'_> {
    pub(in crate::engine::list) const NONE: Self = Self {
        rows: [0; CAPACITY],
        chunks: [&Chunk::IMPOSSIBLE; CAPACITY],
        passed: [0; CAPACITY + TESTS_A_SET],
        len: 0,
    };
}

/// Replaces rows of `from` by their viable branches, until `to` is full. Returns the work done.
#[inline(always)]
pub(super) fn branch<'a>(
    vectors: impl Vectors,
    stage: &'a Stage,
    tests: &mut Tests<'a>,
    from: &mut Batch,
    to: &mut Batch,
) -> usize {
    test_branches(vectors, stage, from, tests);
    take_branches(vectors, from, tests, to);
    tests.len
}

/// Tests the branches of the waiting rows, until a batch of them has passed or `tests` is full.
#[inline(always)]
fn test_branches<'a>(
    vectors: impl Vectors,
    stage: &'a Stage,
    from: &mut Batch,
    tests: &mut Tests<'a>,
) {
    let chunks_for = stage.reader();
    let (mut row, end) = (from.waiting.start, from.waiting.end);
    let (mut len, mut branches) = (0, 0);
    while row < end && has_room_for_a_row(len, branches) {
        let route = &from.rows[row % CAPACITY].route;
        let margins = route.margins();
        for chunk in chunks_for(route) {
            let lanes = vectors.viable(margins, &chunk.margins_used);
            tests.rows[len % CAPACITY] = row as u8;
            tests.chunks[len % CAPACITY] = chunk;
            tests.passed[len % CAPACITY] = lanes;
            len += 1;
            branches += lanes.count_ones() as usize;
        }
        row += 1;
    }
    tests.passed[len..][..TESTS_A_SET].fill(0);
    (from.waiting.start, tests.len) = (row, len);
}

/// Whether to go on after so many `tests`, in which so many `branches` passed.
#[inline(always)]
fn has_room_for_a_row(tests: usize, branches: usize) -> bool {
    tests + MAX_BRANCHES / LANES <= CAPACITY && branches < BATCH
}

/// Writes a partial row for each branch that passed.
#[inline(always)]
fn take_branches(vectors: impl Vectors, from: &Batch, tests: &Tests, to: &mut Batch) {
    let mut len = 0;
    for first in (0..tests.len).step_by(TESTS_A_SET) {
        let rows = &tests.rows[first..][..TESTS_A_SET];
        let chunks = &tests.chunks[first..][..TESTS_A_SET];
        let passed = &tests.passed[first..][..TESTS_A_SET];
        for bit in ones(u64::from_le_bytes(std::array::from_fn(|test| passed[test]))) {
            let (test, lane) = (bit / LANES, bit % LANES);
            let (row, chunk) = (&from.rows[usize::from(rows[test])], chunks[test]);
            let narrowing = Margins(0) - chunk.margins_used[lane];
            to.rows[len % CAPACITY] = PartialRow {
                word: vectors.add_words(row.word, chunk.words[lane]),
                route: vectors.add_routes(row.route, narrowing.into()),
            };
            len += 1;
        }
    }
    to.waiting = 0..len;
}
