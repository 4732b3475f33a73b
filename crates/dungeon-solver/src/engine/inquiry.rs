//! A query as the engine sees it, and what each possible answer does to the variables.

use std::ops::Range;

use dungeon_model::{Guess, Query};

use super::knowledge::Knowledge;
use super::list::Field;
use super::tally::Tally;
use super::variable::{Member, Subject, by_matches, divisions, reachable};
use crate::codes::CodeSet;

/// What a query asks of one variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Nothing,
    /// A slot's guess.
    Guess(Guess),
    /// These members of a block repeat their pending guesses. Unless that is all, the block splits.
    Members(Range<usize>),
}

/// One question for each variable, and the blocks that idle slots form.
#[derive(Clone, Debug)]
pub(super) struct Inquiry {
    pub(super) questions: Vec<Question>,
    pub(super) new_blocks: Vec<Vec<Member>>,
}

/// One way for a variable to answer: from a state, with a tally, to a state of each heir.
pub(super) struct Outcome {
    pub(super) from: usize,
    pub(super) tally: Tally,
    pub(super) to: [usize; 2],
}

/// How a variable turns into its heirs: none if it is settled, two if it is a block that splits.
pub(super) struct Succession {
    pub(super) field: Field,
    pub(super) heirs: Range<usize>,
    /// Ordered by `from`.
    pub(super) outcomes: Vec<Outcome>,
}

impl Inquiry {
    /// Asks nothing of any variable.
    pub(super) fn blank(knowledge: &Knowledge) -> Self {
        let questions = vec![Question::Nothing; knowledge.variables.len()];
        Self { questions, new_blocks: Vec::new() }
    }

    pub(super) fn to_query(&self, knowledge: &Knowledge) -> Query {
        let mut guesses = vec![Guess::BLANK; knowledge.base.slots()];
        let mut asked: Vec<Member> = self.new_blocks.concat();
        for (variable, question) in knowledge.variables.iter().zip(&self.questions) {
            match (&variable.subject, question) {
                (&Subject::Slot { slot, .. }, &Question::Guess(guess)) => guesses[slot] = guess,
                (Subject::Block { members, .. }, Question::Members(range)) => {
                    asked.extend(&members[range.clone()]);
                }
                _ => {}
            }
        }
        asked.iter().for_each(|member| guesses[member.slot] = member.guess);
        Query::new(knowledge.base, guesses).expect("guesses use the digits of candidates")
    }

    /// The next variables, and how each present one leads to them if the total is `feedback`.
    pub(super) fn successions(
        &self,
        knowledge: &Knowledge,
        feedback: Tally,
    ) -> (Vec<Subject>, Vec<Succession>) {
        let candidates = &knowledge.candidates;
        let mut heirs = Heirs { candidates, feedback, subjects: Vec::new() };
        let mut successions = Vec::new();
        let joined = self.new_blocks.iter().flatten().fold(0u128, |set, m| set | 1 << m.slot);
        for (variable, question) in knowledge.variables.iter().zip(&self.questions) {
            let first = heirs.subjects.len();
            let outcomes = match (&variable.subject, question) {
                (Subject::Slot { slot, cells }, &Question::Guess(guess)) => {
                    heirs.slot(*slot, cells, guess)
                }
                (Subject::Slot { slot, cells }, _)
                    if joined >> slot & 1 == 0 && candidates[*slot].sole_code().is_none() =>
                {
                    heirs.slot(*slot, cells, Guess::BLANK)
                }
                (Subject::Block { members, tallies }, Question::Members(asked)) => {
                    heirs.block(members, tallies, asked.clone())
                }
                (Subject::Block { members, tallies }, _) => heirs.block(members, tallies, 0..0),
                (settled, _) => {
                    let outcome = |from| Outcome { from, tally: Tally::ZERO, to: [0; 2] };
                    settled.live_states().map(outcome).collect()
                }
            };
            let heirs = first..heirs.subjects.len();
            successions.push(Succession { field: variable.field, heirs, outcomes });
        }
        for members in &self.new_blocks {
            let (first, outcomes) = (heirs.subjects.len(), heirs.new_block(members));
            successions.push(Succession { field: Field::NONE, heirs: first..first + 1, outcomes });
        }
        (heirs.subjects, successions)
    }
}

/// Collects the next variables. It leaves out outcomes that alone exceed the feedback.
struct Heirs<'a> {
    candidates: &'a [CodeSet],
    feedback: Tally,
    subjects: Vec<Subject>,
}

impl Heirs<'_> {
    fn allows(&self, tally: Tally) -> bool {
        self.feedback.without(tally).is_some()
    }

    fn slot(&mut self, slot: usize, old_cells: &[CodeSet], guess: Guess) -> Vec<Outcome> {
        let most = old_cells.len() * if guess == Guess::BLANK { 1 } else { 3 };
        let (mut cells, mut outcomes) = (Vec::with_capacity(most), Vec::with_capacity(most));
        for (from, &cell) in old_cells.iter().enumerate() {
            for (matches, part) in by_matches(cell, guess).into_iter().enumerate() {
                let tally = Tally::of_slot(matches);
                if !part.is_empty() && self.allows(tally) {
                    outcomes.push(Outcome { from, tally, to: [cells.len(), 0] });
                    cells.push(part);
                }
            }
        }
        self.subjects.push(Subject::Slot { slot, cells });
        outcomes
    }

    fn block(
        &mut self,
        members: &[Member],
        old: &[Option<Tally>],
        asked: Range<usize>,
    ) -> Vec<Outcome> {
        let rest = [&members[..asked.start], &members[asked.end..]].concat();
        let halves = [members[asked].to_vec(), rest];
        let [asked, rest] = [&halves[0], &halves[1]].map(|half| reachable(half, self.candidates));
        let (mut tallies, mut outcomes) = ([Vec::new(), Vec::new()], Vec::new());
        for (from, whole) in old.iter().enumerate() {
            for (tally, other) in whole.iter().flat_map(|&whole| divisions(whole, asked, rest)) {
                if self.allows(tally) {
                    let mut to = [number(&mut tallies[0], tally), number(&mut tallies[1], other)];
                    if halves[0].is_empty() {
                        to.reverse();
                    }
                    outcomes.push(Outcome { from, tally, to });
                }
            }
        }
        let heirs = halves.into_iter().zip(tallies).filter(|(members, _)| !members.is_empty());
        self.subjects.extend(heirs.map(|(members, tallies)| Subject::Block { members, tallies }));
        outcomes
    }

    fn new_block(&mut self, members: &[Member]) -> Vec<Outcome> {
        let possible = reachable(members, self.candidates).iter().filter(|&t| self.allows(t));
        let outcome = |(state, tally)| Outcome { from: 0, tally, to: [state, 0] };
        let outcomes: Vec<_> = possible.enumerate().map(outcome).collect();
        let tallies = outcomes.iter().map(|outcome| Some(outcome.tally)).collect();
        self.subjects.push(Subject::Block { members: members.to_vec(), tallies });
        outcomes
    }
}

/// The state that stands for `tally`, which is added if it is new.
fn number(tallies: &mut Vec<Option<Tally>>, tally: Tally) -> usize {
    tallies.iter().position(|&known| known == Some(tally)).unwrap_or_else(|| {
        tallies.push(Some(tally));
        tallies.len() - 1
    })
}
