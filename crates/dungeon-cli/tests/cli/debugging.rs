//! The way from a first solution to a better one: the starter, small games, traces and baselines.

use std::fs;

use serde_json::json;

use crate::scratch::Scratch;

const STARTER: &str = include_str!("../../../../docs/starter/main.py");
const JUDGE: &str = "dungeon judge --time-limit 100";
const BENCH: &str = "dungeon bench --time-limit 100";

fn with_starter() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("main.py", STARTER);
    scratch
}

#[test]
fn the_starter_passes_the_looser_limits_and_not_the_tightest() {
    let scratch = with_starter();
    let line = format!("{JUDGE} --json --adversary --limit 574 -- python3 main.py");
    let won = scratch.run(&line, 0).json();
    assert!(won["deducible_after"].as_u64().unwrap() < won["queries"].as_u64().unwrap());
    let lost = scratch.run(&format!("{JUDGE} --json -- python3 main.py"), 1).json();
    assert_eq!(lost["verdict"], "QLE");
}

#[test]
fn the_starter_runs_by_its_name_once_it_is_executable_as_the_error_says() {
    let scratch = Scratch::new();
    scratch.write("saved", STARTER);
    // Another process makes the file, so that no thread of this one can hold it open at `exec`.
    scratch.run("cp saved main.py", 0);
    let line = format!("{JUDGE} --base 3 -- ./main.py 3");
    assert!(scratch.run(&line, 2).stderr.ends_with("a `#!` line and `chmod +x`\n"));
    scratch.run("chmod +x main.py", 0);
    scratch.run(&line, 0);
}

#[test]
fn judge_and_bench_name_the_first_mistake_of_a_faulty_starter() {
    let scratch = Scratch::new();
    scratch.write("main.py", STARTER.replace("p2 == 1", r#"p2 == 1 or code == "11""#));
    for command in [JUDGE, "dungeon bench --time-limit 100 --games 1"] {
        let table = scratch.run(&format!("{command} --base 4 -- python3 main.py 4"), 1).stdout;
        let first = table.lines().find(|line| line.contains(" holds ")).unwrap();
        assert!(first.contains(", not 11 (") && table.contains("\nsuspect  "), "{table}");
    }
}

#[test]
fn a_trace_has_queries_replies_and_stderr_in_order() {
    let scratch = Scratch::new();
    let program = r"read q; printf 'no newline' >&2; echo '0? 0? 0? 0?'
        read reply; echo got $reply >&2; printf '\033[2J\n'";
    scratch.write("program", program);
    let ran = scratch.run(&format!("{JUDGE} --base 2 --trace -- sh program"), 1);
    let expected = [
        "   0 < 450",
        "no newline",
        "   1 > 0? 0? 0? 0?",
        "   1 < 2 2 0",
        "got 2 2 0",
        r"   2 > \u{1b}[2J",
    ];
    assert_eq!(ran.stderr.lines().take(6).collect::<Vec<_>>(), expected);
}

#[test]
fn a_page_leaves_stderr_visible_keeps_little_of_it_and_spares_the_program() {
    let scratch = Scratch::new();
    scratch.write("program", "yes a note | head -c 3000000 >&2");
    let ran = scratch.run(&format!("{JUDGE} --html page -- sh program"), 1);
    assert_eq!(ran.stderr.find("\nScore = "), Some(3_000_000));
    assert!(scratch.read("page").len() < 1_500_000);
    assert!(
        scratch.run(&format!("{JUDGE} --html program -- sh program"), 2).stderr.contains("input")
    );
}

#[test]
fn a_page_keeps_the_end_of_each_turn_and_a_crash_report_however_much_came_before() {
    let scratch = Scratch::new();
    // Of a turn before the last MiB, 2 KiB are kept. In the first, they start within a character.
    let program = r#"read q; notes=$(printf 'é%.0s' $(seq 1500))
        for turn in $(seq 1000); do echo "$notes ended in $turn." >&2; echo '?? ?? ?? ??'; read r; done
        echo "Traceback $notes ValueError" >&2; exit 1"#;
    scratch.write("program", program);
    scratch.run(&format!("{JUDGE} --base 2 --limit 5500 --html page -- sh program"), 1);
    let (turns, notes) = (&scratch.page_data("page")["stderr"], "é".repeat(1500));
    assert_eq!(turns[0], format!("[966 bytes left out]\n{} ended in 1.\n", "é".repeat(1017)));
    assert_eq!(turns[999], format!("{notes} ended in 1000.\n"));
    assert_eq!(turns[1000], format!("Traceback {notes} ValueError\n"));
}

#[test]
fn a_small_game_of_any_program_reruns() {
    let scratch = with_starter();
    let against = "--against 'dungeon solve --base 3'";
    let line = format!("{BENCH} --json --games 2 --base 3 {against} -- python3 main.py 3");
    let report = scratch.run(&line, 0).json();
    assert_eq!(report["paired"]["games"], 2);
    let again = scratch.run(report["rerun"].as_str().unwrap(), 0).stdout;
    assert!(again.contains(&format!("queries  {} of 450", report["worst"]["queries"])), "{again}");
}

#[test]
fn the_contest_is_broken_down_by_q_with_a_seed_for_each_verdict() {
    let scratch = Scratch::new();
    scratch.write("program", "read q; [ $q != 450 ]");
    let line = format!("{BENCH} --contest --seed 100");
    let table = scratch.run(&format!("{line} -- sh program"), 1).stdout;
    let rows = "Q = 600   0 AC, 6 WA\n         Q = 450   0 AC, 12 RE\nfirst    WA at seed 100, RE at seed 124\n";
    assert!(table.contains(rows), "{table}");
    let report = scratch.run(&format!("{line} --json -- sh program"), 1).json();
    assert_eq!(report["first_seeds"], json!({"WA": 100, "RE": 124}));
    assert_eq!(report["by_limit"][4], json!({"limit": 450, "verdicts": {"AC": 0, "RE": 12}}));
}

#[test]
fn only_lost_games_are_saved_each_with_its_stderr() {
    let scratch = Scratch::new();
    scratch.write("program", "read q; echo oops >&2; echo '00 00 00 00'; read reply");
    let line = format!("{BENCH} --games 2 --seed 7 --base 2 --against 'sh program' --save-losses");
    scratch.run(&format!("{line} new/lost"), 1);
    assert_eq!(fs::read_dir(scratch.path("new/lost")).unwrap().count(), 4);
    assert_eq!(scratch.read("new/lost/seed-8-against.stderr"), "oops\n");
    assert_eq!(scratch.read("new/lost/seed-8-against.interaction"), "<450\n>00 00 00 00\n<1 2 1\n");

    let ran = scratch.run(&format!("{line} program"), 2);
    assert!(ran.stdout.is_empty() && ran.stderr.starts_with("error: cannot write in program"));
}

/// Cut down from the JSON of the first release.
const SAVED_RUN: &str = r#"{"games": 3, "command": "./old\u001b", "results": [
    {"seed": 2, "limit": 450, "verdict": "AC", "queries": 1000, "cpu_seconds": 0.5},
    {"seed": 3, "limit": 450, "verdict": "WA", "queries": 3, "cpu_seconds": 0.5},
    {"seed": 9, "limit": 450, "verdict": "AC", "queries": 5, "cpu_seconds": 0.5}]}"#;

#[test]
fn a_baseline_is_paired_by_seed_however_it_was_saved() {
    let scratch = Scratch::new();
    let line = "dungeon bench --games 4 --base 4 --effort fast --baseline saved";
    let marked = format!("\u{feff}{SAVED_RUN}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [Vec::from(SAVED_RUN), marked.into_bytes(), utf16] {
        scratch.write("saved", saved);
        let report = scratch.run(&format!("{line} --json"), 0).json();
        let queries = report["results"][2]["queries"].as_f64().unwrap();
        assert_eq!(report["paired"]["difference"]["mean"], queries - 1000.0);
    }
    let rows =
        "baseline ./old\\u{1b}, which won 1 of 2 of these games, and did not play the other 2
         perhaps not alike: it does not record its base or its judge
games    1 that both won";
    assert!(scratch.run(line, 0).stdout.contains(rows));
}

#[test]
fn a_baseline_of_other_games_is_refused_before_any_is_played() {
    let scratch = Scratch::new();
    let line = "dungeon bench --games 2 --effort safe";
    scratch.write("saved", scratch.run(&format!("{line} --base 3 --json"), 0).stdout);
    let same = scratch.run(&format!("{line} --base 3 --baseline saved"), 0).stdout;
    assert!(same.contains("equal in 2"), "{same}");
    scratch.write("table", same);
    scratch.write("edited", SAVED_RUN.replace("AC", "OK"));
    scratch.write("no-limit", SAVED_RUN.replace(r#""limit": 450,"#, ""));
    // This run stops at its first game, which changes the file that the command names.
    let stopped = "dungeon bench --jobs 1 --json -- sh -c 'echo >> table'";
    scratch.write("stopped", scratch.run(stopped, 2).stdout);
    for (options, cause) in [
        ("--baseline saved --base 4", "saved: that run played other games"),
        ("--baseline saved --base 3 --adversary", "saved: that run played other games"),
        ("--baseline saved --base 3 --seed 2", "saved: that run played none of these seeds"),
        ("--baseline stopped", "stopped: the baseline has no game"),
        ("--baseline edited", "unknown variant `OK`"),
        ("--baseline no-limit", "missing field `limit`"),
        ("--baseline table", "table: expected the output of `dungeon bench --json`"),
    ] {
        let ran = scratch.run(&format!("{line} {options}"), 2);
        assert!(ran.stdout.is_empty() && ran.stderr.contains(cause), "{}", ran.stderr);
    }
}
