//! What the analysis found, in a few lines.

use std::fmt::{self, Display, Formatter};

use dungeon_judge::{Contradiction, FullGuess};
use dungeon_model::{Code, Query};
use serde::Serialize;

use super::Explanation;
use crate::output::{self, row};

/// A list stops after this many items.
const MOST_LISTED: usize = 6;

/// Rows of a label and a sentence.
#[derive(Default, Serialize)]
pub(crate) struct Findings(Vec<(&'static str, String)>);

impl Findings {
    /// Why the game was lost, if it was, and what was wasted.
    pub(crate) fn new(game: &Explanation) -> Self {
        let mut findings = Self::default();
        let Some((last, reply)) = game.transcript.exchanges().last() else { return findings };
        if !game.won {
            let query = game.transcript.queries();
            findings.add("reply", format!("the last was `{reply}`, to query {query}"));
            match &game.guess {
                Some(guess) => findings.add_guess(game, guess),
                None => findings.add("guess", blanks(last)),
            }
        }
        findings.add("known", knowledge(game));
        findings.add("waste", waste(game));
        findings
    }

    fn add(&mut self, label: &'static str, sentence: String) {
        self.0.push((label, sentence));
    }

    fn add_guess(&mut self, game: &Explanation, guess: &FullGuess) {
        let wrong = game.wrong_slots();
        let fault = match (game.secret(), wrong.len()) {
            (None, _) => "needs --case or --seed to show its wrong slots".into(),
            (_, 0) => "is the secret, but came too late".into(),
            (_, 1) => "is wrong in 1 slot".into(),
            (_, slots) => format!("is wrong in {slots} slots"),
        };
        self.add("guess", format!("query {}, the last full guess, {fault}", guess.query));
        if let Some(secret) = game.secret() {
            let mistake = |&slot: &usize| {
                let (guessed, held) = (guess.codes[slot], secret.codes()[slot]);
                let when =
                    guess.last_asked[slot].map(|query| format!(" (last asked in query {query})"));
                format!("slot {} holds {held}, not {guessed}{}", slot + 1, when.unwrap_or_default())
            };
            for line in shortened(wrong.iter().map(mistake)) {
                self.add("", line);
            }
        }
        let repeated = shortened(guess.repeated_codes().iter().map(Code::to_string));
        if !repeated.is_empty() {
            self.add("", format!("it uses a code more than once: {}", repeated.join(", ")));
        }
        match guess.contradiction {
            Some(first) => self.add("cause", format!("it contradicts {}", contrast(first))),
            None if repeated.is_empty() && !wrong.is_empty() => {
                self.add(
                    "cause",
                    "it fits every earlier reply, so they had not settled the secret".into(),
                );
            }
            None => {}
        }
        if let Some(later) = guess.p2_contradiction.filter(|&it| Some(it) != guess.contradiction) {
            self.add("", format!("in p2, it first contradicts {}", contrast(later)));
        }
    }
}

impl Display for Findings {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(label, sentence)| f.write_str(&row(label, sentence)))
    }
}

fn contrast(Contradiction { query, reply, implied, .. }: Contradiction) -> String {
    format!("query {query}, whose reply would be `{implied}`, not `{reply}`")
}

fn blanks(last: &Query) -> String {
    let slots = (1..).zip(last.guesses()).filter(|(_, guess)| guess.code().is_none());
    let slots: Vec<_> = slots.map(|(slot, _): (usize, _)| slot.to_string()).collect();
    let mut sentence = String::from("no query was a full guess");
    if slots.len() <= MOST_LISTED {
        sentence += &format!(", and the last has a blank in slot {}", slots.join(", "));
    }
    sentence
}

fn knowledge(game: &Explanation) -> String {
    if let Some(query) = game.deducible_after() {
        return format!("the secret could be deduced after query {query}");
    }
    let before_the_win = game.analysis.steps.len() - usize::from(game.transcript.is_won());
    let counts = game.candidate_counts().take(before_the_win).last().unwrap_or_default();
    let solved = counts.iter().filter(|&&count| count == 1).count();
    let slots = game.transcript.base().slots();
    format!("at least {solved} of {slots} slots could be deduced; dense queries may tell more")
}

fn waste(game: &Explanation) -> String {
    let wasted = game.wasted_queries();
    if wasted.is_empty() {
        return "none found".into();
    }
    let repeats = match game.repeated_queries().len() {
        0 => String::new(),
        repeats => format!(" ({repeats} asked before)"),
    };
    let runs = wasted.chunk_by(|earlier, later| earlier + 1 == *later).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let runs = shortened(runs).join(", ");
    format!("{} had a forced reply{repeats}: {runs}", output::queries(wasted.len() as u32))
}

fn shortened(mut items: impl Iterator<Item = String>) -> Vec<String> {
    let mut listed: Vec<_> = items.by_ref().take(MOST_LISTED).collect();
    listed.extend(items.next().map(|_| "and more".into()));
    listed
}
