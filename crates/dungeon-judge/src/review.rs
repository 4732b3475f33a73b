//! Reading anyone's transcript, up to the first line that is malformed or cannot be true.

use std::collections::VecDeque;

use dungeon_model::{Base, Feedback, Query, Secret};
use dungeon_protocol::{Excerpt, LineError, MAX_LINE_BYTES, parse_feedback, parse_query};

use crate::ending::Ending;
use crate::file::{self, FileError, MAX_QUERIES};
use crate::transcript::base_line;
use crate::{Transcript, malformed_line};

/// What a transcript shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game up to the first malformed line. Wrongly scored feedback is kept as it was given.
    pub transcript: Transcript,
    /// The secret that was given, or else the winning query.
    pub secret: Option<Secret>,
    /// The number of the winning query. Some judges close the stream in place of the last reply,
    /// so one last query within Q and without feedback wins too, if it is known to be the secret:
    /// that was given, or the [`Analysis`](crate::Analysis) deduces it.
    pub winning_query: Option<u32>,
    /// The number of such a last query if it merely fits every reply, or if the replies are found to
    /// contradict each other. Whether it won is not known.
    pub undecided_query: Option<u32>,
    /// The first line that is malformed or wrongly scored.
    pub error: Option<FileError>,
    /// The first query whose reply does not fit [`Self::secret`].
    pub wrongly_scored_query: Option<u32>,
    /// Whether no line was malformed. Reading stops at one, and so may miss a query's reply.
    pub is_read_to_end: bool,
    /// The query whose reply is the malformed line, if that line is a reply.
    pub malformed_reply_query: Option<u32>,
}

impl Review {
    /// Reads a transcript, and checks every feedback against the secret if that is known.
    ///
    /// # Errors
    /// If there is no game at all: the file is empty, too large, or does not start with Q.
    /// Also if it states another base than that of `given`.
    pub fn new(bytes: &[u8], given: Option<&Secret>) -> Result<Self, FileError> {
        let text = file::decode(bytes, Transcript::MAX_BYTES)?;
        let mut lines = file::lines(&text).peekable();
        let (line, first) = lines.next().ok_or(FileError::new(1, "the file is empty"))?;
        let Some(limit) = first.strip_prefix('<') else {
            let found = Excerpt::new(first.as_bytes());
            let cause = format!("expected the judge's Q, such as `<450`, found {found}");
            return Err(FileError::new(line, cause));
        };
        if limit.len() > MAX_LINE_BYTES {
            return Err(FileError::new(line, LineError::TooLong));
        }
        let limit = file::read_limit(line, &plain_spaces(limit))?;
        let stated = lines.peek().and_then(|(_, text)| stated_base(text));
        if stated.is_some() {
            lines.next();
        }
        if let (Some(stated), Some(given)) = (stated, given) {
            let (stated, given) = (stated.radix(), given.base().radix());
            if stated != given {
                let cause = format!("the game is in base {stated}, but the secret in base {given}");
                return Err(FileError::new(line, cause));
            }
        }
        let base = given.map(Secret::base).or(stated).unwrap_or_else(|| base_of(lines.clone()));

        let mut reader = Reader {
            transcript: Transcript::new(base, limit),
            waiting: VecDeque::new(),
            feedback_lines: Vec::new(),
        };
        for (line, text) in lines {
            if let Err(cause) = reader.read(line, text) {
                let is_a_reply = text.starts_with('<') && !reader.waiting.is_empty();
                let malformed_reply_query = is_a_reply.then_some(reader.transcript.queries() + 1);
                let review = reader.finish(given, Some(FileError::new(line, cause)));
                return Ok(Self { malformed_reply_query, ..review });
            }
        }
        Ok(reader.finish(given, None))
    }

    /// Whether the game is known to be won. A transcript with an error proves no win.
    pub fn is_won(&self) -> bool {
        self.winning_query.is_some() && self.error.is_none()
    }

    /// Whether a reply does not fit [`Self::secret`], so that either it or the secret is false.
    pub fn is_wrongly_scored(&self) -> bool {
        self.wrongly_scored_query.is_some()
    }
}

/// The base of a line such as `# base 3`.
fn stated_base(text: &str) -> Option<Base> {
    if text.len() > MAX_LINE_BYTES {
        return None;
    }
    Base::all().find(|&base| text.split_whitespace().eq(base_line(base).split(' ')))
}

/// A smaller base needs the first query and the first feedback to agree on it, so that a query of
/// 81 guesses in an ordinary game is still an error.
fn base_of<'a>(lines: impl Iterator<Item = (usize, &'a str)> + Clone) -> Base {
    let first = |marker: char| {
        let text = lines.clone().find_map(|(_, text)| text.strip_prefix(marker));
        text.filter(|text| text.len() <= MAX_LINE_BYTES).map(plain_spaces).unwrap_or_default()
    };
    let guesses = first('>').split_ascii_whitespace().count();
    let total = parse_feedback(first('<').as_bytes())
        .map(|Feedback { p0, p1, p2 }| usize::from(p0) + usize::from(p1) + usize::from(p2));
    Base::all()
        .find(|base| base.slots() == guesses && total == Ok(guesses))
        .unwrap_or(Base::CONTEST)
}

/// Text copied from a web page has spaces that the protocol does not know.
fn plain_spaces(text: &str) -> String {
    text.replace(|character: char| !character.is_ascii() && file::is_space(character), " ")
}

struct Reader {
    transcript: Transcript,
    /// A player may send several queries before it reads their feedback.
    waiting: VecDeque<Query>,
    feedback_lines: Vec<usize>,
}

impl Reader {
    fn read(&mut self, line: usize, text: &str) -> Result<(), String> {
        if self.transcript.is_won() {
            return Err(format!("the game was already won at query {}", self.transcript.queries()));
        }
        if is_too_long(text) {
            return Err(format!("the line is longer than {MAX_LINE_BYTES} bytes"));
        }
        let text = plain_spaces(text);
        match text.split_at_checked(1) {
            Some((">", query)) => self.read_query(query),
            Some(("<", feedback)) => self.read_feedback(line, feedback.as_bytes()),
            _ => Err(format!(
                "{} starts with neither `<` (judge) nor `>` (player)",
                Excerpt::new(text.as_bytes())
            )),
        }
    }

    fn read_query(&mut self, text: &str) -> Result<(), String> {
        let number = self.transcript.exchanges().len() + self.waiting.len() + 1;
        if number > MAX_QUERIES as usize + 1 {
            return Err(format!("more than {MAX_QUERIES} queries"));
        }
        let parse = |line: &[u8]| parse_query(self.transcript.base, line);
        // A line with an escape is never a query, but its fault is that of the bytes as they were sent.
        let query = parse(text.as_bytes())
            .map_err(|cause| parse(&malformed_line::unescape(text)).err().unwrap_or(cause));
        self.waiting.push_back(query.map_err(|cause| format!("query {number}: {cause}"))?);
        Ok(())
    }

    fn read_feedback(&mut self, line: usize, text: &[u8]) -> Result<(), String> {
        let number = self.transcript.queries() + 1;
        let blame = |cause: &dyn std::fmt::Display| format!("feedback to query {number}: {cause}");
        let Some(query) = self.waiting.front() else {
            return Err(format!("expected query {number}, found a line of the judge's"));
        };
        if self.transcript.is_used_up() {
            return Err(blame(&format!("past the limit of Q = {}", self.transcript.limit.get())));
        }
        let feedback = parse_feedback(text).map_err(|cause| blame(&cause))?;
        feedback.check(query).map_err(|cause| blame(&cause))?;
        self.transcript.history.push(query.clone(), feedback);
        self.waiting.pop_front();
        self.feedback_lines.push(line);
        if feedback.is_win() {
            self.waiting.clear();
        }
        Ok(())
    }

    fn finish(self, given: Option<&Secret>, malformed: Option<FileError>) -> Review {
        let transcript = Transcript { unanswered: self.waiting.into(), ..self.transcript };
        let is_read_to_end = malformed.is_none();
        let (winning_query, winner, undecided_query) =
            match Ending::of(&transcript, given, is_read_to_end) {
                Ending::Won { query, secret } => (Some(query), Some(secret), None),
                Ending::Undecided { query } => (None, None, Some(query)),
                Ending::Lost => (None, None, None),
            };
        let (secret, source) = match given {
            Some(given) => (Some(given.clone()), "the secret"),
            None => (winner, "the winning query"),
        };
        let mut wrongly_scored = None;
        if let Some(secret) = &secret {
            for (index, (query, stated)) in transcript.exchanges().iter().enumerate() {
                let right = secret.score(query);
                if *stated != right {
                    let number = index + 1;
                    let cause = format!(
                        "query {number} is wrongly scored `{stated}`: {source} gives `{right}`"
                    );
                    wrongly_scored =
                        Some((number as u32, FileError::new(self.feedback_lines[index], cause)));
                    break;
                }
            }
        }
        let (wrongly_scored_query, wrong_score) = wrongly_scored.unzip();
        // Reading stopped at the malformed line, so a wrong score comes before it.
        let error = wrong_score.or(malformed);
        Review {
            transcript,
            secret,
            winning_query,
            undecided_query,
            error,
            wrongly_scored_query,
            is_read_to_end,
            malformed_reply_query: None,
        }
    }
}

/// Whether a line was too long as it was sent. A transcript's escapes may make it longer.
fn is_too_long(text: &str) -> bool {
    // Room for the marker before the longest line of the protocol.
    let longest = MAX_LINE_BYTES + 1;
    if text.len() <= longest {
        return false;
    }
    text.len() > malformed_line::LONGEST_ESCAPE * longest
        || malformed_line::unescape(text).len() > longest
}
