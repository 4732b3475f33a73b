//! The contest binary as a real process, on every form of input and every fault.
//!
//! Most games here are played by halving alone. They are quick, and the time guard cannot change them.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Output, Stdio};
use std::thread;

use dungeon_model::{Base, Player, Progress, QueryLimit, Secret, TIME_LIMIT};
use dungeon_protocol::{format_feedback, format_query, parse_query};
use dungeon_solver::{Effort, Solver};

const GUARD_PREFIX: &str = "time guard:";

fn secret() -> Secret {
    Secret::from_seed(Base::CONTEST, 624)
}

fn solver(limit: QueryLimit) -> Solver {
    Solver::new(Base::CONTEST, limit, Effort::Contest, Solver::DEFAULT_SEED)
}

/// Both sides of the game that the library plays.
struct Recording {
    judge: String,
    queries: String,
}

impl Recording {
    fn new(limit: QueryLimit) -> Self {
        let (mut judge, mut queries) = (format!("{}\n", limit.get()), String::new());
        let (mut solver, secret) = (solver(limit), secret());
        while let Ok(query) = solver.query() {
            let feedback = secret.score(&query);
            queries += &(format_query(&query) + "\n");
            judge += &(format_feedback(feedback) + "\n");
            if solver.observe(feedback) == Ok(Progress::Won) {
                break;
            }
        }
        Self { judge, queries }
    }

    /// With Q at the solver's bound, there is no query to spare for the engine.
    fn of_halving() -> Self {
        Self::new(QueryLimit::new(solver(QueryLimit::HARDEST).bound()).unwrap())
    }

    /// The judge's lines, with `ending` in place of the feedback to query `query` and all after it.
    fn until(&self, query: usize, ending: &[u8]) -> Vec<u8> {
        let start: String = self.judge.split_inclusive('\n').take(query).collect();
        [start.as_bytes(), ending].concat()
    }
}

fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeon-contest"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Writes `input` in pieces of `piece` bytes, and closes the stream.
fn feed(mut input: impl Read + Send, piece: usize) -> Output {
    let mut child = command().spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut buffer = vec![0; piece];
            while let length @ 1.. = input.read(&mut buffer).unwrap() {
                if stdin.write_all(&buffer[..length]).is_err() {
                    break;
                }
            }
        });
        child.wait_with_output().unwrap()
    })
}

/// Judges `child` live, and holds its stdin open until it has exited. Returns its queries too.
fn judge(mut child: Child, mut before_feedback: impl FnMut()) -> (Output, String) {
    let mut stdin = child.stdin.take().unwrap();
    let (mut queries, secret) = (String::new(), secret());
    writeln!(stdin, "{}", QueryLimit::HARDEST.get()).unwrap();
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        let line = line.unwrap();
        let feedback = secret.score(&parse_query(Base::CONTEST, line.as_bytes()).unwrap());
        queries += &(line + "\n");
        before_feedback();
        writeln!(stdin, "{}", format_feedback(feedback)).unwrap();
    }
    assert_eq!(queries.lines().last(), Some(format_query(&secret.to_query()).as_str()));
    assert!(queries.lines().count() <= QueryLimit::HARDEST.get() as usize);
    (child.wait_with_output().unwrap(), queries)
}

/// Uses up the whole time limit at the first feedback, so the guard fires on any machine.
fn judge_slowly(child: Child) -> Output {
    let mut delay = Some(TIME_LIMIT);
    judge(child, || {
        if let Some(delay) = delay.take() {
            thread::sleep(delay);
        }
    })
    .0
}

/// The lines of stderr, but for the guard's, which a loaded machine may add to any game.
fn complaints(output: &Output) -> Vec<&str> {
    let lines = std::str::from_utf8(&output.stderr).unwrap().lines();
    lines.filter(|line| !line.starts_with(GUARD_PREFIX)).collect()
}

#[track_caller]
fn assert_won(output: &Output) {
    assert_eq!((output.status.code(), complaints(output)), (Some(0), Vec::new()));
}

#[track_caller]
fn assert_fault(output: &Output, message: &str) {
    let lines = complaints(output);
    assert!(matches!(lines[..], [line] if line.contains(message)), "{lines:?} lacks {message:?}");
    assert_eq!(output.status.code(), Some(1), "{message}");
}

#[test]
fn plays_the_librarys_game_and_exits_though_stdin_stays_open() {
    let (output, queries) = judge(command().spawn().unwrap(), || ());
    assert_won(&output);
    // A busy machine may make the guard step in, but never before it has timed four turns.
    let stderr = String::from_utf8(output.stderr).unwrap();
    let first_step = stderr.split_once("at query ").and_then(|(_, rest)| rest.split_once(','));
    let unguarded = first_step.map_or(usize::MAX, |(query, _)| query.parse::<usize>().unwrap() - 1);
    assert!(unguarded >= 4, "{stderr}");
    let library = Recording::new(QueryLimit::HARDEST).queries;
    assert!(queries.lines().take(unguarded).eq(library.lines().take(unguarded)));
}

#[cfg(unix)]
#[test]
fn streams_that_do_not_block_are_waited_for() {
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;

    let game = Recording::of_halving();
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    theirs.set_nonblocking(true).unwrap();
    // The player finds its output full from the start, and its input empty.
    let filling = std::iter::from_fn(|| (&theirs).write(&[b' '; 4096]).ok()).sum::<usize>();
    let [stdin, stdout] = [theirs.try_clone().unwrap(), theirs].map(OwnedFd::from);
    let child = command().stdin(stdin).stdout(stdout).spawn().unwrap();

    let pause = || thread::sleep(TIME_LIMIT / 20);
    pause();
    ours.write_all(game.judge.as_bytes()).unwrap();
    pause();
    let mut sent = String::new();
    ours.read_to_string(&mut sent).unwrap();
    assert_won(&child.wait_with_output().unwrap());
    assert!(sent[filling..] == game.queries);
}

#[test]
fn when_time_runs_short_the_guard_says_so_once_and_the_game_is_won() {
    let output = judge_slowly(command().spawn().unwrap());
    assert_won(&output);
    assert_eq!(output.stderr.lines().count(), 1);
}

#[test]
fn a_closed_stderr_changes_no_exit_status() {
    let spawn = || {
        let mut child = command().spawn().unwrap();
        drop(child.stderr.take());
        child
    };
    assert_eq!(judge_slowly(spawn()).status.code(), Some(0));
    assert_eq!(spawn().wait().unwrap().code(), Some(1));
}

#[test]
fn every_form_of_input_plays_the_clean_game() {
    let Recording { judge, queries } = Recording::of_halving();
    let (before_win, _) = judge.trim_end().rsplit_once('\n').unwrap();
    for input in [
        judge.clone(),
        judge.replace('\n', "\r\n"),
        judge.replace(' ', "\t"),
        judge.replace(' ', "   ").replace('\n', "  \n"),
        judge.replace('\n', "\n\n \r\n"),
        format!("\u{feff}{judge}"),
        judge.trim_end().to_owned(),
        // The judge closes in place of its last reply.
        format!("{before_win}\n"),
    ] {
        for piece in [input.len(), 1] {
            let output = feed(input.as_bytes(), piece);
            assert_won(&output);
            assert!(output.stdout == queries.as_bytes(), "another game on {input:?}");
        }
    }
}

#[test]
fn bad_feedback_gets_one_line_with_its_place_and_cause() {
    let game = Recording::of_halving();
    let last = game.queries.lines().count();
    let cases: [(usize, &[u8], &str); 8] = [
        (3, b"-1 1 100\n", "`-1` is not a number"),
        (3, "９０ 10 0\n".as_bytes(), "`９０` is not a number"),
        (3, b"\xff 0 0\n", r"`\xff` is not a number"),
        (3, b"90 10\n", "expected 3 fields, found 2"),
        (3, b"90 10 0 0\n", "expected 3 fields, found 4"),
        (3, b"90 11 0\n", "the counts add up to 101, not 100"),
        (1, b"0 0 100\n", "the query cannot produce these counts"),
        (last, b"2 0 98\n", "the counts contradict earlier feedback"),
    ];
    for (query, line, cause) in cases {
        let output = feed(&game.until(query, line)[..], 4096);
        assert_fault(&output, &format!("line {}, feedback to query {query}: {cause}", query + 1));
        assert_eq!(output.stdout.lines().count(), query);
    }
}

#[test]
fn a_game_that_cannot_go_on_gets_one_line_and_no_further_query() {
    let cases = [
        (Vec::new(), 0, "input ended before Q"),
        (b"0\n".to_vec(), 0, "line 1, the limit Q: Q is 0"),
        (Recording::of_halving().until(3, b""), 3, "input ended before the feedback to query 3"),
        (Recording::new(QueryLimit::new(2).unwrap()).judge.into(), 2, "limit of Q = 2 is used up"),
    ];
    for (input, queries, message) in cases {
        let output = feed(&input[..], 4096);
        assert_fault(&output, message);
        assert_eq!(output.stdout.lines().count(), queries);
    }
}

#[test]
fn endless_input_is_refused() {
    let endless = |byte| feed(b"450\n".chain(std::io::repeat(byte)), 4096);
    assert_fault(&endless(b'9'), "line 2, feedback to query 1: the line is longer than 4096 bytes");
    assert_fault(&endless(b'\n'), "feedback to query 1: more than 10000 blank lines in a row");
}

#[cfg(unix)]
#[test]
fn a_closed_stdout_is_named() {
    use std::net::Shutdown;
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;

    // A pipe would stay open for as long as a process that another test is starting has a copy of its
    // reading end. A socket is shut for all who hold it.
    let (_ours, theirs) = UnixStream::pair().unwrap();
    theirs.shutdown(Shutdown::Write).unwrap();
    let mut child = command().stdout(OwnedFd::from(theirs)).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"450\n").unwrap();
    assert_fault(&child.wait_with_output().unwrap(), "the output is closed");
}

#[test]
fn arguments_are_refused() {
    let output = command().arg("--help").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(matches!(complaints(&output)[..], [line] if line.contains("takes no arguments")));
}
