//! The questions for blocks, old and new.
//!
//! A slot in a block can only repeat its guess, and with a long list it is slots that run short. So
//! a split earns a bonus beyond its own feedback: it is the way to set slots free.

use std::ops::Range;

use dungeon_model::Rng;

use super::View;
use super::menu::{Menus, Topic};
use super::slots::Dealer;
use crate::engine::block::{Block, Member, reachable};
use crate::engine::inquiry::Question;
use crate::engine::tally::{Division, MAX_BLOCK, PerTally, TallySet};
use crate::engine::variable::VariableId;
use crate::slots::Slot;

/// Some of a block's members, with the tallies that they can give and the chances of those.
struct Half {
    members: Range<usize>,
    tallies: TallySet,
    chances: PerTally,
}

impl Half {
    fn new(view: &View, block: &Block, range: Range<usize>) -> Self {
        let (members, candidates) = (&block.members[range.clone()], &view.knowledge.candidates);
        let chances = members.iter().map(|&member| view.priors.of_member(member, candidates));
        let (tallies, chances) = (reachable(members, candidates), PerTally::distribution(chances));
        Self { members: range, tallies, chances }
    }
}

/// Adds the menu of a block: to ask all of it again, or either half.
pub(super) fn offer(menus: &mut Menus, view: &View, variable: VariableId, block: &Block) {
    let (len, middle) = (block.members.len(), block.members.len().div_ceil(2));
    menus.begin(Topic::Variable(variable));
    menus.offer(Question::Members(0..len), |state| block.tallies[state].map(|whole| (whole, 1.0)));

    let [first, second] = [0..middle, middle..len].map(|range| Half::new(view, block, range));
    for (asked, rest) in [(&first, &second), (&second, &first)] {
        let answer = |division: Division| {
            (division.asked, asked.chances.get(division.asked) * rest.chances.get(division.rest))
        };
        let item = menus.offer(Question::Members(asked.members.clone()), |state| {
            let whole = block.tallies[state].into_iter();
            whole.flat_map(|t| t.divisions(asked.tallies, rest.tallies)).map(answer)
        });
        let tuning = view.tuning;
        item.bonus = tuning.split_bonus * item.branching - tuning.split_penalty * len as f32;
    }
}

/// Deals idle slots into menus, each of which offers its first few as a new block.
pub(super) fn offer_new(
    menus: &mut Menus,
    view: &View,
    mut idle_slots: Vec<Slot>,
    open_slots: usize,
    allowed_branching: f32,
    rng: &mut Rng,
) {
    let (candidates, tuning) = (&view.knowledge.candidates, view.tuning);
    let size = tuning.least_block + (MAX_BLOCK - tuning.least_block) * open_slots / 100;
    let most_blocks = 1 + (allowed_branching / tuning.new_block_branching) as usize;
    let mut dealer = Dealer::default();
    rng.shuffle(&mut idle_slots);
    for slots in idle_slots.chunks(size).take(most_blocks) {
        let member = |&slot: &Slot| Member { slot, guess: dealer.deal(view, slot, rng) };
        let members: Vec<_> = slots.iter().map(member).collect();
        menus.begin(Topic::NewBlock(members.clone()));
        let mut chances = PerTally::distribution([]);
        for len in 1..=members.len() {
            chances = chances.with_slot(view.priors.of_member(members[len - 1], candidates));
            let tallies = reachable(&members[..len], candidates);
            let answers = |_| tallies.iter().map(|tally| (tally, chances.get(tally)));
            let item = menus.offer(Question::Members(0..len), answers);
            item.bonus = tuning.new_block_bonus * item.branching;
        }
    }
}
