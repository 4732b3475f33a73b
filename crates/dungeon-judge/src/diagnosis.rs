//! What the last full guess of a lost game says of the program that sent it.

use dungeon_model::{Code, Secret};

use crate::{Analysis, FullGuess, Suspect, Transcript};

/// A game of fewer slots is too short to blame a reply. So few of its queries ask about any one slot
/// that a slip in the output often contradicts just one reply, as a misreading does.
const SLOTS_FOR_A_SUSPECT: usize = 36;

/// The likeliest reason why the last full guess did not win. It rests on the queries and replies
/// alone, so it is a guess about the program, and no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagnosis {
    /// It was sent to learn something, and does not show what the program believed.
    Probe,
    /// It is the secret, but came after query Q.
    TooLate,
    /// It is the secret, and within Q, but the transcript has no reply to it.
    Unanswered,
    /// It fits every reply that came before it was first sent.
    Consistent,
    /// It is the secret's inverse, which lists the slot of each code.
    Inverted,
    /// It is the secret with the two digits of each code swapped.
    DigitsSwapped,
    /// The replies had settled the secret, yet nearly every slot is wrong. So the program more
    /// likely printed its answer wrongly than searched wrongly.
    Garbled,
    /// The evidence points to one reply that the program misread.
    Misread(Suspect),
    /// It contradicts earlier replies, but none of them can be singled out.
    /// [`FullGuess::leading_contradiction`] is where to start looking.
    Spread {
        /// How many.
        contradictions: usize,
    },
}

impl Diagnosis {
    /// Diagnoses `guess`, the last full one of a lost game. `secret` must fit the transcript.
    /// Without it, the one that the analysis deduced is used, if any.
    pub fn new(
        guess: &FullGuess,
        transcript: &Transcript,
        analysis: &Analysis,
        secret: Option<&Secret>,
    ) -> Self {
        let secret = secret.or(analysis.deduced.as_ref().map(|(secret, _)| secret));
        if secret.is_some_and(|secret| secret.codes() == guess.codes) {
            let is_late = guess.query > transcript.limit().get();
            return if is_late { Self::TooLate } else { Self::Unanswered };
        }
        let contradictions = guess.contradictions(transcript).count();
        // A probe is hardly ever so exact a match, so these hold whatever was sent after the guess.
        if contradictions > 0 {
            if secret.is_some_and(|secret| guess.codes == inverse(secret)) {
                return Self::Inverted;
            }
            if secret.is_some_and(|secret| guess.codes == with_digits_swapped(secret)) {
                return Self::DigitsSwapped;
            }
        }
        if !guess.is_answer(transcript) {
            return Self::Probe;
        }
        if contradictions == 0 {
            return Self::Consistent;
        }
        let was_settled =
            analysis.deduced.as_ref().is_some_and(|&(_, after)| after < guess.first_sent);
        if let Some(secret) = secret {
            if was_settled && 5 * guess.wrong_slots(secret).len() > 4 * guess.codes.len() {
                return Self::Garbled;
            }
        }
        // A search that had all it needed may just have swapped two slots in its output.
        let may_be_a_swap = was_settled
            && guess.repeated_codes().is_empty()
            && secret.is_some_and(|secret| guess.wrong_slots(secret).len() == 2);
        let is_too_short = guess.codes.len() < SLOTS_FOR_A_SUSPECT;
        // Combining dense queries puts the blame for one false reply on others.
        let suspect = if may_be_a_swap || is_too_short || analysis.is_blind() {
            None
        } else {
            Suspect::find(guess, transcript, secret, was_settled)
        };
        match suspect {
            Some(suspect) => Self::Misread(suspect),
            None => Self::Spread { contradictions },
        }
    }
}

/// For each code in order, the slot that holds it, counted from 0 and written as a code.
fn inverse(secret: &Secret) -> Vec<Code> {
    let mut pairs: Vec<_> = secret.codes().iter().zip(secret.base().codes()).collect();
    pairs.sort_unstable();
    pairs.into_iter().map(|(_, slot)| slot).collect()
}

fn with_digits_swapped(secret: &Secret) -> Vec<Code> {
    secret.codes().iter().map(|code| Code::new(code.units(), code.tens())).collect()
}
