//! Readers of the tool's output that are slow, never read, or leave.

use std::io::{self, BufRead, BufReader};
use std::process::Child;

use crate::scratch::processes::{eventually, state};
use crate::scratch::{Ran, Scratch};

const MODES: [&str; 3] = ["", "--trace", "--html page"];

/// More than a pipe holds.
const CHATTER: &str = "seq 100000 >&2";
const GOOD: &str = "exec dungeon solve --effort safe";

fn start(scratch: &Scratch, options: &str, program: &str) -> Child {
    scratch.write("program", program);
    scratch.command(&format!("dungeon judge {options} -- sh program")).spawn().unwrap()
}

/// Returns the verdict, and the stderr, of which nothing is read until the verdict has come.
fn verdict_then_stderr(mut judge: Child) -> (String, String) {
    let mut stdout = BufReader::new(judge.stdout.take().unwrap());
    let mut verdict = String::new();
    stdout.read_line(&mut verdict).unwrap();
    let stderr = io::read_to_string(judge.stderr.take().unwrap()).unwrap();
    judge.wait().unwrap();
    (verdict, stderr)
}

fn numbers(last: u32) -> String {
    (1..=last).map(|number| format!("{number}\n")).collect()
}

#[test]
fn a_slow_program_runs_out_of_time_though_stderr_is_not_read() {
    for mode in MODES {
        let scratch = Scratch::new();
        let program = format!("{CHATTER}; sleep 60; {GOOD}");
        let judge = start(&scratch, &format!("--time-limit 0.5 {mode}"), &program);
        assert_eq!(verdict_then_stderr(judge).0, "verdict  TLE\n", "{mode}");
    }
}

#[test]
fn a_correct_program_wins_though_stderr_is_not_read_and_none_of_it_is_lost() {
    for mode in MODES {
        let scratch = Scratch::new();
        let judge =
            start(&scratch, &format!("--time-limit 60 {mode}"), &format!("{CHATTER}; {GOOD}"));
        let (verdict, stderr) = verdict_then_stderr(judge);
        assert_eq!(verdict, "verdict  AC\n", "{mode}");
        assert!(stderr.contains(&numbers(100_000)), "{mode}");
        assert!(stderr.lines().last().unwrap().starts_with("Score = "), "{mode}");
    }
}

#[test]
fn a_correct_program_wins_though_the_reader_of_stderr_has_left() {
    let scratch = Scratch::new();
    let mut judge = start(&scratch, "--time-limit 60", &format!("{CHATTER} && {GOOD}"));
    drop(judge.stderr.take());
    Ran::new(judge.wait_with_output().unwrap(), 0);
}

#[test]
fn a_reader_of_both_streams_gets_the_verdict_after_all_the_stderr() {
    let scratch = Scratch::new();
    scratch.write("program", format!("echo $$ > pid; {CHATTER}; {GOOD}"));
    let line = "sh -c 'dungeon judge --time-limit 60 -- sh program 2>&1'";
    let judge = scratch.command(line).spawn().unwrap();
    let pid = scratch.await_pid("pid");
    eventually(|| state(pid).is_none());
    let ran = Ran::new(judge.wait_with_output().unwrap(), 0);
    assert!(ran.stdout.starts_with(&(numbers(100_000) + "verdict  AC\n")));
}

#[test]
fn the_files_are_saved_before_a_reader_of_both_streams_has_read_anything() {
    let scratch = Scratch::new();
    scratch.write("program", format!("{CHATTER}; {GOOD}"));
    let judge = "dungeon judge --time-limit 60 --transcript game --html page -- sh program";
    let judge = scratch.command(&format!("sh -c '{judge} 2>&1'")).spawn().unwrap();
    eventually(|| scratch.path("game").exists() && scratch.path("page").exists());
    Ran::new(judge.wait_with_output().unwrap(), 0);
}

#[test]
fn one_signal_ends_the_judge_though_stderr_is_not_read() {
    for (mode, signal, status) in
        [("", "HUP", 129), ("--trace", "INT", 130), ("--trace", "TERM", 143)]
    {
        let scratch = Scratch::new();
        scratch.write("program", format!("{CHATTER}; echo $$ > pid; exec sleep 90"));
        let line =
            format!("env --default-signal dungeon judge --time-limit 90 {mode} -- sh program");
        assert_ends_unread(&scratch, &line, signal, status);
    }
}

#[test]
fn one_signal_ends_bench_though_stdout_is_not_read() {
    let scratch = Scratch::new();
    scratch.write("program", "echo $$ > pid; exec sleep 90");
    // The pipe is full before the report comes.
    let fill = "dd if=/dev/zero of=/dev/stdout bs=4096 oflag=nonblock";
    let line =
        format!("sh -c '{fill}; exec dungeon bench --games 1 --time-limit 90 -- sh program'");
    assert_ends_unread(&scratch, &line, "TERM", 143);
}

#[track_caller]
fn assert_ends_unread(scratch: &Scratch, line: &str, signal: &str, status: i32) {
    let mut tool = scratch.command(line).spawn().unwrap();
    let pid = scratch.await_pid("pid");
    scratch.signal(tool.id(), signal);
    eventually(|| tool.try_wait().unwrap().is_some() && state(pid).is_none());
    assert_eq!(tool.wait().unwrap().code(), Some(status));
}
