//! Files that change while `bench` runs.

use serde_json::json;

use crate::scratch::{Ran, Scratch};

const BENCH: &str = "dungeon bench --games 8 --base 3 --time-limit 90";
const GOOD: &str = "exec dungeon solve --base 3 --effort safe";

/// Runs `line` with a `program` whose game of this number, from 1, waits while `change` is made.
/// Each game's program adds a letter to the file `started`, which the command does not name.
fn change_during(game: usize, line: &str, change: &str, status: i32) -> Ran {
    let scratch = Scratch::new();
    let letters = "x".repeat(game);
    let waits = "echo $$ > pid; read go < go";
    let script = format!(
        "#!/bin/sh\nprintf x >> started; if [ $(cat started) = {letters} ]; then {waits}; fi; {GOOD}\n"
    );
    scratch.write("saved", script);
    // Another process makes the file, so that no thread of this one can hold it open at `exec`.
    scratch.run("sh -c 'cp saved program; chmod +x program; echo old > log; mkfifo go'", 0);
    let bench = scratch.command(&format!("{BENCH} --jobs 1 {line}")).spawn().unwrap();
    scratch.await_pid("pid");
    scratch.run(&format!("timeout 60 sh -c '{change}; echo > go'"), 0);
    Ran::new(bench.wait_with_output().unwrap(), status)
}

#[test]
fn a_program_that_changes_ends_the_run_with_the_games_before_it() {
    for (game, command, change, name) in [
        (3, "-- sh program", "echo >> program", "program"),
        (1, "-- sh program", "echo >> program", "program"),
        (8, "-- sh program", "cp -p program new; mv new program", "program"),
        // A linker makes the file anew, and lets it be run only at the end.
        (3, "-- ./program", "rm program; echo half > program", "./program"),
        (3, "-- ./program", "rm program", "./program"),
        (6, "-- sh -c 'echo >> log; sh program'", "echo >> program", "program"),
        (3, "--effort safe --against 'sh program'", "echo >> program", "program"),
    ] {
        let ran = change_during(game, &format!("--json {command}"), change, 2);
        let error = ran.stderr.lines().last().unwrap();
        assert!(error.starts_with(&format!("error: {name} changed during the run")), "{error}");
        let fields =
            ["games", "interrupted", "changed_file"].map(|field| ran.json()[field].clone());
        assert_eq!(fields, [json!(game - 1), json!(false), json!(name)], "{command}");
    }
    let table = change_during(3, "-- sh program", "echo >> program", 2).stdout;
    assert!(table.starts_with("Stopped after 2 of 8 games.") && table.contains("verdicts 2 AC\n"));
}

#[test]
fn saves_during_several_later_games_do_not_make_a_log() {
    for last_saved in ["xxxx", "xxxxx"] {
        let scratch = Scratch::new();
        // It stands in for an editor that saves during each game from the third to that one.
        let saves = format!("case $(cat started) in xxx|xxxx|{last_saved}) echo >> program; esac");
        scratch.write("program", format!("printf x >> started; {saves}; {GOOD}\n"));
        let report = scratch.run(&format!("{BENCH} --jobs 1 --json -- sh program"), 2).json();
        assert_eq!((&report["games"], &report["changed_file"]), (&json!(2), &json!("program")));
    }
}

#[test]
fn a_script_that_is_saved_during_the_first_games_but_not_all_leaves_no_game() {
    let scratch = Scratch::new();
    // It stands in for an editor that saves during each of the first five games.
    let saves = "case $(cat started) in xxxxxx*) ;; *) echo >> program; esac";
    scratch.write("program", format!("printf x >> started; {saves}; {GOOD}\n"));
    let ran = scratch.run(&format!("{BENCH} --jobs 1 --json -- sh program"), 2);
    assert_eq!((&ran.json()["games"], &ran.json()["changed_file"]), (&json!(0), &json!("program")));
    let error =
        "error: program changed during the run, but not in every game as a log would, so no game";
    assert!(ran.stderr.starts_with(error), "{}", ran.stderr);
}

#[test]
fn a_save_that_stops_the_log_too_is_named_and_the_games_before_it_count() {
    let scratch = Scratch::new();
    scratch.write("log", "old\n");
    let breaks = "if [ $(wc -l < log) = 4 ]; then echo exit > program; exit; fi";
    scratch.write("program", format!("{breaks}; echo new >> log; {GOOD}\n"));
    let report =
        scratch.run(&format!("{BENCH} --jobs 1 --json -- env LOG=log sh program"), 2).json();
    assert_eq!((&report["games"], &report["changed_file"]), (&json!(3), &json!("program")));
}

#[test]
fn a_file_that_the_command_does_not_name_may_change() {
    assert!(change_during(3, "-- sh program", "echo >> log", 0).stdout.contains("verdicts 8 AC\n"));
}

#[test]
fn a_log_that_every_game_writes_is_no_change_and_gets_each_game_once() {
    // An older kernel gives one time to all the writes within a tick, so that log waits for the next.
    for (write, appends) in [("echo new >> log", true), ("sleep 0.02; echo new > log", false)] {
        for (games, jobs) in [(1, 1), (8, 1), (8, 3), (8, 8)] {
            let scratch = Scratch::new();
            scratch.write("log", "old\n");
            let bench =
                format!("dungeon bench --base 3 --time-limit 90 --games {games} --jobs {jobs}");
            let ran = scratch.run(&format!("{bench} --json -- sh -c '{write}; {GOOD}'"), 0);
            assert_eq!(ran.json()["verdicts"], json!({"AC": games}));
            assert_eq!(ran.stderr, "note: log is taken for a log of the program's\n");
            assert_eq!(scratch.read("log").lines().count(), if appends { games + 1 } else { 1 });
        }
    }
}

#[test]
fn a_log_that_few_games_write_ends_the_run_unless_it_was_empty() {
    let scratch = Scratch::new();
    // The reply to this query is a win for seed 5 alone.
    let case = scratch.run("dungeon gen --base 3 --seed 5", 0).stdout;
    let secret = case.lines().nth(1).unwrap();
    let program =
        format!(r#"read q; echo {secret}; read r; [ "$r" != "0 0 9" ] || echo won >> $1"#);
    scratch.write("program", program);
    scratch.write("log", "");
    let line = format!("{BENCH} --jobs 1 --json -- sh program log");
    assert_eq!(scratch.run(&line, 1).json()["verdicts"], json!({"AC": 1, "WA": 7}));
    let again = scratch.run(&line, 2);
    assert_eq!(again.json()["games"], 5);
    assert!(again.stderr.ends_with("seldom writes must be empty at the start\n"));
}
