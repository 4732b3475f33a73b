//! What `replay` and `play` say about a game. The page's own tests are in `page/`.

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
        "known    the secret could be deduced after query 5",
        "waste    2 queries had a forced reply (1 asked before): 2-3",
    ];
    assert_eq!(findings(&game), expected);
    assert_eq!((&report(&game)["won"], &report(&game)["wrong_slots"]), (&json!(true), &json!([])));
}

#[test]
fn a_lost_game_shows_its_cause_even_without_the_secret() {
    let game = format!("{OPENING}>11 00 01 01\n<1 0 3\n");
    let expected = [
        "reply    the last was `1 0 3`, to query 6",
        "guess    query 6, the last full guess, is wrong in 1 slot",
        "         slot 3 holds 10, not 01 (last asked in query 5)",
        "         it uses a code more than once: 01",
        "cause    it contradicts query 2, whose reply would be `2 2 0`, not `3 1 0`",
        "         in p2, it first contradicts query 5, whose reply would be `3 0 1`, not `2 0 2`",
    ];
    assert_eq!(findings(&game)[..6], expected);
    let expected = json!({
        "won": false, "queries": 6, "limit": 9, "error": null, "secret": "11 00 10 01",
        "last_reply": [1, 0, 3], "last_full_guess": 6, "wrong_slots": [3], "repeated_codes": ["01"],
        "contradicted_query": 2, "wasted_queries": [2, 3, 6], "repeated_queries": [3],
        "deducible_after": 5,
    });
    assert_eq!(report(&game), expected);
}

#[test]
fn the_mistake_that_was_made_first_is_named_first() {
    let probes = "<9\n>?? ?? ?? 01\n<3 0 1\n>?? 0? ?? ??\n<3 1 0\n>11 ?? ?? ??\n<3 0 1\n";
    let game = format!("{probes}>11 01 10 00\n<0 2 2\n");
    let expected = [
        "         slot 4 holds 01, not 00 (last asked in query 1)",
        "         slot 2 holds 00, not 01 (last asked in query 2)",
    ];
    assert_eq!(findings(&game)[2..4], expected);
    assert_eq!(report(&game)["wrong_slots"], json!([2, 4]));
}

#[test]
fn other_ways_to_lose_are_told_apart() {
    for (game, finding) in [
        ("<9\n>11 00 01 10\n<2 0 2\n", "needs --case or --seed to show its wrong slots"),
        (
            "<9\n>11 00 1? 01\n<0 1 3\n",
            "no query was a full guess, and the last has a blank in slot 3",
        ),
        ("<1\n>11 00 10 ??\n<1 0 3\n>11 00 10 01\n", "is the secret, but came too late"),
        ("<9\n>11 00 ?? ??\n<2 0 2\n>11 00 01 10\n<2 0 2\n", "it fits every earlier reply"),
    ] {
        assert!(replay(game, "").contains(finding), "{}", replay(game, ""));
    }
}

#[test]
fn a_lucky_win_was_not_deducible_and_wastes_nothing() {
    for game in ["<9\n>11 00 10 01\n<0 0 4\n", "<9\n>?? 11 ?? ??\n<4 0 0\n>11 00 10 01\n"] {
        let report = report(game);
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
        let page = scratch.read(page);
        let data = page.split_once(r#"id="game">"#).unwrap().1.split_once("</script>").unwrap().0;
        let data: Value = serde_json::from_str(data).unwrap();
        let turns = data["turns"].as_array().unwrap().iter().rev().skip(1);
        let narrowed = turns.flat_map(|turn| turn["narrowed"].as_array().unwrap());
        narrowed.filter(|slot| slot[1].as_array().unwrap().len() == 1).count()
    };
    scratch.run("dungeon replay game --html replayed", 0);
    assert!(solved_before_the_win("page") > solved_before_the_win("replayed"));
    assert!(scratch.read("svg").contains(">solved<"));
}
