//! Files that change while `bench` runs.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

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
fn a_file_that_changes_ends_the_run_with_the_games_before_it() {
    for (game, command, change, name) in [
        (3, "-- sh program", "echo >> program", "program"),
        (1, "-- sh program", "echo >> program", "program"),
        (3, "-- sh program", "touch -d 2001-01-01 program", "program"),
        (8, "-- sh program", "cp -p program new; mv new program", "program"),
        // The inode, the size and the time of modification all stay.
        (3, "-- ./program log", "echo new > next; touch -r log next; cp -p next log", "log"),
        // A linker makes the file anew, and lets it be run only at the end.
        (3, "-- ./program", "rm program; echo half > program", "./program"),
        (3, "-- ./program", "rm program", "./program"),
        (6, "--ignore log -- sh -c 'echo >> log; sh program'", "echo >> program", "program"),
        (3, "-- ./program log", "echo edited > log", "log"),
        (3, "--effort safe --against 'sh program'", "echo >> program", "program"),
    ] {
        let ran = change_during(game, &format!("--json {command}"), change, 2);
        let error = ran.stderr.lines().last().unwrap();
        assert!(error.starts_with(&format!("error: {name} changed during the run")), "{error}");
        let (first_advice, option) = error.split_once(" --ignore ").unwrap();
        assert!(first_advice.contains("run again, or benchmark a copy"), "{error}");
        assert_eq!(option, name);
        let fields =
            ["games", "interrupted", "changed_file"].map(|field| ran.json()[field].clone());
        assert_eq!(fields, [json!(game - 1), json!(false), json!(name)], "{command}");
    }
    let table = change_during(3, "-- sh program", "echo >> program", 2).stdout;
    assert!(table.starts_with("Stopped after 2 of 8 games.") && table.contains("verdicts 2 AC\n"));
}

/// A scratch directory with a `log` that is not empty, and two copies of a winning script that first
/// runs `action`: `main.sh`, and the executable `a.out`.
fn with_programs(action: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("main.sh", format!("#!/bin/sh\n{action}\n{GOOD}\n"));
    scratch.run("sh -c 'cp main.sh a.out; chmod +x a.out; echo old > log'", 0);
    scratch
}

#[test]
fn any_named_file_stops_the_run_unless_it_is_ignored() {
    for (command, file) in [
        ("./a.out log", "log"),
        ("./a.out log", "./a.out"),
        ("./a.out tools/log", "tools/log"),
        ("timeout 90 ./a.out --log=log", "log"),
        ("env LOG=log sh main.sh", "log"),
        ("tools/run sh main.sh", "main.sh"),
        ("sh main.sh ./a.out", "main.sh"),
        ("tools/interpreter main.sh", "main.sh"),
        ("sh -c 'tee -a log < /dev/null; ./a.out'", "log"),
        ("sh -c 'sh main.sh&&true'", "main.sh"),
        (r#"sh -c './a.out "a (1).jar"'"#, "a (1).jar"),
        ("./a.out -cp log:main.sh Main", "log"),
        ("./a.out -cp main.sh:log Main", "log"),
        ("./a.out '--class-path=a (1).jar:main.sh'", "a (1).jar"),
        ("sh -c './a.out --data=main.sh,log'", "log"),
        ("sh -c './a.out --log=at=12:00'", "at=12:00"),
        ("./a.out @log", "log"),
        ("./a.out --files=[log,main.sh]", "log"),
        ("./a.out {f:log}", "log"),
        ("./a.out main.sh+log", "log"),
        ("./a.out log?mode=ro", "log"),
        ("./a.out main.sh、log", "log"),
        (r#"./a.out '{\"f\":\"log\"}'"#, "log"),
    ] {
        // The program writes the file in each game, as it would a log.
        let scratch = with_programs(&format!("echo >> '{file}'"));
        scratch
            .run("sh -c 'mkdir tools; cp /bin/sh tools/interpreter; cp /usr/bin/env tools/run'", 0);
        scratch.run("install log tools/log", 0);
        scratch.write("a (1).jar", "old");
        scratch.write("at=12:00", "old");
        let bench = |options: &str, status| {
            let line = format!("{BENCH} --jobs 1 --json {options} -- {command}");
            let report = scratch.run(&line, status).json();
            json!([report["games"], report["changed_file"]])
        };
        assert_eq!(bench("", 2), json!([0, file]), "{command}");
        assert_eq!(bench(&format!("--ignore '{file}'"), 0), json!([8, null]), "{command}");
    }
}

#[test]
fn a_name_is_found_though_it_holds_the_characters_that_set_it_apart() {
    for (command, file) in [
        ("./a.out -cp jdk@17/a.jar:main.sh", "jdk@17/a.jar"),
        ("./a.out '--path=main.sh:x=1, y=2 (old):log'", "x=1, y=2 (old)"),
        ("./a.out @at@12:00", "at@12:00"),
        (r#"sh -c './a.out "my p"|cat'"#, "my p"),
        (r#"sh -c '(./a.out "my p")'"#, "my p"),
        (r"sh -c '(./a.out p\ \(1\))2>&1'", "p (1)"),
        (r#"sh -c 'sh -c "./a.out my\ p|cat"'"#, "my p"),
        (r#"./a.out "open('my p') # it's no shell""#, "my p"),
    ] {
        let scratch = with_programs(&format!("echo >> '{file}'"));
        scratch.run("mkdir jdk@17", 0);
        scratch.write(file, "old");
        let report = scratch.run(&format!("{BENCH} --jobs 1 --json -- {command}"), 2).json();
        assert_eq!(report["changed_file"], file, "{command}");
    }
}

#[test]
fn only_the_first_word_is_spared_from_splitting_whatever_files_there_are() {
    let scratch = with_programs("echo >> sol");
    scratch.run("cp a.out sol", 0);
    scratch.run("mkdir bin sol+data", 0);
    for copy in ["sol@abc1", "sol (1)", "sol 2", "sh sol", "bin/sol@installed"] {
        scratch.run(&format!("cp a.out '{copy}'"), 0);
    }
    for (command, changed_file) in [
        ("./sol@abc1", None),
        ("'./sol (1)'", None),
        ("sol@installed", None),
        ("./a.out sol.2 sol_2 sol-2 sol2 solé", None),
        // A file has the name of a longer part, of the whole word, or of a part that starts earlier.
        ("sh -c './sol 2>/dev/null'", Some("./sol")),
        ("sh -c './sol 2'", Some("./sol")),
        ("sh -c 'sh sol|cat'", Some("sol")),
        ("./a.out --data=sol+data", Some("sol")),
        // This stop is needless, but nothing tells it from those above.
        ("timeout 90 ./sol@abc1", Some("./sol")),
    ] {
        let line = format!("{BENCH} --jobs 1 --json -- {command}");
        let status = if changed_file.is_some() { 2 } else { 0 };
        let mut shell = scratch.command("sh -c");
        let ran = Ran::new(shell.arg(format!("PATH=bin:$PATH {line}")).output().unwrap(), status);
        assert_eq!(ran.json()["changed_file"], json!(changed_file), "{command}");
    }
}

#[test]
fn a_long_list_is_searched_to_its_end_in_little_memory() {
    let scratch = with_programs("grep VmHWM /proc/$TOOL/status > peak; echo >> log");
    let line =
        format!("export TOOL=$$; exec {BENCH} --jobs 1 --json -- ./a.out $(seq -s, 10000),log");
    assert_eq!(scratch.run(&format!("sh -c '{line}'"), 2).json()["changed_file"], "log");
    let kilobytes: u32 = scratch.read("peak").split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!(kilobytes < 40 << 10, "{kilobytes}");
}

#[test]
fn only_a_name_without_a_slash_is_looked_up_in_path() {
    let scratch = with_programs("echo >> bin/a.out; echo >> bin/a++; echo >> bin/data/table");
    scratch.run("install -D log bin/data/table", 0);
    scratch.run("install log bin/a.out", 0);
    scratch.run("install log bin/a++", 0);
    let changed_file = |command: &str, status| {
        let line = format!("PATH=bin:$PATH {BENCH} --jobs 1 --json -- {command}");
        scratch.run(&format!("sh -c '{line}'"), status).json()["changed_file"].clone()
    };
    assert_eq!(changed_file("./a.out --table=data/table", 0), json!(null));
    assert_eq!(changed_file("./a.out --helper=a.out", 2), "bin/a.out");
    assert_eq!(changed_file("./a.out --helper=a++", 2), "bin/a++");
}

#[test]
fn each_of_two_names_for_one_file_is_watched() {
    let scratch = with_programs("cp main.sh new; mv new link");
    scratch.run("ln -s main.sh link", 0);
    let report = scratch.run(&format!("{BENCH} --jobs 1 --json -- sh main.sh link"), 2).json();
    assert_eq!(report["changed_file"], "link");
}

#[test]
fn ignore_takes_any_spelling_and_may_be_repeated() {
    let scratch = with_programs("echo | tee -a log second > /dev/null");
    scratch.run("sh -c 'mkdir below; ln -s log soft; ln log hard; cp log second'", 0);
    let absolute = scratch.path("log").display().to_string();
    for spelling in ["./log", "below/../log", "soft", "hard", &absolute] {
        let bench = format!("{BENCH} --ignore '{spelling}'");
        scratch.run(&format!("{bench} --ignore second -- ./a.out log ./log soft second"), 0);
        let error = scratch.run(&format!("{bench} -- ./a.out log second"), 2).stderr;
        assert!(error.ends_with(" --ignore second\n"), "{error}");
    }
}

#[test]
fn a_log_that_is_missing_or_empty_at_the_start_stops_only_a_later_run_without_ignore() {
    let scratch = with_programs("echo >> log");
    for clear in ["rm log", "truncate -s 0 log"] {
        for (options, later_status) in [("", 2), ("--ignore log", 0)] {
            scratch.run(clear, 0);
            let line = format!("{BENCH} {options} -- ./a.out log");
            assert!(scratch.run(&line, 0).stdout.contains("verdicts 8 AC\n"));
            scratch.run(&line, later_status);
        }
    }
}

#[test]
fn the_option_that_ends_the_message_can_be_pasted_into_a_shell() {
    let scratch = with_programs(r#"echo >> "./$1""#);
    let names: [&[u8]; 6] = [b"log", b"my log", b"it's $(a) *", b"-log", b"a\n\x1b[2J", b"\xff"];
    for name in names.map(OsStr::from_bytes) {
        std::fs::write(scratch.path("").join(name), "old").unwrap();
        let bench = |option: &str, status| {
            let mut shell = scratch.command("sh -c");
            shell.arg(format!(r#"{BENCH} {option} -- ./a.out "$0""#)).arg(name);
            Ran::new(shell.output().unwrap(), status)
        };
        let error = bench("", 2).stderr;
        bench(error[error.find("--ignore ").unwrap()..].trim_end(), 0);
    }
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
fn a_file_that_the_command_does_not_name_may_change() {
    let table = change_during(3, "-- sh program", "echo >> log", 0).stdout;
    assert!(table.contains("verdicts 8 AC\n") && !table.contains("changed"), "{table}");
}
