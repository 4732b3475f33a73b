//! Brute force: every secret of a small base, less those that feedback has ruled out.

use std::sync::LazyLock;

use dungeon_model::{Base, Code, Feedback, Query, Secret};

use crate::naive;

/// Base 3 has 362,880 secrets, and base 4 has 2 × 10¹³.
const MOST_SLOTS: usize = 9;

/// For each slot, the rank of its code among those of the base.
type Ranks = [u8; MOST_SLOTS];

/// The secrets that are consistent with a game so far.
#[derive(Clone, Debug)]
pub struct Oracle {
    base: Base,
    secrets: Vec<Ranks>,
}

impl Oracle {
    /// Every secret of `base`, if that is 2 or 3.
    pub fn new(base: Base) -> Option<Self> {
        static BASE_3: LazyLock<Vec<Ranks>> = LazyLock::new(|| permutations(MOST_SLOTS));
        let secrets = match base.radix() {
            2 => permutations(base.slots()),
            3 => BASE_3.clone(),
            _ => return None,
        };
        Some(Self { base, secrets })
    }

    /// The secrets that are left.
    pub fn secrets(&self) -> impl ExactSizeIterator<Item = Secret> {
        let codes: Vec<Code> = self.base.codes().collect();
        self.secrets.iter().map(move |ranks| {
            let held = ranks[..codes.len()].iter().map(|&rank| codes[usize::from(rank)]);
            Secret::new(self.base, held.collect()).expect("ranks are a permutation")
        })
    }

    /// Whether a secret that is left gives `feedback` to `query`.
    pub fn allows(&self, query: &Query, feedback: Feedback) -> bool {
        self.secrets.iter().any(gives(query, feedback))
    }

    /// Keeps the secrets that give `feedback` to `query`.
    pub fn observe(&mut self, query: &Query, feedback: Feedback) {
        self.secrets.retain(gives(query, feedback));
    }

    /// For each slot, the codes that it holds in some secret that is left.
    pub fn candidates(&self) -> Vec<Vec<Code>> {
        let mut seen = [[false; MOST_SLOTS]; MOST_SLOTS];
        for ranks in &self.secrets {
            for slot in 0..MOST_SLOTS {
                seen[slot][usize::from(ranks[slot])] = true;
            }
        }
        let codes = |seen: &[bool; MOST_SLOTS]| {
            self.base.codes().zip(seen).filter(|(_, seen)| **seen).map(|(code, _)| code).collect()
        };
        seen[..self.base.slots()].iter().map(codes).collect()
    }
}

/// The test of a secret, with the naive scorer's answers for each slot and code worked out once.
fn gives(query: &Query, feedback: Feedback) -> impl Fn(&Ranks) -> bool {
    // The three counts are the three low bytes of one sum.
    let mut tallies = [[0u32; MOST_SLOTS]; MOST_SLOTS];
    for (row, &guess) in tallies.iter_mut().zip(query.guesses()) {
        for (tally, code) in row.iter_mut().zip(query.base().codes()) {
            *tally = 1 << (8 * naive::matches(guess, code));
        }
    }
    let wanted = u32::from_le_bytes([feedback.p0, feedback.p1, feedback.p2, 0]);
    move |ranks| {
        (0..MOST_SLOTS).map(|slot| tallies[slot][usize::from(ranks[slot])]).sum::<u32>() == wanted
    }
}

/// Each permutation of one more rank is a shorter one with the new rank swapped into some place.
fn permutations(slots: usize) -> Vec<Ranks> {
    (1..slots).fold(vec![Ranks::default()], |shorter, last| {
        let extend = |ranks: Ranks| {
            (0..=last).map(move |place| {
                let mut ranks = ranks;
                ranks[last] = last as u8;
                ranks.swap(place, last);
                ranks
            })
        };
        shorter.into_iter().flat_map(extend).collect()
    })
}
