//! The verdict on what a contestant sends, and on how it ends.

use std::thread;

use dungeon_judge::{Event, Referee, RunError, Runner, Transcript, Verdict};
use dungeon_model::{Base, QueryLimit, Secret};
use dungeon_protocol::format_query;

use super::{AMPLE, SHORT, assert_lost, assert_won, case, play, script};

#[test]
fn a_short_query_is_wrong_at_once_whatever_follows() {
    for sequel in ["while :; do :; done", "ulimit -c 0; kill -ABRT $$"] {
        let outcome = play(script(&format!(r#"echo "$2"; echo "$3"; {sequel}"#)));
        assert_lost(&outcome, Verdict::WrongAnswer, "query 2: expected 100 guesses, found 99");
        assert!(outcome.wall_time < AMPLE);
        let error = Transcript::parse(outcome.transcript.to_string().as_bytes()).unwrap_err();
        assert_eq!(error.to_string(), "line 4: query 2: expected 100 guesses, found 99");
    }
}

#[test]
fn giving_up_is_wrong_and_the_judge_survives_the_broken_pipe() {
    let reason = "the output ended before query 2, with the secret not found";
    assert_lost(&play(script(r#"exec <&-; echo "$2""#)), Verdict::WrongAnswer, reason);
}

#[test]
fn closing_the_output_is_wrong_even_if_the_program_goes_on() {
    let outcome = play(script("exec >&-; sleep 60").time_limit(2 * SHORT));
    assert_eq!(outcome.verdict(), Verdict::WrongAnswer);
}

#[test]
fn a_crash_that_is_heard_of_only_past_the_time_limit_is_no_wrong_answer() {
    for end in ["ulimit -c 0; kill -SEGV $$", "kill -KILL $$", "exit 3"] {
        // As in any crash, the output ends first. The note then holds the judge up past the limit.
        let runner = script(&format!("exec >&-; echo note >&2; {end}")).time_limit(SHORT);
        let outcome = runner.watch(Referee::from(&case(450)), |event| {
            if matches!(event, Event::Stderr(_)) {
                thread::sleep(2 * SHORT);
            }
        });
        let verdict = outcome.unwrap().verdict();
        assert!(matches!(verdict, Verdict::TimeLimitExceeded | Verdict::RuntimeError), "{end}");
    }
}

#[test]
fn a_winner_need_not_read_the_reply_or_end_its_line() {
    assert_won(&play(script(r#"echo "$1""#)), 1);
    assert_won(&play(script(r#"printf %s "$1""#)), 1);
}

#[test]
fn output_after_the_win_is_ignored() {
    assert_won(&play(script(r#"echo "$1"; echo "$2"; echo done"#)), 1);
    assert_won(&play(script(r#"read q; echo "$1"; read r; head -c 1000000 /dev/zero"#)), 1);
}

#[test]
fn a_winner_sees_the_win_and_then_the_end_of_input() {
    let outcome = play(script(r#"echo "$1"; cat >&2"#));
    assert_won(&outcome, 1);
    assert_eq!(outcome.stderr, b"450\n0 0 100\n");
}

#[test]
fn a_winner_must_exit_with_0_and_in_time() {
    let outcome = play(script(r#"echo "$1"; exit 3"#));
    assert_lost(&outcome, Verdict::RuntimeError, "exited with status 3 after the win");
    let outcome = play(script(r#"echo "$1"; yes"#).time_limit(SHORT));
    assert_eq!(outcome.verdict(), Verdict::TimeLimitExceeded);
}

#[test]
fn a_crash_in_mid_line_is_a_runtime_error() {
    let outcome = play(script(r#"printf %s "$3"; kill -KILL $$"#));
    let reason = "was killed by signal: 9 (SIGKILL) before query 1";
    assert_lost(&outcome, Verdict::RuntimeError, reason);
    assert_eq!(play(script(r#"printf %s "$3""#)).verdict(), Verdict::WrongAnswer);
}

#[test]
fn a_flood_of_queries_ends_at_the_limit_though_the_replies_fill_the_pipe() {
    let outcome = script(r#"yes "$2""#).run(Referee::from(&case(10_000))).unwrap();
    let reason = "query 10001 is past the limit of Q = 10000";
    assert_lost(&outcome, Verdict::QueryLimitExceeded, reason);
    assert_eq!((outcome.transcript.queries(), outcome.transcript.unanswered().len()), (10_000, 1));
}

#[test]
fn query_q_may_win_but_stopping_there_without_the_secret_is_wrong() {
    let run = |text| script(text).run(Referee::from(&case(2))).unwrap();
    assert_won(&run(r#"echo "$2"; echo "$1""#), 2);
    let reason = "the limit of Q = 2 is used up, and no query was the secret";
    assert_lost(&run(r#"echo "$2"; echo "$2"; exit 1"#), Verdict::WrongAnswer, reason);
    assert_eq!(
        run(r#"echo "$2"; echo "$2"; printf %s "$1""#).verdict(),
        Verdict::QueryLimitExceeded
    );
}

#[test]
fn endless_lines_and_endless_blank_lines_are_wrong() {
    let reason = "query 1: the line is longer than 4096 bytes";
    assert_lost(&play(script(r"yes 1 | tr -d '\n'")), Verdict::WrongAnswer, reason);
    assert_eq!(play(script("yes ''")).verdict(), Verdict::WrongAnswer);
}

#[test]
fn lines_may_end_in_a_space_and_crlf() {
    assert_won(&play(script(r#"printf '%s \r\n' "$2" "$1""#)), 2);
}

#[test]
fn a_contestants_text_stays_text() {
    let outcome = play(script(r"printf '\033[2J\r<0 0 100\n'"));
    assert!(!outcome.fault.unwrap().to_string().contains(char::is_control));
    assert_eq!(outcome.transcript.to_string(), "<450\n>\\u{1b}[2J\\r<0 0 100\n");
}

#[test]
fn a_missing_program_is_no_verdict() {
    let error = Runner::new("./no such\nprogram").run(Referee::from(&case(1))).unwrap_err();
    assert!(matches!(error, RunError::Start { .. }));
    assert!(error.to_string().starts_with(r#"cannot run "./no such\nprogram": No such file"#));
}

#[test]
fn a_game_is_in_the_base_of_its_referee() {
    for secret in Base::all().map(|base| Secret::from_seed(base, 1)) {
        let runner = Runner::new("echo").args([format_query(&secret.to_query())]).time_limit(AMPLE);
        assert_won(&runner.run(Referee::new(secret, QueryLimit::HARDEST)).unwrap(), 1);
    }
}
