//! The questions on offer, each reduced to what it would add to the feedback.

use std::ops::Range;

use super::View;
use super::spread::{Answer, Pair, Spread};
use crate::engine::inquiry::Question;
use crate::engine::variable::Member;

/// Unlikely hypotheses take as much room as likely ones, so this share of a question's fresh
/// entropy is averaged evenly over the states, and not by their probability.
const EVEN_SHARE: f32 = 0.08;

/// Whom a menu's questions are for.
pub(super) enum Topic {
    Variable(usize),
    /// Idle slots, some of which may be asked as a new block.
    NewBlock(Vec<Member>),
}

pub(super) struct Menu {
    pub(super) topic: Topic,
    /// Its part of [`Menus::states`].
    pub(super) states: Range<usize>,
    /// Its part of [`Menus::items`]. The first item asks nothing.
    pub(super) items: Range<usize>,
}

pub(super) struct Item {
    pub(super) question: Question,
    /// The covariance of its answer, were it asked alone.
    pub(super) spread: Spread,
    pub(super) fresh: f32,
    /// What it is worth to later queries, in bits.
    pub(super) credit: f32,
    /// Where its part of [`Menus::means`] starts.
    pub(super) means: usize,
}

#[derive(Default)]
pub(super) struct Menus {
    pub(super) menus: Vec<Menu>,
    pub(super) items: Vec<Item>,
    /// The (variable, state) pairs through which answers are correlated: those in the sample, less
    /// each variable's likeliest, which follows from its others.
    pub(super) states: Vec<(usize, usize)>,
    /// An item's mean answer in each of its menu's states, above that in the likeliest.
    pub(super) means: Vec<Pair>,
    /// The live states of the last menu, likeliest first, each with its share of the sample.
    live: Vec<(usize, f32)>,
}

impl Menus {
    /// Starts a menu.
    pub(super) fn begin(&mut self, view: View, topic: Topic) {
        let first = self.states.len();
        self.live.clear();
        if let Topic::Variable(index) = topic {
            let shares = view.sample.shares(index);
            let live = view.knowledge.variables[index].subject.live_states();
            self.live.extend(live.map(|state| (state, shares[state])));
            self.live.sort_by(|a, b| b.1.total_cmp(&a.1));
            let sampled = self.live.iter().skip(1).filter(|(_, share)| *share > 0.0);
            self.states.extend(sampled.map(|&(state, _)| (index, state)));
        } else {
            self.live.push((0, 1.0));
        }
        let items = self.items.len()..self.items.len();
        self.menus.push(Menu { topic, states: first..self.states.len(), items });
        self.offer(Question::Nothing, |_| Answer::default());
    }

    /// Adds a question to the last menu, given its answer in each state.
    pub(super) fn offer(
        &mut self,
        question: Question,
        answer: impl Fn(usize) -> Answer,
    ) -> &mut Item {
        let means = self.means.len();
        let even = EVEN_SHARE / self.live.len() as f32;
        let (mut total, mut likeliest) = (Answer::default(), None);
        for &(state, share) in &self.live {
            let Answer { mean, square, fresh } = answer(state);
            total.mean = [0, 1].map(|channel| total.mean[channel] + share * mean[channel]);
            total.square = total.square + square.times(share);
            total.fresh += ((1.0 - EVEN_SHARE) * share + even) * fresh;
            match likeliest {
                None => likeliest = Some(mean),
                Some(base) if share > 0.0 => {
                    self.means.push([mean[0] - base[0], mean[1] - base[1]]);
                }
                Some(_) => {}
            }
        }
        let spread = total.square - Spread::product(total.mean, total.mean);
        let (menu, item) = (self.menus.len() - 1, self.items.len());
        self.menus[menu].items.end += 1;
        self.items.push(Item { question, spread, fresh: total.fresh, credit: 0.0, means });
        &mut self.items[item]
    }
}
