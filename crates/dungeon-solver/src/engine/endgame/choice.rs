//! Choosing a query in the endgame, by the sizes of the *classes* into which it parts the
//! secrets: those of one class give the same feedback.

use dungeon_model::{Base, Code, Digit, Guess, Rng};

use super::{Endgame, MAX_OPEN, score};
use crate::CodeSet;
use crate::engine::math::log2;
use crate::engine::tally::Tally;
use crate::engine::tuning::Tuning;

/// Up to this many secrets are each tried as the query, for the chance to win. Of more, only one is.
const WINNING_TRIES: usize = 64;
/// Passes over the slots in one climb.
const CLIMB_PASSES: usize = 4;
/// A climb is made for each so many passes that the search before the endgame may take.
const SEARCH_PASSES_A_CLIMB: usize = 16;
/// Breaks ties at random, so that a climb can cross a plateau.
const TIE_NOISE: f32 = 0.01;

/// Numbers the tallies of the open slots, so that the number of a sum is the sum of the numbers.
fn number(tally: Tally) -> usize {
    usize::from(tally.hits) * (MAX_OPEN + 1) + usize::from(tally.exact)
}

/// About how many more queries the secrets of a class take, added up over them all.
fn class_cost(size: usize, tuning: &Tuning) -> f32 {
    let (size, easy) = (size as f32, tuning.easily_told_apart);
    let doublings = log2((size + easy) / (1.0 + easy));
    (2.0 * size - 1.0 + size * tuning.queries_a_doubling * doublings).max(0.0)
}

/// The guesses for the open slots that leave the fewest queries to come, as far as climbs find.
pub(super) fn best_guesses(
    endgame: &Endgame,
    passes: usize,
    tuning: &Tuning,
    rng: &mut Rng,
) -> Vec<Guess> {
    let costs: Vec<f32> =
        (0..=endgame.secrets.len()).map(|size| class_cost(size, tuning)).collect();
    let (mut best, mut least_cost) = (Vec::new(), f32::INFINITY);
    let mut consider = |cost: f32, climb: Climb| {
        if cost < least_cost {
            (best, least_cost) = (climb.guesses, cost);
        }
    };
    let tries = if endgame.secrets.len() <= WINNING_TRIES { endgame.secrets.len() } else { 1 };
    for secret in &endgame.secrets[..tries] {
        let climb = Climb::new(endgame, &costs, secret);
        // The secret that is asked needs no further query.
        consider(climb.cost() - costs[1], climb);
    }
    let mut order: Vec<usize> = (0..endgame.open.len()).collect();
    for _ in 0..passes.div_ceil(SEARCH_PASSES_A_CLIMB) {
        let mut climb =
            Climb::new(endgame, &costs, &endgame.secrets[rng.below(endgame.secrets.len())]);
        for _ in 0..CLIMB_PASSES {
            rng.shuffle(&mut order);
            for &position in &order {
                climb.improve(position, rng);
            }
        }
        consider(climb.cost(), climb);
    }
    best
}

/// Hill climbing: a query that is improved one slot at a time.
struct Climb<'a> {
    endgame: &'a Endgame,
    /// [`class_cost`] by size.
    costs: &'a [f32],
    guesses: Vec<Guess>,
    /// The number of each secret's feedback.
    feedbacks: Vec<usize>,
}

impl<'a> Climb<'a> {
    fn new(endgame: &'a Endgame, costs: &'a [f32], start: &[Code]) -> Self {
        let guesses: Vec<Guess> = start.iter().map(|&code| code.into()).collect();
        let feedbacks = endgame.secrets.iter().map(|secret| number(score(&guesses, secret)));
        Self { endgame, costs, feedbacks: feedbacks.collect(), guesses }
    }

    fn cost(&self) -> f32 {
        let mut sizes = [0; (MAX_OPEN + 1) * (MAX_OPEN + 1)];
        for &feedback in &self.feedbacks {
            sizes[feedback] += 1;
        }
        self.cost_of(&sizes)
    }

    fn cost_of(&self, sizes: &[u32]) -> f32 {
        sizes.iter().map(|&size| self.costs[size as usize]).sum()
    }

    /// Gives one open slot its best guess.
    fn improve(&mut self, position: usize, rng: &mut Rng) {
        let Endgame { base, candidates, open, secrets, .. } = self.endgame;
        let codes = candidates[open[position]];
        if codes.len() == 1 {
            return;
        }
        for (feedback, secret) in self.feedbacks.iter_mut().zip(secrets) {
            *feedback -= number(Tally::of_guess(self.guesses[position], secret[position]));
        }
        // For each code here, how many secrets give each feedback at the other slots.
        let lowest = self.feedbacks.iter().copied().fold(usize::MAX, usize::min);
        let span = self.feedbacks.iter().fold(0, |span, feedback| span.max(feedback - lowest + 1));
        let mut by_code = vec![Vec::new(); Base::CONTEST.slots()];
        for code in codes.iter() {
            by_code[usize::from(code.number())] = vec![0; span];
        }
        for (feedback, secret) in self.feedbacks.iter().zip(secrets) {
            by_code[usize::from(secret[position].number())][feedback - lowest] += 1;
        }

        let digits = |line: fn(Digit) -> CodeSet| {
            base.digits()
                .filter(move |&digit| !(line(digit) & codes).is_empty())
                .map(Some)
                .chain([None])
        };
        let mut sizes = vec![0; span + number(Tally::of_slot(2))];
        let mut best = f32::INFINITY;
        for tens in digits(CodeSet::with_tens) {
            for guess in digits(CodeSet::with_units).map(|units| Guess { tens, units }) {
                sizes.fill(0);
                for (matches, part) in codes.by_matches(guess).into_iter().enumerate() {
                    let sizes = &mut sizes[number(Tally::of_slot(matches))..];
                    for counts in part.iter().map(|code| &by_code[usize::from(code.number())]) {
                        for (size, count) in sizes.iter_mut().zip(counts) {
                            *size += count;
                        }
                    }
                }
                let cost = self.cost_of(&sizes) + TIE_NOISE * rng.fraction() as f32;
                if cost < best {
                    (best, self.guesses[position]) = (cost, guess);
                }
            }
        }
        for (feedback, secret) in self.feedbacks.iter_mut().zip(secrets) {
            *feedback += number(Tally::of_guess(self.guesses[position], secret[position]));
        }
    }
}
