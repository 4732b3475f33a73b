//! A comparison in which games are lost must not flatter the program that loses them.

use serde_json::{Value, json};

use crate::scratch::Scratch;

const BENCH: &str = "dungeon bench --games 20 --time-limit 60 --base 6 --effort fast";
/// Enough queries for some of those games, and too few for the others.
const TIGHT: &str = "--limit 32";

fn lost_seeds(summary: &Value) -> Vec<Value> {
    let results = summary["results"].as_array().unwrap().iter();
    results.filter(|game| game["verdict"] != "AC").map(|game| game["seed"].clone()).collect()
}

#[test]
fn a_comparison_starts_with_the_games_newly_lost_and_labels_each_mean() {
    let scratch = Scratch::new();
    scratch.write("saved", scratch.run(&format!("{BENCH} --json"), 0).stdout);
    let line = format!("{BENCH} {TIGHT} --baseline saved");
    let report = scratch.run(&format!("{line} --json"), 1).json();
    let lost = lost_seeds(&report);
    let won = 20 - lost.len();
    assert!(lost.len() > 1 && won > 1);
    assert_eq!(report["changes"], json!({"newly_lost": lost, "newly_won": []}));
    assert_eq!(
        (&report["queries"]["games"], &report["paired"]["games"]),
        (&json!(won), &json!(won))
    );

    let table = scratch.run(&line, 1).stdout;
    let start = format!("the baseline\nchanges  {} newly lost, at seeds {}, ", lost.len(), lost[0]);
    assert!(table.contains(&start), "{table}");
    for row in ["queries  mean ", "queries  difference ", "CPU      ratio "] {
        let row = table.lines().find(|line| line.starts_with(row)).unwrap();
        assert!(row.contains(&format!("over only the {won} of 20 games")), "{row}");
    }
}

#[test]
fn games_may_be_newly_lost_and_newly_won_though_none_was_won_by_both() {
    let scratch = Scratch::new();
    let game = |seed, verdict| {
        json!({
            "seed": seed, "limit": 450, "verdict": verdict, "queries": 1, "cpu_seconds": 1,
        })
    };
    let saved = json!({"command": "old", "results": [game(0, "WA"), game(1, "AC")]});
    scratch.write("saved", saved.to_string());
    scratch.write("program", "mkdir once && exec dungeon solve --effort safe");
    let line = "dungeon bench --games 3 --jobs 1 --time-limit 60 --baseline saved -- sh program";
    let expected = "changes  1 newly lost, at seed 1
         1 newly won, at seed 0
baseline old, which won 1 of 2 of these games, and did not play the other 1
         perhaps not alike: it does not record its base or its judge
games    none that both won\n";
    let table = scratch.run(line, 1).stdout;
    assert!(table.ends_with(expected), "{table}");
}

#[test]
fn the_baseline_of_every_release_opens_whole() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/baselines");
    // The first release wrote no `base` or `adversary`. The later ones agree in all that is read.
    for (release, unrecorded) in [("c72b12e", json!(["base", "judge"])), ("c2a9812", json!([]))] {
        let scratch = Scratch::new();
        std::fs::copy(format!("{stored}/{release}.json"), scratch.path("saved")).unwrap();
        let line = "dungeon bench --games 2 --effort safe --json --baseline saved";
        let expected = json!({
            "command": "sh main.sh log", "games": 2, "won": 2, "other_limits": [], "unrecorded": unrecorded,
        });
        assert_eq!(scratch.run(line, 0).json()["baseline"], expected, "{release}");
    }
}

#[test]
fn a_baseline_is_doubted_for_just_what_it_does_not_record() {
    let scratch = Scratch::new();
    let bench = "dungeon bench --games 1 --base 4 --effort safe";
    let whole = scratch.run(&format!("{bench} --json"), 0).json();
    for (missing, doubt) in [
        (&["base", "adversary"][..], Some("its base or its judge")),
        (&["base"], Some("its base")),
        (&["adversary"], Some("its judge")),
        (&[], None),
    ] {
        let mut saved = whole.clone();
        saved.as_object_mut().unwrap().retain(|field, _| !missing.contains(&field.as_str()));
        scratch.write("saved", saved.to_string());
        let table = scratch.run(&format!("{bench} --baseline saved"), 0).stdout;
        let told = table.lines().find_map(|row| row.split_once("it does not record "));
        assert_eq!(told.map(|(_, what)| what), doubt, "{table}");
    }
}

#[test]
fn a_mean_says_so_only_if_it_leaves_games_out() {
    let scratch = Scratch::new();
    let table = scratch.run(&format!("{BENCH} {TIGHT}"), 1).stdout;
    let won = table.split_once("verdicts ").unwrap().1.split_once(" AC").unwrap().0;
    assert!(table.contains(&format!(" over only the {won} of 20 games won (95%")), "{table}");
    assert!(!scratch.run(BENCH, 0).stdout.contains("games won"));
}

#[test]
fn two_programs_and_their_comparison_fit_a_screen() {
    let scratch = Scratch::new();
    let small = format!("{BENCH} --against 'dungeon solve --base 6 --effort fast'");
    let contest = "dungeon bench --contest --time-limit 60 --effort fast --against 'dungeon solve --effort fast'";
    for (line, status) in [(format!("{small} {TIGHT}"), 1), (small, 0), (contest.into(), 0)] {
        let table = scratch.run(&line, status).stdout;
        assert!(table.lines().count() <= 24, "{table}");
        assert!(table.contains("first against second\nchanges  no game newly lost"), "{table}");
    }
}
