//! `bench --save-losses`.

use std::fs;

use serde_json::json;

use crate::scratch::Scratch;

const BENCH: &str = "dungeon bench --time-limit 100 --base 4 --save-losses lost";

#[test]
fn old_losses_stay_and_those_now_won_are_named() {
    let scratch = Scratch::new();
    assert!(!scratch.run(&format!("{BENCH} --games 3 -- true"), 1).stdout.contains("still saved"));
    let again = format!("{BENCH} --seed 1 --games 3 --effort safe");
    let table = scratch.run(&again, 0).stdout;
    let listed = "by an earlier run\nlost/seed-1.interaction\nlost/seed-2.interaction\n";
    assert!(table.ends_with(listed), "{table}");
    let stale = &scratch.run(&format!("{again} --json"), 0).json()["stale_losses"];
    assert_eq!(*stale, json!(["lost/seed-1.interaction", "lost/seed-2.interaction"]));
    assert_eq!(fs::read_dir(scratch.path("lost")).unwrap().count(), 6);
}

#[test]
fn a_loss_is_not_called_won_by_another_game_with_its_seed() {
    let bench = "dungeon bench --games 1 --time-limit 100 --json --save-losses lost";
    // The solver gets only eight of the judge's lines, and fails.
    let cut_short = "-- sh -c 'for i in 1 2 3 4 5 6 7 8; do read -r r; echo $r; done | dungeon solve --base 4 --effort safe'";
    for (lost, won, is_same_game) in [
        ("--base 4", "--base 4", true),
        ("--base 4 --adversary", "--base 4 --adversary", true),
        ("--base 4", "--base 4 --limit 600", false),
        ("--base 4 --adversary", "--base 4", false),
        ("--base 4", "--base 4 --adversary", false),
        ("--base 4", "--base 3", false),
    ] {
        let scratch = Scratch::new();
        scratch.run(&format!("{bench} {lost} {cut_short}"), 1);
        let report = scratch.run(&format!("{bench} {won} --effort safe"), 0).json();
        let expected = Vec::from_iter(is_same_game.then_some("lost/seed-0.interaction"));
        assert_eq!(report["stale_losses"], json!(expected), "{lost}, and then {won}");
    }
}

#[test]
fn the_case_beside_a_loss_always_fits_it() {
    let scratch = Scratch::new();
    for (judge, status_by_seed) in [("--adversary", 1), ("", 0)] {
        scratch.run(&format!("{BENCH} --games 1 --limit 12 --effort safe {judge}"), 1);
        scratch.run("dungeon replay lost/seed-0.interaction --case lost/seed-0.case", 0);
        scratch.run("dungeon replay lost/seed-0.interaction --seed 0", status_by_seed);
    }
}

#[test]
fn stderr_is_saved_byte_for_byte() {
    let scratch = Scratch::new();
    let shift_jis = b"\x1b[31m\x83\x47\x83\x89\x81\x5b\r\n";
    scratch.write("note", shift_jis);
    scratch.run(&format!("{BENCH} --games 1 -- sh -c 'cat note >&2'"), 1);
    assert_eq!(fs::read(scratch.path("lost/seed-0.stderr")).unwrap(), shift_jis);
}

#[test]
fn saved_notes_are_replaced_though_they_read_as_a_case_or_a_transcript() {
    for keeps_the_transcript in [true, false] {
        let scratch = Scratch::new();
        for notes in ["<450\n", "9\n11 00 10 01\n", "a note\n"] {
            scratch.write("notes", notes);
            scratch.run(&format!("{BENCH} --games 1 -- sh -c 'cat notes >&2'"), 1);
            assert_eq!(scratch.read("lost/seed-0.stderr"), notes);
            if !keeps_the_transcript {
                fs::remove_file(scratch.path("lost/seed-0.interaction")).unwrap();
            }
        }
    }
}
