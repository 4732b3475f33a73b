//! Halving's worst case from any state.
//!
//! The bound is made of [`Clue::cost`]s by sums, maxima and minima alone. Those costs only fall
//! as slots leave clues, so nothing that is learned can raise it.

use dungeon_model::Base;

use super::clue::Clue;

const GROUPS: usize = Base::CONTEST.radix() as usize;

/// The most queries that halving needs to use up `clues`, and then one to win, when `rows_asked`
/// rows of a weighing are behind it.
pub(super) fn worst_case(clues: &[Clue], rows_asked: u32) -> u32 {
    // When a clue's turn comes, the positives of those before it have left it. So it can have no more
    // negatives than there are positives after it: among the tens digits, or its own group's codes.
    let (mut tens, mut codes) = ([0; GROUPS], [0; GROUPS]);
    let (mut later_tens, mut later_codes) = (0, [0; GROUPS]);
    for clue in clues.iter().rev() {
        let group = usize::from(clue.tens.value());
        let (cost, later_positives) = match clue.units {
            None => (&mut tens[group], &mut later_tens),
            Some(_) => (&mut codes[group], &mut later_codes[group]),
        };
        *cost += clue.cost(*later_positives);
        *later_positives += clue.positives;
    }
    // A weighing under way is that of the first group not found.
    if let Some(weighing) = tens.iter_mut().find(|cost| **cost > 0) {
        *weighing -= rows_asked;
    }

    // Try every way to share the groups: the first few go to the `p2` channel, each once its tens
    // digit is found, and the others go to the `p1 + p2` channel, after all the tens digits.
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
