//! `bench`.

use std::ffi::OsStr;

use serde_json::{Value, json};

use crate::scratch::{Ran, Scratch};

fn column(summary: &Value, field: &str) -> Vec<u64> {
    summary["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|game| game[field].as_u64().unwrap())
        .collect()
}

fn bench(options: &str, status: i32) -> Value {
    Scratch::new().run(&format!("dungeon bench --json {options}"), status).json()
}

#[test]
fn the_games_do_not_depend_on_the_jobs_and_the_worst_reruns() {
    let [one, four] =
        [1, 4].map(|jobs| bench(&format!("--games 9 --seed 5 --effort fast --jobs {jobs}"), 0));
    assert_eq!(column(&four, "seed"), (5..14).collect::<Vec<_>>());
    assert_eq!((&one["queries"], &one["rerun"]), (&four["queries"], &four["rerun"]));
    assert_eq!(one["verdicts"], json!({"AC": 9}));

    let queries = column(&one, "queries");
    assert!(queries.iter().min() < queries.iter().max(), "no game is the worst");
    let mean = queries.iter().sum::<u64>() as f64 / 9.0;
    assert!((one["queries"]["mean"].as_f64().unwrap() - mean).abs() < 1e-9);
    let again = Scratch::new().run(one["rerun"].as_str().unwrap(), 0).stdout;
    assert!(again.starts_with(&format!("Won in {} queries", queries.iter().max().unwrap())));
}

#[test]
fn the_contest_has_its_five_limits() {
    let mut limits = column(&bench("--contest --effort safe", 0), "limit");
    assert_eq!(limits.len(), 36);
    limits.dedup();
    assert_eq!(limits, [5500, 2000, 750, 600, 450]);
}

#[test]
fn the_table_has_every_row() {
    let ran = Scratch::new().run("dungeon bench --games 10 --base 4 --effort fast", 0);
    let rows =
        ["verdicts 10 AC", "95% interval", "p50", "│█", "CPU", "memory", "worst", "--base 4\n"];
    assert!(rows.iter().all(|row| ran.stdout.contains(row)), "{}", ran.stdout);
    assert_eq!(ran.stderr, "");
    let table = Scratch::new().run("dungeon bench --games 2 --base 4 --effort fast", 0).stdout;
    assert!(table.contains("p50") && !table.contains('│'), "two games make no histogram: {table}");
}

#[test]
fn a_lost_game_is_shown_with_its_stderr_and_a_command_that_loses_it_again() {
    let scratch = Scratch::new();
    let program = r#"sh -c 'printf "it\047s \033[2Jbroken" >&2; exit 3'"#;
    let table = scratch
        .run(&format!("dungeon bench --games 3 --seed 4 --time-limit 60 -- {program}"), 1)
        .stdout;
    let lost = "lost     seed 4, RE: exited with status 3 before query 1\nstderr   it's broken\n";
    assert!(table.contains("verdicts 0 AC, 3 RE\n") && table.contains(lost), "{table}");
    let (_, rerun) = table.split_once("rerun    ").unwrap();
    let expected = format!("dungeon judge --seed 4 --time-limit 60 -- {program}");
    assert_eq!(shlex::split(rerun), shlex::split(&expected));
}

#[test]
fn a_comparison_pairs_the_games() {
    let report =
        bench("--games 2 --effort fast --time-limit 60 --against 'dungeon solve --effort safe'", 0);
    let [first, second] = [&report, &report["against"]].map(|side| column(side, "queries"));
    let total = first.iter().sum::<u64>() as f64 - second.iter().sum::<u64>() as f64;
    assert_eq!(report["paired"]["difference"]["mean"], total / 2.0);
    assert_eq!(report["paired"]["fewer"], first.iter().zip(&second).filter(|(a, b)| a < b).count());
    let [ours, theirs] =
        [&report, &report["against"]].map(|side| side["cpu_seconds"]["mean"].as_f64().unwrap());
    assert!((report["paired"]["cpu_ratio"].as_f64().unwrap() - ours / theirs).abs() < 1e-6);
}

#[test]
fn the_two_programs_take_turns_to_go_first() {
    let scratch = Scratch::new();
    let line = r#"--against "sh -c 'printf b >> order'" -- sh -c 'printf a >> order'"#;
    let table =
        scratch.run(&format!("dungeon bench --games 3 --jobs 1 --time-limit 60 {line}"), 1).stdout;
    assert_eq!(scratch.read("order"), "abbaab");
    assert!(table.ends_with("games    none that both won\n"));
}

#[test]
fn a_loss_of_the_second_program_fails_the_run_and_a_missing_one_stops_it() {
    let report = bench("--games 1 --effort safe --time-limit 60 --against true", 1);
    assert_eq!(report["against"]["verdicts"], json!({"AC": 0, "WA": 1}));
    let ran = Scratch::new().run("dungeon bench --effort safe --against ./missing", 2);
    assert!(ran.stdout.is_empty() && ran.stderr.starts_with("error: cannot run"));
}

/// For base 5. It asks each slot about each tens digit, and then finds each code by binary search.
const BINARY_SEARCH: &str = "
def ask(guesses):
    print(*(guesses.get(slot, '??') for slot in range(25)), flush=True)
    return [int(count) for count in input().split()]

input()
groups = [[slot for slot in range(25) if ask({slot: f'{tens}?'})[1]] for tens in range(5)]
answer = {}
for tens, group in enumerate(groups):
    for code in (f'{tens}{units}' for units in range(5)):
        slots = [slot for slot in group if slot not in answer]
        while half := slots[:len(slots) // 2]:
            slots = half if ask(dict.fromkeys(half, code))[2] else slots[len(half):]
        answer[slots[0]] = code
ask(answer)
";

#[test]
fn the_adversary_costs_a_binary_search_its_worst_case_and_random_secrets_less() {
    let scratch = Scratch::new();
    scratch.write("search.py", BINARY_SEARCH);
    let queries = |options| {
        let line = format!("dungeon bench --base 5 --time-limit 60 --json {options}");
        column(&scratch.run(&format!("{line} -- python3 search.py"), 0).json(), "queries")
    };
    // The tens digits, the searches among 5, 4, 3 and 2 slots in each group, and the win.
    let worst_case = 5 * 25 + 5 * (3 + 2 + 2 + 1) + 1;
    assert_eq!(queries("--games 3 --adversary"), [worst_case; 3]);
    assert!(queries("--games 20").iter().all(|&queries| queries < worst_case));
}

#[test]
fn an_interrupt_prints_the_finished_games() {
    let scratch = Scratch::new();
    let third_game_hangs = "printf x >> started
        if [ $(cat started) = xxx ]; then sleep 100 & echo $! > pid; wait; fi
        exec dungeon solve --effort safe";
    scratch.write("program", third_game_hangs);
    let line = "dungeon bench --jobs 1 --time-limit 90 --json -- sh program";
    let report = scratch.interrupt(line, "INT", 130).json();
    let shown = ["games", "planned", "interrupted", "verdicts"].map(|field| report[field].clone());
    assert_eq!(shown, [json!(2), json!(100), json!(true), json!({"AC": 2})]);
}

#[test]
fn the_rerun_of_a_small_game_keeps_the_limit_that_it_broke() {
    let scratch = Scratch::new();
    let ran = scratch.run("dungeon bench --games 2 --effort safe --base 3 --memory-limit 1", 1);
    let rerun = ran.stdout.lines().find_map(|line| line.strip_prefix("rerun")).unwrap();
    assert!(scratch.run(rerun, 1).stdout.contains("1 MLE"));
}

#[test]
fn the_rerun_of_the_built_in_solver_adds_no_limit() {
    let report = bench("--games 1 --effort max --time-limit 0.001", 1);
    assert_eq!(report["rerun"], "dungeon bench --seed 0 --games 1 --time-limit 0.001 --effort max");
}

#[test]
fn any_shell_reads_the_rerun_as_the_same_words() {
    use std::os::unix::ffi::OsStrExt;

    let scratch = Scratch::new();
    scratch.write("program", r#"printf '[%s]' "$@" > words"#);
    let words: [&[u8]; 6] =
        [b"a\t'; touch ran; '", b"-\x1b%s\\n\"$0`", b"\xff1", b"a\nb\n\n", b"", b"~ *!"];
    let mut command =
        scratch.command("dungeon bench --games 1 --time-limit 60 --json -- sh program");
    let report = Ran::new(command.args(words.map(OsStr::from_bytes)).output().unwrap(), 1).json();
    for shell in ["sh -c", "bash -c"] {
        scratch.write("words", "");
        Ran::new(
            scratch.command(shell).arg(report["rerun"].as_str().unwrap()).output().unwrap(),
            1,
        );
        let expected = words.map(|word| [b"[", word, b"]"].concat()).concat();
        assert_eq!(std::fs::read(scratch.path("words")).unwrap(), expected);
    }
}

#[test]
fn too_many_jobs_for_the_system_are_named() {
    let line = "ulimit -n 32; dungeon bench --jobs 16 --time-limit 1 -- sleep 60";
    let ran = Scratch::new().run(&format!("sh -c '{line}'"), 2);
    assert!(ran.stderr.contains("lower --jobs"), "{}", ran.stderr);
}

#[test]
fn a_baseline_at_another_limit_is_named_with_both() {
    let scratch = Scratch::new();
    let line = "dungeon bench --games 2 --base 3 --effort safe";
    scratch.write("saved", scratch.run(&format!("{line} --limit 280 --json"), 0).stdout);
    let compare = |options| scratch.run(&format!("{line} --baseline saved {options}"), 0);
    assert!(compare("").stdout.contains("Q = 450 in this run, but 280 in the baseline\n"));
    let limits = &compare("--json").json()["baseline"]["other_limits"];
    assert_eq!(*limits, json!([{"this_run": 450, "baseline": 280}]));
    assert!(!compare("--limit 280").stdout.contains("limits"));
}

#[test]
fn the_text_of_a_bad_baseline_stays_text() {
    let scratch = Scratch::new();
    scratch.write("saved", r#"{"results": [{"verdict": "\u001b[2J\r\u202e"}]}"#);
    let ran = scratch.run("dungeon bench --baseline saved", 2);
    assert!(ran.stderr.contains(r"`\u{1b}[2J\r\u{202e}`"), "{}", ran.stderr);
}
