//! Halving's worst case from any state.
//!
//! The bound is made of [`Pair::queries`] by sums, maxima and minima alone. Those only fall
//! as slots leave clues, so nothing that is learned can raise it.

use dungeon_model::Base;

use super::clue::Clue;
use super::pair::{Pair, pairs};

const GROUPS: usize = Base::CONTEST.radix() as usize;

/// The most queries that halving needs to use up `clues`, and then one to win. `answered` tells how
/// many queries of a pair's weighing are behind it.
pub(super) fn worst_case(clues: &[Clue], answered: impl Fn(&Pair) -> u32) -> u32 {
    // When a pair's turn comes, the positives of those before it have left it. So its neutral coins
    // are capped at the positives of later pairs: among the tens digits, or its own group's codes.
    let (mut tens, mut codes) = ([0; GROUPS], [0; GROUPS]);
    let (mut later_tens, mut later_codes) = (0, [0; GROUPS]);
    for pair in pairs(clues).rev() {
        let group = usize::from(pair.first.tens.value());
        let (cost, later_positives) = match pair.first.units {
            // Both groups of a pair wait for its weighing, so the even one is charged with it.
            None => (&mut tens[group - group % 2], &mut later_tens),
            Some(_) => (&mut codes[group], &mut later_codes[group]),
        };
        // Only a first pair is under way. It loses no coin to the cap, so this cannot go below 0.
        *cost += pair.queries(*later_positives) - answered(&pair);
        *later_positives += pair.positives();
    }

    // Try every way to share the groups: the first few go to the `p2` channel, each once its tens
    // digit is found, and the others go to the `p1 + p2` channel, after all the tens digits.
    // The proof calls the two channels' totals B and A.
    let mut any_match: u32 = tens.iter().chain(&codes).sum();
    let (mut full_match, mut group_found) = (0, 0);
    let mut best = any_match;
    for (tens, codes) in tens.into_iter().zip(codes) {
        group_found += tens;
        full_match = full_match.max(group_found) + codes;
        any_match -= codes;
        best = best.min(any_match.max(full_match));
    }
    best + 1
}
