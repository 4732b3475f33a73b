//! The pigeonhole rule inside one hypothesis: no set of codes holds more slots than it has codes.
//!
//! Each set that could be crowded gets a counter in one 64-bit word. A counter starts so high that
//! one slot too many sets its top bit, the *alarm*. A counter that wraps has missed a crowd, and its
//! carry can only condemn a hypothesis that was wrong already.

use std::cmp::Reverse;

use dungeon_model::Base;

use super::knowledge::lines;
use super::list::State;
use super::variable::{Domain, LoneSlot};
use crate::CodeSet;
use crate::slots::Candidates;

/// The counters for single codes and for lines, as many as fit.
#[derive(Default)]
pub(super) struct Crowding {
    counters: Vec<Counter>,
    bits_used: u32,
    /// The counters before any slot is counted.
    pub(super) start: u64,
    /// Their top bits.
    pub(super) alarms: u64,
}

/// Counts the slots that a hypothesis confines to `codes`.
struct Counter {
    codes: CodeSet,
    lowest_bit: u64,
}

/// A set of codes, and how many slots have a piece inside it.
struct Demand {
    codes: CodeSet,
    slots: usize,
}

impl Crowding {
    /// Watches the sets that these variables could crowd, the most contested first.
    pub(super) fn watch(base: Base, candidates: &Candidates, domains: &[Domain]) -> Self {
        let mut at_risk = demands(base, candidates, domains);
        at_risk.sort_by_key(|demand| Reverse(demand.slots * 16 / demand.codes.len()));
        let mut crowding = Self::default();
        for demand in at_risk {
            crowding.add_counter(demand.codes);
        }
        crowding
    }

    /// What a state adds to the counters: one for each watched set that its slot is confined to.
    pub(super) fn load(&self, domain: &Domain, state: State) -> u64 {
        let Domain::Lone(LoneSlot { pieces, .. }) = domain else { return 0 };
        let holding = self.counters.iter().filter(|counter| pieces[state].is_within(counter.codes));
        holding.map(|counter| counter.lowest_bit).sum()
    }

    fn add_counter(&mut self, codes: CodeSet) {
        let capacity = codes.len() as u64;
        let alarm = (capacity + 1).next_power_of_two();
        let width = alarm.trailing_zeros() + 1;
        if self.bits_used + width <= u64::BITS {
            self.counters.push(Counter { codes, lowest_bit: 1 << self.bits_used });
            self.start |= (alarm - 1 - capacity) << self.bits_used;
            self.alarms |= alarm << self.bits_used;
            self.bits_used += width;
        }
    }
}

/// The single codes and the lines that more slots have a piece in than they have room for.
fn demands(base: Base, candidates: &Candidates, domains: &[Domain]) -> Vec<Demand> {
    let mut slots_on_code = [0; Base::CONTEST.slots()];
    let mut with_small_pieces = Vec::new();
    let mut free = CodeSet::EMPTY;
    for domain in domains {
        match domain {
            Domain::Lone(LoneSlot { slot, pieces }) => {
                free |= candidates[*slot];
                for code in pieces.iter().filter_map(|piece| piece.sole_code()) {
                    slots_on_code[usize::from(code.number())] += 1;
                }
                // No line has more codes than the radix.
                if pieces.iter().any(|piece| piece.len() <= usize::from(base.radix())) {
                    with_small_pieces.push(pieces);
                }
            }
            Domain::Block(block) => {
                for member in &block.members {
                    free |= candidates[member.slot];
                }
            }
        }
    }

    let on_codes = free.iter().map(|code| Demand {
        codes: CodeSet::only(code),
        slots: slots_on_code[usize::from(code.number())],
    });
    let on_lines = lines(base).map(|line| line & free).filter(|line| line.len() > 1).map(|codes| {
        let fits = |pieces: &[CodeSet]| pieces.iter().any(|piece| piece.is_within(codes));
        Demand { codes, slots: with_small_pieces.iter().filter(|pieces| fits(pieces)).count() }
    });
    on_codes.chain(on_lines).filter(|demand| demand.slots > demand.codes.len()).collect()
}

#[cfg(test)]
mod tests {
    use dungeon_model::Guess;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::engine::block::{Block, Member};

    proptest! {
        #![proptest_config(crate::seeded(256))]

        /// In base 2 every counter fits, and a line's counter catches a crowd that wraps a code's.
        #[test]
        fn an_alarm_means_a_crowd_and_a_crowd_raises_one(
            // For each slot, the number of each code's piece, and of the code that the state holds.
            slots in vec((vec(0..4u8, 4), 0..4usize), 2..=4),
        ) {
            let base = Base::new(2).unwrap();
            let candidates = Candidates::from(vec![CodeSet::all(base); slots.len()]);
            let (mut domains, mut states, mut held) = (Vec::new(), Vec::new(), Vec::new());
            for (slot, (piece_of, code)) in candidates.ids().zip(&slots) {
                let piece = |number| {
                    let codes = base.codes().zip(piece_of).filter(|(_, piece)| **piece == number);
                    CodeSet::from_iter(codes.map(|(code, _)| code))
                };
                let pieces: Vec<_> = (0..4).map(piece).filter(|piece| !piece.is_empty()).collect();
                held.push(piece(piece_of[*code]));
                states.push(State(pieces.iter().position(|it| Some(it) == held.last()).unwrap()));
                domains.push(Domain::Lone(LoneSlot { slot, pieces: pieces.into() }));
            }

            let crowding = Crowding::watch(base, &candidates, &domains);
            let loads = domains.iter().zip(states).map(|(domain, state)| crowding.load(domain, state));
            let alarm = (crowding.start + loads.sum::<u64>()) & crowding.alarms != 0;

            let lines = lines(base).map(|line| line & CodeSet::all(base));
            let crowd = base.codes().map(CodeSet::only).chain(lines).any(|codes| {
                held.iter().filter(|piece| piece.is_within(codes)).count() > codes.len()
            });
            prop_assert_eq!(alarm, crowd);
        }
    }

    #[test]
    fn the_sets_that_could_be_crowded_are_watched_the_most_contested_first() {
        let set = |numbers: &[u8]| -> CodeSet {
            Base::CONTEST.codes().filter(|code| numbers.contains(&code.number())).collect()
        };
        let (mut candidates, mut domains) = (Candidates::from(Vec::new()), Vec::new());
        // Each slot has one of these pieces, and another that lies in no line.
        for (piece, slots) in [(set(&[0, 1]), 7), (set(&[55]), 2), (set(&[77]), 3), (set(&[88]), 1)]
        {
            let pieces = vec![piece, set(&[22, 33])];
            for _ in 0..slots {
                let slot = candidates.push(pieces[0] | pieces[1]);
                domains.push(Domain::Lone(LoneSlot { slot, pieces: pieces.clone().into() }));
            }
        }
        // A block's member brings a third code of the line into play.
        let members = vec![Member { slot: candidates.push(set(&[2, 22])), guess: Guess::BLANK }];
        domains.push(Domain::Block(Block { members, tallies: Vec::new().into() }));

        let crowding = Crowding::watch(Base::CONTEST, &candidates, &domains);
        let watched: Vec<_> = crowding.counters.iter().map(|counter| counter.codes).collect();
        assert_eq!(watched, [set(&[77]), set(&[0, 1, 2]), set(&[55])]);
    }

    #[test]
    fn counters_fill_the_word_and_no_more() {
        let mut crowding = Crowding::default();
        for code in Base::CONTEST.codes() {
            crowding.add_counter(CodeSet::only(code));
        }
        assert_eq!((crowding.counters.len(), crowding.alarms), (32, 0xAAAA_AAAA_AAAA_AAAA));
    }
}
