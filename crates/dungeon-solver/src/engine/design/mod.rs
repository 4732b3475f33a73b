//! Choosing a query.
//!
//! The feedback's two channels should vary as much as they can. Against that stands *fresh* entropy:
//! what the answers leave open even given a hypothesis, and so how much the list will branch. Each
//! variable gets a menu of questions, and a search picks one from each.

mod blocks;
mod menu;
mod search;
mod slots;
mod spread;

use dungeon_model::Rng;

use super::budget::Turn;
use super::inquiry::{Inquiry, Question};
use super::knowledge::Knowledge;
use super::prices::Prices;
use super::sample::Sample;
use super::variable::Subject;
use menu::{Menus, Topic};
use search::{Search, Terms};

/// The share of the gap between the list's length and its target that one query tries to close.
const GAIN: f32 = 0.7;
/// The most fresh entropy in a query, in bits: more makes the list's length too hard to predict.
const MOST_FRESH: f32 = 14.0;
/// The weight of the latest query in the running mean of the feedback's entropy.
const RECENCY: f32 = 0.4;
/// By how many bits real feedback falls short of a normal distribution with its covariance.
const SHORTFALL: f32 = 0.2;

/// What the choice of query reads.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) knowledge: &'a Knowledge,
    pub(super) prices: &'a Prices,
    pub(super) sample: &'a Sample,
}

/// What one choice hands on to the next.
pub(super) struct Designer {
    fresh_price: f32,
    /// The recent entropy of feedback: the fresh entropy at which the list keeps its length.
    entropy: f32,
}

impl Designer {
    /// Starts from values that are typical of an opening.
    pub(super) fn new() -> Self {
        Self { fresh_price: 0.1, entropy: 4.5 }
    }

    /// An inquiry for a list that is `room` bits shorter than its target.
    pub(super) fn design(&mut self, view: View, room: f32, turn: &Turn, rng: &mut Rng) -> Inquiry {
        let allowed = (self.entropy + GAIN * room).clamp(0.0, MOST_FRESH);
        let menus = menus(view, allowed, turn, rng);
        let mut search =
            Search::new(&menus, view.sample, Terms { allowed, price: self.fresh_price });
        search.run(turn.passes, rng);
        self.fresh_price = search.terms.price;
        self.entropy += RECENCY * (search.spread.entropy() - SHORTFALL - self.entropy);

        let mut inquiry = Inquiry::blank(view.knowledge);
        for (menu, &pick) in menus.menus.iter().zip(&search.picks) {
            match (&menu.topic, &menus.items[pick].question) {
                (Topic::Variable(index), question) => inquiry.questions[*index] = question.clone(),
                (Topic::NewBlock(members), Question::Members(asked)) => {
                    inquiry.new_blocks.push(members[asked.clone()].to_vec());
                }
                (Topic::NewBlock(_), _) => {}
            }
        }
        inquiry
    }
}

fn menus(view: View, allowed: f32, turn: &Turn, rng: &mut Rng) -> Menus {
    let (mut menus, mut recruits) = (Menus::default(), Vec::new());
    let open = view.knowledge.open_slots().count();
    // A slot with no more candidates than a row and a column hold is best asked on its own.
    let cross = 2 * usize::from(view.knowledge.base.radix()) - 1;
    for (index, variable) in view.knowledge.variables.iter().enumerate() {
        match &variable.subject {
            &Subject::Slot { slot, ref cells } => {
                let candidates = view.knowledge.candidates[slot].len();
                let idle = variable.subject.live_states().count() == 1;
                if idle && candidates > cross && open > turn.slots_alone {
                    recruits.push(slot);
                } else if candidates > 1 {
                    slots::offer(&mut menus, view, index, slot, cells, rng);
                }
            }
            // All its members have left, but its field stays in the rows until they are refined.
            Subject::Block { members, .. } if members.is_empty() => {}
            Subject::Block { members, tallies } => {
                blocks::offer(&mut menus, view, index, members, tallies);
            }
        }
    }
    blocks::offer_new(&mut menus, view, recruits, open, allowed, rng);
    menus
}
