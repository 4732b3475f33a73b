//! `interactor`, under each tool's conventions.

use std::io::Write;
use std::process::Stdio;

use crate::scratch::{Ran, Scratch};

/// A directory with a case of Q = 2, and a wrong and the right query for it.
fn prepare() -> (Scratch, String, String) {
    let scratch = Scratch::new();
    scratch.run("dungeon gen --limit 2 --out case", 0);
    let right = scratch.read("case")["2\n".len()..].to_owned();
    (scratch, "?? ".repeat(100) + "\n", right)
}

#[test]
fn each_style_has_its_exit_statuses() {
    let (scratch, wrong, right) = prepare();
    for (input, statuses) in [
        (wrong.clone() + &right, [0, 0, 42]),
        (right.clone() + "more\n", [0, 0, 42]),
        (wrong.clone(), [1, 1, 43]),
        (wrong.repeat(2) + &right, [100, 1, 43]),
        ("7\n".to_owned(), [1, 2, 43]),
        ("7".repeat(5000), [1, 2, 43]),
    ] {
        for (style, status) in ["", "--style testlib", "--style kattis"].iter().zip(statuses) {
            scratch.feed(&input, &format!("dungeon interactor {style} case"), status);
        }
    }
    let ran = scratch.feed(&(wrong + &right), "dungeon interactor case", 0);
    assert_eq!(
        (&*ran.stdout, &*ran.stderr),
        ("2\n100 0 0\n0 0 100\n", "AC: query 2 was the secret\n")
    );
}

#[test]
fn a_failure_of_the_judge_is_not_the_contestants() {
    let scratch = Scratch::new();
    for arguments in ["missing", "", "--time-limit never missing"] {
        scratch.run(&format!("dungeon interactor --style testlib {arguments}"), 3);
        scratch.run(&format!("dungeon interactor --style=kattis {arguments}"), 2);
    }
}

#[test]
fn each_style_writes_its_own_file_and_no_other() {
    let (scratch, wrong, right) = prepare();
    scratch.write("answer", "precious");
    scratch.feed(&right, "dungeon interactor case answer answer score", 0);
    scratch.feed(&right, "dungeon interactor --style testlib case output answer", 0);
    scratch.feed(&wrong.repeat(3), "dungeon interactor --style kattis case answer ./ a_flag", 43);
    assert_eq!(
        ["score", "output", "judgemessage.txt", "answer"].map(|name| scratch.read(name)),
        ["1\n", "1\n", "QLE: query 3 is past the limit of Q = 2\n", "precious"]
    );
}

#[test]
fn it_ends_by_itself_though_its_input_stays_open() {
    let (scratch, _, right) = prepare();
    for (input, seconds, status, message) in [
        (&*right, 60.0, 0, "AC: query 1 "),
        ("00 01", 0.2, 1, "TLE: 0.2 s ran out before query 1; "),
    ] {
        let mut command =
            scratch.command(&format!("dungeon interactor --time-limit {seconds} case"));
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        // Past its deadline the interactor may be gone already.
        let _ = stdin.write_all(input.as_bytes());
        let ran = Ran::new(child.wait_with_output().unwrap(), status);
        assert!(ran.stderr.starts_with(message), "{}", ran.stderr);
    }
}
