//! The rules again, on text as the problem states them, sharing no logic with the model.

use dungeon_model::{Code, Feedback, Guess, Query, Secret};

/// How many characters of `guess` equal those of `code` when both are written out.
pub fn matches(guess: Guess, code: Code) -> usize {
    let guess = [guess.tens, guess.units].map(|digit| digit.map_or(b'?', |d| b'0' + d.value()));
    let code = format!("{:02}", code.number());
    code.bytes().zip(guess).filter(|(hidden, guessed)| hidden == guessed).count()
}

/// The feedback that `secret` gives to `query`.
pub fn score(secret: &Secret, query: &Query) -> Feedback {
    let slots = query.guesses().iter().zip(secret.codes());
    let matched: Vec<usize> = slots.map(|(&guess, &code)| matches(guess, code)).collect();
    let count = |digits: usize| matched.iter().filter(|&&found| found == digits).count() as u8;
    Feedback { p0: count(0), p1: count(1), p2: count(2) }
}
