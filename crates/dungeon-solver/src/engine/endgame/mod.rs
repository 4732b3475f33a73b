//! The endgame. Once few secrets are left they are listed one by one, which enforces all-different
//! exactly, and lets a query be judged by its exact effect and its chance to win.

mod choice;
mod secrets;
#[cfg(test)]
mod tests;

use dungeon_model::{Base, Code, Guess, Query, Rng};

use super::Contradiction;
use super::knowledge::Knowledge;
use super::list::List;
use super::tally::Tally;
use super::tuning::Tuning;
use crate::CodeSet;
use crate::slots::{Candidates, PerSlot, Slot};

/// The most open slots in an endgame.
const MAX_OPEN: usize = 31;

/// Every secret that is still possible.
pub(super) struct Endgame {
    base: Base,
    candidates: Candidates,
    /// The slots that were open when the endgame began. The next two fields speak only of these,
    /// each by its *position* here.
    open: Vec<Slot>,
    secrets: Vec<Vec<Code>>,
    /// The guesses of the query that waits for feedback.
    guesses: Vec<Guess>,
}

impl Endgame {
    /// Lists the secrets, unless there are more than `most` or they are too hard to find.
    pub(super) fn start(
        knowledge: &Knowledge,
        list: &List,
        most: usize,
    ) -> Result<Option<Self>, Contradiction> {
        let open: Vec<Slot> = knowledge.open_slots().collect();
        let Some(secrets) = secrets::behind(knowledge, list, &open, most) else { return Ok(None) };
        Self::new(knowledge.base, knowledge.candidates.clone(), open, secrets).map(Some)
    }

    pub(super) fn candidates(&self) -> &Candidates {
        &self.candidates
    }

    pub(super) fn choose(&mut self, passes: usize, tuning: &Tuning, rng: &mut Rng) -> Query {
        self.guesses = choice::best_guesses(self, passes, tuning, rng);
        // The choice is a heuristic, and `after` would misread the reply to too few guesses.
        assert!(self.guesses.len() == self.open.len(), "each open slot has one guess");
        let solved = |set: &CodeSet| set.sole_code().map_or(Guess::BLANK, Guess::from);
        let mut guesses: PerSlot<Guess> = self.candidates.iter().map(solved).collect();
        for (&slot, &guess) in self.open.iter().zip(&self.guesses) {
            guesses[slot] = guess;
        }
        Query::new(self.base, guesses.to_vec()).expect("guesses use the digits of candidates")
    }

    /// The endgame with only the secrets that give `feedback` to the last query.
    pub(super) fn after(&self, feedback: Tally) -> Result<Self, Contradiction> {
        let solved = (self.base.slots() - self.open.len()) as u8;
        let tally = feedback.without(Tally { hits: solved, exact: solved }).ok_or(Contradiction)?;
        let fitting = self.secrets.iter().filter(|secret| score(&self.guesses, secret) == tally);
        Self::new(self.base, self.candidates.clone(), self.open.clone(), fitting.cloned().collect())
    }

    fn new(
        base: Base,
        mut candidates: Candidates,
        open: Vec<Slot>,
        secrets: Vec<Vec<Code>>,
    ) -> Result<Self, Contradiction> {
        if secrets.is_empty() {
            return Err(Contradiction);
        }
        for (position, &slot) in open.iter().enumerate() {
            candidates[slot] = secrets.iter().map(|secret| secret[position]).collect();
        }
        Ok(Self { base, candidates, open, secrets, guesses: Vec::new() })
    }
}

fn score(guesses: &[Guess], secret: &[Code]) -> Tally {
    let tallies = guesses.iter().zip(secret).map(|(&guess, &code)| Tally::of_guess(guess, code));
    tallies.fold(Tally::ZERO, |sum, tally| sum + tally)
}
