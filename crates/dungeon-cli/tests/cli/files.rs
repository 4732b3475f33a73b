//! `gen`, and how every command reads and writes files.

use std::fs;

use dungeon_judge::Case;
use dungeon_model::QueryLimit;

use crate::scratch::{Ran, Scratch};

#[test]
fn gen_writes_one_case_or_the_contests() {
    let scratch = Scratch::new();
    let case = Case::from_seed(QueryLimit::new(600).unwrap(), 7).to_string();
    assert_eq!(scratch.run("dungeon gen --seed 7 --limit 600", 0).stdout, case);
    scratch.run("dungeon gen --seed 7 --limit 600 --out case", 0);
    assert_eq!(scratch.read("case"), case);

    let names = scratch.run("dungeon gen --contest --seed 3 --out new/cases", 0).stdout;
    let written = names.lines().map(|name| Case::parse(scratch.read(name).as_bytes()).unwrap());
    assert_eq!(written.collect::<Vec<_>>(), Case::contest(3));
    assert!(names.lines().is_sorted() && names.ends_with("36-q450.txt\n"));
    assert_eq!(fs::read_dir(scratch.path("new/cases")).unwrap().count(), 36);
}

#[test]
fn a_bad_case_is_named_with_its_line() {
    let scratch = Scratch::new();
    scratch.write("case.txt", "450\n\n1 2 3\n");
    for command in
        ["judge --case case.txt -- true", "replay x --case case.txt", "interactor case.txt"]
    {
        let message = "error: case.txt: line 3: expected 100 codes after Q = 450, found 3\n";
        assert_eq!(scratch.run(&format!("dungeon {command}"), 2).stderr, message);
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let scratch = Scratch::new();
    scratch.write("game", "<450\n");
    let ran = scratch.run("dungeon replay game --svg ./game", 2);
    let cause = "the command also names it, as `game`, so it may be an input";
    assert_eq!(ran.stderr, format!("error: cannot write ./game: {cause}\n"));
    scratch.run("dungeon gen --out case", 0);
    for command in [
        "judge --transcript game -- sh game",
        "interactor case answer game game",
        "interactor --style testlib case game game",
    ] {
        let ran = scratch
            .run(&format!("dungeon {command}"), if command.contains("testlib") { 3 } else { 2 });
        assert!(ran.stderr.ends_with(&format!("{cause}\n")), "{}", ran.stderr);
    }
    assert_eq!(scratch.read("game"), "<450\n");
}

#[test]
fn a_source_is_found_among_the_punctuation_of_a_script() {
    let scratch = Scratch::new();
    for (source, script) in [
        ("m.py", "python3 m.py; true"),
        ("m.py", "python3 ./m.py|cat"),
        ("m.py", "(python3 m.py)&&true"),
        ("m.py", "python3 m.py>log # it's open"),
        ("m.py", r#"python3 -c "$(<m.py)""#),
        ("m.py", "sh -c 'python3 m.py; true'"),
        ("m.py", "--script=m.py"),
        ("m.py", "--scripts=[m.py]"),
        ("m.jar", "java -cp lib.jar:m.jar Main"),
        ("m (1).py", "python3 'm (1).py'; true"),
    ] {
        scratch.write(source, "precious");
        let mut command =
            scratch.command(&format!("dungeon judge --transcript '{source}' -- sh -c"));
        let ran = Ran::new(command.arg(script).output().unwrap(), 2);
        assert!(ran.stderr.contains(&format!("{source}`, so it may be an input")), "{script}");
        assert_eq!(scratch.read(source), "precious");
    }
}

#[test]
fn a_word_that_only_looks_like_an_input_is_shown() {
    let scratch = Scratch::new();
    scratch.write("3", "");
    let ran = scratch.run("dungeon judge --base 3 --transcript ./3 -- dungeon solve --base 3", 2);
    assert!(ran.stderr.starts_with("error: cannot write ./3: the command also names it, as `3`"));
}

#[test]
#[cfg(unix)]
fn two_options_never_write_one_file() {
    let scratch = Scratch::new();
    scratch.write("game", "<450\n");
    scratch.run("sh -c 'mkdir dir && ln -s new link && touch one && ln one two'", 0);
    for command in [
        "play --transcript new --svg dir/../new",
        "judge --transcript new --html link -- true",
        "replay game --svg one --html two",
    ] {
        let ran = scratch.run(&format!("dungeon {command}"), 2);
        assert!(ran.stderr.ends_with("another option writes it too\n"), "{}", ran.stderr);
    }
    assert!(scratch.read("one").is_empty() && !scratch.path("new").exists());
    scratch.run("dungeon replay game --svg new --html dir/new", 0);
    scratch.run("dungeon replay game --svg /dev/null --html /dev/null", 0);
}

#[test]
fn a_destination_that_is_no_file_name_is_refused_before_the_game() {
    let scratch = Scratch::new();
    let ran = scratch.run("dungeon play --effort safe --transcript new/", 2);
    assert_eq!(
        (&*ran.stdout, &*ran.stderr),
        ("", "error: cannot write new/: it names a directory\n")
    );
    assert!(scratch.run("dungeon gen --out -", 2).stderr.contains("/dev/stdout"));
    assert!(!scratch.path("-").exists());
}

#[test]
#[cfg(unix)]
fn an_endless_file_is_refused() {
    let ran = Scratch::new().run("dungeon interactor /dev/zero", 2);
    assert_eq!(ran.stderr, "error: /dev/zero: line 1: the file is larger than 65536 bytes\n");
}

#[test]
#[cfg(unix)]
fn a_write_keeps_links_permissions_and_streams() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = Scratch::new();
    scratch.run("dungeon gen --seed 1 --out case", 0);
    fs::set_permissions(scratch.path("case"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("case", scratch.path("link")).unwrap();
    scratch.run("dungeon gen --out link", 0);
    assert_eq!(scratch.read("case"), scratch.run("dungeon gen --out /dev/stdout", 0).stdout);
    assert_eq!(fs::metadata(scratch.path("case")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
#[cfg(unix)]
fn a_file_sent_to_standard_output_is_whole_and_the_summary_moves_to_stderr() {
    let scratch = Scratch::new();
    scratch.run("dungeon play --effort safe --transcript game", 0);
    scratch.run("dungeon replay game --svg svg", 0);
    for (line, expected, summary) in [
        ("play --effort safe --transcript /dev/stdout > out", "game", "Won in"),
        ("play --effort safe --transcript out > out", "game", "Won in"),
        ("play --effort safe --transcript /dev/fd/1 | cat > out", "game", "Won in"),
        ("replay game --svg /dev/stdout > out", "svg", "Won in"),
        (
            "judge --json --time-limit 60 --transcript /dev/stdout -- dungeon solve --effort safe > out",
            "game",
            "{",
        ),
    ] {
        let ran = scratch.run(&format!("sh -c 'dungeon {line}'"), 0);
        assert!(scratch.read("out") == scratch.read(expected), "{line}");
        assert!(ran.stderr.starts_with(summary), "{line}: {}", ran.stderr);
    }
    let discarded =
        scratch.run("sh -c 'dungeon play --effort safe --transcript /dev/null > /dev/null'", 0);
    assert_eq!(discarded.stderr, "");
}

#[test]
#[cfg(unix)]
fn a_file_sent_to_another_open_stream_joins_what_is_there() {
    let scratch = Scratch::new();
    let case = scratch.run("dungeon gen", 0).stdout;
    scratch.run("sh -c '(echo a >&2; dungeon gen --out /dev/stderr; echo z >&2) 2> log'", 0);
    scratch.run("sh -c 'dungeon gen --out /dev/fd/3 3>> log'", 0);
    assert_eq!(scratch.read("log"), format!("a\n{case}z\n{case}"));
}

#[test]
#[cfg(unix)]
fn a_reader_that_has_seen_enough_is_no_failure() {
    // The page is several times as large as a pipe.
    let line = "(dungeon play --effort safe --html /dev/stdout; echo status $? >&2) | head -n 1";
    let ran = Scratch::new().run(&format!("sh -c '{line}'"), 0);
    assert!(
        ran.stdout == "<!doctype html>\n" && ran.stderr.ends_with("a query\nstatus 0\n"),
        "{}",
        ran.stderr
    );
}

#[test]
#[cfg(unix)]
fn a_write_goes_through_dangling_links_and_hard_links() {
    let scratch = Scratch::new();
    let case = scratch.run("dungeon gen", 0).stdout;
    scratch.run(
        "sh -c 'mkdir in; ln -s in/link link; ln -s new in/link; dungeon gen --limit 5500 > old; ln old hard'",
        0,
    );
    for (given, written) in [("link", "in/new"), ("hard", "old")] {
        scratch.run(&format!("dungeon gen --out {given}"), 0);
        assert_eq!(scratch.read(written), case);
    }
    assert!(scratch.path("link").is_symlink() && scratch.path("in/link").is_symlink());
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "it reads 192 MiB of bad bytes; `cargo xtask ci` runs it"]
fn a_huge_transcript_of_bad_bytes_is_refused_in_bounded_memory() {
    let scratch = Scratch::new();
    for (start, length) in [("<", 64 << 20), ("<", (64 << 20) + 1), ("<450\n>", 64 << 20)] {
        let mut bytes = vec![0xff; length];
        bytes[..start.len()].copy_from_slice(start.as_bytes());
        scratch.write("game", bytes);
        let ran = scratch.run("sh -c 'ulimit -v 400000; dungeon replay game'", 1);
        assert!(ran.stderr.contains("er than"), "{}", ran.stderr);
    }
}
