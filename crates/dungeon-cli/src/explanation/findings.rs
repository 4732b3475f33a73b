//! What the analysis found, in a few lines.

use std::fmt::{self, Display, Formatter};

use dungeon_judge::{Contradiction, Diagnosis, FullGuess, Suspect};
use dungeon_model::{Code, Guess, Query};
use serde::Serialize;

use super::stuck::Stuck;
use super::{Explanation, bits};
use crate::format::{self, MOST_LISTED, noun, row, shortened};

/// Rows of a label and a sentence. The page makes links of the queries that they name.
#[derive(Default, Serialize)]
pub(crate) struct Findings(Vec<(&'static str, String)>);

impl Findings {
    /// Why the game was lost, if it was, and where its queries went.
    pub(crate) fn new(game: &Explanation) -> Self {
        let mut findings = Self::default();
        let Some((last, reply)) = game.transcript.exchanges().last() else { return findings };
        if let Some(end) = game.early_end() {
            findings.add("analysis", end);
            if !game.wasted_queries().is_empty() {
                findings.add("waste", format!("until then {}", waste(game)));
            }
            return findings;
        }
        if let Some(queries) = game.winning_query {
            let rate = bits::in_secret(game.transcript.base()) / f64::from(queries);
            findings.add("bits", format!("{rate:.2} a query"));
        } else if game.ends_in_a_bad_line && game.guess.is_none() {
            // That line may be the very full guess that seems to be missing. It is its own
            // explanation, and the only news is a search that had finished before it.
            if game.analysis.deduced.is_none() {
                return findings;
            }
        } else if game.result_is_known {
            let query = game.transcript.queries();
            findings.add("reply", format!("the last was `{reply}`, to query {query}"));
            match game.guess.as_ref().zip(game.diagnosis) {
                Some((guess, diagnosis)) => findings.add_guess(game, guess, diagnosis),
                None => findings.add("guess", blanks(last)),
            }
            if let Some(stuck) = game.stuck {
                findings.add_stuck(game, stuck);
            }
        }
        findings.add_analysis(game);
        findings
    }

    fn add(&mut self, label: &'static str, sentence: impl Into<String>) {
        self.0.push((label, sentence.into()));
    }

    fn add_guess(&mut self, game: &Explanation, guess: &FullGuess, diagnosis: Diagnosis) {
        let wrong = game.marked_slots();
        let fault = match (diagnosis, wrong.len()) {
            (Diagnosis::Probe, _) => "looks like a probe, not an answer".into(),
            (Diagnosis::TooLate, _) => "is the secret, but came too late".into(),
            (Diagnosis::Unanswered, _) if !game.is_read_to_end => {
                format!("is the secret, but got {}", game.in_place_of_reply(guess.query))
            }
            (Diagnosis::Unanswered, _) => "is the secret, but was not answered".into(),
            (_, 0) => "needs --case or --seed to show its wrong slots".into(),
            (_, slots) => format!("is wrong in {slots} {}", noun(slots, "slot", "slots")),
        };
        self.add("guess", format!("query {}, the last full guess, {fault}", guess.query));
        match diagnosis {
            Diagnosis::Probe | Diagnosis::TooLate | Diagnosis::Unanswered => {}
            Diagnosis::Inverted => {
                self.add(
                    "suspect",
                    "the output: it gives the slot of each code, not the code of each slot",
                );
            }
            Diagnosis::DigitsSwapped => {
                self.add("suspect", "the output: it is the secret with each code's digits swapped");
            }
            Diagnosis::Garbled => {
                self.add(
                    "suspect",
                    "the output: the secret could be deduced, yet nearly every slot is wrong",
                );
            }
            Diagnosis::Misread(suspect) => {
                self.add_mistakes(game, guess);
                self.add_misread(suspect);
            }
            Diagnosis::Consistent => {
                self.add_mistakes(game, guess);
                let reading = if !guess.repeated_codes().is_empty() {
                    ", but it is no permutation"
                } else if !wrong.is_empty() {
                    ", so they had not settled the secret"
                } else {
                    ""
                };
                self.add("suspect", format!("none: the guess fits every earlier reply{reading}"));
            }
            Diagnosis::Spread { contradictions } => {
                self.add_mistakes(game, guess);
                self.add_contradictions(game, contradictions);
            }
            _ => self.add_mistakes(game, guess),
        }
    }

    fn add_mistakes(&mut self, game: &Explanation, guess: &FullGuess) {
        if let Some(secret) = game.secret() {
            let mistake = |slot: usize| {
                let (guessed, held) = (guess.codes[slot], secret.codes()[slot]);
                let when = guess.last_asked[slot].map(|query| {
                    let is_blank = asked(game, query).guesses()[slot] == Guess::BLANK;
                    let subject =
                        if is_blank { format!("code {guessed}") } else { "this slot".into() };
                    format!(" (see query {query}, which asked about {subject})")
                });
                format!("slot {} holds {held}, not {guessed}{}", slot + 1, when.unwrap_or_default())
            };
            for line in shortened(game.wrong_slots().into_iter().map(mistake)) {
                self.add("", line);
            }
        }
        let repeated = shortened(guess.repeated_codes().iter().map(Code::to_string));
        if !repeated.is_empty() {
            self.add("", format!("it uses a code more than once: {}", repeated.join(", ")));
        }
    }

    fn add_misread(&mut self, Suspect { channel, contradictions, misread, .. }: Suspect) {
        let query = misread.query;
        self.add("suspect", format!("query {query}: the program may have misread its reply"));
        self.add("", both_replies(misread));
        let rank = match contradictions {
            1 => "the only reply".into(),
            replies => format!("one of {replies} replies"),
        };
        self.add("", format!("it is {rank} whose {channel} the guess contradicts"));
    }

    /// Gives the plain facts where they point to no reply.
    fn add_contradictions(&mut self, game: &Explanation, count: usize) {
        let replies = format!("{count} {}", noun(count, "reply", "replies"));
        self.add(
            "suspect",
            format!("cannot tell which reply was misread, if any; the guess contradicts {replies}"),
        );
        let Some(first) = game.leading_contradiction() else { return };
        let which = if first.reply.p2 == first.implied.p2 {
            "that it contradicts"
        } else {
            "whose p2 it contradicts"
        };
        self.add("", format!("query {} got the first reply {which}", first.query));
        self.add("", both_replies(first));
    }

    fn add_stuck(
        &mut self,
        game: &Explanation,
        Stuck { from, variety, commonest, repeats }: Stuck,
    ) {
        self.add(
            "stuck",
            format!("from query {from} on it learned nothing: every reply was forced"),
        );
        let most = format!("query {commonest}, {repeats} more {}", noun(repeats, "time", "times"));
        let repeated = match variety {
            1 => most,
            _ => format!("{variety} queries, above all {most}"),
        };
        self.add("", format!("it repeated {repeated}: {}", content(asked(game, commonest))));
        if matches!(game.diagnosis, None | Some(Diagnosis::Probe)) {
            self.add("", "have it end with its belief as a full guess, and the judge can look for a misread reply");
        }
    }

    /// Whatever the analysis finds is proven. That it finds nothing is news only if it is not blind.
    fn add_analysis(&mut self, game: &Explanation) {
        let is_blind = game.analysis.is_blind();
        if let Some(query) = game.deducible_after() {
            self.add("known", format!("the secret could be deduced after query {query}"));
        } else if game.sees_knowledge() {
            self.add("known", partial_knowledge(game));
        }
        if !game.wasted_queries().is_empty() {
            self.add("waste", waste(game));
        } else if !is_blind {
            self.add("waste", "none found");
        }
        if is_blind {
            let unseen = if game.sees_knowledge() { "wasted" } else { "known or wasted" };
            self.add(
                "analysis",
                format!(
                    "cannot follow such dense queries, so it cannot tell how much was {unseen}"
                ),
            );
        }
    }
}

impl Display for Findings {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (label, sentence) in &self.0 {
            f.write_str(&row(label, sentence))?;
        }
        Ok(())
    }
}

/// The answered query with this number.
fn asked<'a>(game: &Explanation<'a>, number: u32) -> &'a Query {
    &game.transcript.exchanges()[number as usize - 1].0
}

fn both_replies(Contradiction { reply, implied, .. }: Contradiction) -> String {
    format!("that was `{reply}`, and would be `{implied}` if the guess were right")
}

/// What a query asks, in a few words.
fn content(query: &Query) -> String {
    let guesses = (1..).zip(query.guesses()).filter(|(_, guess)| **guess != Guess::BLANK);
    let (slots, guesses): (Vec<u32>, Vec<Guess>) = guesses.unzip();
    let place = format!("{} {}", noun(slots.len(), "slot", "slots"), runs(&slots));
    match guesses.first() {
        None => "nothing but blanks".into(),
        Some(first) if guesses.iter().all(|guess| guess == first) => {
            format!("`{first}` in {place}")
        }
        _ if query.guesses().iter().all(|guess| guess.code().is_some()) => {
            "a code in every slot".into()
        }
        _ => format!("guesses in {place}"),
    }
}

/// Ascending numbers, as in `3, 5-7`.
fn runs(numbers: &[u32]) -> String {
    let runs = numbers.chunk_by(|earlier, later| earlier + 1 == *later).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    shortened(runs).join(", ")
}

fn blanks(last: &Query) -> String {
    let mut slots = Vec::new();
    for (index, guess) in last.guesses().iter().enumerate() {
        if guess.code().is_none() {
            slots.push((index + 1).to_string());
        }
    }
    let mut sentence = String::from("no query was a full guess");
    if slots.len() <= MOST_LISTED {
        sentence += &format!(", and the last has a blank in slot {}", slots.join(", "));
    }
    sentence
}

fn partial_knowledge(game: &Explanation) -> String {
    let base = game.transcript.base();
    let before_the_win = game.analysis.steps.len() - usize::from(game.transcript.is_won());
    let counts = game.candidate_counts().take(before_the_win).last().unwrap_or_default();
    let solved = counts.iter().filter(|&&count| count == 1).count();
    let mut sentence = format!(
        "at least {solved} of {} slots and {:.1} of {:.1} bits could be deduced",
        base.slots(),
        bits::known(&counts),
        bits::in_secret(base),
    );
    let dense = game.analysis.dense_queries();
    if dense > 0 {
        sentence +=
            &format!("; {} too dense to follow may tell more", format::queries(dense as u32));
    }
    sentence
}

fn waste(game: &Explanation) -> String {
    let wasted = game.wasted_queries();
    let repeats = match game.repeated_queries().len() {
        0 => String::new(),
        repeats => format!(" ({repeats} asked before)"),
    };
    let runs = runs(&wasted);
    let floor = if game.analysis.is_blind() { "at least " } else { "" };
    format!("{floor}{} had a forced reply{repeats}: {runs}", format::queries(wasted.len() as u32))
}
