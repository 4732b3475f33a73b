//! Files that change while `bench` runs.

use serde_json::{Value, json};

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
        assert!(!error.contains("empty it"), "an executable is no log: {error}");
        let fields =
            ["games", "interrupted", "changed_file"].map(|field| ran.json()[field].clone());
        assert_eq!(fields, [json!(game - 1), json!(false), json!(name)], "{command}");
    }
    let table = change_during(3, "-- sh program", "echo >> program", 2).stdout;
    assert!(table.starts_with("Stopped after 2 of 8 games.") && table.contains("verdicts 2 AC\n"));
}

/// A scratch directory with a `log` and a `weights` that are not empty, and two copies of a winning
/// script that first runs `action`: `main.sh`, and the executable `a.out`.
fn with_programs(action: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("main.sh", format!("#!/bin/sh\n{action}\n{GOOD}\n"));
    scratch.run("sh -c 'cp main.sh a.out; chmod +x a.out; echo old | tee log weights'", 0);
    scratch
}

fn other_changed_files(report: &Value) -> Vec<&str> {
    let files = report["other_changed_files"].as_array().unwrap();
    files.iter().map(|entry| entry["file"].as_str().unwrap()).collect()
}

#[test]
fn the_command_alone_decides_whether_a_change_stops_the_run() {
    for (command, program, other) in [
        ("./a.out log", "./a.out", "log"),
        ("./a.out weights", "./a.out", "weights"),
        ("timeout 90 ./a.out log", "./a.out", "log"),
        ("env LOG=log ./a.out", "./a.out", "log"),
        ("sh -c 'tee -a log < /dev/null; ./a.out'", "./a.out", "log"),
        ("sh main.sh log", "main.sh", "log"),
        ("sh a.out log", "a.out", "log"),
        ("/bin/sh main.sh log", "main.sh", "log"),
        ("venv/sh main.sh log", "main.sh", "log"),
        ("venv/linked-sh main.sh log", "main.sh", "log"),
        ("./test log", "./test", "log"),
        ("venv/solution log", "venv/solution", "log"),
        ("env LOG=log sh main.sh", "main.sh", "log"),
        ("sh -c 'sh main.sh&&true log'", "main.sh", "log"),
        (r#"sh -c 'sh "main (1).sh" log'"#, "main (1).sh", "log"),
    ] {
        // The program writes the file in each game, as it would a log.
        let bench = |changed: &str, status| {
            let scratch = with_programs(&format!("echo >> '{changed}'"));
            scratch.run("sh -c 'mkdir venv; cp /bin/sh venv; ln -s /bin/sh venv/linked-sh'", 0);
            scratch.run("sh -c 'cp a.out test; cp a.out venv/solution'", 0);
            scratch.run("cp main.sh 'main (1).sh'", 0);
            scratch.run(&format!("{BENCH} --json -- {command}"), status).json()
        };
        let stopped = bench(program, 2);
        assert_eq!((&stopped["games"], &stopped["changed_file"]), (&json!(0), &json!(program)));
        let finished = bench(other, 0);
        assert_eq!((&finished["games"], &finished["changed_file"]), (&json!(8), &json!(null)));
        assert_eq!(other_changed_files(&finished), [other], "{command}");
    }
}

#[test]
fn a_program_in_the_working_directory_is_no_tool_though_path_has_that_too() {
    let scratch = with_programs("echo >> log");
    let ran = scratch.run(&format!("sh -c 'PATH=.:$PWD:$PATH {BENCH} --json -- a.out log'"), 0);
    assert_eq!(other_changed_files(&ran.json()), ["log"]);
}

#[test]
fn a_script_that_is_saved_once_while_all_games_run_stops_the_run() {
    for programs in ["--against 'sh old.sh' -- sh main.sh", "--against 'sh main.sh' -- sh old.sh"] {
        // It stands in for an editor. No game ends before the save.
        let scratch = with_programs("grep -q '^#saved' main.sh || echo '#saved' >> main.sh");
        scratch.write("old.sh", GOOD);
        let report = scratch.run(&format!("{BENCH} --jobs 8 --json {programs}"), 2).json();
        assert_eq!((&report["games"], &report["changed_file"]), (&json!(0), &json!("main.sh")));
    }
}

#[test]
fn a_second_run_is_like_the_first_whenever_the_log_is_written() {
    let number_the_games = "printf x >> started";
    let crash_once = "[ $(cat started) = xxx ] && exit 3";
    for (write, changes_again) in [
        ("echo new >> log", true),
        ("[ $(cat started) = x ] && echo new >> log", true),
        ("[ $(cat started) = xxxxx ] && echo new >> log", true),
        // A shell of its own lets the script go on after the solver's `exec`.
        (&format!("({GOOD}) && echo won >> log; exit"), true),
        // So a log of one size looks on a kernel with coarse file times.
        ("echo new > log; touch -r main.sh log", false),
    ] {
        let scratch = with_programs(&format!("{number_the_games}; {crash_once}; {write}"));
        scratch.write("log", "");
        for is_named in [false, changes_again] {
            scratch.run("rm -rf started lost", 0);
            let line = format!("{BENCH} --jobs 1 --save-losses lost --json -- sh main.sh log");
            let report = scratch.run(&line, 1).json();
            assert_eq!(report["verdicts"], json!({"AC": 7, "RE": 1}), "{write}");
            assert!(scratch.path("lost/seed-2.interaction").exists());
            assert_eq!(other_changed_files(&report) == ["log"], is_named, "{write}");
        }
    }
}

#[test]
fn a_log_gets_each_game_once_however_many_run_at_a_time() {
    for (games, jobs) in [(1, 1), (8, 1), (8, 3), (8, 8)] {
        let scratch = with_programs("echo new >> log");
        let bench = format!("dungeon bench --base 3 --time-limit 90 --games {games} --jobs {jobs}");
        let report = scratch.run(&format!("{bench} --json -- sh main.sh log"), 0).json();
        assert_eq!(report["verdicts"], json!({"AC": games}));
        assert_eq!(scratch.read("log").lines().count(), games + 1);
    }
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
fn the_report_and_its_json_say_what_another_files_change_may_mean() {
    let scratch = with_programs("echo >> log");
    let note = "log changed during the run, so the games may differ unless it is a log";
    let ran = scratch.run(&format!("{BENCH} -- ./a.out weights log ./log"), 0);
    assert!(ran.stdout.starts_with(&format!("{note}.\n\n./a.out")), "{}", ran.stdout);
    let report = scratch.run(&format!("{BENCH} --json -- ./a.out weights log ./log"), 0).json();
    assert_eq!(report["other_changed_files"], json!([{"file": "log", "note": note}]));
}

#[test]
fn a_log_that_passes_for_the_program_stops_the_run_until_it_is_emptied() {
    let scratch = with_programs("echo >> log");
    // Like `java Main log`, it does not name the program's file.
    let line = format!("{BENCH} -- sh -c 'sh main.?h' log");
    let error = scratch.run(&line, 2).stderr;
    assert!(error.starts_with("error: log changed") && error.contains("empty it"), "{error}");
    scratch.write("log", "");
    assert!(!scratch.run(&line, 0).stdout.contains("changed"));
}

#[test]
fn a_file_that_the_command_does_not_name_may_change() {
    let table = change_during(3, "-- sh program", "echo >> log", 0).stdout;
    assert!(table.contains("verdicts 8 AC\n") && !table.contains("changed"), "{table}");
}
