//! The rules as the judge applies them: score, count, and keep the record.

use std::io::{BufRead, Write};

use dungeon_model::{Base, Feedback, Player, Query, QueryLimit, Secret};
use dungeon_protocol::{LineReader, format_feedback, format_limit, parse_query};

use crate::adversary::Adversary;
use crate::transport::{Streams, Transport};
use crate::{Case, Fault, Transcript};

/// The judge of one game. It never lies.
#[derive(Clone, Debug)]
pub struct Referee {
    secret: Secret,
    adversary: Option<Adversary>,
    transcript: Transcript,
}

impl Referee {
    /// A referee who keeps `secret`.
    pub fn new(secret: Secret, limit: QueryLimit) -> Self {
        Self { transcript: Transcript::new(secret.base(), limit), secret, adversary: None }
    }

    /// A referee who starts from the secret of `seed`, and keeps changing it to prolong the game,
    /// but only to secrets that fit all earlier feedback.
    pub fn adversary(base: Base, limit: QueryLimit, seed: u64) -> Self {
        let adversary = Some(Adversary::new(base, seed));
        Self { adversary, ..Self::new(Secret::from_seed(base, seed), limit) }
    }

    /// Scores `query`, and records it.
    ///
    /// # Errors
    /// [`Fault::TooManyQueries`] if Q queries have been answered, and [`Fault::AlreadyWon`] after
    /// the win.
    ///
    /// # Panics
    /// If the query is in another base than the game.
    pub fn answer(&mut self, query: Query) -> Result<Feedback, Fault> {
        assert_eq!(query.base(), self.secret.base(), "a query is asked in the game's base");
        if self.transcript.is_won() {
            return Err(Fault::AlreadyWon);
        }
        if self.transcript.is_used_up() {
            self.transcript.unanswered = vec![query];
            return Err(Fault::TooManyQueries(self.transcript.limit));
        }
        if let Some(adversary) = &mut self.adversary {
            self.secret = adversary.evade(&self.secret, &self.transcript.history, &query);
        }
        let feedback = self.secret.score(&query);
        self.transcript.history.push(query, feedback);
        Ok(feedback)
    }

    /// Plays until `player` wins, and returns its number of queries. The
    /// [crate's documentation](crate) has an example.
    ///
    /// # Errors
    /// If Q queries do not find the secret, or the player gives up or refuses its feedback.
    ///
    /// # Panics
    /// If the player asks in another base than the game's.
    pub fn play(&mut self, player: &mut (impl Player + ?Sized)) -> Result<u32, Fault> {
        while !self.transcript.is_won() {
            if self.transcript.is_used_up() {
                return Err(Fault::Unsolved(self.transcript.limit));
            }
            let query = self.awaited_query();
            let asked = player.query().map_err(|cause| Fault::GaveUp { query, cause })?;
            let feedback = self.answer(asked)?;
            player.observe(feedback).map_err(|cause| Fault::Disbelieved { query, cause })?;
        }
        Ok(self.transcript.queries())
    }

    /// The judge's first line, which is Q.
    pub fn opening(&self) -> String {
        format_limit(self.transcript.limit)
    }

    /// Takes the player's next line, or `None` if no more will come, and returns the line to send
    /// back. Lines have no line feed. This is the protocol without its I/O.
    ///
    /// # Errors
    /// If the player loses by it, or has won already.
    pub fn respond(&mut self, line: Option<&[u8]>) -> Result<String, Fault> {
        let query = self.awaited_query();
        if self.transcript.is_won() {
            return Err(Fault::AlreadyWon);
        }
        let line = match line {
            Some(line) => line,
            None if self.transcript.is_used_up() => {
                return Err(Fault::Unsolved(self.transcript.limit));
            }
            None => return Err(Fault::Ended { query }),
        };
        let asked = parse_query(self.secret.base(), line).map_err(|cause| {
            self.transcript.malformed_line = Some(line.to_vec());
            Fault::Malformed { query, cause }
        })?;
        self.answer(asked).map(format_feedback)
    }

    /// Speaks the protocol until the player wins, and reads nothing after the win.
    ///
    /// A player that has stopped listening is judged on what it says, so failed writes are ignored.
    ///
    /// # Errors
    /// If the player loses.
    pub fn converse(&mut self, input: impl BufRead, output: impl Write) -> Result<(), Fault> {
        let Ok(fault) = self.converse_with(&mut Streams { lines: LineReader::new(input), output });
        fault.map_or(Ok(()), Err)
    }

    /// Speaks the protocol until the player wins, or loses by the fault that is returned.
    pub(crate) fn converse_with<T: Transport>(
        &mut self,
        transport: &mut T,
    ) -> Result<Option<Fault>, T::Stop> {
        transport.send(&self.opening(), &self.transcript);
        while !self.transcript.is_won() {
            let reply = match transport.receive()? {
                Ok(line) => self.respond(line.as_deref()),
                Err(cause) => Err(Fault::Unreadable { query: self.awaited_query(), cause }),
            };
            match reply {
                Ok(reply) => transport.send(&reply, &self.transcript),
                Err(fault) => return Ok(Some(fault)),
            }
        }
        Ok(None)
    }

    /// A secret that fits the whole transcript. An adversary's may change with the next query.
    pub fn secret(&self) -> &Secret {
        &self.secret
    }

    /// The game so far.
    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// The number of the next query, counted from 1.
    fn awaited_query(&self) -> u32 {
        self.transcript.queries() + 1
    }

    #[cfg(unix)]
    pub(crate) fn into_record(self) -> (Secret, Transcript) {
        (self.secret, self.transcript)
    }
}

impl From<&Case> for Referee {
    fn from(case: &Case) -> Self {
        Self::new(case.secret().clone(), case.limit())
    }
}
