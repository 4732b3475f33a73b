//! Applying feedback: from an inquiry to the rules that refine the list, and back to knowledge.

use super::crowding::Crowding;
use super::inquiry::{Inquiry, Outcome, Succession};
use super::knowledge::Knowledge;
use super::list::{Allowance, Failure, Layout, List, Move, Plan, Rule, Word};
use super::prices::Prices;
use super::tally::Tally;
use super::variable::{Subject, Variable};

/// A refinement of the list, and the knowledge that will describe the new rows.
pub(super) struct Step {
    plan: Plan,
    next: Knowledge,
}

/// The step that answers `inquiry` with `feedback`.
pub(super) fn plan(
    knowledge: &Knowledge,
    inquiry: &Inquiry,
    feedback: Tally,
    prices: &Prices,
) -> Result<Step, Failure> {
    let (base, candidates) = (knowledge.base, knowledge.candidates.clone());
    let (subjects, successions) = inquiry.successions(knowledge, feedback);
    if successions.iter().any(|succession| succession.outcomes.is_empty()) {
        return Err(Failure::Empty);
    }
    let radices: Vec<usize> = subjects.iter().map(Subject::states).collect();
    let Layout { fields, width } = Layout::pack(&radices).ok_or(Failure::Overflow)?;
    let crowding = Crowding::watch(base, &candidates, &subjects);
    let variables =
        subjects.into_iter().zip(fields).map(|(subject, field)| Variable { subject, field });
    let next = Knowledge { base, candidates, variables: variables.collect() };

    // What each state of each new variable adds to a row.
    let (mut words, mut firsts) = (Vec::new(), Vec::new());
    for Variable { subject, field } in &next.variables {
        firsts.push(words.len());
        for (state, mass) in prices.masses(subject, &next.candidates).into_iter().enumerate() {
            let counters = Word::counters(crowding.load(subject, state));
            words.push(Word::state(*field, state) + Word::mass(mass) + counters);
        }
    }

    let (mut rules, mut start) = (Vec::new(), Word::counters(crowding.start));
    for Succession { field, heirs, outcomes } in successions {
        let move_of = |outcome: &Outcome| {
            let heirs = firsts[heirs.clone()].iter().zip(outcome.to);
            let word = heirs.fold(Word::ZERO, |sum, (first, state)| sum + words[first + state]);
            Move { from: outcome.from, tally: outcome.tally, word }
        };
        match &outcomes[..] {
            // Most slots are idle. They add the same to every row, and need no rule.
            [only] if field.is_none() && only.tally == Tally::ZERO => {
                start = start + move_of(only).word;
            }
            _ => rules.push(Rule { field, moves: outcomes.iter().map(move_of).collect() }),
        }
    }
    let alarms = crowding.alarms;
    Ok(Step { plan: Plan { rules, feedback, start, alarms, width }, next })
}

impl Step {
    /// Fills `to` with the refinements of `from`, and rules out the states that none of them has.
    pub(super) fn apply(
        mut self,
        from: &List,
        to: &mut List,
        allowance: &mut Allowance,
    ) -> Result<Knowledge, Failure> {
        let usage = from.refine(&self.plan, to, allowance)?;
        for Variable { subject, field } in &mut self.next.variables {
            usage.unused_states(*field).for_each(|state| subject.rule_out(state));
        }
        Ok(self.next)
    }
}
