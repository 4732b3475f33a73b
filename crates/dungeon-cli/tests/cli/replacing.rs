//! A file that is not empty is replaced only by one of its own kind.

use std::fs;

use crate::scratch::Scratch;

const WAY_OUT: &str = "; delete it first, or choose another name\n";

/// Each way to write a file of each kind, as `old`. A game would make the file `played`.
const WRITERS: [(&str, &str); 9] = [
    ("case", "gen --out old"),
    ("transcript", "play --base 2 --transcript old"),
    ("page", "play --base 2 --html old"),
    ("picture", "play --base 2 --svg old"),
    ("page", "replay game --html old"),
    ("picture", "replay game --svg old"),
    ("transcript", "judge --transcript old -- touch played"),
    ("transcript", "judge --base 3 --transcript old -- sh -c 'touch played; echo junk'"),
    ("page", "judge --html old -- touch played"),
];

fn writers() -> impl Iterator<Item = (&'static str, &'static str)> {
    WRITERS.into_iter().filter(|(_, command)| cfg!(unix) || !command.starts_with("judge"))
}

/// Runs a writer over `old`. If it is refused, this checks that nothing has happened, and gives the cause.
#[track_caller]
fn refusal(command: &str, old: &[u8]) -> Option<String> {
    let scratch = Scratch::new();
    scratch.write("game", "<450\n");
    scratch.write("old", old);
    let ran = scratch.command(&format!("dungeon {command}")).output().unwrap();
    if ran.status.code() != Some(2) {
        assert!(fs::read(scratch.path("old")).unwrap() != old, "{command}");
        return None;
    }
    assert!(fs::read(scratch.path("old")).unwrap() == old, "{command}");
    assert!(ran.stdout.is_empty() && !scratch.path("played").exists(), "{command}");
    let error = String::from_utf8(ran.stderr).unwrap();
    let cause = error.strip_prefix("error: cannot write old: ").unwrap().strip_suffix(WAY_OUT);
    Some(cause.unwrap().to_owned())
}

/// Checks that writers of this kind replace `old`, and that no other does.
#[track_caller]
fn assert_is(kind: &str, old: &[u8]) {
    for (written, command) in writers() {
        match refusal(command, old) {
            None => assert_eq!(written, kind, "{command}"),
            Some(cause) => {
                assert!(written != kind && cause.starts_with(&format!("it holds a {kind}")));
            }
        }
    }
}

#[test]
fn a_file_of_no_known_kind_is_never_replaced() {
    let case = Scratch::new().run("dungeon gen", 0).stdout;
    for old in [
        "int main() {}\n",
        "# Notes\n",
        r#"{"games":1,"planned":1,"results":[]}"#,
        "My best game\n<450\n",
        &case[..200],
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<title>dungeon</title>\n",
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><title>dungeon</title>"#,
        "\x7fELF\0\0",
    ] {
        for (kind, command) in writers() {
            let cause = refusal(command, old.as_bytes()).unwrap();
            assert!(cause.starts_with(&format!("it is not empty, and does not read as a {kind}")));
        }
    }
}

#[test]
fn an_empty_file_is_replaced_by_any() {
    for (_, command) in writers() {
        assert_eq!(refusal(command, b""), None);
    }
}

#[test]
fn every_command_can_be_run_twice() {
    for (_, command) in writers() {
        let scratch = Scratch::new();
        scratch.write("game", "<450\n");
        let status = i32::from(command.starts_with("judge"));
        for _ in 0..2 {
            scratch.run(&format!("dungeon {command}"), status);
            let _ = fs::remove_file(scratch.path("played"));
        }
    }
}

#[test]
fn each_kind_is_replaced_only_by_its_own_however_it_was_saved() {
    let scratch = Scratch::new();
    scratch.run("dungeon gen --seed 1 --out case", 0);
    let play = "dungeon play --effort safe --transcript transcript --html page --svg picture";
    scratch.run(play, 0);
    for kind in ["case", "transcript", "page", "picture"] {
        let text = scratch.read(kind);
        assert_is(kind, text.as_bytes());
        let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_is(kind, &Vec::from_iter(from_windows.encode_utf16().flat_map(u16::to_le_bytes)));
    }
}

#[test]
fn the_first_releases_page_and_picture_are_known() {
    assert_is("page", include_bytes!("../stored/start-of-page.txt"));
    assert_is("picture", include_bytes!("../stored/start-of-picture.txt"));
}

#[test]
#[cfg(unix)]
fn a_file_that_appears_during_the_game_is_spared_and_the_game_is_kept() {
    let scratch = Scratch::new();
    scratch.write("program", "echo precious > game");
    let ran = scratch.run("dungeon judge --time-limit 60 --transcript game -- sh program", 2);
    let (_, draft) = ran.stderr.trim_end().split_once("is kept in ").unwrap();
    assert_eq!([scratch.read("game"), scratch.read(draft)], ["precious\n", "<450\n"]);
}

#[test]
#[cfg(unix)]
fn an_interactor_replaces_any_file_but_those_kinds() {
    let scratch = Scratch::new();
    scratch.run("sh -c 'dungeon gen --contest -o cases; cp -r cases copies'", 0);
    for (style, status) in [("yukicoder", 2), ("testlib", 3)] {
        let ran =
            scratch.run(&format!("sh -c 'dungeon interactor --style {style} cases/*'"), status);
        assert!(ran.stderr.ends_with(&format!("it holds a case{WAY_OUT}")), "{}", ran.stderr);
    }
    scratch.run("diff -r cases copies", 0);

    let line = "dungeon interactor cases/01-q5500.txt answer source score";
    scratch.write("score", "<450\n");
    assert!(scratch.feed("", line, 2).stderr.contains("it holds a transcript"));
    scratch.write("score", "whatever the site has put there");
    scratch.feed("", line, 1);
    assert_eq!(scratch.read("score"), "0\n");
}

#[test]
#[cfg(unix)]
fn a_file_whose_name_the_tool_chooses_is_refused_before_anything_is_played_or_written() {
    let case = Scratch::new().run("dungeon gen", 0).stdout;
    let bench = "bench --games 3 --save-losses . --against true -- touch played";
    for (name, old, command) in [
        ("30-q450.txt", "notes", "gen --contest --out ."),
        ("seed-2.interaction", "notes", bench),
        ("seed-2-against.case", "notes", bench),
        ("judgemessage.txt", &case, "interactor --style kattis case answer ./"),
    ] {
        let scratch = Scratch::new();
        scratch.write("case", &case);
        scratch.write(name, old);
        let error = scratch.run(&format!("dungeon {command}"), 2).stderr;
        assert!(error.contains(name) && error.ends_with(WAY_OUT), "{error}");
        assert_eq!(scratch.read(name), old);
        assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2, "{name}");
    }
    let scratch = Scratch::new();
    scratch.write("seed-3.interaction", "the notes on a seed that is not played");
    scratch.run(&format!("dungeon {bench}"), 1);
}
