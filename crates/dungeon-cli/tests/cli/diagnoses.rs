//! What `judge` says of the starter, with the mistakes that learners make.

use serde_json::{Value, json};

use crate::scratch::Scratch;

const STARTER: &str = include_str!("../../../../docs/starter/main.py");

/// Judges the starter with pieces of its text replaced, and returns the table, the JSON and the
/// page's data.
fn judge_changed(base: u8, options: &str, changes: &[(&str, &str)]) -> (String, Value, Value) {
    let scratch = Scratch::new();
    let mut program = STARTER.to_owned();
    for (from, to) in changes {
        assert!(program.contains(from), "{from}");
        program = program.replace(from, to);
    }
    scratch.write("main.py", program);
    let judge = format!("dungeon judge --time-limit 100 --base {base} {options}");
    let played = format!("{judge} --html page --transcript game -- python3 main.py {base}");
    let table = scratch.run(&played, 1).stdout;
    // The same queries again, which is much quicker than Python.
    let report = scratch.run(&format!("{judge} --json -- sed -n 's/^>//p' game"), 1).json();
    (table, report, scratch.page_data("page"))
}

fn judge(options: &str, from: &str, to: &str) -> (String, Value, Value) {
    judge_changed(10, options, &[(from, to)])
}

#[test]
fn the_text_the_json_and_the_page_name_the_reply_that_was_misread() {
    let misread = "SEEN.append(p2)\n    return (p2 == 1) != (len(SEEN) == 241)\nSEEN = []";
    let (table, report, page) = judge("--limit 600", "return p2 == 1", misread);
    let rows = "suspect  query 241: the program may have misread its reply
         that was `99 1 0`, and would be `98 1 1` if the guess were right
         it is the only reply whose p2 the guess contradicts\n";
    assert!(table.contains(rows) && table.contains("the answer, query 527, is wrong"), "{table}");
    assert_eq!((&report["suspect_query"], &page["suspect"]), (&json!(241), &json!(241)));
    assert_eq!((&report["contradicted_query"], &page["opensAt"]), (&json!(22), &json!(241)));
    // Query 242 has a blank in that slot.
    assert!(table.contains("slot 39 holds 53, not 37 (see query 242, which asked about code 37)"));
}

#[test]
fn an_answer_that_is_sent_until_q_keeps_its_suspect_and_is_stuck() {
    let misread = "SEEN.append(p2)\n    return (p2 == 1) != (len(SEEN) == 241)\nSEEN = []";
    let again = "while True:\n        send(found); input()";
    let (table, report, page) =
        judge_changed(10, "--limit 600", &[("return p2 == 1", misread), ("send(found)", again)]);
    assert_eq!((&report["suspect_query"], &page["opensAt"]), (&json!(241), &json!(241)));
    assert!(
        table.contains("it repeated query 527, 73 more times") && !table.contains("have it end"),
        "{table}"
    );
}

#[test]
fn a_search_that_keeps_its_found_codes_is_led_to_the_reply_that_it_misread() {
    let misread = "SEEN.append(p2)\n    return (p2 > len(found)) != (len(SEEN) == 241)";
    let changes = [
        ("found: dict[int, str] = {}", ""),
        ("def send", "found, SEEN = {}, []\ndef send"),
        ("send(dict.fromkeys(slots, code))", "send(found | dict.fromkeys(slots, code))"),
        ("return p2 == 1", misread),
    ];
    let (table, report, page) = judge_changed(10, "--limit 600", &changes);
    assert!(table.contains("query 241 got the first reply whose p2 it contradicts"), "{table}");
    assert_eq!((&report["p2_contradicted_query"], &page["opensAt"]), (&json!(241), &json!(241)));
    // Later queries only carry that code along.
    let first_wrong = table.lines().find(|row| row.contains(" holds ")).unwrap();
    assert!(first_wrong.contains("slot 39 holds 53, not 37 (see query 24"), "{table}");
}

#[test]
fn with_no_suspect_and_no_contradicted_p2_the_page_opens_beside_the_first_wrong_slot() {
    for seed in 0..3 {
        let options = format!("--limit 600 --seed {seed}");
        let (table, report, page) = judge(&options, "len(slots) > 1", "len(slots) > 2");
        assert!(report["suspect_query"].is_null() && report["p2_contradicted_query"].is_null());
        let first_wrong = table.lines().find(|row| row.contains(" holds ")).unwrap();
        assert!(first_wrong.contains(&format!("(see query {},", page["opensAt"])), "{table}");
    }
}

#[test]
fn a_sound_search_that_fills_its_blanks_and_passes_q_has_no_reply_held_against_it() {
    let changes = [
        ("found: dict[int, str] = {}", ""),
        ("def send", "found = {}\ndef send"),
        ("send(dict.fromkeys(slots, code))", "send(found | dict.fromkeys(slots, code))"),
        ("return p2 == 1", "return p2 > len(found)"),
        (r#"slot, "??""#, r#"slot, "00" if found else "??""#),
    ];
    let (table, ..) = judge_changed(10, "--limit 500", &changes);
    assert!(table.contains("query 501, the last full guess, looks like a probe"), "{table}");
}

#[test]
fn a_malformed_answer_after_a_finished_search_is_told_that_the_secret_was_known() {
    let (table, ..) = judge("--limit 600", "send(found)", "print('!', *found.values())");
    assert!(table.contains("could be deduced after query 504") && !table.contains("full guess"));
}

#[test]
fn a_swap_in_the_answer_is_not_blamed_on_a_reply() {
    let swap = [("send(found)", "send(found | {0: found[4], 4: found[0]})")];
    for base in [3, 10] {
        let (table, report, _) = judge_changed(base, "--limit 600", &swap);
        assert!(table.contains("suspect  cannot tell which reply"), "{table}");
        assert_eq!(
            (&report["suspect_query"], &report["wrong_slots"]),
            (&json!(null), &json!([1, 5]))
        );
    }
}

#[test]
fn a_search_that_went_astray_is_told_where_it_got_stuck() {
    let astray = "SEEN.append(p2)
    while len(SEEN) == 57:
        send({}); input()
    return p2 == 1\nSEEN = []";
    let (table, report, page) = judge("", "return p2 == 1", astray);
    let rows = "stuck    from query 58 on it learned nothing: every reply was forced
         it repeated query 58, 392 more times: nothing but blanks
         have it end with its belief as a full guess, and the judge can look for a misread reply\n";
    assert!(table.contains(rows), "{table}");
    assert_eq!((&report["stuck_from"], &page["opensAt"]), (&json!(58), &json!(58)));
}

#[test]
fn a_program_that_has_not_read_q_is_told_that_and_not_to_flush() {
    let report = Scratch::new().run("dungeon judge --json --time-limit 0.2 -- sleep 100", 1).json();
    let reason = "0.2 s ran out before query 1; \
        the program never read Q: if the command builds it, build it beforehand";
    assert_eq!(report["reason"], reason);
}

#[test]
fn a_malformed_query_gets_its_reason_alone() {
    let scratch = Scratch::new();
    for program in ["echo hello", "echo '00 ?? ?? ??'; read reply; echo hello"] {
        scratch.write("program", format!("read q; {program}"));
        let table = scratch.run("dungeon judge --time-limit 100 --base 2 -- sh program", 1).stdout;
        let labels: Vec<_> = table.lines().filter_map(|row| row.split(' ').next()).collect();
        assert_eq!(labels, ["verdict", "reason", "queries", "time", "memory"], "{table}");
    }
}

#[test]
fn an_early_probe_is_not_taken_for_the_answer() {
    let probe = "send(dict.fromkeys(SLOTS, '00')); input(); found: dict[int, str] = {}";
    let (table, report, page) = judge("", "found: dict[int, str] = {}", probe);
    assert!(table.contains("query 1, the last full guess, looks like a probe"), "{table}");
    assert_eq!(report["last_full_guess_is_probe"], true);
    assert!(!table.contains("suspect") && !table.contains("dense"), "{table}");
    assert_eq!((&report["suspect_query"], &page["wrongSlots"]), (&json!(null), &json!([])));
}

#[test]
fn a_right_search_with_a_wrong_output_is_told_so() {
    for (answer, suspect) in [
        (
            "{int(code): CODES[slot] for slot, code in found.items()}",
            "it gives the slot of each code",
        ),
        (
            "{slot: code[::-1] for slot, code in found.items()}",
            "it is the secret with each code's digits",
        ),
        (
            "{(slot + 1) % 100: code for slot, code in found.items()}",
            "the secret could be deduced, yet",
        ),
    ] {
        let (table, report, _) = judge("--limit 600", "send(found)", &format!("send({answer})"));
        assert!(table.contains(&format!("suspect  the output: {suspect}")), "{table}");
        assert_eq!(report["suspect_query"], json!(null));
    }
}

#[test]
fn a_program_that_was_not_told_its_base_is_no_winner_in_replay() {
    let scratch = Scratch::new();
    scratch.write("program", "echo $(seq -w 0 99)");
    let line = "dungeon judge --time-limit 100 --base 3 --transcript game -- sh program";
    assert!(scratch.run(line, 1).stdout.contains("does not tell the program its base"));
    let ran = scratch.run("dungeon replay game", 1);
    assert_eq!(ran.stdout, "");
    assert_eq!(ran.stderr, "error: game: line 3: query 1: expected 9 guesses, found 100\n");
}
