//! How a game ends, and why.

use std::error::Error;
use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use dungeon_model::{FeedbackError, QueryError, QueryLimit};
use dungeon_protocol::{LineError, ParseError};

/// A judge's word on a game. It prints as the usual abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// AC: the secret was found within every limit, and the exit status was 0.
    Accepted,
    /// WA: a malformed query, or an end without the secret.
    WrongAnswer,
    /// QLE: query Q+1 was sent.
    QueryLimitExceeded,
    /// TLE: too much wall or CPU time.
    TimeLimitExceeded,
    /// MLE: too much resident memory.
    MemoryLimitExceeded,
    /// RE: a signal, or an exit status other than 0.
    RuntimeError,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::QueryLimitExceeded => "QLE",
            Self::TimeLimitExceeded => "TLE",
            Self::MemoryLimitExceeded => "MLE",
            Self::RuntimeError => "RE",
        })
    }
}

/// Why a contestant lost. `query` is the query that the judge was waiting for, counted from 1,
/// and `None` after the win.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields mean the same in every variant")]
pub enum Fault {
    /// A line is no query.
    Malformed { query: u32, cause: ParseError },
    /// No line could be read.
    Unreadable { query: u32, cause: LineError },
    /// The output ended before the secret was found.
    Ended { query: u32 },
    /// A [`Player`](dungeon_model::Player) had no query, though the game was not over.
    GaveUp { query: u32, cause: QueryError },
    /// A [`Player`](dungeon_model::Player) refused the feedback to `query`, which was true.
    Disbelieved { query: u32, cause: FeedbackError },
    /// The referee was asked a query after the win. The game stays won.
    AlreadyWon,
    /// Q queries were answered, none was the secret, and no more came.
    Unsolved(QueryLimit),
    /// Query Q+1 came.
    TooManyQueries(QueryLimit),
    /// The wall clock ran out. `idle` says that the program had read all its input, and was not computing.
    WallTime { query: Option<u32>, limit: Duration, idle: bool },
    /// The threads together used too much processor time.
    CpuTime { limit: Duration },
    /// A process had too much memory resident.
    Memory { limit_bytes: u64 },
    /// The program ended badly by itself.
    Crashed { query: Option<u32>, status: ExitStatus },
}

impl Fault {
    /// The verdict that it earns.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Malformed { .. }
            | Self::Unreadable { .. }
            | Self::Ended { .. }
            | Self::GaveUp { .. }
            | Self::Disbelieved { .. }
            | Self::AlreadyWon
            | Self::Unsolved(_) => Verdict::WrongAnswer,
            Self::TooManyQueries(_) => Verdict::QueryLimitExceeded,
            Self::WallTime { .. } | Self::CpuTime { .. } => Verdict::TimeLimitExceeded,
            Self::Memory { .. } => Verdict::MemoryLimitExceeded,
            Self::Crashed { .. } => Verdict::RuntimeError,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed { query, cause } => write!(f, "query {query}: {cause}"),
            Self::Unreadable { query, cause } => write!(f, "query {query}: {cause}"),
            Self::Ended { query } => {
                write!(f, "the output ended before query {query}, with the secret not found")
            }
            Self::GaveUp { query, cause } => {
                write!(f, "the player gave up at query {query}: {cause}")
            }
            Self::Disbelieved { query, cause } => {
                write!(f, "the player refused the true feedback to query {query}: {cause}")
            }
            Self::AlreadyWon => QueryError::AlreadyWon.fmt(f),
            Self::Unsolved(limit) => {
                write!(
                    f,
                    "the limit of Q = {} is used up, and no query was the secret",
                    limit.get()
                )
            }
            Self::TooManyQueries(limit) => {
                let limit = u64::from(limit.get());
                write!(f, "query {} is past the limit of Q = {limit}", limit + 1)
            }
            Self::WallTime { query: None, limit, .. } => {
                write!(f, "won, but did not exit within {} s", limit.as_secs_f64())
            }
            Self::WallTime { query: Some(query), limit, idle } => {
                write!(f, "{} s ran out before query {query}", limit.as_secs_f64())?;
                if *idle {
                    f.write_str(
                        "; the program was idle, and may have been waiting for input: read just one \
                         line for each query, end each query with a newline, and flush",
                    )?;
                }
                Ok(())
            }
            Self::CpuTime { limit } => {
                write!(f, "used more than {} s of CPU time", limit.as_secs_f64())
            }
            Self::Memory { limit_bytes } => {
                write!(f, "used more than {} MB of memory", limit_bytes >> 20)
            }
            Self::Crashed { query, status } => {
                match status.code() {
                    Some(code) => write!(f, "exited with status {code}")?,
                    None => write!(f, "was killed by {status}")?,
                }
                match query {
                    Some(query) => write!(f, " before query {query}"),
                    None => f.write_str(" after the win"),
                }
            }
        }
    }
}

impl Error for Fault {}
