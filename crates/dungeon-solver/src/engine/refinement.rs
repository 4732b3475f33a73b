//! Applying feedback: from the variables' transitions to a recipe for the list, and back to knowledge.

use super::crowding::Crowding;
use super::inquiry::Inquiry;
use super::knowledge::Knowledge;
use super::list::{Allowance, Failure, Layout, List, Move, Recipe, Rule, Word};
use super::priors::Priors;
use super::tally::Tally;
use super::transition::{Parent, Transition, Transitions};
use super::variable::{Domain, Variable};

/// A recipe for the list, and the knowledge that will describe the new rows.
pub(super) struct Refinement {
    recipe: Recipe,
    next: Knowledge,
}

impl Refinement {
    /// The refinement that answers `inquiry` with `feedback`.
    pub(super) fn new(
        knowledge: &Knowledge,
        inquiry: &Inquiry,
        feedback: Tally,
        priors: &Priors,
    ) -> Result<Self, Failure> {
        let Transitions { parents, children } = Transitions::new(knowledge, inquiry, feedback);
        if parents.iter().any(|parent| parent.transitions.is_empty()) {
            return Err(Failure::Empty);
        }
        let sizes: Vec<usize> = children.iter().map(Domain::size).collect();
        let Layout { fields, width } = Layout::pack(&sizes).ok_or(Failure::Overflow)?;
        let (base, candidates) = (knowledge.base, knowledge.candidates.clone());
        let crowding = Crowding::watch(base, &candidates, &children);
        let variables =
            children.into_iter().zip(fields).map(|(domain, field)| Variable { domain, field });
        let next = Knowledge { base, candidates, variables: variables.collect() };

        let words = StateWords::new(&next, priors, &crowding);
        let (mut rules, mut start) = (Vec::new(), Word::counters(crowding.start));
        for parent in &parents {
            let to_move = |transition| words.to_move(parent, transition);
            match &parent.transitions[..] {
                // Most slots are idle. They add the same to every row, and need no rule.
                [only] if parent.field.is_none() && only.tally == Tally::ZERO => {
                    start = start + to_move(only).word;
                }
                all => {
                    let moves = all.iter().map(to_move).collect();
                    rules.push(Rule { field: parent.field, moves });
                }
            }
        }
        Ok(Self { recipe: Recipe { rules, feedback, start, alarms: crowding.alarms, width }, next })
    }

    /// Fills `to` with the refinements of `from`, and rules out the states that none of them has.
    pub(super) fn apply(
        mut self,
        from: &List,
        to: &mut List,
        allowance: &mut Allowance,
    ) -> Result<Knowledge, Failure> {
        let support = from.refine(&self.recipe, to, allowance)?;
        for Variable { domain, field } in self.next.variables.iter_mut() {
            for state in support.missing_states(*field) {
                domain.rule_out(state);
            }
        }
        Ok(self.next)
    }
}

/// What each state of each child adds to a new row: its digit, its cost and its crowding.
struct StateWords {
    words: Vec<Word>,
    /// Where each child's words start.
    starts: Vec<usize>,
}

impl StateWords {
    fn new(next: &Knowledge, priors: &Priors, crowding: &Crowding) -> Self {
        let (mut words, mut starts) = (Vec::new(), Vec::new());
        for Variable { domain, field } in next.variables.iter() {
            starts.push(words.len());
            // The priors are a heuristic. They do not say which states there are, and however wrong
            // one is, `Word::weight` keeps it out of the rest of the word.
            let priors = priors.of_states(domain, &next.candidates);
            for state in domain.states() {
                let counters = Word::counters(crowding.load(domain, state));
                words.push(Word::state(*field, state) + Word::weight(priors[state]) + counters);
            }
        }
        Self { words, starts }
    }

    fn to_move(&self, parent: &Parent, transition: &Transition) -> Move {
        let children = self.starts[parent.children.clone()].iter().zip(transition.to);
        let word =
            children.fold(Word::ZERO, |sum, (start, state)| sum + self.words[start + state.0]);
        Move { from: transition.from, tally: transition.tally, word }
    }
}
