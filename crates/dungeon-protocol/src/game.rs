//! The player's loop: read Q, then trade queries for feedback.

use std::error::Error;
use std::fmt;
use std::io::{self, BufRead, Write};

use dungeon_model::{FeedbackError, Player, Progress, Query, QueryError, QueryLimit};

use crate::{LineError, LineReader, ParseError, format_query, parse_feedback, parse_limit};

/// Plays a whole game with the player that `new_player` makes for the judge's Q.
/// To look at the player afterwards, use [`Game`].
///
/// # Errors
/// If the game ends in anything but a win.
pub fn play<P: Player>(
    input: impl BufRead,
    output: impl Write,
    new_player: impl FnOnce(QueryLimit) -> P,
) -> Result<Victory, PlayError> {
    let game = Game::start(input, output)?;
    let mut player = new_player(game.limit());
    game.play(&mut player)
}

/// A game in which the judge has said Q, and waits for the first query.
#[derive(Debug)]
pub struct Game<R, W> {
    lines: LineReader<R>,
    output: W,
    limit: QueryLimit,
}

impl<R: BufRead, W: Write> Game<R, W> {
    /// Reads Q.
    ///
    /// # Errors
    /// If the first line is missing or malformed.
    pub fn start(input: R, output: W) -> Result<Self, PlayError> {
        let mut lines = LineReader::new(input);
        let limit = receive(&mut lines, None, parse_limit)?;
        Ok(Self { lines, output, limit })
    }

    /// The judge's Q.
    pub fn limit(&self) -> QueryLimit {
        self.limit
    }

    /// Plays to the end, and reads nothing after the win. Sends at most Q queries, whatever
    /// `player` would like, and hands it only feedback whose counts fit the query.
    ///
    /// # Errors
    /// If the game ends in anything but a win.
    pub fn play(mut self, player: &mut impl Player) -> Result<Victory, PlayError> {
        for query in 1..=self.limit.get() {
            let asked = player.query().map_err(|cause| PlayError::NoQuery { query, cause })?;
            self.send(&asked).map_err(|cause| PlayError::Write { query, cause })?;
            let feedback = match receive(&mut self.lines, Some(query), parse_feedback) {
                // Some judges close the stream in place of the last reply.
                Err(PlayError::EndOfInput { .. }) if player.could_win() => {
                    return Ok(Victory { queries: query, announced: false });
                }
                other => other?,
            };
            let line = self.lines.line_number();
            let progress = feedback.check(&asked).and_then(|()| player.observe(feedback));
            match progress.map_err(|cause| PlayError::Refused { query, line, cause })? {
                Progress::Won => return Ok(Victory { queries: query, announced: true }),
                Progress::Searching => {}
            }
        }
        Err(PlayError::LimitReached(self.limit))
    }

    fn send(&mut self, query: &Query) -> io::Result<()> {
        // One write, so that a judge which closes on seeing the secret cannot cut off the line feed.
        self.output.write_all((format_query(query) + "\n").as_bytes())?;
        self.output.flush()
    }
}

fn receive<T>(
    lines: &mut LineReader<impl BufRead>,
    query: Option<u32>,
    parse: fn(&[u8]) -> Result<T, ParseError>,
) -> Result<T, PlayError> {
    let parsed = lines.next_line().map(|text| text.map(parse));
    let line = lines.line_number();
    parsed
        .map_err(|cause| PlayError::Read { query, line, cause })?
        .ok_or(PlayError::EndOfInput { query })?
        .map_err(|cause| PlayError::Malformed { query, line, cause })
}

/// How a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Victory {
    /// The queries sent, the winning one included.
    pub queries: u32,
    /// Whether the judge said so. If not, input ended after a query that could be the secret.
    pub announced: bool,
}

/// Why a game ended without a win. Queries and lines count from 1, and `query` is `None` while
/// Q is awaited.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields mean the same in every variant")]
pub enum PlayError {
    /// Input ended before Q, or after a query that cannot be the secret.
    EndOfInput { query: Option<u32> },
    /// No line could be read.
    Read { query: Option<u32>, line: u64, cause: LineError },
    /// A line is not what the protocol has at this point.
    Malformed { query: Option<u32>, line: u64, cause: ParseError },
    /// Well-formed feedback cannot be true.
    Refused { query: u32, line: u64, cause: FeedbackError },
    /// A query could not be sent.
    Write { query: u32, cause: io::Error },
    /// The player stopped before Q was used up.
    NoQuery { query: u32, cause: QueryError },
    /// Q queries were answered, and none was the secret.
    LimitReached(QueryLimit),
}

impl fmt::Display for PlayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (query, line, cause): (_, _, &dyn Error) = match self {
            Self::Read { query, line, cause } => (*query, line, cause),
            Self::Malformed { query, line, cause } => (*query, line, cause),
            Self::Refused { query, line, cause } => (Some(*query), line, cause),
            Self::EndOfInput { query: None } => return f.write_str("input ended before Q"),
            Self::EndOfInput { query: Some(query) } => {
                return write!(f, "input ended before the feedback to query {query}");
            }
            Self::Write { query, cause } if cause.kind() == io::ErrorKind::BrokenPipe => {
                return write!(f, "cannot send query {query}: the output is closed ({cause})");
            }
            Self::Write { query, cause } => return write!(f, "cannot send query {query}: {cause}"),
            Self::NoQuery { query, cause } => return write!(f, "no query {query}: {cause}"),
            Self::LimitReached(limit) => {
                let cause = QueryError::LimitReached(*limit);
                return write!(f, "query {} was not the secret, and {cause}", limit.get());
            }
        };
        match query {
            Some(query) => write!(f, "line {line}, feedback to query {query}: {cause}"),
            None => write!(f, "line {line}, the limit Q: {cause}"),
        }
    }
}

impl Error for PlayError {}
