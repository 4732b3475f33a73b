//! Signals that reach the tool, and those that it inherits as ignored.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::thread;
use std::time::{Duration, Instant};

use crate::scratch::processes::{eventually, state};
use crate::scratch::{Ran, Scratch};

const HIDES_A_CHILD: &str = "--time-limit 90 -- sh -c 'setsid sleep 100 & echo $! > pid; wait'";

#[test]
fn a_hang_up_leaves_nothing_behind_though_no_output_is_a_terminal() {
    for command in ["judge", "bench --games 1"] {
        let line = format!("dungeon {command} {HIDES_A_CHILD}");
        assert_eq!(Scratch::new().interrupt(&line, "HUP", 129).stderr, "error: interrupted\n");
    }
}

#[test]
fn a_signal_that_was_ignored_at_the_start_changes_nothing() {
    let program = "sh -c 'echo $$ > pid; read go < go; exec dungeon solve --effort safe'";
    for (caller, command, signal) in [
        ("nohup", "judge", "HUP"),
        ("env --ignore-signal=INT", "judge", "INT"),
        ("env --ignore-signal=INT", "bench --games 1", "INT"),
        ("env --ignore-signal=QUIT", "judge", "QUIT"),
        ("env --ignore-signal=TERM", "judge", "TERM"),
    ] {
        let scratch = Scratch::new();
        scratch.run("mkfifo go", 0);
        let line = format!("{caller} dungeon {command} --time-limit 90 -- {program}");
        let tool = scratch.command(&line).spawn().unwrap();
        scratch.await_pid("pid");
        scratch.signal(tool.id(), signal);
        scratch.run("timeout 60 sh -c 'echo > go'", 0);
        Ran::new(tool.wait_with_output().unwrap(), 0);
    }
}

#[test]
fn a_time_limit_ends_the_program_though_sigterm_is_ignored() {
    let line = "env --ignore-signal=TERM dungeon judge --time-limit 0.1 -- sleep 1000";
    assert!(Scratch::new().run(line, 1).stdout.starts_with("verdict  TLE"));
}

#[test]
fn killing_the_judges_whole_group_outright_leaves_nothing_behind() {
    let scratch = Scratch::new();
    let mut command = scratch.command(&format!("dungeon judge {HIDES_A_CHILD}"));
    let mut judge = command.process_group(0).spawn().unwrap();
    let pid = scratch.await_pid("pid");
    scratch.run(&format!("sh -c 'kill -KILL -{}'", judge.id()), 0);
    judge.wait().unwrap();
    eventually(|| state(pid).is_none());
}

#[test]
fn it_judges_though_sigchld_is_ignored() {
    let scratch = Scratch::new();
    let judge = "env --ignore-signal=CHLD dungeon judge --time-limit 60 --";
    scratch.run(&format!("{judge} dungeon solve --effort safe"), 0);
    assert!(scratch.run(&format!("{judge} sh -c 'exit 3'"), 1).stdout.contains("status 3"));
    assert!(scratch.run(&format!("{judge} ./missing"), 2).stderr.starts_with("error: cannot run"));
}

#[test]
fn ctrl_c_ends_a_wait_on_a_fifo_after_a_save_or_a_game() {
    for line in [
        "dungeon gen --contest --out .",
        "dungeon judge --time-limit 60 --transcript 02-q5500.txt -- touch 01-q5500.txt",
    ] {
        let scratch = Scratch::new();
        scratch.run("mkfifo 02-q5500.txt", 0);
        let mut command = scratch.command(&format!("env --default-signal {line}"));
        let mut tool = command.stdout(File::create("/dev/null").unwrap()).spawn().unwrap();
        let children = format!("/proc/{0}/task/{0}/children", tool.id());
        eventually(|| {
            scratch.path("01-q5500.txt").exists() && fs::read(&children).unwrap().is_empty()
        });
        scratch.signal(tool.id(), "INT");
        eventually(|| tool.try_wait().unwrap().is_some());
        assert_eq!(tool.wait().unwrap().code(), Some(130));
        assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
    }
}

#[test]
fn the_time_of_a_sigstop_is_not_charged() {
    const STOP: Duration = Duration::from_secs(1);
    let (scratch, start) = (Scratch::new(), Instant::now());
    let line =
        "dungeon judge --json --time-limit 90 -- sh -c 'read q; echo $$ > pid; exec sleep 90'";
    let judge = scratch.command(line).spawn().unwrap();
    let pid = scratch.await_pid("pid");
    scratch.signal(judge.id(), "STOP");
    eventually(|| state(judge.id()) == Some('T'));
    thread::sleep(STOP + STOP / 10);
    scratch.signal(judge.id(), "CONT");
    scratch.signal(pid, "KILL");
    let report = Ran::new(judge.wait_with_output().unwrap(), 1).json();
    let charged = Duration::from_secs_f64(report["wall_seconds"].as_f64().unwrap());
    assert!(charged + STOP < start.elapsed(), "{charged:?}");
}
