//! The player's whole loop on a raw stream, with unruly reads and writes.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};

use dungeon_model::{Player, Rng, Secret};
use dungeon_protocol::{Game, PlayError, Victory, format_feedback, parse_query};

use super::check_message;
use super::judges::{base_bytes, base_from, caps_from};
use crate::{Setup, Watched};

/// Before the judge's stream: the base, two bytes of caps, a seed for the cuts, and how many
/// quarters of a query can be written before the output closes (0 for no end).
type Header = [u8; 5];

/// Plays the stream twice: whole, and cut into arbitrary reads and writes with an output that may
/// close. Both games are the same until it does, and send only whole queries, at most Q of them.
pub fn player_loop(bytes: &[u8]) {
    let Some((&header, stream)) = bytes.split_first_chunk() else { return };
    let mut sent = Vec::new();
    let (ending, limit) = play(header, stream, &mut sent);

    let base = base_from(header[0]);
    let lines = sent.split_inclusive(|&byte| byte == b'\n');
    let is_query = |line: &[u8]| line.ends_with(b"\n") && parse_query(base, line).is_ok();
    assert!(lines.clone().all(is_query), "a malformed query was sent");
    let queries = lines.count() as u32;
    assert!(queries <= limit, "{queries} queries were sent, and Q is {limit}");
    match &ending {
        Ok(victory) => assert_eq!(victory.queries, queries),
        Err(error) => check_message(error),
    }

    let [.., cuts, quarters] = header;
    let room =
        if quarters == 0 { usize::MAX } else { usize::from(quarters) * base.slots() * 3 / 4 };
    let input =
        BufReader::new(Unruly { inner: stream, room: usize::MAX, rng: Rng::new(cuts.into()) });
    let mut output = Unruly { inner: Vec::new(), room, rng: Rng::new(cuts.into()) };
    let (cut_ending, _) = play(header, input, &mut output);
    assert_eq!(output.inner, sent[..sent.len().min(room)], "the cuts changed the queries");
    if sent.len() > room {
        assert!(matches!(cut_ending, Err(PlayError::Write { .. })), "{cut_ending:?}");
    } else {
        assert_eq!(format!("{cut_ending:?}"), format!("{ending:?}"), "the cuts changed the end");
    }
}

fn setup([base, list, work, ..]: Header, limit: u32) -> Setup {
    Setup { limit, caps: caps_from([list, work]), ..Setup::halving(base_from(base)) }
}

/// How the game ended, and its Q: 0 if none was read.
fn play(
    header: Header,
    input: impl BufRead,
    output: impl Write,
) -> (Result<Victory, PlayError>, u32) {
    let game = match Game::start(input, output) {
        Ok(game) => game,
        Err(error) => return (Err(error), 0),
    };
    let limit = game.limit().get();
    let mut player = Watched::new(setup(header, limit));
    let ending = game.play(&mut player);
    let announced = ending.as_ref().is_ok_and(|victory| victory.announced);
    assert_eq!(announced, player.report().won);
    assert!(announced || ending.is_err() || player.could_win(), "a win that cannot be one");
    (ending, limit)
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

/// An honest judge's side of a game in each base, and in the small bases variations on it.
pub(super) fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for base in base_bytes() {
        let [engine, halving] = [0o74, 7].map(|list| [base, list, 0, base, 0]);
        seeds.push([&engine[..], judges_side(engine, 450).as_bytes()].concat());
        if base_from(base).radix() <= 4 {
            let clean = judges_side(halving, 450);
            let messy = format!("\u{feff}{}", clean.replace('\n', " \r\n\n").replace(' ', "\t "));
            let unannounced = clean.trim_end().rsplit_once('\n').map_or("", |(start, _)| start);
            for stream in [&messy, unannounced, &judges_side(halving, 3)] {
                seeds.push([&halving[..], stream.as_bytes()].concat());
            }
            seeds.push([&halving[..4], &[9], clean.as_bytes()].concat());
        }
    }
    seeds
}

fn judges_side(header: Header, limit: u32) -> String {
    let setup = setup(header, limit);
    let (secret, mut solver) = (Secret::from_seed(setup.base, 0), setup.solver());
    let mut stream = format!("{limit}\n");
    while let Ok(query) = solver.query() {
        let feedback = secret.score(&query);
        solver.observe(feedback).expect("the judge is honest");
        stream += &(format_feedback(feedback) + "\n");
    }
    stream
}
