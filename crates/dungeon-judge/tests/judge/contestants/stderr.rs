//! A contestant's stderr, as it is kept and as a watcher sees it.

use std::thread;

use dungeon_judge::{Event, Referee, Stderr, Verdict};

use super::{SHORT, assert_won, case, play, script};

const MIB: usize = 1 << 20;

#[test]
fn only_the_end_of_a_flood_on_stderr_is_kept() {
    let outcome = play(script(r#"head -c 10000000 /dev/zero >&2; echo end >&2; echo "$1""#));
    assert_won(&outcome, 1);
    let expected = format!("[{} bytes left out]\n{}end\n", 10_000_004 - MIB, "\0".repeat(MIB - 4));
    assert!(outcome.stderr == expected.as_bytes());
}

#[test]
fn the_first_error_before_a_flood_is_kept_and_a_later_one_is_not() {
    let flood = "head -c 3000000 /dev/zero >&2; echo >&2";
    let error = |place| format!("echo 'a.cpp:{place}: runtime error: overflow' >&2");
    let text = format!("{flood}; {}; {flood}; {}; {flood}; {}", error(1), error(2), error(3));
    let outcome = play(script(&text));
    let errors: Vec<_> = outcome.reported_errors().map(String::from_utf8_lossy).collect();
    assert_eq!(errors, [1, 3].map(|place| format!("a.cpp:{place}: runtime error: overflow\n")));
}

#[test]
fn a_watcher_that_blocks_is_not_taken_for_a_stop_of_the_judge() {
    let runner = script(r#"read q; echo note >&2; echo "$1"; read r"#).time_limit(SHORT);
    let outcome = runner.watch(Referee::from(&case(450)), |event| {
        if matches!(event, Event::Stderr(_)) {
            thread::sleep(4 * SHORT);
        }
    });
    assert_eq!(outcome.unwrap().verdict(), Verdict::TimeLimitExceeded);
}

#[test]
fn a_watcher_sees_each_note_before_the_query_that_follows_it() {
    let text = r#"read q; for turn in $(seq 200); do printf "$turn" >&2; echo "$2"; read r; done
        head -c 300000 /dev/zero >&2; echo "$1"; read r; printf bye >&2"#;
    let mut seen = Vec::new();
    let outcome = script(text).stderr(Stderr::Inherit).watch(Referee::from(&case(450)), |event| {
        seen.extend_from_slice(match event {
            Event::Query(_) => b">",
            Event::Reply(_) => b"<",
            Event::Stderr(piece) => piece,
        });
    });
    assert_won(&outcome.unwrap(), 201);
    let turns: String = (1..=200).map(|turn| format!("{turn}><")).collect();
    assert!(seen == format!("<{turns}{}><bye", "\0".repeat(300_000)).as_bytes());
}
