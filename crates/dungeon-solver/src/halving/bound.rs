//! Halving's worst case from any state.
//!
//! The bound is made of [`Split::cost`]s by sums, maxima and minima alone. Those costs only fall
//! as slots leave clues, so nothing that is learned can raise it.

use dungeon_model::Base;

use super::clue::{Clue, Sought};
use super::splits::Split;

const GROUPS: usize = Base::CONTEST.radix() as usize;

/// The most queries that halving needs to use up `clues`, and then one to win.
pub(super) fn worst_case(clues: &[Clue]) -> u32 {
    let (tens, codes) = costs(clues);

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

/// For each group, the worst cost of finding its slots, and that of placing its codes in them.
///
/// When a clue's turn comes, the positives of those before it have left it. So it can have no more
/// negatives than there are positives after it: among the tens digits, or among its own group's codes.
fn costs(clues: &[Clue]) -> ([u32; GROUPS], [u32; GROUPS]) {
    let (mut tens, mut codes) = ([0; GROUPS], [0; GROUPS]);
    let (mut later_tens, mut later_codes) = (0, [0; GROUPS]);
    for run in clues.chunk_by(|a, b| a.sought == b.sought).rev() {
        let group = run[0].group();
        let (cost, later_positives) = match run[0].sought {
            Sought::Tens(_) => (&mut tens[group], &mut later_tens),
            Sought::Code(_) => (&mut codes[group], &mut later_codes[group]),
        };
        for clue in run {
            *cost +=
                u32::from(Split::best(clue.positives, clue.negatives().min(*later_positives)).cost);
        }
        *later_positives += run.iter().map(|clue| clue.positives).sum::<usize>();
    }
    (tens, codes)
}
