//! `judge`. The verdicts themselves are tested with the process runner.

use crate::scratch::Scratch;

const SOLVER: &str = "--time-limit 60 -- dungeon solve --effort safe";

#[test]
fn a_seed_and_its_case_file_give_the_game_that_play_plays() {
    let scratch = Scratch::new();
    scratch.run("dungeon gen --seed 7 --out case", 0);
    scratch.run("dungeon play --seed 7 --effort safe --transcript played", 0);
    let queries = scratch.read("played").matches('>').count();
    for secret in ["--seed 7", "--case case"] {
        let ran =
            scratch.run(&format!("dungeon judge {secret} --json --transcript judged {SOLVER}"), 0);
        assert_eq!(scratch.read("judged"), scratch.read("played"));
        assert_eq!(ran.stderr, format!("\nScore = {queries}\n"));

        let json = ran.json();
        assert_eq!((json["verdict"].as_str(), &json["queries"]), (Some("AC"), &queries.into()));
        assert_eq!(
            format!("{}\n{}\n", json["limit"], json["secret"].as_str().unwrap()),
            scratch.read("case")
        );
        for cost in ["wall_seconds", "cpu_seconds", "peak_memory_mb"] {
            assert!(json[cost].as_f64().unwrap() > 0.0, "{cost}");
        }
    }
}

#[test]
fn a_lost_game_scores_0_keeps_stderr_visible_and_saves_its_transcript() {
    let scratch = Scratch::new();
    let program = "sh -c 'printf debug >&2; echo 7'";
    let ran =
        scratch.run(&format!("dungeon judge --time-limit 60 --transcript game -- {program}"), 1);
    assert!(
        ran.stdout.starts_with("verdict  WA\nreason   query 1: slot 1 has `7`"),
        "{}",
        ran.stdout
    );
    assert_eq!(ran.stderr, "debug\nScore = 0\n");
    assert_eq!(scratch.read("game"), "<450\n>7\n");
}

#[test]
fn each_limit_can_be_set() {
    let scratch = Scratch::new();
    scratch.run("dungeon gen --out case", 0);
    scratch.write("query", "?? ".repeat(100));
    for (line, reason) in [
        (
            "--case case --limit 3 --time-limit 60 -- sh -c 'yes \"$(cat query)\"'",
            "query 4 is past",
        ),
        ("--time-limit 0.1 -- sleep 60", "0.1 s ran out"),
        (
            "--memory-limit 16 --time-limit 60 -- dd if=/dev/zero of=/dev/null bs=64M",
            "used more than 16 MB",
        ),
    ] {
        let json = scratch.run(&format!("dungeon judge --json {line}"), 1).json();
        assert!(json["reason"].as_str().unwrap().starts_with(reason), "{json}");
    }
}

#[test]
fn ten_megabytes_on_stderr_pass_through() {
    let program = "sh -c 'head -c 10000000 /dev/zero >&2; exec dungeon solve --effort safe'";
    let ran = Scratch::new().run(&format!("dungeon judge --time-limit 60 -- {program}"), 0);
    assert_eq!(ran.stderr.find("\nScore = "), Some(10_000_000));
}

#[test]
fn the_adversary_ends_with_the_secret_that_won() {
    let scratch = Scratch::new();
    let ran = scratch.run(&format!("dungeon judge --adversary --transcript game {SOLVER}"), 0);
    let (_, secret) = ran.stdout.split_once("secret   ").unwrap();
    assert!(scratch.read("game").ends_with(&format!(">{secret}<0 0 100\n")));
    scratch.run("dungeon replay game", 0);
}

#[test]
fn the_judge_exits_2_before_a_game_that_it_cannot_run_or_save() {
    let scratch = Scratch::new();
    let ran = scratch.run("dungeon judge -- ./missing", 2);
    assert!(ran.stdout.is_empty() && ran.stderr.starts_with("error: cannot run \"./missing\""));
    let ran = scratch.run("dungeon judge --transcript missing/game -- touch ran", 2);
    assert!(ran.stderr.starts_with("error: cannot write missing/game: No such file"));
    assert!(!scratch.path("ran").exists());
}

#[test]
fn an_interrupt_kills_the_whole_group_and_spares_the_old_transcript() {
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let scratch = Scratch::new();
        scratch.write("game", "<600\n");
        let program = "sh -c 'sleep 100 & echo $! > pid; wait'";
        let line = format!("dungeon judge --time-limit 90 --transcript game -- {program}");
        assert_eq!(scratch.interrupt(&line, signal, status).stderr, "error: interrupted\n");
        assert_eq!(scratch.read("game"), "<600\n");
    }
}

#[test]
fn a_program_that_is_there_but_cannot_start_gets_a_hint() {
    let scratch = Scratch::new();
    // Another process makes the file, so that no thread of this one can hold it open at `exec`.
    scratch.run(r##"sh -c 'printf "#!/bin/sh\r\n" > main.sh; chmod +x main.sh'"##, 0);
    for (program, hint) in
        [("./main.sh", "CRLF"), ("main.sh", "put ./"), ("'sh main.sh'", "separate words")]
    {
        let ran = scratch.run(&format!("dungeon judge -- {program}"), 2);
        assert!(ran.stderr.contains(hint), "{}", ran.stderr);
    }
}

#[test]
fn a_program_that_ends_at_once_has_its_real_memory_or_none() {
    for _ in 0..10 {
        let table = Scratch::new().run("dungeon judge --time-limit 60 -- sh -c 'exit 0'", 1).stdout;
        let memory = table.lines().find_map(|line| line.strip_prefix("memory   ")).unwrap();
        assert!(
            memory == "unknown" || memory.trim_end_matches(" MB").parse::<f64>().unwrap() > 0.1
        );
    }
}

#[test]
fn the_transcript_never_replaces_the_program_however_it_is_named() {
    let scratch = Scratch::new();
    scratch
        .run("sh -c 'mkdir bin; echo precious > bin/sol; ln bin/sol hard; ln -s bin/sol soft'", 0);
    for (transcript, program) in [
        ("bin/sol", "sol"),
        ("bin/sol", "timeout 9 sol"),
        ("bin/sol", r#"sh -c "exec sol""#),
        ("hard", "bin/sol"),
        ("soft", "sol"),
    ] {
        let line =
            format!("sh -c 'PATH=bin:$PATH dungeon judge --transcript {transcript} -- {program}'");
        assert!(scratch.run(&line, 2).stderr.ends_with("so it may be an input\n"));
    }
    assert_eq!(scratch.read("bin/sol"), "precious\n");
}

#[test]
fn a_small_case_works_in_every_command() {
    let scratch = Scratch::new();
    scratch.run("dungeon gen --base 3 --seed 7 --out case", 0);
    scratch.run("dungeon play --base 3 --seed 7 --effort safe --transcript played", 0);
    for base in ["", "--base 3"] {
        scratch.run(
            &format!("dungeon judge {base} --case case --transcript judged {SOLVER} --base 3"),
            0,
        );
        assert_eq!(scratch.read("judged"), scratch.read("played"));
    }
    scratch.run("dungeon replay played --case case", 0);
    let game = scratch.read("played");
    let queries: String =
        game.split_inclusive('\n').filter_map(|line| line.strip_prefix('>')).collect();
    scratch.feed(&queries, "dungeon interactor case", 0);

    let ran = scratch.run("dungeon judge --base 4 --case case -- true", 2);
    assert_eq!(ran.stderr, "error: case is a case in base 3, not 4\n");
}
