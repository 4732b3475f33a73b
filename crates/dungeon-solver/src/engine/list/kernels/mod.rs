//! The hot loops. [`Kernels`] runs them in a portable build or in one for AVX2, which differ in
//! source only in their [`Vectors`]. They use integers alone, so both give the same list.
//!
//! They first gather verdicts in a bit mask and then visit its bits, so that no store's address
//! waits for a table lookup. Where speculative store bypass is off, that would stall every load.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;

use std::ops::Range;

use super::layout::{MAX_WIDTH, Word};
use super::program::Program;
use super::route::{MARGIN_SIGNS, Route};
use super::stage::{LANES, MAX_MOVES, Stage};

/// Rows in a batch: a few batches of drafts fit the first-level cache.
pub(super) const BATCH: usize = 128;
/// A batch is closed once it is full, so its last row's moves may pass the end.
const ROOM: usize = (BATCH + MAX_MOVES).next_power_of_two();

/// A new row on its way through the stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Draft {
    pub(super) word: Word,
    route: Route,
}

/// Drafts that wait for one stage.
pub(super) struct Batch {
    drafts: [Draft; ROOM],
    pending: Range<usize>,
}

impl Batch {
    pub(super) const EMPTY: Self =
        Self { drafts: [Draft { word: Word::ZERO, route: Route([0; 4]) }; ROOM], pending: 0..0 };

    pub(super) fn pending(&self) -> &[Draft] {
        &self.drafts[self.pending.clone()]
    }

    pub(super) fn take(&mut self) -> &[Draft] {
        &self.drafts[std::mem::take(&mut self.pending)]
    }
}

/// The steps that a processor may do in one instruction each. The defaults are the portable ones.
trait Vectors: Copy {
    #[inline(always)]
    fn add_words(self, one: Word, other: Word) -> Word {
        one + other
    }

    #[inline(always)]
    fn add_routes(self, one: Route, other: Route) -> Route {
        one.plus(other)
    }

    /// The lanes whose toll leaves all four margins at zero or above.
    #[inline(always)]
    fn affordable(self, margins: u32, tolls: &[u32; LANES]) -> u8 {
        let fits = |toll: u32| margins.wrapping_sub(toll) & MARGIN_SIGNS == MARGIN_SIGNS;
        (0..LANES).fold(0, |lanes, lane| lanes | u8::from(fits(tolls[lane])) << lane)
    }
}

#[derive(Clone, Copy)]
struct Portable;

impl Vectors for Portable {}

/// Calls a kernel with the [`Vectors`] of a build, and compiled for that build.
macro_rules! dispatch {
    ($kernels:expr, |$vectors:pat_param| $call:expr) => {
        match $kernels {
            Kernels::Portable => {
                let $vectors = Portable;
                $call
            }
            #[cfg(target_arch = "x86_64")]
            Kernels::Avx2(avx2) => {
                let $vectors = avx2;
                avx2.run(
                    #[inline(always)]
                    || $call,
                )
            }
        }
    };
}

/// Which build of the kernels runs.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernels {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Kernels {
    /// The fastest that this processor can run.
    pub(crate) fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    /// Turns those of at most [`BATCH`] old rows that can still give the feedback into drafts.
    pub(super) fn admit(self, program: &Program, rows: &[u8], to: &mut Batch) {
        dispatch!(self, |vectors| admit(vectors, program, rows, to));
    }

    /// Takes drafts through a stage until `to` is full. Returns the work done.
    pub(super) fn branch(self, stage: &Stage, from: &mut Batch, to: &mut Batch) -> usize {
        dispatch!(self, |vectors| branch(vectors, stage, from, to))
    }

    /// How many bits two sets share.
    pub(crate) fn overlap(self, one: &[u64], other: &[u64]) -> u32 {
        dispatch!(self, |_| overlap(one, other))
    }
}

/// Calls a function of a constant width, so that the compiler unrolls its loops over a row.
macro_rules! with_width {
    ($width:expr, $function:ident $arguments:tt) => {
        match $width {
            4 => $function::<4> $arguments,
            6 => $function::<6> $arguments,
            8 => $function::<8> $arguments,
            10 => $function::<10> $arguments,
            12 => $function::<12> $arguments,
            14 => $function::<14> $arguments,
            16 => $function::<16> $arguments,
            _ => $function::<MAX_WIDTH> $arguments,
        }
    };
}

#[inline(always)]
fn admit(vectors: impl Vectors, program: &Program, rows: &[u8], to: &mut Batch) {
    with_width!(program.tables.len(), admit_rows(vectors, program, rows, to));
}

#[inline(always)]
fn admit_rows<const WIDTH: usize>(
    vectors: impl Vectors,
    program: &Program,
    rows: &[u8],
    to: &mut Batch,
) {
    let tables = &program.tables[..WIDTH];
    let mut count = 0;
    for rows in rows.chunks(64 * WIDTH) {
        let (mut routes, mut open) = ([Route::default(); 64], 0);
        for (index, (row, route)) in rows.chunks_exact(WIDTH).zip(&mut routes).enumerate() {
            let mut sum = Route::default();
            for byte in 0..WIDTH {
                sum = vectors.add_routes(sum, tables[byte].routes[usize::from(row[byte])]);
            }
            *route = sum;
            open |= u64::from(sum.is_open()) << index;
        }
        for index in ones(open) {
            let (mut word, row) = (Word::ZERO, &rows[index * WIDTH..][..WIDTH]);
            for byte in 0..WIDTH {
                word = vectors.add_words(word, tables[byte].words[usize::from(row[byte])]);
            }
            to.drafts[count % ROOM] = Draft { word, route: routes[index] };
            count += 1;
        }
    }
    to.pending = 0..count;
}

#[inline(always)]
fn branch(vectors: impl Vectors, stage: &Stage, from: &mut Batch, to: &mut Batch) -> usize {
    // Each test is of one draft against one chunk of moves.
    let (mut tests, mut results) = ([(0u32, 0u32); ROOM], [0u8; ROOM]);
    let (chunks, mut tested, mut passed) = (&stage.chunks[..], 0, 0);
    let Range { start: mut index, end } = from.pending;
    while index < end && tested + MAX_MOVES / LANES <= ROOM && passed < BATCH {
        let route = &from.drafts[index % ROOM].route;
        let key = route.byte(stage.key_byte);
        for chunk in stage.starts[key]..stage.starts[key + 1] {
            let lanes = vectors.affordable(route.0[0], &chunks[chunk as usize].tolls);
            (tests[tested % ROOM], results[tested % ROOM]) = ((index as u32, chunk), lanes);
            tested += 1;
            passed += lanes.count_ones() as usize;
        }
        index += 1;
    }
    from.pending.start = index;

    let mut count = 0;
    for (tests, results) in
        tests.chunks_exact(8).zip(results.chunks_exact(8)).take(tested.div_ceil(8))
    {
        for bit in ones(u64::from_le_bytes(std::array::from_fn(|at| results[at]))) {
            let (index, chunk) = tests[bit / LANES];
            let (draft, chunk) = (&from.drafts[index as usize % ROOM], &chunks[chunk as usize]);
            let toll = Route([chunk.tolls[bit % LANES].wrapping_neg(), 0, 0, 0]);
            let word = vectors.add_words(draft.word, chunk.words[bit % LANES]);
            to.drafts[count % ROOM] = Draft { word, route: draft.route.plus(toll) };
            count += 1;
        }
    }
    to.pending = 0..count;
    tested
}

/// Notes in `used` which values each byte of `rows` takes.
pub(super) fn note_values(rows: &[u8], used: &mut [[bool; 256]]) {
    with_width!(used.len(), note_rows(rows, used));
}

fn note_rows<const WIDTH: usize>(rows: &[u8], used: &mut [[bool; 256]]) {
    let used = &mut used[..WIDTH];
    for row in rows.chunks_exact(WIDTH) {
        // Nearly every row has nothing new, and reading is much cheaper than writing.
        if !(0..WIDTH).fold(true, |known, byte| known & used[byte][usize::from(row[byte])]) {
            (0..WIDTH).for_each(|byte| used[byte][usize::from(row[byte])] = true);
        }
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize % 64)?;
        bits &= bits - 1;
        Some(position)
    })
}

#[inline(always)]
fn overlap(one: &[u64], other: &[u64]) -> u32 {
    one.iter().zip(other).map(|(one, other)| (one & other).count_ones()).sum()
}
