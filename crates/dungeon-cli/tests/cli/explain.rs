//! What `replay` and `play` say about a game. The page's own tests are in `page/`.

use dungeon_judge::Referee;
use dungeon_model::{Base, Guess, Query, QueryLimit, Secret};
use dungeon_solver::{Effort, Solver};
use serde_json::{Value, json};

use crate::scratch::Scratch;

/// The secret is `11 00 10 01`. Query 2 is forced, query 3 a repeat, and query 5 settles the game.
const OPENING: &str = "<9
>0? 0? ?? ??\n<3 1 0
>?? ?? 0? 0?\n<3 1 0
>0? 0? ?? ??\n<3 1 0
>11 ?? ?? ??\n<3 0 1
>?? 00 10 ??\n<2 0 2
";

fn replay(game: &str, options: &str) -> String {
    let scratch = Scratch::new();
    scratch.write("game", game);
    scratch.run(&format!("dungeon replay game {options}"), 0).stdout
}

fn findings(game: &str) -> Vec<String> {
    replay(game, "").lines().skip(2).map(str::to_owned).collect()
}

fn report(game: &str) -> Value {
    serde_json::from_str(&replay(game, "--json")).unwrap()
}

#[test]
fn a_won_game_shows_its_waste() {
    let game = format!("{OPENING}>11 00 10 01\n<0 0 4\n");
    let expected = [
        "bits     0.76 a query",
        "known    the secret could be deduced after query 5",
        "waste    2 queries had a forced reply (1 asked before): 2-3",
    ];
    assert_eq!(findings(&game), expected);
    assert_eq!((&report(&game)["won"], &report(&game)["wrong_slots"]), (&json!(true), &json!([])));
}

#[test]
fn a_lost_game_shows_its_first_contradiction_even_without_the_secret() {
    let game = format!("{OPENING}>11 00 11 01\n<0 1 3\n");
    let expected = [
        "reply    the last was `0 1 3`, to query 6",
        "guess    query 6, the last full guess, is wrong in 1 slot",
        "         slot 3 holds 10, not 11 (see query 5, which asked about this slot)",
        "         it uses a code more than once: 11",
        "suspect  cannot tell which reply was misread, if any; the guess contradicts 1 reply",
        "         query 5 got the first reply whose p2 it contradicts",
        "         that was `2 0 2`, and would be `2 1 1` if the guess were right",
    ];
    assert_eq!(findings(&game)[..7], expected);
    let expected = json!({
        "won": false, "result_is_known": true, "queries": 6, "limit": 9, "error": null,
        "secret": "11 00 10 01", "analysis_ends_before": null, "analysis_end": null,
        "last_reply": [0, 1, 3], "last_full_guess": 6, "last_full_guess_is_probe": false,
        "wrong_slots": [3], "repeated_codes": ["11"],
        "contradicted_query": 5, "p2_contradicted_query": 5, "suspect_query": null, "stuck_from": null,
        "wasted_queries": [2, 3, 6], "repeated_queries": [3],
        "deducible_after": 5, "analysis_is_blind": false,
    });
    assert_eq!(report(&game), expected);
}

#[test]
fn an_answer_that_is_sent_again_is_not_held_against_itself() {
    let answer = ">11 00 11 01\n<0 1 3\n";
    // The last has used up Q, and sends one more.
    for (answers, last) in [(answer.repeat(2), 7), (answer.repeat(4) + ">11 00 11 01\n", 10)] {
        let game = format!("{OPENING}{answers}");
        assert_eq!(report(&game)["p2_contradicted_query"], 5);
        assert_eq!(report(&game)["last_full_guess"], last);
        assert!(replay(&game, "").contains("the guess contradicts 1 reply"));
    }
}

#[test]
fn a_contradiction_of_p2_is_given_before_an_earlier_one_of_p1() {
    let game = format!("{OPENING}>11 00 01 01\n<1 0 3\n");
    let expected = [
        "suspect  cannot tell which reply was misread, if any; the guess contradicts 2 replies",
        "         query 5 got the first reply whose p2 it contradicts",
    ];
    assert_eq!(findings(&game)[4..6], expected);
    let report = report(&game);
    assert_eq!(
        (&report["contradicted_query"], &report["p2_contradicted_query"]),
        (&json!(2), &json!(5))
    );
}

#[test]
fn a_search_that_never_sees_p2_gets_the_first_reply_that_is_contradicted_at_all() {
    let game = "<9\n>?1 ?? ?? ??\n<3 1 0\n>1? ?? ?? ??\n<3 1 0\n>01 00 10 11\n<0 2 2\n";
    let row = "         query 2 got the first reply that it contradicts";
    assert!(findings(game).contains(&row.to_owned()), "{:#?}", findings(game));
}

#[test]
fn a_loop_is_told_from_its_start_with_what_it_sends() {
    let opening = "<99\n>11 ?? ?? ??\n<3 0 1\n";
    let (blank, probe) = (">?? ?? ?? ??\n<4 0 0\n", ">?? 11 11 11\n<2 2 0\n");
    for (tail, from, sent) in [
        (blank.repeat(6), 2, "it repeated query 2, 5 more times: nothing but blanks"),
        (probe.repeat(9), 2, "it repeated query 2, 8 more times: `11` in slots 2-4"),
        (
            format!(">?? 00 ?? ??\n<3 0 1\n{}", format!("{blank}{probe}{probe}").repeat(3)),
            3,
            "it repeated 2 queries, above all query 4, 5 more times: `11` in slots 2-4",
        ),
    ] {
        let game = format!("{opening}{tail}");
        let start =
            format!("stuck    from query {from} on it learned nothing: every reply was forced");
        assert_eq!(findings(&game)[2..4], [start, format!("         {sent}")]);
        assert_eq!(report(&game)["stuck_from"], from);
    }
}

#[test]
fn a_few_repeats_or_a_loop_that_ends_are_only_waste() {
    let blank = ">?? ?? ?? ??\n<4 0 0\n";
    for tail in [
        blank.repeat(3),
        blank.repeat(9) + ">11 ?? ?? ??\n<3 0 1\n",
        blank.repeat(9) + ">11 00 10 01\n<0 0 4\n",
    ] {
        let game = format!("<99\n{tail}");
        assert_eq!(report(&game)["stuck_from"], json!(null));
        assert!(replay(&game, "").contains("had a forced reply"));
    }
}

#[test]
fn a_last_guess_without_a_reply_wins_only_if_it_is_known_to_be_the_secret() {
    let scratch = Scratch::new();
    let ending = |options: &str| {
        let text = scratch.run(&format!("dungeon replay game {options} --html page"), 0).stdout;
        let report = scratch.run(&format!("dungeon replay game {options} --json"), 0).json();
        let headline = text.lines().next().unwrap().to_owned();
        let page = scratch.page_data("page");
        (headline, json!([report["won"], report["result_is_known"], report["secret"], page["won"]]))
    };
    let won = json!([true, true, "11 00 10 01", true]);

    scratch.write("game", "<9\n>11 ?? ?? ??\n<3 0 1\n>11 00 10 01\n");
    let unknown =
        "The result is not known: query 2 (limit 9) fits every reply, but got none itself.";
    assert_eq!(ending(""), (unknown.into(), json!([false, false, null, null])));
    scratch.write("right", "9 11 00 10 01");
    assert_eq!(
        ending("--case right"),
        ("Won in 2 queries (limit 9), with no reply to the last.".into(), won.clone())
    );
    scratch.write("other", "9 11 00 01 10");
    assert_eq!(ending("--case other").1, json!([false, true, "11 00 01 10", false]));

    scratch.write("game", format!("{OPENING}>11 00 10 01\n"));
    assert_eq!(ending(""), ("Won in 6 queries (limit 9), with no reply to the last.".into(), won));
}

#[test]
fn the_page_and_the_picture_tell_a_malformed_reply_from_none() {
    let scratch = Scratch::new();
    for (end, status, got) in [
        (">11 00 10 01\n<0 0", 1, "a malformed reply"),
        (">11 00 10 01\n<1 1 1\n", 1, "a malformed reply"),
        (">11 00 10 01\n0 0 4\n", 1, "no reply that could be read"),
        (">11 00 10 01\n>junk\n<0 0 4\n", 1, "no reply that could be read"),
        (">11 00 10 01\n", 0, "no reply"),
    ] {
        scratch.write("game", format!("{OPENING}{end}"));
        scratch.run("dungeon replay game --html page --svg svg", status);
        let page = scratch.page_data("page");
        assert_eq!(page["turns"][5]["reply"], got);
        assert!(scratch.read("svg").contains(&format!("query 6: {got}<")), "{end}");
        let finding = format!("is the secret, but got {got}");
        assert_eq!(page["findings"].to_string().contains(&finding), status == 1, "{end}");
    }
    // A wrong score does not stop the reading.
    scratch.write("case", "9 11 00 10 01");
    for (end, got) in [("", "no reply"), ("<3", "a malformed reply")] {
        scratch.write("game", format!("<9\n>11 ?? ?? ??\n<4 0 0\n>00 ?? ?? ??\n{end}"));
        scratch.run("dungeon replay game --case case --html page", 1);
        assert_eq!(scratch.page_data("page")["turns"][1]["reply"], got);
    }
}

#[test]
fn the_mistake_that_was_made_first_is_named_first() {
    let probes = "<9\n>?? ?? ?? 01\n<3 0 1\n>?? 0? ?? ??\n<3 1 0\n>11 ?? ?? ??\n<3 0 1\n";
    let game = format!("{probes}>11 01 10 00\n<0 2 2\n");
    let expected = [
        "         slot 4 holds 01, not 00 (see query 1, which asked about this slot)",
        "         slot 2 holds 00, not 01 (see query 2, which asked about this slot)",
    ];
    assert_eq!(findings(&game)[2..4], expected);
    assert_eq!(report(&game)["wrong_slots"], json!([2, 4]));
}

#[test]
fn other_ways_to_lose_are_told_apart() {
    for (game, finding) in [
        (
            "<9\n>?? ?? ?? ??\n<4 0 0\n>11 00 01 10\n<2 0 2\n",
            "needs --case or --seed to show its wrong slots",
        ),
        ("<9\n>11 00 01 10\n<2 0 2\n", "looks like a probe"),
        (
            "<9\n>11 00 1? 01\n<0 1 3\n",
            "no query was a full guess, and the last has a blank in slot 3",
        ),
        ("<1\n>11 00 10 ??\n<1 0 3\n>11 00 10 01\n", "is the secret, but came too late"),
        (
            "<450\n>11 00 10 ??\n<1 0 3\n>11 00 10 01\n>?? ?? ?? ??\n",
            "is the secret, but was not answered",
        ),
        ("<9\n>00 00 00 00\n<1 2 1\n", "looks like a probe"),
        ("<9\n>00 01 10 11\n<1 2 1\n>0? ?? ?? ??\n<4 0 0\n", "looks like a probe"),
        ("<9\n>11 00 ?? ??\n<2 0 2\n>11 00 01 10\n<2 0 2\n", "the guess fits every earlier reply"),
        (
            "<9\n>11 00 ?? ??\n<2 0 2\n>11 00 01 01\n<1 0 3\n",
            "fits every earlier reply, but it is no permutation",
        ),
    ] {
        let text = replay(game, "");
        assert!(text.contains(finding), "{text}");
        let is_probe = text.contains("the last full guess").then(|| text.contains("like a probe"));
        assert_eq!(report(game)["last_full_guess_is_probe"], json!(is_probe), "{text}");
    }
}

#[test]
fn the_inverse_of_the_secret_is_no_probe_though_a_query_follows_it() {
    let game = format!("{OPENING}>01 11 10 00\n<1 2 1\n>0? ?? ?? ??\n<4 0 0\n");
    assert!(replay(&game, "").contains("the output: it gives the slot of each code"));
}

#[test]
fn a_lucky_win_was_not_deducible_and_wastes_nothing() {
    for opening in ["<9\n", "<9\n>?? 11 ?? ??\n<4 0 0\n"] {
        let report = report(&format!("{opening}>11 00 10 01\n<0 0 4\n"));
        assert_eq!(report["won"], true);
        assert_eq!(
            (&report["deducible_after"], &report["wasted_queries"]),
            (&json!(null), &json!([]))
        );
    }
}

#[test]
fn the_json_of_a_faulty_transcript_names_the_line() {
    let scratch = Scratch::new();
    scratch.write("game", format!("{OPENING}junk"));
    let report: Value =
        serde_json::from_str(&scratch.run("dungeon replay game --json", 1).stdout).unwrap();
    assert!(report["error"].as_str().unwrap().starts_with("line 12: "));
    assert_eq!(report["wasted_queries"], json!([2, 3]));
}

#[test]
fn the_replies_make_a_program_play_its_game_again() {
    let scratch = Scratch::new();
    scratch.run("dungeon play --base 4 --effort fast --transcript game", 0);
    let replies = scratch.run("dungeon replay game --replies", 0).stdout;
    let queries = scratch.feed(&replies, "dungeon solve --base 4 --effort fast", 0).stdout;
    let game = scratch.read("game");
    assert!(queries.lines().eq(game.lines().filter_map(|line| line.strip_prefix('>'))));
}

#[test]
fn the_page_of_play_knows_what_the_solver_knew() {
    let scratch = Scratch::new();
    scratch.run("dungeon play --effort fast --html page --svg svg --transcript game", 0);
    let solved_before_the_win = |page: &str| {
        let data = scratch.page_data(page);
        let turns = data["turns"].as_array().unwrap().iter().rev().skip(1);
        let narrowed = turns.flat_map(|turn| turn["narrowed"].as_array().unwrap());
        narrowed.filter(|slot| slot[1].as_array().unwrap().len() == 1).count()
    };
    scratch.run("dungeon replay game --html replayed", 0);
    assert!(solved_before_the_win("page") > solved_before_the_win("replayed"));
    assert!(scratch.read("svg").contains(">solved<"));
}

/// The transcript of these queries against the secret of seed 0.
fn game_of(queries: impl Iterator<Item = Vec<Guess>>) -> String {
    let mut referee = Referee::new(Secret::from_seed(Base::CONTEST, 0), QueryLimit::HARDEST);
    for guesses in queries {
        referee.answer(Query::new(Base::CONTEST, guesses).unwrap()).unwrap();
    }
    referee.transcript().to_string()
}

fn tens_digits(seed: u64) -> Vec<Guess> {
    let secret = Secret::from_seed(Base::CONTEST, seed);
    secret.codes().iter().map(|code| Guess { tens: Some(code.tens()), units: None }).collect()
}

#[test]
fn digits_without_a_code_count_as_bits() {
    // What is left is the order of ten slots, ten times over: 10 log₂ 10! = 217.9 bits.
    let known = "known    at least 0 of 100 slots and 306.9 of 524.8 bits could be deduced";
    assert_eq!(findings(&game_of([tens_digits(0)].into_iter()))[2], known);
}

const BLIND: &str =
    "analysis cannot follow such dense queries, so it cannot tell how much was known or wasted";

#[test]
fn dense_queries_get_one_line_in_place_of_empty_findings() {
    assert_eq!(findings(&game_of((1..=150).map(tens_digits)))[2..], [BLIND]);

    let scratch = Scratch::new();
    let bound = Solver::new(Base::CONTEST, QueryLimit::HARDEST, Effort::Safe, 0).bound();
    let too_few = bound * 9 / 10;
    scratch.run(&format!("dungeon play --effort safe --limit {too_few} --transcript game"), 1);
    let table = scratch.run("dungeon replay game --svg svg", 0).stdout;
    assert!(table.contains(BLIND) && !table.contains("none found"), "{table}");
    assert!(scratch.read("svg").contains("cannot follow"));
}

#[test]
fn what_a_blind_analysis_does_find_is_still_told() {
    let game = game_of((1..=20).chain([1]).map(tens_digits));
    let waste = "waste    at least 1 query had a forced reply (1 asked before): 21";
    assert_eq!(findings(&game)[2..], [waste, BLIND]);
    assert_eq!(report(&game)["analysis_is_blind"], true);
}

#[test]
fn a_few_dense_queries_are_mentioned_beside_the_findings() {
    let one_slot = |slot| {
        let mut guesses = vec![Guess::BLANK; 100];
        guesses[slot] = tens_digits(0)[slot];
        guesses
    };
    let game = game_of((0..9).map(one_slot).chain([tens_digits(1)]));
    assert!(findings(&game)[2].ends_with("; 1 query too dense to follow may tell more"));
}

#[test]
fn the_json_the_page_and_the_picture_agree_on_a_wrongly_scored_win() {
    let scratch = Scratch::new();
    scratch.write("game", "<9\n>?? 11 1? 01\n<1 2 1\n>11 00 10 01\n<0 0 4\n");
    let ran = scratch.run("dungeon replay game --json --html page --svg svg", 1);
    let (report, page) = (ran.json(), scratch.page_data("page"));
    assert_eq!((&report["won"], &report["secret"]), (&json!(false), &json!("11 00 10 01")));
    assert_eq!((&page["won"], &page["secret"]), (&json!(false), &json!(null)));
    let reason = report["error"].as_str().unwrap();
    assert!(
        page["ending"].as_str().unwrap().ends_with(reason) && scratch.read("svg").contains(reason)
    );
}

#[test]
fn the_json_keeps_a_given_secret_that_does_not_fit_and_the_page_marks_nothing_by_it() {
    let scratch = Scratch::new();
    scratch.write("game", format!("{OPENING}>11 00 11 01\n<0 1 3\n"));
    scratch.write("case", "9 00 11 10 01");
    let report = scratch.run("dungeon replay game --case case --json --html page", 1).json();
    assert_eq!(report["secret"], "00 11 10 01");
    assert_eq!(report["wrong_slots"], json!([1, 2, 3]));
    assert_eq!(scratch.page_data("page")["wrongSlots"], json!([]));
}
