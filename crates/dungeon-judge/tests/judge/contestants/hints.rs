//! A contestant that runs out of time is told to flush only if it was waiting for input.

use std::env;
use std::process::{Command, Stdio};

use dungeon_judge::{Fault, Stderr, Verdict};

use super::{SHORT, assert_lost, play, script};

#[test]
fn a_query_that_never_arrives_gets_a_hint_to_flush() {
    // `cut` holds its output back as any C program does, and the second script sends no newline.
    for text in [r#"(echo "$2"; exec cat) | cut -c 1-299"#, r#"read q; printf %s "$1"; read r"#] {
        let outcome = play(script(text).time_limit(2 * SHORT));
        assert_eq!(outcome.verdict(), Verdict::TimeLimitExceeded);
        assert!(outcome.fault.unwrap().to_string().ends_with("with a newline, and flush"));
    }
}

#[test]
fn the_hint_also_covers_reading_a_line_too_many() {
    let outcome = play(script("read q; read more").time_limit(2 * SHORT));
    assert!(outcome.fault.unwrap().to_string().contains("read just one line for each query"));
}

#[test]
fn a_program_that_has_left_its_input_unread_is_not_waiting_for_it() {
    for (text, never_read_q) in [("sleep 100", true), (r#"read q; echo "$2"; sleep 100"#, false)] {
        let outcome = play(script(text).time_limit(SHORT));
        assert!(matches!(outcome.fault, Some(Fault::WallTime { idle: false, .. })), "{text}");
        assert_eq!(outcome.never_read_q, never_read_q, "{text}");
    }
}

#[test]
fn a_slow_program_whose_queries_keep_coming_gets_no_hint() {
    let slow = r#"read q; while :; do echo "$2"; read r; sleep 0.02; done"#;
    let outcome = play(script(slow).time_limit(3 * SHORT));
    assert!(
        matches!(outcome.fault, Some(Fault::WallTime { idle: false, .. })),
        "{:?}",
        outcome.fault
    );
}

#[test]
fn a_program_that_stops_itself_has_not_exited_and_gets_no_hint() {
    let outcome = play(script("read q; kill -STOP $$").time_limit(SHORT));
    assert_lost(&outcome, Verdict::TimeLimitExceeded, "0.7 s ran out before query 1");
}

#[test]
fn a_busy_program_gets_no_hint_even_behind_a_wrapper() {
    let outcome = play(script("read q; (while :; do :; done); exit").time_limit(SHORT));
    assert_lost(&outcome, Verdict::TimeLimitExceeded, "0.7 s ran out before query 1");
}

#[test]
fn a_program_that_waits_for_the_reader_of_stderr_gets_no_hint_to_flush() {
    // The test runs itself again, with a stderr that nobody reads.
    if env::var_os("STDERR_IS_UNREAD").is_some() {
        let outcome = play(script("read q; yes >&2").stderr(Stderr::Inherit).time_limit(SHORT));
        assert!(matches!(outcome.fault, Some(Fault::WallTime { idle: false, .. })));
        return;
    }
    let mut again = Command::new(env::current_exe().unwrap());
    again.arg("a_program_that_waits_for_the_reader_of_stderr").env("STDERR_IS_UNREAD", "1");
    let mut again = again.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let _unread = again.stderr.take();
    let report = String::from_utf8(again.wait_with_output().unwrap().stdout).unwrap();
    assert!(report.contains("ok. 1 passed"), "{report}");
}
