//! The tables for the states that branch.

use std::ops::{Add, Mul};

use super::layout::{PerState, Word};
use super::margins::Margins;
use super::recipe::Move;
use super::route::{KEY_BYTES, Route};

/// A stage's branches are tested this many at a time.
pub(super) const LANES: usize = 8;
/// The most branches of one key: at least the 66 tallies of a new block.
pub(super) const MAX_BRANCHES: usize = 128;
/// A key is one byte of a route.
const MAX_KEYS: usize = 256;
/// Larger stages mean fewer steps for each row, but larger tables. A branch in a table is repaid by
/// about this many rows, up to the size that stays in the cache.
const ROWS_A_BRANCH: usize = 8;
const LEAST_TABLE: usize = 64;
const MOST_TABLE: usize = 8192;

/// One of the moves of a state that has several, or one such move for each rule of a stage.
#[derive(Clone, Copy)]
struct Branch {
    /// By how much taking it narrows the row's margins.
    margins_used: Margins,
    word: Word,
}

impl Branch {
    /// The branch of a state with one move, which [the tables](super::program) have made already.
    const NOTHING: Self = Self { margins_used: Margins(0), word: Word::ZERO };
    /// Fills the spare lanes of a chunk.
    const IMPOSSIBLE: Self = Self { margins_used: Margins::TOO_MUCH, word: Word::ZERO };
}

impl Add for Branch {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { margins_used: self.margins_used + other.margins_used, word: self.word + other.word }
    }
}

/// A rule in which some state has several moves.
pub(super) struct BranchingRule {
    /// Its place in the recipe.
    pub(super) index: usize,
    /// Each state that branches has a key of its own, and the others share one.
    pub(super) key_of: PerState<usize>,
    by_key: Vec<Vec<Branch>>,
}

impl BranchingRule {
    /// `None` if no state branches.
    pub(super) fn new(index: usize, states: &PerState<&[Move]>) -> Option<Self> {
        states.iter().find(|moves| moves.len() > 1)?;
        let mut by_key = Vec::new();
        if states.iter().any(|moves| moves.len() == 1) {
            by_key.push(vec![Branch::NOTHING]);
        }
        let mut key_of = PerState::from(vec![0; states.len()]);
        for (state, moves) in states.entries().filter(|(_, moves)| moves.len() > 1) {
            let undecided = Margins::of_state(moves);
            let branch = |&Move { tally, word, .. }: &Move| Branch {
                margins_used: undecided - Margins::between(tally, tally),
                word,
            };
            key_of[state] = by_key.len();
            by_key.push(moves.iter().map(branch).collect());
        }
        Some(Self { index, key_of, by_key })
    }

    pub(super) fn keys(&self) -> usize {
        self.by_key.len()
    }

    /// The mean number of branches of a key, in 64ths.
    fn mean_branches(&self) -> usize {
        self.size().branches * 64 / self.keys()
    }

    fn size(&self) -> Size {
        let branches = self.by_key.iter().map(Vec::len);
        Size {
            keys: self.keys(),
            branches: branches.clone().sum(),
            widest: branches.max().unwrap_or(1),
        }
    }
}

/// The size of a table of branches. That of a stage is the product of its rules'.
#[derive(Clone, Copy)]
struct Size {
    keys: usize,
    /// Over all keys.
    branches: usize,
    /// The most branches of one key.
    widest: usize,
}

impl Size {
    const NO_RULE: Self = Self { keys: 1, branches: 1, widest: 1 };

    fn fits(self, most_branches: usize) -> bool {
        self.keys <= MAX_KEYS && self.branches <= most_branches && self.widest <= MAX_BRANCHES
    }
}

impl Mul for Size {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let Self { keys, branches, widest } = other;
        Self {
            keys: self.keys * keys,
            branches: self.branches * branches,
            widest: self.widest * widest,
        }
    }
}

/// Shares the rules among the stages for a list of `len` rows.
pub(super) fn into_stages(rules: &mut [BranchingRule], len: usize) -> Vec<&[BranchingRule]> {
    // Those with the most branches to a key come last, when the margins have least room for them.
    rules.sort_by_key(BranchingRule::mean_branches);
    let mut table = (len / ROWS_A_BRANCH).clamp(LEAST_TABLE, MOST_TABLE);
    loop {
        let stages = cut(rules, table);
        if stages.len() <= KEY_BYTES.len() || table >= MOST_TABLE {
            return stages;
        }
        table = MOST_TABLE.min(table * 4);
    }
}

/// Cuts the rules into runs, each as long as fits a table of `most_branches`.
fn cut(rules: &[BranchingRule], most_branches: usize) -> Vec<&[BranchingRule]> {
    let (mut stages, mut first, mut size) = (Vec::new(), 0, Size::NO_RULE);
    for (index, rule) in rules.iter().enumerate() {
        if index > first && !(size * rule.size()).fits(most_branches) {
            stages.push(&rules[first..index]);
            (first, size) = (index, Size::NO_RULE);
        }
        size = size * rule.size();
    }
    if first < rules.len() {
        stages.push(&rules[first..]);
    }
    stages
}

/// The joint branches of some rules, for each combination of their keys.
///
/// At the last stage a branch must give exactly the hits that its row still lacks. So there each
/// key's branches are dealt into *buckets* by their hits, and a row is tested against one bucket.
pub(super) struct Stage {
    /// The byte of a route that holds the rules' keys, in mixed radix.
    key_byte: usize,
    /// How many buckets each key has: a power of two.
    buckets: usize,
    /// Bucket b has the chunks from `starts[b]` up to `starts[b + 1]`.
    starts: Vec<usize>,
    chunks: Vec<Chunk>,
}

/// The branches that are tested together. It is aligned, like all that the kernels load, so that no
/// vector straddles two cache lines.
#[repr(align(32))]
pub(super) struct Chunk {
    pub(super) margins_used: [Margins; LANES],
    pub(super) words: [Word; LANES],
}

impl Chunk {
    /// No row can take any of its branches.
    pub(super) const IMPOSSIBLE: Self =
        Self { margins_used: [Margins::TOO_MUCH; LANES], words: [Word::ZERO; LANES] };
}

impl Stage {
    pub(super) fn new(key_byte: usize, rules: &[BranchingRule], is_last: bool) -> Self {
        let size = rules.iter().map(BranchingRule::size).fold(Size::NO_RULE, Size::mul);
        // About one chunk to a bucket.
        let chunks_a_key = size.branches.div_ceil(size.keys * LANES);
        let buckets = if is_last { chunks_a_key.next_power_of_two() } else { 1 };
        let mut stage = Self { key_byte, buckets, starts: vec![0], chunks: Vec::new() };
        let (mut joint, mut wider) = (Vec::new(), Vec::new());
        for key in 0..size.keys {
            joint.clear();
            joint.push(Branch::NOTHING);
            let mut later_keys = key;
            for rule in rules {
                wider.clear();
                for &branch in &rule.by_key[later_keys % rule.keys()] {
                    wider.extend(joint.iter().map(|&earlier| earlier + branch));
                }
                std::mem::swap(&mut joint, &mut wider);
                later_keys /= rule.keys();
            }
            for bucket in 0..buckets {
                wider.clear();
                wider.extend(
                    joint.iter().filter(|it| bucket_of(it.margins_used, buckets) == bucket),
                );
                stage.add_bucket(&mut wider);
            }
        }
        stage
    }

    /// A function from a row's route to the chunks that hold every branch that it can take.
    #[inline(always)]
    pub(super) fn reader<'a>(&'a self) -> impl Fn(&Route) -> &'a [Chunk] {
        // These copies stay in registers, where fields would be loaded again for each row.
        let (key_byte, buckets) = (self.key_byte, self.buckets);
        let (starts, chunks) = (&self.starts[..], &self.chunks[..]);
        move |route| {
            let bucket = route.byte(key_byte) * buckets + bucket_of(route.margins(), buckets);
            &chunks[starts[bucket]..starts[bucket + 1]]
        }
    }

    fn add_bucket(&mut self, branches: &mut Vec<Branch>) {
        branches.resize(branches.len().next_multiple_of(LANES), Branch::IMPOSSIBLE);
        self.chunks.extend(branches.chunks(LANES).map(|branches| Chunk {
            margins_used: std::array::from_fn(|lane| branches[lane].margins_used),
            words: std::array::from_fn(|lane| branches[lane].word),
        }));
        self.starts.push(self.chunks.len());
    }
}

/// Which of a key's buckets suits a row with these margins, or a branch that uses them.
#[inline(always)]
fn bucket_of(margins: Margins, buckets: usize) -> usize {
    margins.hits_above_least() & (buckets - 1)
}
