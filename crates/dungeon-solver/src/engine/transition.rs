//! What each possible answer to an inquiry does to the variables.
//!
//! A question replaces its variable, the *parent*, by *children* whose states also say how it was
//! answered. A lone slot has one child, with finer pieces. A block has one, or two if it splits.
//! A slot that is solved, or has joined a new block, has none.

use std::ops::Range;

use dungeon_model::Guess;

use super::block::{Block, Member, reachable};
use super::inquiry::{Inquiry, Question};
use super::knowledge::Knowledge;
use super::list::{Field, PerState, State};
use super::tally::{Division, Tally};
use super::variable::{Domain, LoneSlot};
use crate::slots::{Candidates, SlotSet};

/// One way for a parent to answer.
pub(super) struct Transition {
    pub(super) from: State,
    /// What it adds to the feedback.
    pub(super) tally: Tally,
    /// The state of each child. Entries beyond the children mean nothing.
    pub(super) to: [State; 2],
}

/// A variable of the old list, or a new block, which starts from one state that no row stores.
pub(super) struct Parent {
    pub(super) field: Field,
    /// Its part of [`Transitions::children`].
    pub(super) children: Range<usize>,
    /// Ordered by `from`.
    pub(super) transitions: Vec<Transition>,
}

/// How the variables lead to the next ones.
pub(super) struct Transitions {
    pub(super) parents: Vec<Parent>,
    pub(super) children: Vec<Domain>,
}

impl Transitions {
    /// Every answer to `inquiry`, but for those that alone exceed `feedback`.
    pub(super) fn new(knowledge: &Knowledge, inquiry: &Inquiry, feedback: Tally) -> Self {
        let candidates = &knowledge.candidates;
        let mut builder = Builder { candidates, feedback, children: Vec::new() };
        let joined: SlotSet = inquiry.new_blocks().iter().flatten().map(|m| m.slot).collect();
        let stays = |slot| !joined.contains(slot) && candidates[slot].sole_code().is_none();

        let mut parents = Vec::new();
        for (id, variable) in knowledge.variables.entries() {
            let first = builder.children.len();
            let transitions = match (inquiry.question(id), &variable.domain) {
                (&Question::Guess(guess), Domain::Lone(lone)) => builder.ask_slot(lone, guess),
                (Question::Members(asked), Domain::Block(block)) => {
                    builder.ask_block(block, asked.clone())
                }
                (Question::Nothing, Domain::Block(block)) => builder.ask_block(block, 0..0),
                (Question::Nothing, Domain::Lone(lone)) if stays(lone.slot) => {
                    builder.ask_slot(lone, Guess::BLANK)
                }
                (Question::Nothing, childless) => {
                    let end = |from| Transition::to_one(from, Tally::ZERO, State::FIRST);
                    childless.live_states().map(end).collect()
                }
                (Question::Guess(_) | Question::Members(_), _) => {
                    unreachable!("a question suits its variable")
                }
            };
            let children = first..builder.children.len();
            parents.push(Parent { field: variable.field, children, transitions });
        }
        for members in inquiry.new_blocks() {
            let (first, transitions) = (builder.children.len(), builder.form_block(members));
            parents.push(Parent { field: Field::NONE, children: first..first + 1, transitions });
        }
        Self { parents, children: builder.children }
    }
}

impl Transition {
    fn to_one(from: State, tally: Tally, to: State) -> Self {
        Self { from, tally, to: [to, State::FIRST] }
    }
}

/// Each of its methods adds one parent's children, and returns that parent's transitions.
struct Builder<'a> {
    candidates: &'a Candidates,
    feedback: Tally,
    children: Vec<Domain>,
}

impl Builder<'_> {
    fn ask_slot(&mut self, parent: &LoneSlot, guess: Guess) -> Vec<Transition> {
        let most = parent.pieces.len() * if guess == Guess::BLANK { 1 } else { 3 };
        let (mut pieces, mut transitions) =
            (PerState::with_capacity(most), Vec::with_capacity(most));
        for (from, &piece) in parent.pieces.entries() {
            for (matches, part) in piece.by_matches(guess).into_iter().enumerate() {
                let tally = Tally::of_slot(matches);
                if !part.is_empty() && tally.fits_in(self.feedback) {
                    transitions.push(Transition::to_one(from, tally, pieces.push(part)));
                }
            }
        }
        self.children.push(Domain::Lone(LoneSlot { slot: parent.slot, pieces }));
        transitions
    }

    fn ask_block(&mut self, parent: &Block, asked: Range<usize>) -> Vec<Transition> {
        let members = &parent.members;
        let rest = [&members[..asked.start], &members[asked.end..]].concat();
        let [mut asked, mut rest] = [members[asked].to_vec(), rest]
            .map(|members| Block { members, tallies: Vec::new().into() });
        let [of_asked, of_rest] = [&asked, &rest].map(|b| reachable(&b.members, self.candidates));

        let mut transitions = Vec::new();
        for (from, &whole) in parent.tallies.entries() {
            let divisions = whole.into_iter().flat_map(|whole| whole.divisions(of_asked, of_rest));
            for Division { asked: tally, rest: left } in divisions {
                if tally.fits_in(self.feedback) {
                    let mut to = [state_for(&mut asked, tally), state_for(&mut rest, left)];
                    // A block with no members is no child, so the rest then comes first.
                    if asked.members.is_empty() {
                        to.reverse();
                    }
                    transitions.push(Transition { from, tally, to });
                }
            }
        }
        let children = [asked, rest].into_iter().filter(|block| !block.members.is_empty());
        self.children.extend(children.map(Domain::Block));
        transitions
    }

    fn form_block(&mut self, members: &[Member]) -> Vec<Transition> {
        let mut block = Block { members: members.to_vec(), tallies: Vec::new().into() };
        let transitions = reachable(members, self.candidates)
            .iter()
            .filter(|tally| tally.fits_in(self.feedback))
            .map(|tally| Transition::to_one(State::FIRST, tally, block.tallies.push(Some(tally))))
            .collect();
        self.children.push(Domain::Block(block));
        transitions
    }
}

/// The state of `block` that stands for `tally`, which is added if it is new.
fn state_for(block: &mut Block, tally: Tally) -> State {
    let known = block.tallies.iter().position(|&known| known == Some(tally));
    known.map_or_else(|| block.tallies.push(Some(tally)), State)
}
