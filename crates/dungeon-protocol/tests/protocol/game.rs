//! The player's loop on every form of input and every fault, in a game of four slots.

use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};

use dungeon_model::{Base, Feedback, FeedbackError, History, Player, Progress, Query, QueryError};
use dungeon_protocol::{Game, LineError, ParseError, PlayError, Victory, parse_query, play};

const QUERIES: &str = "0? 0? ?? ??\n00 01 10 11\n01 00 10 11\n";
const CLEAN: &str = "9\n2 2 0\n0 2 2\n0 0 4\n";

/// Asks `QUERIES` round and round, heedless of Q, and refuses only a win that history rules out.
#[derive(Default)]
struct Reciter {
    history: History,
}

impl Reciter {
    fn pending(&self) -> Query {
        let line = QUERIES.lines().cycle().nth(self.history.exchanges().len()).unwrap();
        parse_query(Base::new(2).unwrap(), line.as_bytes()).unwrap()
    }
}

impl Player for Reciter {
    fn query(&mut self) -> Result<Query, QueryError> {
        Ok(self.pending())
    }

    fn observe(&mut self, feedback: Feedback) -> Result<Progress, FeedbackError> {
        if feedback.is_win() && !self.could_win() {
            return Err(FeedbackError::Contradiction);
        }
        self.history.push(self.pending(), feedback);
        Ok(if feedback.is_win() { Progress::Won } else { Progress::Searching })
    }

    fn could_win(&self) -> bool {
        self.pending().to_secret().is_some_and(|secret| self.history.admits(&secret))
    }
}

/// The result, and the queries that were flushed.
fn run(input: impl BufRead) -> (Result<Victory, PlayError>, String) {
    let mut output = BufWriter::new(Vec::new());
    let result = play(input, &mut output, |_| Reciter::default());
    (result, String::from_utf8(output.get_ref().clone()).unwrap())
}

/// Hands over one byte a read, with an interruption before each.
struct Trickle<'a> {
    bytes: &'a [u8],
    interrupted: bool,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupted = !self.interrupted;
        if self.interrupted {
            return Err(ErrorKind::Interrupted.into());
        }
        self.bytes.read(&mut buffer[..1])
    }
}

/// A stream that fails at once.
struct Broken(ErrorKind);

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(self.0.into())
    }
}

impl Write for Broken {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(self.0.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Err(self.0.into())
    }
}

#[test]
fn every_form_of_input_plays_the_clean_game() {
    for input in [
        CLEAN.to_owned(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', "   "),
        CLEAN.replace('\n', "  \n "),
        CLEAN.replace('\n', "\n\n \r\n"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.trim_end().to_owned(),
    ] {
        let trickle = Trickle { bytes: input.as_bytes(), interrupted: false };
        for (result, sent) in [run(input.as_bytes()), run(BufReader::new(trickle))] {
            let victory = result.unwrap();
            assert_eq!((victory.queries, victory.announced), (3, true), "{input:?}");
            assert_eq!(sent, QUERIES, "{input:?}");
        }
    }
}

#[test]
fn nothing_is_read_after_the_win() {
    let (result, _) = run(BufReader::new(CLEAN.as_bytes().chain(Broken(ErrorKind::Other))));
    assert_eq!(result.unwrap().queries, 3);
}

#[test]
fn end_of_input_after_a_possible_secret_is_a_win() {
    let victory = run(&b"9\n2 2 0\n0 2 2\n\n"[..]).0.unwrap();
    assert_eq!((victory.queries, victory.announced), (3, false));
}

#[test]
fn the_last_query_allowed_may_win() {
    assert_eq!(run(&b"3\n2 2 0\n0 2 2\n0 0 4\n"[..]).0.unwrap().queries, 3);
}

#[test]
fn each_fault_is_named_where_it_shows_and_stops_the_queries() {
    let long = format!("9\n{}", "1".repeat(5000));
    let cases: [(&[u8], usize, &str); 14] = [
        (b"", 0, "input ended before Q"),
        (b"9\n", 1, "input ended before the feedback to query 1"),
        // Query 2 is a permutation, but the first feedback has ruled it out.
        (b"9\n4 0 0\n", 2, "input ended before the feedback to query 2"),
        (b"\n0\n", 0, "line 2, the limit Q: Q is 0"),
        (b"9\n5 -1 0\n", 1, "line 2, feedback to query 1: `-1` is not a number"),
        ("9\n２ 2 0\n".as_bytes(), 1, "line 2, feedback to query 1: `２` is not a number"),
        (b"9\n\x80 2 0\n", 1, r"line 2, feedback to query 1: `\x80` is not a number"),
        (b"9\n2 2 0\n\n0 0", 2, "line 4, feedback to query 2: expected 3 fields, found 2"),
        (b"9\n2 2 0 0\n", 1, "line 2, feedback to query 1: expected 3 fields, found 4"),
        (b"9\n2 2 1\n", 1, "line 2, feedback to query 1: the counts add up to 5, not 4"),
        (b"9\n0 0 4\n", 1, "line 2, feedback to query 1: the query cannot produce these counts"),
        (b"9\n4 0 0\n0 0 4\n", 2, "line 3, feedback to query 2: the counts contradict earlier"),
        (b"2\n2 2 0\n0 2 2\n0 0 4\n", 2, "query 2 was not the secret, and the limit of Q = 2 is"),
        (long.as_bytes(), 1, "line 2, feedback to query 1: the line is longer than 4096 bytes"),
    ];
    for (input, queries, message) in cases {
        let (result, sent) = run(input);
        let error = result.unwrap_err().to_string();
        assert!(error.starts_with(message), "{error:?} should start with {message:?}");
        assert_eq!(sent.lines().count(), queries, "{message}");
    }
}

#[test]
fn faults_can_be_told_apart_by_type() {
    let fault = |input: &str| run(input.as_bytes()).0.unwrap_err();
    assert!(matches!(fault("9"), PlayError::EndOfInput { query: Some(1) }));
    assert!(matches!(fault("1\n2 2 0"), PlayError::LimitReached(limit) if limit.get() == 1));
    assert!(matches!(
        fault("0"),
        PlayError::Malformed { query: None, line: 1, cause: ParseError::ZeroLimit }
    ));
    assert!(matches!(
        fault("9\n0 0 4"),
        PlayError::Refused { query: 1, line: 2, cause: FeedbackError::Impossible }
    ));
    assert!(matches!(
        run(BufReader::new(b"9\n".chain(Broken(ErrorKind::Other)))).0,
        Err(PlayError::Read { query: Some(1), line: 2, cause: LineError::Io(_) })
    ));
}

#[test]
fn rare_faults_name_their_cause() {
    let read = |cause| PlayError::Read { query: Some(1), line: 2, cause }.to_string();
    assert!(read(LineError::TooManyBlankLines).ends_with(": more than 10000 blank lines in a row"));
    assert!(read(LineError::Io(io::Error::other("no disk"))).ends_with(": cannot read: no disk"));
    let stopped = PlayError::NoQuery { query: 3, cause: QueryError::AlreadyWon };
    assert_eq!(stopped.to_string(), "no query 3: the game is already won");
}

#[test]
fn a_closed_output_is_named_whether_the_write_or_the_flush_fails() {
    let closed = || Broken(ErrorKind::BrokenPipe);
    let outputs: [Box<dyn Write>; 2] = [Box::new(closed()), Box::new(BufWriter::new(closed()))];
    for output in outputs {
        let error = play(CLEAN.as_bytes(), output, |_| Reciter::default()).unwrap_err();
        assert!(matches!(error, PlayError::Write { query: 1, .. }));
        assert!(error.to_string().starts_with("cannot send query 1: the output is closed"));
    }
}

#[test]
fn any_other_failed_write_gives_only_its_own_cause() {
    let error = play(CLEAN.as_bytes(), Broken(ErrorKind::TimedOut), |_| Reciter::default());
    assert_eq!(error.unwrap_err().to_string(), "cannot send query 1: timed out");
}

#[test]
fn counts_that_do_not_fit_the_query_never_reach_the_player() {
    let mut player = Reciter::default();
    let game = Game::start(&b"9\n2 2 0\n0 1 3\n"[..], io::sink()).unwrap();
    assert_eq!(game.limit().get(), 9);
    assert!(matches!(game.play(&mut player), Err(PlayError::Refused { query: 2, .. })));
    assert_eq!(player.history.exchanges().len(), 1);
}
