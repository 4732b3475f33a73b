//! The player's whole loop on a raw stream, with unruly reads and writes.

use std::fmt::{self, Debug, Formatter};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};

use arbitrary::{Arbitrary, Unstructured};
use dungeon_judge::Referee;
use dungeon_model::{
    Base, Feedback, FeedbackError, Player, Progress, Query, QueryError, QueryLimit, Rng, Secret,
};
use dungeon_protocol::{Game, PlayError, Victory, parse_query};

use super::input::{Contender, Within, base};
use super::{check_message, random_seeds};
use crate::{Setup, Watched};

/// The input of [`player_loop`], in a base from `LEAST` to `MOST`.
#[derive(Arbitrary, Debug)]
pub struct Stream<'a, const LEAST: u8, const MOST: u8> {
    table: Table<LEAST, MOST>,
    judge_says: Text<'a>,
}

/// A stream for a base up to 5.
pub type SmallStream<'a> = Stream<'a, 2, 5>;
/// A stream for any other base. Its games cost so much more that they would starve the small ones.
pub type LargeStream<'a> = Stream<'a, 6, 10>;

/// All but what the judge says.
#[derive(Arbitrary, Clone, Copy, Debug)]
struct Table<const LEAST: u8, const MOST: u8> {
    radix: Within<LEAST, MOST>,
    solver: Contender,
    seed_of_cuts: u8,
    /// After so many whole queries, and then so many bytes.
    output_closes_after: Option<(Within<0, 15>, u8)>,
}

impl<const LEAST: u8, const MOST: u8> Table<LEAST, MOST> {
    fn base(self) -> Base {
        base(self.radix.0)
    }

    fn setup(self, limit: QueryLimit) -> Setup {
        self.solver.setup(self.base(), limit.get())
    }

    /// How many bytes the output takes. A guess is sent as three.
    fn room(self) -> usize {
        let Some((queries, bytes)) = self.output_closes_after else { return usize::MAX };
        usize::from(queries.0) * 3 * self.base().slots() + usize::from(bytes)
    }
}

/// Bytes that print as a literal.
#[derive(Arbitrary)]
struct Text<'a>(&'a [u8]);

impl Debug for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "b\"{}\"", self.0.escape_ascii())
    }
}

/// Plays the stream twice: whole, and cut into arbitrary reads and writes with an output that may
/// close. Both games are the same until it does, and send only whole queries, at most Q of them.
pub fn player_loop<const LEAST: u8, const MOST: u8>(input: &Stream<LEAST, MOST>) {
    let &Stream { table, judge_says: Text(stream) } = input;
    let (mut sent, mut player) = (Vec::new(), None);
    let ending = Game::start(stream, &mut sent).and_then(|game| {
        let limit = game.limit();
        game.play(&mut player.insert((limit, Watched::new(table.setup(limit)))).1)
    });

    let lines = sent.split_inclusive(|&byte| byte == b'\n');
    let parse = |line: &[u8]| parse_query(table.base(), line.strip_suffix(b"\n")?).ok();
    let queries: Vec<Query> = lines.map(|it| parse(it).expect("a malformed query")).collect();
    let (limit, player) = player.unzip();
    assert!(queries.len() as u32 <= limit.map_or(0, QueryLimit::get), "more than Q were sent");
    let (won, could_win) = player.as_ref().map(|it| (it.report().won, it.could_win())).unzip();
    match &ending {
        Ok(victory) => {
            assert_eq!((victory.queries as usize, Some(victory.announced)), (queries.len(), won));
            assert!(victory.announced || could_win == Some(true), "a win that cannot be one");
        }
        Err(error) => {
            assert_ne!(won, Some(true), "a win was lost: {error}");
            check_message(error);
        }
    }

    let room = table.room();
    let rng = Rng::new(table.seed_of_cuts.into());
    let input = BufReader::new(Unruly { inner: stream, room: usize::MAX, rng: rng.clone() });
    let mut output = Unruly { inner: Vec::new(), room, rng };
    let cut_ending = replay(player.as_ref(), &queries, input, &mut output);
    assert_eq!(output.inner, sent[..sent.len().min(room)], "the cuts changed the queries");
    if sent.len() > room {
        assert!(matches!(cut_ending, Err(PlayError::Write { .. })), "{cut_ending:?}");
    } else {
        assert_eq!(format!("{cut_ending:?}"), format!("{ending:?}"), "the cuts changed the end");
    }
}

fn replay(
    original: Option<&Watched>,
    queries: &[Query],
    input: impl BufRead,
    output: impl Write,
) -> Result<Victory, PlayError> {
    let game = Game::start(input, output)?;
    game.play(&mut Echo { original: original.expect("the cuts made a Q"), queries, answered: 0 })
}

/// Plays the part of a solver again, without its work, for as long as the feedback is the same.
struct Echo<'a> {
    original: &'a Watched,
    queries: &'a [Query],
    answered: usize,
}

impl Player for Echo<'_> {
    fn query(&mut self) -> Result<Query, QueryError> {
        Ok(self.queries.get(self.answered).expect("the cuts made the game longer").clone())
    }

    fn observe(&mut self, feedback: Feedback) -> Result<Progress, FeedbackError> {
        // The loop checks the counts, so a solver can only have refused them as a contradiction.
        let accepted = self.original.history().exchanges().get(self.answered);
        assert_eq!(feedback, accepted.ok_or(FeedbackError::Contradiction)?.1);
        self.answered += 1;
        Ok(if feedback.is_win() { Progress::Won } else { Progress::Searching })
    }

    fn could_win(&self) -> bool {
        self.answered + 1 == self.queries.len() && self.original.could_win()
    }
}

/// A pipe that moves a few bytes at a time, is sometimes interrupted, and breaks after `room`.
struct Unruly<T> {
    inner: T,
    room: usize,
    rng: Rng,
}

impl<T> Unruly<T> {
    fn cut(&mut self, wanted: usize) -> io::Result<usize> {
        let scale = self.rng.below(8);
        match (scale, self.room) {
            (0, _) => Err(ErrorKind::Interrupted.into()),
            (_, 0) => Err(ErrorKind::BrokenPipe.into()),
            _ => Ok((1 + self.rng.below(1 << (scale - 1))).min(wanted).min(self.room)),
        }
    }
}

impl<R: Read> Read for Unruly<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.cut(buffer.len())?;
        self.inner.read(&mut buffer[..length])
    }
}

impl<W: Write> Write for Unruly<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = self.cut(bytes.len())?;
        let written = self.inner.write(&bytes[..length])?;
        self.room -= written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

/// Random tables, each with an honest judge's side of a game: clean, messy, or cut short.
pub(super) fn seeds<const LEAST: u8, const MOST: u8, const COUNT: usize>() -> Vec<Vec<u8>> {
    let seed = |(number, mut bytes): (usize, Vec<u8>)| {
        let mut input = Unstructured::new(&bytes);
        let table: Table<LEAST, MOST> = input.arbitrary().expect("any bytes make a table");
        bytes.truncate(bytes.len() - input.len());
        let stream = match (number % 4, judges_side(table, 450)) {
            (0, clean) => clean,
            (1, clean) => format!("\u{feff}{}", clean.replace('\n', " \r\n\n").replace(' ', "\t ")),
            (2, clean) => clean.trim_end().rsplit_once('\n').map_or("", |(start, _)| start).into(),
            _ => judges_side(table, 3),
        };
        [bytes, stream.into_bytes()].concat()
    };
    random_seeds::<COUNT>().into_iter().enumerate().map(seed).collect()
}

fn judges_side<const LEAST: u8, const MOST: u8>(table: Table<LEAST, MOST>, limit: u32) -> String {
    let setup = table.setup(QueryLimit::new(limit).expect("Q is at least 1"));
    let mut referee = Referee::new(Secret::from_seed(setup.base, 0), setup.query_limit());
    // A game that runs out of queries makes as good a seed.
    referee.play(&mut Watched::new(setup)).ok();
    let replies = referee.transcript().exchanges().iter().map(|(_, reply)| format!("{reply}\n"));
    format!("{limit}\n{}", String::from_iter(replies))
}
