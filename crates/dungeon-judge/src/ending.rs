//! Whether the game of a transcript was won.

use dungeon_model::Secret;

use crate::{Analysis, Transcript};

pub(crate) enum Ending {
    Won {
        query: u32,
        secret: Secret,
    },
    /// The last query got no reply, and may or may not be the secret.
    Undecided {
        query: u32,
    },
    Lost,
}

impl Ending {
    pub(crate) fn of(
        transcript: &Transcript,
        given: Option<&Secret>,
        is_read_to_end: bool,
    ) -> Self {
        let (query, last) = match (transcript.exchanges(), transcript.unanswered()) {
            ([.., (last, _)], _) if transcript.is_won() => (transcript.queries(), last),
            // Some judges close the stream in place of the last reply.
            (_, [last]) if is_read_to_end && !transcript.is_used_up() => {
                (transcript.queries() + 1, last)
            }
            _ => return Self::Lost,
        };
        let Some(guess) = last.to_secret() else { return Self::Lost };
        if given.is_some_and(|secret| *secret != guess) {
            return Self::Lost;
        }
        if transcript.is_won() {
            return Self::Won { query, secret: guess };
        }

        // Without its reply, the guess wins only if it is known to be the secret.
        let is_secret_known = if given.is_some() {
            true
        } else {
            let analysis = Analysis::new(transcript);
            // Replies that cannot all be true neither prove the guess nor rule it out.
            if analysis.ends_before.is_some() {
                return Self::Undecided { query };
            }
            analysis.deduced.is_some()
        };
        if !transcript.history.admits(&guess) {
            Self::Lost
        } else if is_secret_known {
            Self::Won { query, secret: guess }
        } else {
            Self::Undecided { query }
        }
    }
}
