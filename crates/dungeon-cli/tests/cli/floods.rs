//! More notes on stderr than the tool keeps in memory.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::process::Child;

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::unistd::pipe2;

use crate::scratch::Scratch;
use crate::scratch::processes::{eventually, state};

const JUDGE: &str = "dungeon judge --time-limit 100";
const GOOD: &str = "exec dungeon solve --effort safe";

/// What `seq` prints up to this number takes 79 MB.
const NUMBERS: &str = "seq 10000000";

#[test]
fn every_byte_arrives_in_order_and_before_the_verdict_whoever_reads() {
    let scratch = Scratch::new();
    scratch.write("program", format!("{NUMBERS} >&2; : > written; {GOOD}"));
    scratch.run(&format!("sh -c '({NUMBERS}; echo \"verdict  AC\") > expected'"), 0);
    let length = fs::metadata(scratch.path("expected")).unwrap().len();
    for reader in [
        "2>&1 | gzip -1 | gunzip > log",
        "2>&1 | tee log > /dev/null",
        "2>&1 | (until [ -e written ]; do sleep 0.1; done; cat > log)",
        "> log 2>&1",
    ] {
        scratch.run(&format!("sh -c 'rm -f written; {JUDGE} -- sh program {reader}'"), 0);
        scratch.run(&format!("cmp -n {length} expected log"), 0);
    }
}

#[test]
fn a_pipe_that_does_not_block_gets_all_of_the_trace_and_then_the_verdict() {
    let scratch = Scratch::new();
    scratch.write("program", format!("echo $$ > pid; seq 30000 >&2; {GOOD}"));
    let (reader, writer) = pipe2(OFlag::O_CLOEXEC).unwrap();
    fcntl(&writer, FcntlArg::F_SETFL(OFlag::O_NONBLOCK)).unwrap();
    let line = format!("{JUDGE} --trace --transcript /dev/stdout -- sh program");
    let mut judge =
        scratch.command(&line).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    let pid = scratch.await_pid("pid");
    eventually(|| state(pid).is_none());
    let all = io::read_to_string(File::from(reader)).unwrap();
    assert!(judge.wait().unwrap().success());

    let patient = scratch.run(&format!("sh -c '{line} 2>&1'"), 0).stdout;
    let before_the_time = |text: &str| text.split_once("\ntime ").unwrap().0.to_owned();
    assert!(before_the_time(&all) == before_the_time(&patient));
    assert!(all.contains("\nverdict  AC\n") && all.lines().last() == patient.lines().last());
}

/// A game whose stderr nobody reads until its result has come.
struct Flood {
    judge: Child,
    /// The first lines of the table, or the JSON.
    result: String,
}

impl Flood {
    /// The program writes so many zeros and then `end`. `start` is a shell's line up to the `--`.
    fn of(scratch: &Scratch, start: &str, zeros: u64) -> Self {
        scratch.write("program", format!("head -c {zeros} /dev/zero >&2; echo end >&2; {GOOD}"));
        let mut judge = scratch.command(&format!("sh -c '{start} -- sh program'")).spawn().unwrap();
        let mut stdout = BufReader::new(judge.stdout.as_mut().unwrap());
        let mut result = String::new();
        while !result.contains("queries") {
            assert!(stdout.read_line(&mut result).unwrap() > 0, "{result}");
        }
        Self { judge, result }
    }

    fn peak_megabytes(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.judge.id())).unwrap();
        let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        peak.parse::<u64>().unwrap() >> 10
    }

    /// Reads the stderr, and returns how many zeros it has, and how many its marks say are left out.
    fn read(mut self, scratch: &Scratch) -> (u64, u64) {
        let mut stderr = self.judge.stderr.take().unwrap();
        let (mut zeros, mut text) = (0, Vec::new());
        let (mut buffer, all_zeros) = (vec![0; 64 << 10], vec![0; 64 << 10]);
        while let length @ 1.. = stderr.read(&mut buffer).unwrap() {
            let before = text.len();
            if buffer[..length] != all_zeros[..length] {
                text.extend(buffer[..length].iter().filter(|&&byte| byte != 0));
            }
            zeros += (length - (text.len() - before)) as u64;
        }
        assert!(self.judge.wait().unwrap().success());
        assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1, "only the program is left");
        let text = String::from_utf8(text).unwrap();
        assert!(text.contains("end\n\nScore = "), "{text}");
        let marks = text.lines().filter_map(|line| line.strip_prefix('[')?.split_once(" bytes"));
        (zeros, marks.map(|(count, _)| count.parse::<u64>().unwrap()).sum())
    }
}

#[test]
#[ignore = "it writes a gibibyte to the disk; `cargo xtask ci` runs it"]
fn a_gibibyte_waits_in_little_memory_and_what_is_past_it_is_counted() {
    let (scratch, written) = (Scratch::new(), 1100 << 20);
    let flood = Flood::of(&scratch, &format!("TMPDIR=. exec {JUDGE}"), written);
    assert!(flood.peak_megabytes() < 64);
    let table = flood.result.clone();
    let (arrived, left_out) = flood.read(&scratch);
    assert!(arrived > 1 << 30 && left_out > 0);
    assert_eq!(arrived + left_out, written);
    assert!(table.contains(&format!("\nstderr   {left_out} bytes are missing: ")), "{table}");
}

#[test]
fn without_room_on_the_disk_the_end_is_kept_and_the_rest_is_counted() {
    for no_room in ["TMPDIR=missing", "ulimit -f 1000;"] {
        let (scratch, written) = (Scratch::new(), 60_000_000);
        let flood = Flood::of(&scratch, &format!("{no_room} exec {JUDGE} --json"), written);
        let report: serde_json::Value = serde_json::from_str(&flood.result).unwrap();
        let (arrived, left_out) = flood.read(&scratch);
        assert!(arrived >= 8 << 20 && left_out > 0);
        assert_eq!(arrived + left_out, written);
        assert_eq!(report["missing_stderr_bytes"], left_out);
    }
}

#[test]
fn notes_that_fit_in_memory_need_no_temporary_folder() {
    let scratch = Scratch::new();
    let flood = Flood::of(&scratch, &format!("TMPDIR=missing exec {JUDGE}"), 20_000_000);
    assert!(!flood.result.contains("missing"), "{}", flood.result);
    assert_eq!(flood.read(&scratch), (20_000_000, 0));
}

#[test]
fn what_the_file_behind_stderr_refuses_is_counted_too() {
    let scratch = Scratch::new();
    scratch.write("program", format!("head -c 100000 /dev/zero >&2; {GOOD}"));
    let line = format!("sh -c 'ulimit -f 8; {JUDGE} --json -- sh program 2> log'");
    let missing = scratch.run(&line, 0).json()["missing_stderr_bytes"].as_u64().unwrap();
    assert_eq!(missing + scratch.read("log").len() as u64, 100_000);
}

#[test]
fn all_that_a_device_refuses_is_counted_before_the_verdict() {
    let scratch = Scratch::new();
    scratch.write("program", "head -c 100000 /dev/zero >&2");
    for _ in 0..10 {
        let report = scratch.run(&format!("sh -c '{JUDGE} --json -- sh program 2> /dev/full'"), 1);
        assert_eq!(report.json()["missing_stderr_bytes"], 100_000);
    }
}
