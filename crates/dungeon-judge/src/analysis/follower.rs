//! From a transcript's replies to the steps of its analysis, one at a time.

use std::collections::HashMap;

use dungeon_model::{Base, Code, Query, Secret};

use super::count::{Codes, Impossible, code_set};
use super::knowledge::{Knowledge, Lesson};
use super::{Step, Waste};
use crate::Transcript;

pub(super) struct Follower<'a> {
    transcript: &'a Transcript,
    knowledge: Knowledge,
    /// For each query so far, the number with which it was first asked.
    first_asked: HashMap<&'a Query, u32>,
    /// The secret, once it follows from the replies before a win, and how many of them it took.
    pub(super) deduced: Option<(Secret, u32)>,
}

impl<'a> Follower<'a> {
    pub(super) fn new(transcript: &'a Transcript) -> Self {
        let knowledge = Knowledge::new(transcript.base());
        Self { transcript, knowledge, first_asked: HashMap::new(), deduced: None }
    }

    /// Takes in the next reply, which is to the query of this `number`, and the candidates that the
    /// player had after it, if it tells them.
    pub(super) fn step(
        &mut self,
        number: u32,
        players_candidates: Option<&Vec<Vec<Code>>>,
    ) -> Result<Step, Impossible> {
        let base = self.transcript.base();
        let so_far = &self.transcript.exchanges()[..number as usize];
        let (query, feedback) = &so_far[so_far.len() - 1];
        let before = self.knowledge.candidates().to_vec();

        let first = *self.first_asked.entry(query).or_insert(number);
        let (_, first_feedback) = &so_far[first as usize - 1];
        if first_feedback != feedback {
            return Err(Impossible);
        }
        let lesson = if first < number {
            Lesson::Forced
        } else {
            self.knowledge.observe(query, *feedback)?
        };
        if let Some(slots) = players_candidates {
            self.knowledge.narrow(slots.iter().map(|codes| code_set(codes.iter().copied())))?;
        }

        let after = self.knowledge.candidates();
        let narrowed: Vec<_> = (0..base.slots())
            .filter(|&slot| after[slot] != before[slot])
            .map(|slot| (slot, members(base, after[slot]).collect()))
            .collect();
        let newly_settled = if narrowed.is_empty() { None } else { solution(base, after) };
        if let Some(secret) = newly_settled {
            // The knowledge does not keep every count, so a reply may still deny this secret.
            if so_far.iter().any(|(query, feedback)| secret.score(query) != *feedback) {
                return Err(Impossible);
            }
            if !feedback.is_win() {
                self.deduced = Some((secret, number));
            }
        }

        let waste = if feedback.is_win() {
            None
        } else if first < number {
            Some(Waste::Repeat(first))
        } else if lesson == Lesson::Forced {
            Some(Waste::Forced)
        } else {
            None
        };
        Ok(Step { narrowed, waste, is_dense: lesson == Lesson::Dense })
    }
}

fn members(base: Base, codes: Codes) -> impl Iterator<Item = Code> {
    base.codes().filter(move |&code| codes & code_set([code]) != 0)
}

/// The secret, once every slot is down to one candidate.
fn solution(base: Base, candidates: &[Codes]) -> Option<Secret> {
    if candidates.iter().any(|codes| codes.count_ones() != 1) {
        return None;
    }
    let codes = candidates.iter().flat_map(|&codes| members(base, codes)).collect();
    Secret::new(base, codes).ok()
}
