//! A query as the engine sees it: one question for each variable.

use std::ops::Range;

use dungeon_model::{Guess, Query};

use super::block::Member;
use super::knowledge::Knowledge;
use super::tally::MAX_BLOCK;
use super::variable::{Domain, PerVariable, Variable, VariableId};
use crate::slots::{PerSlot, SlotSet};

/// What a query asks of one variable.
///
/// A kind of question is known in four places: [`design`](super::design) offers it, [`Inquiry::new`]
/// checks it, [`Inquiry::to_query`] spells it, and [`transition`](super::transition) says what its
/// answers do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Nothing,
    /// A lone slot's guess.
    Guess(Guess),
    /// These members of a block are asked their guesses. Unless that is all, the block splits.
    Members(Range<usize>),
}

/// What the [design](super::design) hands over. Nothing in it has been checked.
pub(super) struct Draft {
    pub(super) questions: PerVariable<Question>,
    /// The blocks that idle slots form. Every member is asked its guess.
    pub(super) new_blocks: Vec<Vec<Member>>,
}

/// One question for each variable, and the blocks that idle slots form.
///
/// Exact code takes its feedback, and it suits only the knowledge that it was checked against. So the
/// engine takes none from a heuristic, but makes it of a [`Draft`] at each turn.
#[derive(Debug)]
pub(super) struct Inquiry {
    questions: PerVariable<Question>,
    new_blocks: Vec<Vec<Member>>,
}

impl Inquiry {
    /// Asks nothing of any variable.
    pub(super) fn blank(knowledge: &Knowledge) -> Self {
        let questions = vec![Question::Nothing; knowledge.variables.len()].into();
        Self { questions, new_blocks: Vec::new() }
    }

    /// Checks all that the exact code assumes of a draft.
    ///
    /// # Panics
    /// If the heuristic is broken. To play on could lose the secret, and blame an honest judge.
    pub(super) fn new(knowledge: &Knowledge, Draft { questions, new_blocks }: Draft) -> Self {
        assert!(questions.len() == knowledge.variables.len(), "each variable has one question");
        let mut idle = SlotSet::default();
        for (id, Variable { domain, .. }) in knowledge.variables.entries() {
            match (&questions[id], domain) {
                (Question::Nothing, Domain::Lone(lone)) if domain.live_states().count() == 1 => {
                    idle.insert(lone.slot);
                }
                (Question::Nothing, _) | (Question::Guess(_), Domain::Lone(_)) => {}
                (Question::Members(asked), Domain::Block(block)) => {
                    assert!(
                        block.members.get(asked.clone()).is_some(),
                        "a block has those members"
                    );
                }
                _ => panic!("a question suits its variable"),
            }
        }
        for members in &new_blocks {
            assert!((1..=MAX_BLOCK).contains(&members.len()), "a block's tallies fit a set");
            for member in members {
                assert!(idle.contains(member.slot), "a new block takes idle slots, each once");
                idle.remove(member.slot);
            }
        }
        Self { questions, new_blocks }
    }

    pub(super) fn question(&self, variable: VariableId) -> &Question {
        &self.questions[variable]
    }

    pub(super) fn new_blocks(&self) -> &[Vec<Member>] {
        &self.new_blocks
    }

    /// # Panics
    /// If a guess has a digit outside the base.
    pub(super) fn to_query(&self, knowledge: &Knowledge) -> Query {
        let mut guesses = PerSlot::from(vec![Guess::BLANK; knowledge.base.slots()]);
        let mut asked: Vec<Member> = self.new_blocks.concat();
        for (id, variable) in knowledge.variables.entries() {
            match (&self.questions[id], &variable.domain) {
                (Question::Nothing, _) => {}
                (&Question::Guess(guess), Domain::Lone(lone)) => guesses[lone.slot] = guess,
                (Question::Members(range), Domain::Block(block)) => {
                    asked.extend(&block.members[range.clone()]);
                }
                (Question::Guess(_) | Question::Members(_), _) => {
                    unreachable!("a question suits its variable")
                }
            }
        }
        for member in &asked {
            guesses[member.slot] = member.guess;
        }
        Query::new(knowledge.base, guesses.to_vec()).expect("guesses use the digits of candidates")
    }
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use dungeon_model::Base;

    use super::*;
    use crate::CodeSet;
    use crate::engine::Tally;
    use crate::engine::block::Block;
    use crate::engine::variable::LoneSlot;
    use crate::id::Id;
    use crate::slots::Slot;

    const GUESS: Question = Question::Guess(Guess::BLANK);

    fn members(slots: impl IntoIterator<Item = usize>) -> Vec<Member> {
        slots.into_iter().map(|it| Member { slot: Slot::new(it), guess: Guess::BLANK }).collect()
    }

    /// Variable 0 is slot 0 with two states, and variable 1 a block of the slots 1 and 15. Each other
    /// variable is the idle slot of its number.
    fn knowledge() -> Knowledge {
        let mut knowledge = Knowledge::new(Base::new(4).unwrap());
        let pieces = knowledge.base.digits().take(2).map(CodeSet::with_tens).collect();
        let block = Block { members: members([1, 15]), tallies: vec![Some(Tally::ZERO)].into() };
        let mut variables = knowledge.variables.split_last().unwrap().1.to_vec();
        variables[0].domain = Domain::Lone(LoneSlot { slot: Slot::new(0), pieces });
        variables[1].domain = Domain::Block(block);
        knowledge.variables = variables.into();
        knowledge
    }

    fn is_accepted(asked: &[(usize, Question)], new_blocks: &[Vec<Member>]) -> bool {
        let mut questions = vec![Question::Nothing; knowledge().variables.len()];
        for (variable, question) in asked {
            questions[*variable] = question.clone();
        }
        let draft = Draft { questions: questions.into(), new_blocks: new_blocks.to_vec() };
        catch_unwind(|| Inquiry::new(&knowledge(), draft)).is_ok()
    }

    #[test]
    fn each_variable_needs_one_question_that_suits_it() {
        assert!(is_accepted(&[(0, GUESS), (1, Question::Members(0..2)), (2, GUESS)], &[]));
        for unsuited in [(1, GUESS), (1, Question::Members(1..3)), (2, Question::Members(0..1))] {
            assert!(!is_accepted(std::slice::from_ref(&unsuited), &[]), "{unsuited:?}");
        }
        let too_many = vec![Question::Nothing; knowledge().variables.len() + 1];
        let draft = Draft { questions: too_many.into(), new_blocks: Vec::new() };
        assert!(catch_unwind(|| Inquiry::new(&knowledge(), draft)).is_err());
    }

    #[test]
    fn a_new_block_takes_from_one_to_the_most_slots() {
        for len in 0..=MAX_BLOCK + 1 {
            assert_eq!(is_accepted(&[], &[members(2..2 + len)]), (1..=MAX_BLOCK).contains(&len));
        }
    }

    #[test]
    fn a_new_block_takes_only_idle_slots_that_nothing_else_asks() {
        assert!(is_accepted(&[(2, GUESS)], &[members([3, 4]), members([5])]));
        assert!(!is_accepted(&[(2, GUESS)], &[members([3, 2])]));
        assert!(!is_accepted(&[], &[members([3, 4]), members([4])]));
        for slots in [[3, 3], [3, 0], [3, 15]] {
            assert!(!is_accepted(&[], &[members(slots)]), "{slots:?}");
        }
    }
}
