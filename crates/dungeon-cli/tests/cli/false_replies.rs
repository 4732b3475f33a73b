//! Transcripts whose replies cannot all be true.

use serde_json::json;

use crate::scratch::Scratch;

/// The secret is `11 00 10 01`. Query 2 is forced, and the reply to query 3 should be `3 0 1`. It is
/// possible as it stands, but then that to query 4 is not.
const FALSE_AT_3: &str = "<99
>0? 0? ?? ??\n<3 1 0
>?? ?? 0? 0?\n<3 1 0
>11 ?? ?? ??\n<4 0 0
>1? ?? ?? ??\n<3 1 0
>?? ?? ?? ??\n<4 0 0
";

/// Checks that the text, the JSON, the page and the picture all end before this query, for this reason.
#[track_caller]
fn assert_ends_before(game: &str, options: &str, status: i32, query: usize, reason: &str) {
    let scratch = Scratch::new();
    scratch.write("game", game);
    scratch.write("case", "99 11 00 10 01");
    let end = format!("ends before query {query}, whose reply {reason}");
    let replay = format!("dungeon replay game {options}");

    let text = scratch.run(&format!("{replay} --html page --svg svg"), status).stdout;
    assert!(text.contains(&format!("analysis {end}")), "{text}");
    assert!(["deduced", "suspect", "stuck"].iter().all(|claim| !text.contains(claim)), "{text}");
    assert!(scratch.read("svg").contains(&format!("The analysis {end}")));

    let report = scratch.run(&format!("{replay} --json"), status).json();
    assert_eq!(report["analysis_ends_before"], query);
    assert!(report["analysis_end"].as_str().unwrap().contains(&end));
    assert_eq!(report["wasted_queries"], json!([2]));
    for claim in ["deducible_after", "suspect_query", "stuck_from", "last_full_guess_is_probe"] {
        assert_eq!(report[claim], json!(null), "{claim}");
    }

    let page = scratch.page_data("page");
    assert_eq!((&page["analysisEndsBefore"], &page["opensAt"]), (&json!(query), &json!(query)));
    assert_eq!(page["secret"], json!(null));
    let turns = page["turns"].as_array().unwrap();
    assert_eq!(turns.len(), game.matches('>').count());
    for turn in &turns[query - 1..] {
        assert!(turn["reply"].is_array());
        assert_eq!((&turn["narrowed"], &turn["wasted"]), (&json!([]), &json!(false)));
    }
}

#[test]
fn the_analysis_ends_before_a_reply_that_does_not_fit_the_secret() {
    let won = format!("{FALSE_AT_3}>11 00 10 01\n<0 0 4\n");
    assert_ends_before(&won, "", 1, 3, "does not fit the secret");
    assert_ends_before(FALSE_AT_3, "--case case", 1, 3, "does not fit the secret");
}

#[test]
fn without_the_secret_it_ends_where_it_meets_a_contradiction() {
    let reason = "contradicts the earlier ones";
    assert_ends_before(FALSE_AT_3, "", 0, 4, reason);
    assert_ends_before(&format!("{FALSE_AT_3}junk"), "", 1, 4, reason);
    let looping = format!("{FALSE_AT_3}{}", ">11 00 11 01\n<0 1 3\n".repeat(9));
    assert_ends_before(&looping, "", 0, 4, reason);
}

#[test]
fn a_query_that_gets_two_replies_and_a_reply_that_denies_a_deduced_secret_are_contradictions() {
    let opening = "<99\n>0? 0? ?? ??\n<3 1 0\n>?? ?? 0? 0?\n<3 1 0\n";
    let reason = "contradicts the earlier ones";
    assert_ends_before(&format!("{opening}>0? 0? ?? ??\n<4 0 0\n"), "", 0, 3, reason);
    let settled = format!("{opening}>11 00 10 ??\n<1 0 3\n");
    assert_ends_before(&format!("{settled}>?? ?? ?? 01\n<4 0 0\n"), "", 0, 4, reason);
}

#[test]
fn contradictory_replies_do_not_rule_out_a_last_guess_that_got_none() {
    let scratch = Scratch::new();
    scratch.write("game", format!("{FALSE_AT_3}>11 00 10 01\n"));
    let text = scratch.run("dungeon replay game", 0).stdout;
    assert!(text.starts_with("The result is not known: query 6 (limit 99) got no reply"), "{text}");
    let report = scratch.run("dungeon replay game --json", 0).json();
    assert_eq!((&report["won"], &report["result_is_known"]), (&json!(false), &json!(false)));
}
