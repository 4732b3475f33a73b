//! The questions for blocks, old and new.
//!
//! A slot in a block can only repeat its pending guess, and with a long list it is slots that run
//! short. So a split earns credit beyond its own feedback: it is the way to set slots free.

use std::ops::Range;

use dungeon_model::Rng;

use super::View;
use super::menu::{Menus, Topic};
use super::slots::likeliest_guess;
use super::spread::Answer;
use crate::engine::inquiry::Question;
use crate::engine::tally::{MAX_BLOCK, Tally, TallyOdds};
use crate::engine::variable::{Member, divisions, reachable};

/// The credit for each fresh bit of a split, and of a new block.
const SPLIT_CREDIT: f32 = 0.055;
const NEW_BLOCK_CREDIT: f32 = 0.015;
/// What a split forgoes for each member: a large block is worth asking whole for longer.
const SPLIT_DEBIT: f32 = 0.0035;
/// The size of a new block falls evenly, from [`MAX_BLOCK`] with 100 open slots to this with none.
const LEAST_BLOCK: usize = 4;
/// A new block has at least about this much fresh entropy, which limits how many are worth a menu.
const NEW_BLOCK_BITS: f32 = 2.5;

/// Adds the menu of a block: to ask all of it again, or either half.
pub(super) fn offer(
    menus: &mut Menus,
    view: View,
    variable: usize,
    members: &[Member],
    tallies: &[Option<Tally>],
) {
    let candidates = &view.knowledge.candidates;
    let odds: Vec<_> = members.iter().map(|&member| view.prices.odds(member, candidates)).collect();
    let side = |range: Range<usize>| {
        let odds = TallyOdds::of(odds[range.clone()].iter().copied());
        (reachable(&members[range.clone()], candidates), odds, range)
    };
    let (len, cut) = (members.len(), members.len().div_ceil(2));

    menus.begin(view, Topic::Variable(variable));
    menus.offer(Question::Members(0..len), |state| {
        Answer::new(tallies[state].map(|whole| (whole, 1.0)))
    });
    let (left, right) = (side(0..cut), side(cut..len));
    for ((asked, asked_odds, range), (rest, rest_odds, _)) in [(&left, &right), (&right, &left)] {
        let item = menus.offer(Question::Members(range.clone()), |state| {
            let ways = tallies[state].into_iter().flat_map(|whole| divisions(whole, *asked, *rest));
            Answer::new(
                ways.map(|(part, other)| (part, asked_odds.get(part) * rest_odds.get(other))),
            )
        });
        item.credit = SPLIT_CREDIT * item.fresh - SPLIT_DEBIT * len as f32;
    }
}

/// Deals the recruits into menus, each of which offers its first few as a new block.
pub(super) fn offer_new(
    menus: &mut Menus,
    view: View,
    mut recruits: Vec<usize>,
    open: usize,
    allowed: f32,
    rng: &mut Rng,
) {
    let candidates = &view.knowledge.candidates;
    rng.shuffle(&mut recruits);
    let size = LEAST_BLOCK + (MAX_BLOCK - LEAST_BLOCK) * open / 100;
    for slots in recruits.chunks(size).take(1 + (allowed / NEW_BLOCK_BITS) as usize) {
        let member = |&slot: &usize| Member { slot, guess: likeliest_guess(view, slot, rng) };
        let members: Vec<_> = slots.iter().map(member).collect();
        menus.begin(view, Topic::NewBlock(members.clone()));
        let mut odds = TallyOdds::of([]);
        for len in 1..=members.len() {
            odds = odds.with_slot(view.prices.odds(members[len - 1], candidates));
            let tallies = reachable(&members[..len], candidates).iter();
            let answer = Answer::new(tallies.map(|tally| (tally, odds.get(tally))));
            let item = menus.offer(Question::Members(0..len), |_| answer);
            item.credit = NEW_BLOCK_CREDIT * item.fresh;
        }
    }
}
