//! `replay` and its picture.

use dungeon_judge::{Case, Referee};
use dungeon_model::{Base, Query, QueryLimit, Secret};
use roxmltree::Document;

use crate::scratch::Scratch;

/// The secret is `11 00 10 01`.
const SMALL_GAME: &str = "<9\n>?? 11 1? 01\n<2 1 1\n>11 00 10 01\n<0 0 4\n";

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let elements = document.descendants().filter(|node| node.is_text());
    elements.filter_map(|node| node.text()).map(str::to_owned).collect()
}

/// The outline, in queries and slots, that a panel fills with the colour of `key`.
fn cells(svg: &str, key: &str) -> String {
    let document = Document::parse(svg).unwrap();
    let label = document.descendants().find(|node| node.text() == Some(key)).unwrap();
    let colour = label.prev_sibling_element().unwrap().attribute("fill");
    let mut paths = document.descendants().filter(|node| node.has_tag_name("path"));
    paths.find(|path| path.attribute("fill") == colour).unwrap().attribute("d").unwrap().to_owned()
}

#[test]
fn each_cell_has_the_colour_that_the_legend_gives_its_matches() {
    let scratch = Scratch::new();
    scratch.write("game", SMALL_GAME);
    let ran = scratch.run("dungeon replay game --svg svg", 0);
    assert!(ran.stdout.starts_with("Won in 2 queries (limit 9).\n"));
    let svg = scratch.read("svg");
    assert_eq!(cells(&svg, "0 digits right"), "M0 1h1v1h-1z");
    assert_eq!(cells(&svg, "1 digit right"), "M0 2h1v1h-1z");
    assert_eq!(cells(&svg, "2 digits right"), "M1 0h1v1h-1zM1 1h1v1h-1zM1 2h1v1h-1zM0 3h2v1h-2z");
    for text in ["slot", "query", "blank", "Replies", "query 1: 2 1 1"] {
        assert!(texts(&svg).contains(&text.to_owned()), "{text}");
    }
}

#[test]
fn without_the_secret_the_picture_shows_what_was_asked() {
    let scratch = Scratch::new();
    scratch.write("game", SMALL_GAME.split_inclusive('\n').take(3).collect::<String>());
    let ran = scratch.run("dungeon replay game --svg svg", 0);
    assert!(ran.stdout.starts_with("Not won after 1 query") && ran.stdout.contains("--case"));
    assert_eq!(cells(&scratch.read("svg"), "1 digit given"), "M0 2h1v1h-1z");
}

#[test]
fn a_bad_line_is_pointed_to_and_the_game_before_it_is_drawn() {
    let scratch = Scratch::new();
    scratch.write("game", SMALL_GAME.replace("<2 1 1", "<1 2 1"));
    assert_eq!(
        scratch.run("dungeon replay game", 1).stderr,
        "error: game: line 3: query 1 is wrongly scored `1 2 1`: the winning query gives `2 1 1`\n"
    );
    scratch.write("game", "<450\n>oops\n");
    scratch.run("dungeon replay game --svg svg", 1);
    let caption = "A fault at line 2: query 1: slot 1 has `oops`";
    assert!(texts(&scratch.read("svg")).iter().any(|text| text.starts_with(caption)));
}

#[test]
fn the_contests_longest_game_is_drawn_in_columns_of_five() {
    let mut referee = Referee::from(&Case::from_seed(QueryLimit::new(5500).unwrap(), 0));
    for seed in 1..=5500 {
        referee.answer(Secret::from_seed(Base::CONTEST, seed).to_query()).unwrap();
    }
    let scratch = Scratch::new();
    scratch.write("game", referee.transcript().to_string());
    scratch.run("dungeon replay game --seed 0 --svg svg", 0);
    let svg = scratch.read("svg");
    assert!(svg.len() < 2 << 20, "{}", svg.len());
    assert!(texts(&svg).iter().any(|text| text.starts_with("queries 5496-5500: mean ")));
}

#[test]
#[cfg(unix)]
fn a_file_name_stays_text() {
    let scratch = Scratch::new();
    let name = "<script>&\u{1b}[2J]]>";
    scratch.write(name, "<9\njunk");
    let ran = scratch.run(&format!("dungeon replay '{name}' --svg svg"), 1);
    let shown = r"<script>&\u{1b}[2J]]>";
    assert!(ran.stderr.starts_with(&format!("error: {shown}: line 2: ")));
    assert!(texts(&scratch.read("svg")).contains(&shown.to_owned()));
}

#[test]
fn a_seed_checks_a_lost_game_in_a_small_base() {
    let scratch = Scratch::new();
    scratch.run("dungeon play --effort safe --base 3 --limit 6 --seed 2 --transcript game", 1);
    assert!(scratch.run("dungeon replay game --seed 2", 0).stdout.contains("every reply fits"));
    assert!(scratch.run("dungeon replay game --seed 3", 1).stderr.contains("wrongly scored"));
}

#[test]
fn a_seed_that_does_not_fit_is_told_that_the_adversary_moves_the_secret() {
    let scratch = Scratch::new();
    let hint = "; a game against the adversary needs --case, not --seed";
    scratch.run("dungeon play --effort fast --base 4 --adversary --limit 6 --transcript game", 1);
    for output in ["", "--json", "--replies", "--html page --svg svg"] {
        let error = scratch.run(&format!("dungeon replay game --seed 0 {output}"), 1).stderr;
        assert!(error.contains("wrongly scored") && error.trim_end().ends_with(hint), "{error}");
    }
    assert!(scratch.page_data("page")["ending"].as_str().unwrap().ends_with(hint));
    assert!(scratch.read("svg").contains(hint));

    // The seed is not at fault in these.
    scratch.run("dungeon gen --base 4 --out case", 0);
    scratch.write("malformed", "<9\njunk");
    for line in ["dungeon replay game --case case", "dungeon replay malformed --seed 0"] {
        assert!(!scratch.run(line, 1).stderr.contains("adversary"), "{line}");
    }
}

#[test]
fn near_misses_leave_the_replies_their_scale_and_show_their_wrong_slots() {
    let case = Case::from_seed(QueryLimit::HARDEST, 0);
    let mut codes = case.secret().codes().to_vec();
    codes[..3].rotate_left(1);
    let near_miss = Secret::new(Base::CONTEST, codes).unwrap().to_query();
    let mut referee = Referee::from(&case);
    let probe = Query::new(Base::CONTEST, vec![near_miss.guesses()[0]; 100]).unwrap();
    for query in [probe, near_miss.clone(), near_miss] {
        referee.answer(query).unwrap();
    }
    let scratch = Scratch::new();
    scratch.write("game", referee.transcript().to_string());
    scratch.run("dungeon replay game --seed 0 --svg svg", 0);
    let svg = scratch.read("svg");
    // The probe matches 19 slots.
    let after_legend = texts(&svg).into_iter().skip_while(|text| text != "p0, the rest");
    let axis: Vec<u8> = after_legend.filter_map(|text| text.parse().ok()).take(3).collect();
    assert_eq!(axis, [0, 10, 20]);
    assert_eq!(svg.matches("l11 -5v10z").count(), 1 + 3, "the legend's pointer, and one a slot");
}

#[test]
fn the_top_panel_counts_the_solved_slots() {
    let scratch = Scratch::new();
    scratch.write("game", "<9\n>11 ?? ?? ??\n<3 0 1\n>11 00 10 01\n<0 0 4\n");
    scratch.run("dungeon replay game --svg svg", 0);
    assert_eq!(cells(&scratch.read("svg"), "solved"), "M0 3h1v1h-1zM1 0h1v4h-1z");
}

#[test]
fn the_top_panel_ends_before_a_wrongly_scored_reply() {
    let scratch = Scratch::new();
    let game = "<9\n>11 ?? ?? ??\n<3 0 1\n>?? 01 ?? ??\n<3 0 1\n>11 00 10 01\n<0 0 4\n";
    scratch.write("game", game);
    scratch.run("dungeon replay game --svg svg", 1);
    assert_eq!(cells(&scratch.read("svg"), "solved"), "M0 3h1v1h-1z");
}

#[test]
fn a_transcript_and_a_case_are_not_taken_for_each_other() {
    let scratch = Scratch::new();
    scratch.run("dungeon gen -o case", 0);
    // The second is larger than a case may be.
    scratch.write("short", SMALL_GAME);
    scratch.run("dungeon play --effort safe --transcript long", 0);
    for game in ["short", "long"] {
        let ran = scratch.run(&format!("dungeon replay short --case {game}"), 2);
        assert_eq!(ran.stderr, format!("error: {game}: it is a transcript, not a case\n"));
    }
    let ran = scratch.run("dungeon replay case", 1);
    assert_eq!(ran.stderr, "error: case: it is a case, not a transcript\n");
}
