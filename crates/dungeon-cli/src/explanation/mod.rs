//! A game together with its analysis, for the reports, the page and the picture.

pub(crate) mod bits;
mod facts;
mod findings;
mod page;
mod stderr_excerpt;
mod stuck;

use dungeon_judge::{
    Analysis, Contradiction, Diagnosis, Fault, FullGuess, Outcome, Referee, Review, Transcript,
    Verdict, Waste,
};
use dungeon_model::{Code, Feedback, Query, Secret};

pub(crate) use self::facts::Facts;
pub(crate) use self::findings::Findings;
pub(crate) use self::page::Page;
pub(crate) use self::stderr_excerpt::{StderrExcerpt, first_error};
use self::stuck::Stuck;
use crate::format;

/// Four times the usual limit of 8 MB. Few programs grow such a stack on purpose.
const LARGE_STACK_BYTES: u64 = 32 << 20;

/// It decides nothing: who won, and why not, is the word of an `Outcome`, a `Review` or a `Referee`.
pub(crate) struct Explanation<'a> {
    pub(crate) transcript: &'a Transcript,
    pub(crate) analysis: Analysis,
    pub(crate) won: bool,
    /// How the game ended, in a line.
    pub(crate) ending: String,
    /// The query that found the secret. A crash or a bad line after it may still lose the game.
    winning_query: Option<u32>,
    /// It is not if the last query got no reply, and may or may not be the secret.
    pub(crate) result_is_known: bool,
    /// Whether a line that is no query ended the game.
    ends_in_a_bad_line: bool,
    /// Past a malformed line, a file may hold replies that were not read.
    is_read_to_end: bool,
    malformed_reply_query: Option<u32>,
    stuck: Option<Stuck>,
    /// The last full guess of a game that did not find the secret.
    guess: Option<FullGuess>,
    diagnosis: Option<Diagnosis>,
    given_secret: Option<&'a Secret>,
    /// Whether a reply does not fit the secret, so that either it or the secret is false.
    pub(crate) is_wrongly_scored: bool,
    has_players_candidates: bool,
}

impl<'a> Explanation<'a> {
    pub(crate) fn of_outcome(outcome: &'a Outcome) -> Self {
        let Outcome { transcript, secret, fault, .. } = outcome;
        Self {
            won: outcome.verdict() == Verdict::Accepted,
            ending: format!("{}: {}", outcome.verdict(), reason(outcome)),
            ends_in_a_bad_line: matches!(
                fault,
                Some(Fault::Malformed { .. } | Fault::Unreadable { .. })
            ),
            ..Self::new(transcript, Some(secret), Analysis::new(transcript), None)
        }
    }

    pub(crate) fn of_review(review: &'a Review) -> Self {
        let Review { transcript, secret, winning_query, undecided_query, error, .. } = review;
        let mut game =
            Self::new(transcript, secret.as_ref(), Analysis::of_review(review), *winning_query);
        game.won = review.is_won();
        game.is_read_to_end = review.is_read_to_end;
        game.malformed_reply_query = review.malformed_reply_query;
        if let Some(error) = error {
            game.ending = format!("A fault at {error}");
            game.ends_in_a_bad_line = !review.is_wrongly_scored();
        }
        if let Some(query) = *undecided_query {
            let doubt = if game.analysis.ends_before.is_some() {
                "got no reply, and the earlier ones cannot all be true"
            } else {
                "fits every reply, but got none itself"
            };
            let limit = transcript.limit().get();
            game.ending = format!("The result is not known: query {query} (limit {limit}) {doubt}");
            game.result_is_known = false;
            (game.guess, game.diagnosis, game.stuck) = (None, None, None);
        }
        game.is_wrongly_scored = review.is_wrongly_scored();
        if game.analysis.ends_before.is_some() {
            (game.diagnosis, game.stuck) = (None, None);
        }
        game
    }

    /// `known` holds the player's own candidates for each slot after each reply.
    pub(crate) fn of_play(referee: &'a Referee, known: &[Vec<Vec<Code>>]) -> Self {
        let analysis = Analysis::with_candidates(referee.transcript(), known);
        Self {
            has_players_candidates: true,
            ..Self::new(referee.transcript(), Some(referee.secret()), analysis, None)
        }
    }

    /// `winning_query` is needed only for a win that no reply announces.
    fn new(
        transcript: &'a Transcript,
        secret: Option<&'a Secret>,
        analysis: Analysis,
        winning_query: Option<u32>,
    ) -> Self {
        let winning_query = winning_query.or(transcript.is_won().then_some(transcript.queries()));
        let guess = if winning_query.is_some() { None } else { FullGuess::last(transcript) };
        let diagnose = |guess| Diagnosis::new(guess, transcript, &analysis, secret);
        Self {
            transcript,
            won: winning_query.is_some(),
            ending: ending(transcript, winning_query),
            winning_query,
            result_is_known: true,
            ends_in_a_bad_line: false,
            is_read_to_end: true,
            malformed_reply_query: None,
            stuck: Stuck::find(&analysis).filter(|_| winning_query.is_none()),
            diagnosis: guess.as_ref().map(diagnose),
            guess,
            analysis,
            given_secret: secret,
            is_wrongly_scored: false,
            has_players_candidates: false,
        }
    }

    /// Where the analysis ends and why, in the words of every output, if that is before the game does.
    pub(crate) fn early_end(&self) -> Option<String> {
        let query = self.analysis.ends_before?;
        let fault = if self.is_wrongly_scored {
            "does not fit the secret"
        } else {
            "contradicts the earlier ones: one of these replies is false"
        };
        Some(format!("ends before query {query}, whose reply {fault}"))
    }

    /// The secret to show beside the game: the claimed one, unless a reply does not fit it.
    pub(crate) fn secret(&self) -> Option<&Secret> {
        if self.is_wrongly_scored { None } else { self.claimed_secret() }
    }

    /// The secret that was given, or else the one that the replies lead to.
    pub(crate) fn claimed_secret(&self) -> Option<&Secret> {
        self.given_secret.or(self.analysis.deduced.as_ref().map(|(secret, _)| secret))
    }

    /// Whether the candidates come close to what the player could know.
    pub(crate) fn sees_knowledge(&self) -> bool {
        self.has_players_candidates || self.deducible_after().is_some() || !self.analysis.is_blind()
    }

    /// The query whose reply the program may have misread.
    fn suspect_query(&self) -> Option<u32> {
        match self.diagnosis {
            Some(Diagnosis::Misread(suspect)) => Some(suspect.misread.query),
            _ => None,
        }
    }

    /// Where to start looking if the guess contradicts replies, and none of them is a suspect.
    fn leading_contradiction(&self) -> Option<Contradiction> {
        match self.diagnosis {
            Some(Diagnosis::Spread { .. }) => self.guess.as_ref()?.leading_contradiction(),
            _ => None,
        }
    }

    /// The query that the findings give beside the first wrong slot, where they list the wrong slots
    /// and name no suspect.
    fn first_mistakes_query(&self) -> Option<u32> {
        match self.diagnosis? {
            Diagnosis::Spread { .. } | Diagnosis::Consistent => {
                self.guess.as_ref()?.last_asked[*self.marked_slots().first()?]
            }
            _ => None,
        }
    }

    /// The query that tells most of how the game went. A cause comes before its symptom.
    fn telling_query(&self) -> u32 {
        let otherwise = if self.won { 1 } else { self.turns().count() as u32 };
        // A wrong slot also changes `p1` in searches for other codes, which went well. So a reply whose
        // `p2` still fits says less than that slot does.
        let contradiction = self.leading_contradiction();
        let of_p2 = contradiction.filter(|found| found.reply.p2 != found.implied.p2);
        self.analysis
            .ends_before
            .or(self.suspect_query())
            .or(of_p2.map(|found| found.query))
            .or(self.first_mistakes_query())
            .or(contradiction.map(|found| found.query))
            .or(self.stuck.map(|stuck| stuck.from))
            .unwrap_or(otherwise)
    }

    /// Every query, with its reply if it got one.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (&'a Query, Option<Feedback>)> {
        let answered =
            self.transcript.exchanges().iter().map(|(query, reply)| (query, Some(*reply)));
        answered.chain(self.transcript.unanswered().iter().map(|query| (query, None)))
    }

    /// What a query without feedback got instead, in the words of every output.
    pub(crate) fn in_place_of_reply(&self, query: u32) -> &'static str {
        if self.malformed_reply_query == Some(query) {
            "a malformed reply"
        } else if self.is_read_to_end {
            "no reply"
        } else {
            "no reply that could be read"
        }
    }

    /// How many candidates each slot has after each reply that the analysis followed.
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

    /// The slots of the last full guess that differ from the claimed secret, counted from 0.
    fn wrong_slots(&self) -> Vec<usize> {
        let known = self.guess.as_ref().zip(self.claimed_secret());
        known.map_or_else(Vec::new, |(guess, secret)| guess.wrong_slots(secret))
    }

    /// The wrong slots, unless the secret is in doubt, or the guess was a probe, which was never
    /// meant to be right.
    pub(crate) fn marked_slots(&self) -> Vec<usize> {
        if self.is_wrongly_scored || self.diagnosis == Some(Diagnosis::Probe) {
            Vec::new()
        } else {
            self.wrong_slots()
        }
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

/// Why the game got its verdict.
pub(crate) fn reason(outcome: &Outcome) -> String {
    let Some(fault) = &outcome.fault else {
        return format!("query {} was the secret", outcome.transcript.queries());
    };
    let mut reason = fault.reason(&outcome.transcript);
    if matches!(fault, Fault::WallTime { .. }) {
        if let Some(wait) = outcome.starved_for {
            let seconds = wait.as_secs_f64();
            reason += &format!("; the program waited at least {seconds:.3} s for a processor");
        }
        if outcome.never_read_q {
            reason += "; the program never read Q: if the command builds it, build it beforehand";
        }
    }
    if outcome.stack_bytes > LARGE_STACK_BYTES {
        reason += &format!("; the stack grew to at least {} MB", outcome.stack_bytes >> 20);
    }
    reason
}

fn ending(transcript: &Transcript, winning_query: Option<u32>) -> String {
    let limit = transcript.limit().get();
    let Some(queries) = winning_query.map(format::queries) else {
        return format!("Not won after {} (limit {limit})", format::queries(transcript.queries()));
    };
    let remark = if transcript.is_won() { "" } else { ", with no reply to the last" };
    format!("Won in {queries} (limit {limit}){remark}")
}
