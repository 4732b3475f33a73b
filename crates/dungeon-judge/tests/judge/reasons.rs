//! What a transcript adds to the words of a fault.

use dungeon_judge::Referee;
use dungeon_model::{Base, QueryLimit, Secret};

/// Why a program loses that prints `output` and exits. The secret is `00 01 10 11`.
fn reason(output: &str) -> String {
    let base = Base::new(2).unwrap();
    let secret = Secret::new(base, base.codes().collect()).unwrap();
    let mut referee = Referee::new(secret, QueryLimit::HARDEST);
    let mut lines = output.lines().map(|line| Some(line.as_bytes())).chain([None]);
    let fault = lines.find_map(|line| referee.respond(line).err()).unwrap();
    fault.reason(referee.transcript())
}

#[test]
fn an_exit_after_an_answer_is_a_wrong_answer() {
    assert_eq!(
        reason("0? ?? ?? ??\n01 00 10 11"),
        "the answer, query 2, is wrong, and the output ended after it"
    );
    for no_answer in ["0? ?? ?? ??\n00 00 00 00", "01 00 10 11\n0? ?? ?? ??"] {
        assert!(reason(no_answer).starts_with("the output ended before query 3"));
    }
    assert!(reason("01 00 10 11").starts_with("the output ended before query 2"));
}

#[test]
fn a_malformed_line_is_shown_as_text() {
    for (line, ending) in [
        (
            "Error occurred during initialization of VM",
            "starts `Error occurred during initialization of VM`",
        ),
        (r#"it's "`a` b""#, r#"the line starts `it's "`a` b"`"#),
        ("42", "found 1; the line starts `42`"),
        ("00 \u{1b}[2J", r"the line starts `00 \u{1b}[2J`"),
        (&"é ".repeat(500), &format!("starts `{}`", "é ".repeat(30))),
        ("oops", "slot 1 has `oops`, not two characters from 0-9 and ?"),
    ] {
        assert!(reason(line).ends_with(ending), "{}", reason(line));
    }
}

#[test]
fn a_query_in_another_base_gets_a_hint() {
    assert!(reason(&"00 ".repeat(100)).contains("found 100; that is a query in base 10: "));
}
