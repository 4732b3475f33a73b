//! Raw bytes to the parsers of the protocol's lines.

use std::sync::LazyLock;

use dungeon_model::{Base, CONTEST_CASES, Rng, Secret};
use dungeon_protocol::{
    format_feedback, format_limit, format_query, parse_feedback, parse_limit, parse_query,
};
use regex_lite::Regex;

use super::check_message;
use crate::generate;

/// The grammar of a line whose fields each match `field`. The parsers cut a line into fields and
/// look at each, where this matches it whole.
fn grammar(field: &str) -> Regex {
    let margin = r"[ \t\n\x0C\r]*";
    Regex::new(&format!(r"\A{margin}{field}(?:[ \t]+{field})*{margin}\z")).expect("it is valid")
}

/// Reads a line as Q and as feedback. Exactly the lines of the right numbers parse, and they
/// print as those numbers and parse back.
pub fn judge_lines(line: &[u8]) {
    static NUMBERS: LazyLock<Regex> = LazyLock::new(|| grammar("[0-9]+"));
    let limit = parse_limit(line).inspect_err(check_message).ok();
    let feedback = parse_feedback(line).inspect_err(check_message).ok();

    let numbers = NUMBERS.is_match(&String::from_utf8_lossy(line)).then(|| numbers(line));
    let (clean_limit, clean_feedback) = match numbers.as_deref() {
        Some([limit @ 1..=0xFFFF_FFFF]) => (Some(limit.to_string()), None),
        Some([p0 @ ..256, p1 @ ..256, p2 @ ..256]) => (None, Some(format!("{p0} {p1} {p2}"))),
        _ => (None, None),
    };
    assert_eq!(limit.map(format_limit), clean_limit);
    assert_eq!(feedback.map(format_feedback), clean_feedback);
    assert_eq!(clean_limit.and_then(|clean| parse_limit(clean.as_bytes()).ok()), limit);
    assert_eq!(clean_feedback.and_then(|clean| parse_feedback(clean.as_bytes()).ok()), feedback);
}

/// The value of each run of digits, or `u64::MAX` if it is more.
fn numbers(line: &[u8]) -> Vec<u64> {
    let append =
        |value: u64, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
    let runs = line.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.filter(|run| run[0].is_ascii_digit()).map(|run| run.iter().fold(0, append)).collect()
}

/// Reads a line as a query in every base. Exactly the lines of the right guesses parse, and they
/// print as those guesses and parse back.
pub fn query_line(line: &[u8]) {
    static GUESSES: LazyLock<Regex> = LazyLock::new(|| grammar("[0-9?]{2}"));
    let is_guesses = GUESSES.is_match(&String::from_utf8_lossy(line));
    let symbols: Vec<u8> = line.iter().copied().filter(u8::is_ascii_graphic).collect();
    for base in Base::all() {
        let query = parse_query(base, line).inspect_err(check_message).ok();

        let in_base = |&symbol: &u8| symbol == b'?' || symbol < b'0' + base.radix();
        let is_query =
            is_guesses && symbols.len() == 2 * base.slots() && symbols.iter().all(in_base);
        let clean = is_query.then(|| Vec::from_iter(symbols.chunks(2)).join(&b' '));
        assert_eq!(query.as_ref().map(|query| format_query(query).into_bytes()), clean);
        assert_eq!(clean.and_then(|clean| parse_query(base, &clean).ok()), query);
    }
}

pub(super) fn judge_seeds() -> Vec<Vec<u8>> {
    let limits = CONTEST_CASES.map(|(limit, _)| format_limit(limit));
    let feedback = generate::all_feedback(Base::CONTEST).step_by(515).map(format_feedback);
    limits.into_iter().chain(feedback).map(String::into_bytes).collect()
}

pub(super) fn query_seeds() -> Vec<Vec<u8>> {
    let mut rng = Rng::new(0);
    let queries = Base::all().flat_map(|base| {
        let secret = Secret::from_seed(base, 0);
        [generate::query(&secret, &mut rng), secret.to_query()]
    });
    queries.map(|query| format_query(&query).into_bytes()).collect()
}
