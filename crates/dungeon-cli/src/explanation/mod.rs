//! A game together with its analysis, for the reports, the page and the picture.

mod facts;
mod findings;
mod page;

use dungeon_judge::{Analysis, FullGuess, Outcome, Transcript, Waste};
use dungeon_model::{Feedback, Query, Secret};

pub(crate) use self::facts::Facts;
pub(crate) use self::findings::Findings;
pub(crate) use self::page::Page;
use crate::output;

pub(crate) struct Explanation<'a> {
    pub(crate) transcript: &'a Transcript,
    pub(crate) analysis: Analysis,
    pub(crate) won: bool,
    /// The last full guess of a lost game.
    pub(crate) guess: Option<FullGuess>,
    given_secret: Option<&'a Secret>,
}

impl<'a> Explanation<'a> {
    pub(crate) fn new(
        transcript: &'a Transcript,
        secret: Option<&'a Secret>,
        analysis: Analysis,
    ) -> Self {
        // Some judges close the stream in place of the last reply.
        let won_unanswered = transcript.queries() < transcript.limit().get()
            && secret.is_some_and(|secret| transcript.unanswered() == [secret.to_query()]);
        let won = transcript.is_won() || won_unanswered;
        let guess = if won { None } else { FullGuess::last(transcript) };
        Self { transcript, analysis, won, guess, given_secret: secret }
    }

    pub(crate) fn of(outcome: &'a Outcome) -> Self {
        Self::new(&outcome.transcript, Some(&outcome.secret), Analysis::new(&outcome.transcript))
    }

    /// Whether it was won, and in how many queries.
    pub(crate) fn ending(&self) -> String {
        let (answered, limit) = (self.transcript.queries(), self.transcript.limit().get());
        let [answered, one_more] = [answered, answered + 1].map(output::queries);
        match (self.won, self.transcript.is_won()) {
            (_, true) => format!("Won in {answered} (limit {limit})"),
            (true, _) => format!("Won in {one_more} (limit {limit}), with no reply to the last"),
            _ => format!("Not won after {answered} (limit {limit})"),
        }
    }

    /// The secret that was given, or else the one that the replies lead to.
    pub(crate) fn secret(&self) -> Option<&Secret> {
        self.given_secret.or(self.analysis.deduced.as_ref().map(|(secret, _)| secret))
    }

    /// Every query, with its reply if it got one.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (&'a Query, Option<Feedback>)> {
        let answered =
            self.transcript.exchanges().iter().map(|(query, reply)| (query, Some(*reply)));
        answered.chain(self.transcript.unanswered().iter().map(|query| (query, None)))
    }

    /// How many candidates each slot has after each reply.
    pub(crate) fn candidate_counts(&self) -> impl Iterator<Item = Vec<usize>> {
        let slots = self.transcript.base().slots();
        self.analysis.steps.iter().scan(vec![slots; slots], |counts, step| {
            for (slot, codes) in &step.narrowed {
                counts[*slot] = codes.len();
            }
            Some(counts.clone())
        })
    }

    pub(crate) fn deducible_after(&self) -> Option<u32> {
        self.analysis.deduced.as_ref().map(|&(_, query)| query)
    }

    /// The slots of the last full guess that are known to be wrong, counted from 0.
    pub(crate) fn wrong_slots(&self) -> Vec<usize> {
        let known = self.guess.as_ref().zip(self.secret());
        known.map_or_else(Vec::new, |(guess, secret)| guess.wrong_slots(secret))
    }

    /// The numbers of the queries whose reply was forced.
    pub(crate) fn wasted_queries(&self) -> Vec<u32> {
        let steps = (1..).zip(&self.analysis.steps);
        steps.filter(|(_, step)| step.waste.is_some()).map(|(number, _)| number).collect()
    }

    /// Those of the wasted queries that had been asked before.
    pub(crate) fn repeated_queries(&self) -> Vec<u32> {
        let steps = (1..).zip(&self.analysis.steps);
        let repeats = steps.filter(|(_, step)| matches!(step.waste, Some(Waste::Repeat(_))));
        repeats.map(|(number, _)| number).collect()
    }
}
