//! The tables for the states that branch.

use super::layout::Word;
use super::program::Move;
use super::route::{KEY_BYTES, reach};

/// A stage's moves are tested this many at a time.
pub(super) const LANES: usize = 8;
/// The most joint moves of one key: at least the 66 tallies of a new block.
pub(super) const MAX_MOVES: usize = 128;
/// More than any margin: the toll of a lane that holds no move.
const NEVER: u32 = 127;
/// Larger stages mean fewer steps for each row, but larger tables. A move in a table is repaid by
/// about this many rows, up to the size that stays in the cache.
const ROWS_A_MOVE: usize = 8;
const LEAST_TABLE: usize = 64;
const MOST_TABLE: usize = 8192;

/// A move of a state that branches, or of several together: its toll on the margins, and its word.
type Branch = (u32, Word);

/// The joint moves of some fields, for each key.
pub(super) struct Stage {
    pub(super) key_byte: usize,
    /// Key k has the chunks from `starts[k]` up to `starts[k + 1]`.
    pub(super) starts: [u32; 257],
    pub(super) chunks: Vec<Chunk>,
}

/// Aligned, like all that the kernels load, so that no vector straddles two cache lines.
#[repr(align(32))]
pub(super) struct Chunk {
    pub(super) tolls: [u32; LANES],
    pub(super) words: [Word; LANES],
}

/// A rule that branches. The states that do not branch share one class, whose move is free.
pub(super) struct Fork {
    pub(super) rule: usize,
    pub(super) class_of: Vec<usize>,
    classes: Vec<Vec<Branch>>,
}

impl Fork {
    /// `None` if no state branches.
    pub(super) fn new(rule: usize, states: &[&[Move]]) -> Option<Self> {
        states.iter().find(|moves| moves.len() > 1)?;
        let mut classes = Vec::new();
        if states.iter().any(|moves| moves.len() == 1) {
            classes.push(vec![(0, Word::ZERO)]);
        }
        let mut class_of = vec![0; states.len()];
        for (state, moves) in states.iter().enumerate().filter(|(_, moves)| moves.len() > 1) {
            let before = reach(moves);
            let branch = |step: &Move| (before.wrapping_sub(reach(&[*step])), step.word);
            class_of[state] = classes.len();
            classes.push(moves.iter().map(branch).collect());
        }
        Some(Self { rule, class_of, classes })
    }

    pub(super) fn keys(&self) -> usize {
        self.classes.len()
    }

    /// Its keys, its moves over all keys, and the most moves of one key.
    fn size(&self) -> [usize; 3] {
        let moves = self.classes.iter().map(Vec::len);
        [self.classes.len(), moves.clone().sum(), moves.max().unwrap_or(1)]
    }
}

/// Cuts the forks into stages for a list of `len` rows. Those that multiply rows the most come last.
pub(super) fn group(forks: &mut [Fork], len: usize) -> Vec<&[Fork]> {
    forks.sort_by_key(|fork| fork.size()[1] * 64 / fork.keys());
    let mut table = (len / ROWS_A_MOVE).clamp(LEAST_TABLE, MOST_TABLE);
    loop {
        let limits = [256, table, MAX_MOVES];
        let (mut groups, mut first, mut size) = (Vec::new(), 0, [1; 3]);
        for (index, fork) in forks.iter().enumerate() {
            let more = fork.size();
            if index > first && (0..3).any(|k| size[k] * more[k] > limits[k]) {
                groups.push(&forks[first..index]);
                (first, size) = (index, [1; 3]);
            }
            size = [0, 1, 2].map(|k| size[k] * more[k]);
        }
        groups.extend((first < forks.len()).then_some(&forks[first..]));
        if groups.len() <= KEY_BYTES.len() || table >= MOST_TABLE {
            return groups;
        }
        table = MOST_TABLE.min(table * 4);
    }
}

impl Stage {
    pub(super) fn new(key_byte: usize, forks: &[Fork]) -> Self {
        let mut stage = Self { key_byte, starts: [0; 257], chunks: Vec::new() };
        let (mut joint, mut wider) = (Vec::new(), Vec::new());
        for key in 0..forks.iter().map(Fork::keys).product() {
            joint.clear();
            joint.push((0u32, Word::ZERO));
            let mut rest = key;
            for fork in forks {
                wider.clear();
                for &(toll, word) in &fork.classes[rest % fork.keys()] {
                    wider.extend(joint.iter().map(|&(t, w)| (t + toll, w + word)));
                }
                std::mem::swap(&mut joint, &mut wider);
                rest /= fork.keys();
            }
            joint.resize(joint.len().next_multiple_of(LANES), (NEVER, Word::ZERO));
            stage.chunks.extend(joint.chunks(LANES).map(|moves| Chunk {
                tolls: std::array::from_fn(|lane| moves[lane].0),
                words: std::array::from_fn(|lane| moves[lane].1),
            }));
            stage.starts[key + 1] = stage.chunks.len() as u32;
        }
        stage
    }
}
