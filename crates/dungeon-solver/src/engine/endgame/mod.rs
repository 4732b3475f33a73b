//! The ending. Once few secrets are left they are listed one by one, which enforces all-different
//! exactly, and lets a query be judged by its exact effect and its chance to win.

mod census;
mod choice;

use dungeon_model::{Base, Code, Guess, Query, Rng};

use super::Contradiction;
use super::knowledge::Knowledge;
use super::list::List;
use super::tally::Tally;
use crate::codes::CodeSet;

/// The most open slots in an ending.
const MAX_OPEN: usize = 31;

/// Every secret that is still possible.
pub(super) struct Ending {
    base: Base,
    pub(super) candidates: Vec<CodeSet>,
    /// The slots that were open when the ending began. The next two fields speak only of these.
    open: Vec<usize>,
    secrets: Vec<Vec<Code>>,
    pending: Vec<Guess>,
}

impl Ending {
    /// Lists the secrets, unless there are more than `most` or they are too hard to find.
    pub(super) fn start(
        knowledge: &Knowledge,
        list: &List,
        most: usize,
    ) -> Result<Option<Self>, Contradiction> {
        let open: Vec<usize> = knowledge.open_slots().collect();
        let Some(secrets) = census::secrets(knowledge, list, &open, most) else { return Ok(None) };
        let (base, candidates) = (knowledge.base, knowledge.candidates.clone());
        let mut ending = Self { base, candidates, open, secrets: Vec::new(), pending: Vec::new() };
        ending.keep(secrets)?;
        Ok(Some(ending))
    }

    pub(super) fn choose(&mut self, passes: usize, rng: &mut Rng) -> Query {
        self.pending = choice::best_guesses(self, passes, rng);
        let solved = |set: &CodeSet| set.sole_code().map_or(Guess::BLANK, Guess::from);
        let mut guesses: Vec<Guess> = self.candidates.iter().map(solved).collect();
        self.open.iter().zip(&self.pending).for_each(|(&slot, &guess)| guesses[slot] = guess);
        Query::new(self.base, guesses).expect("guesses use the digits of candidates")
    }

    pub(super) fn observe(&mut self, feedback: Tally) -> Result<(), Contradiction> {
        let solved = (self.base.slots() - self.open.len()) as u8;
        let tally = feedback.without(Tally { hits: solved, exact: solved }).ok_or(Contradiction)?;
        let fitting = self.secrets.iter().filter(|secret| score(&self.pending, secret) == tally);
        self.keep(fitting.cloned().collect())
    }

    fn keep(&mut self, secrets: Vec<Vec<Code>>) -> Result<(), Contradiction> {
        if secrets.is_empty() {
            return Err(Contradiction);
        }
        for (at, &slot) in self.open.iter().enumerate() {
            let codes = secrets.iter().map(|secret| CodeSet::only(secret[at]));
            self.candidates[slot] = codes.fold(CodeSet::EMPTY, |all, code| all | code);
        }
        self.secrets = secrets;
        Ok(())
    }
}

fn score(guesses: &[Guess], secret: &[Code]) -> Tally {
    let tallies = guesses.iter().zip(secret).map(|(&guess, &code)| Tally::of_guess(guess, code));
    tallies.fold(Tally::ZERO, |sum, tally| sum + tally)
}
