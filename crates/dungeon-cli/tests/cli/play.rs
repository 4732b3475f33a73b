//! `play`, `solve`, and what all commands share.

use dungeon_model::{Base, QueryLimit};
use dungeon_solver::{Effort, Solver};

use crate::scratch::Scratch;

#[test]
fn every_command_has_help_with_an_example_of_itself() {
    for command in ["play", "solve", "judge", "bench", "interactor", "gen", "replay"] {
        let help = Scratch::new().run(&format!("dungeon {command} --help"), 0).stdout;
        let (_, examples) = help.split_once("\nExample").unwrap();
        assert!(examples.contains(&format!("dungeon {command} ")), "{help}");
    }
}

#[test]
fn the_interactors_example_is_that_of_the_manual() {
    let help = Scratch::new().run("dungeon interactor --help", 0).stdout;
    let example = help.lines().last().unwrap().trim();
    let mut manual = include_str!("../../../../docs/cli.md").lines();
    assert_eq!(manual.find(|line| line.starts_with("oj ")), Some(example));
}

#[test]
fn the_changelog_starts_with_the_version_that_is_printed() {
    let changelog = include_str!("../../../../docs/changelog.md");
    let newest = changelog.lines().find_map(|line| line.strip_prefix("## ")).unwrap();
    assert_eq!(Scratch::new().run("dungeon --version", 0).stdout, format!("dungeon {newest}\n"));
}

#[test]
fn bad_arguments_exit_2_and_name_the_argument() {
    for (line, named) in [
        ("play --limit 0", "--limit"),
        ("play --limit 100001", "from 1 to 100000"),
        ("play --base 11", "--base"),
        ("play --effort hard", "safe, fast, contest, max"),
        ("judge", "PROGRAM"),
        ("judge --time-limit nan -- true", "--time-limit"),
        ("judge --time-limit 1e30 -- true", "--time-limit"),
        ("judge --case a --seed 1 -- true", "--case"),
        ("bench --games 0", "--games"),
        ("bench --contest --games 3", "--contest"),
        ("bench --effort safe -- true", "--effort"),
        ("bench --against \"'open\"", "--against"),
        ("gen --contest", "--out"),
        ("gen --contest --out cases --base 3", "--base"),
    ] {
        let ran = Scratch::new().run(&format!("dungeon {line}"), 2);
        assert!(ran.stdout.is_empty() && ran.stderr.contains(named), "{line}: {}", ran.stderr);
    }
}

#[test]
fn play_reports_the_queries_of_its_transcript_and_their_bits() {
    let scratch = Scratch::new();
    let ran = scratch.run("dungeon play --seed 7 --effort safe --transcript game", 0);
    let queries = scratch.read("game").matches('>').count();
    assert!(ran.stdout.starts_with(&format!("Won in {queries} queries (limit 450), ")));
    assert!(ran.stdout.ends_with(&format!(" s, {:.2} bits a query\n", 524.765 / queries as f64)));
    assert_eq!(ran.stderr, "");
}

#[test]
fn every_effort_wins_a_small_game_that_replays() {
    let scratch = Scratch::new();
    for effort in ["safe", "fast", "contest", "max"] {
        scratch.run(
            &format!("dungeon play --base 3 --adversary --effort {effort} --transcript game"),
            0,
        );
        assert!(scratch.run("dungeon replay game --svg game.svg", 0).stdout.starts_with("Won"));
    }
}

#[test]
fn a_lost_game_exits_1_and_its_adversary_shows_a_secret_that_fits() {
    let scratch = Scratch::new();
    let ran = scratch.run("dungeon play --effort safe --adversary --limit 30 --transcript game", 1);
    assert!(ran.stdout.starts_with("Lost after 30 queries (limit 30)"));
    scratch.write("case", format!("30 {}", ran.stdout.rsplit_once(": ").unwrap().1));
    assert!(scratch.run("dungeon replay game --case case", 0).stdout.contains("fits the secret"));
}

#[test]
fn a_lost_game_names_the_limit_from_which_a_win_is_sure() {
    let scratch = Scratch::new();
    for (radix, effort) in [(10, "safe"), (4, "safe"), (4, "fast"), (4, "contest")] {
        let bound =
            Solver::new(Base::new(radix).unwrap(), QueryLimit::HARDEST, Effort::Safe, 0).bound();
        let play = format!("dungeon play --base {radix} --effort {effort} --limit");
        let lost = scratch.run(&format!("{play} 3"), 1).stdout;
        assert!(
            lost.ends_with(&format!("\nA win is sure with --limit {bound} or more\n")),
            "{lost}"
        );
        assert!(!scratch.run(&format!("{play} {bound}"), 0).stdout.contains("A win is sure"));
    }
}

#[test]
fn solve_plays_the_same_game_as_play() {
    let scratch = Scratch::new();
    scratch.run("dungeon play --seed 2 --effort fast --transcript game", 0);
    let side = |marker| -> String {
        scratch
            .read("game")
            .split_inclusive('\n')
            .filter_map(|line| line.strip_prefix(marker))
            .collect()
    };
    assert_eq!(scratch.feed(&side('<'), "dungeon solve --effort fast", 0).stdout, side('>'));
}

#[test]
fn solve_refuses_bad_feedback_in_one_line() {
    let ran = Scratch::new().feed("450\n1 2 3\n", "dungeon solve --effort safe", 1);
    assert_eq!(ran.stderr, "error: line 2, feedback to query 1: the counts add up to 6, not 100\n");
}

#[test]
fn play_says_when_halving_took_over() {
    let bound = Solver::new(Base::CONTEST, QueryLimit::HARDEST, Effort::Safe, 0).bound();
    let report = |options: String| Scratch::new().run(&format!("dungeon play {options}"), 0).stdout;
    let line = format!(
        "Halving took over at query 1: it is sure to win in {bound} queries, and no more were left\n"
    );
    assert!(report(format!("--effort fast --limit {bound}")).ends_with(&line));
    assert!(!report(format!("--effort safe --limit {bound}")).contains("Halving"));
    assert!(!report("--effort fast --limit 5500".into()).contains("Halving"));
}

#[test]
fn the_first_example_of_the_help_writes_the_page_that_it_promises() {
    let scratch = Scratch::new();
    let help = scratch.run("dungeon --help", 0).stdout;
    let example = help.split_once("Examples:\n").unwrap().1.lines().next().unwrap();
    let (command, promise) = example.trim().split_once("  ").unwrap();
    assert!(promise.contains("write a page"), "{promise}");
    scratch.run(&format!("{command} --effort safe"), 0);
    assert_eq!(scratch.page_data("game.html")["won"], true);
}
