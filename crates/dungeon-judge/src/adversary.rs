//! A secret that moves, but never so that earlier feedback becomes false.
//!
//! Call a swap of two slots' codes *free* if it changes no feedback so far. The number of free
//! swaps stands in for the number of secrets that are still possible. Before each answer the
//! adversary makes free swaps that leave more swaps free once the new query counts too.

use dungeon_model::{Base, Code, History, Query, Rng, Secret};

/// Swaps made for one query at most. With the next constant it bounds the work a query.
const MAX_SWAPS: usize = 4;

/// Swaps weighed before one is made. Most are alike, so a sample finds a good one.
const MAX_TRIALS: usize = 48;

const CODES: usize = Base::CONTEST.slots();

type Swap = (usize, usize);

/// For each slot and code, a hash of what that pairing adds to every feedback so far. The hashes
/// add up, so four look-ups tell whether a swap is free, however long the game has been.
#[derive(Clone, Debug)]
struct Fingerprints(Vec<[u64; CODES]>);

impl Fingerprints {
    fn add(&mut self, query: &Query, rng: &mut Rng) {
        let weights = [0, rng.next_u64(), rng.next_u64()];
        for (row, guess) in self.0.iter_mut().zip(query.guesses()) {
            for code in query.base().codes() {
                let hash = &mut row[usize::from(code.number())];
                *hash = hash.wrapping_add(weights[usize::from(guess.matches(code))]);
            }
        }
    }

    fn is_free(&self, codes: &[Code], (a, b): Swap) -> bool {
        let hash = |slot: usize, from: usize| self.0[slot][usize::from(codes[from].number())];
        hash(a, a).wrapping_add(hash(b, b)) == hash(a, b).wrapping_add(hash(b, a))
    }

    /// The free swaps that involve slot `a` or `b`: the only ones that swapping those two affects.
    fn freedom_around(&self, codes: &[Code], (a, b): Swap) -> i32 {
        let others = (0..codes.len()).filter(|&other| other != a && other != b);
        let free = |swap| i32::from(self.is_free(codes, swap));
        others.map(|other| free((a, other)) + free((b, other))).sum()
    }

    /// How many more swaps are free after `swap`.
    fn gain(&self, codes: &mut [Code], swap: Swap) -> i32 {
        let before = self.freedom_around(codes, swap);
        codes.swap(swap.0, swap.1);
        let after = self.freedom_around(codes, swap);
        codes.swap(swap.0, swap.1);
        after - before
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Adversary {
    answered: Fingerprints,
    rng: Rng,
}

impl Adversary {
    pub(crate) fn new(base: Base, seed: u64) -> Self {
        // The seed's own stream made the first secret.
        Self { answered: Fingerprints(vec![[0; CODES]; base.slots()]), rng: Rng::new(!seed) }
    }

    /// The secret to score `query` against. It fits `history`, as `secret` must.
    pub(crate) fn evade(&mut self, secret: &Secret, history: &History, query: &Query) -> Secret {
        let mut with_query = self.answered.clone();
        with_query.add(query, &mut self.rng);

        let mut codes = secret.codes().to_vec();
        for _ in 0..MAX_SWAPS {
            let Some(swap) = self.best_swap(&with_query, &mut codes, query) else { break };
            // Hashes can collide, and a lie must be impossible.
            if !keeps_feedback(history, &codes, swap) {
                break;
            }
            codes.swap(swap.0, swap.1);
        }
        self.answered = with_query;
        Secret::new(secret.base(), codes).expect("swaps keep a permutation")
    }

    fn best_swap(
        &mut self,
        with_query: &Fingerprints,
        codes: &mut [Code],
        query: &Query,
    ) -> Option<Swap> {
        // Only a swap that changes this query's feedback makes a difference now.
        let mut swaps: Vec<Swap> = (0..codes.len())
            .flat_map(|b| (0..b).map(move |a| (a, b)))
            .filter(|&swap| self.answered.is_free(codes, swap) && !with_query.is_free(codes, swap))
            .collect();
        self.rng.shuffle(&mut swaps);
        swaps.truncate(MAX_TRIALS);

        let cornered = spells(query, codes);
        let weighed = swaps.into_iter().map(|swap| (with_query.gain(codes, swap), swap));
        let (gain, swap) = weighed.max_by_key(|&(gain, _)| gain)?;
        // A win leaves no swap free, so it is never a gain, and any way out of it is worth taking.
        (gain > 0 || cornered).then_some(swap)
    }
}

fn spells(query: &Query, codes: &[Code]) -> bool {
    query.guesses().iter().zip(codes).all(|(guess, &code)| guess.code() == Some(code))
}

/// The exact form of [`Fingerprints::is_free`].
fn keeps_feedback(history: &History, codes: &[Code], (a, b): Swap) -> bool {
    history.exchanges().iter().all(|(query, _)| {
        let matches = |slot: usize, from: usize| query.guesses()[slot].matches(codes[from]);
        let before = (matches(a, a), matches(b, b));
        before == (matches(a, b), matches(b, a)) || before == (matches(b, a), matches(a, b))
    })
}
