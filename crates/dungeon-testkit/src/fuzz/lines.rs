//! Raw bytes to the parsers of the protocol's lines.

use dungeon_model::{Base, CONTEST_CASES, Rng, Secret};
use dungeon_protocol::{
    format_feedback, format_limit, format_query, parse_feedback, parse_limit, parse_query,
};

use super::check_message;
use crate::generate;

/// Reads a line as Q and as feedback. Exactly the lines of the right numbers parse, and they
/// print as those numbers and parse back.
pub fn judge_lines(line: &[u8]) {
    let limit = parse_limit(line).inspect_err(check_message).ok();
    let feedback = parse_feedback(line).inspect_err(check_message).ok();

    let numbers: Option<Vec<u32>> = fields(line).into_iter().map(number).collect();
    let (clean_limit, clean_feedback) = match numbers.as_deref() {
        Some([limit @ 1..=u32::MAX]) => (Some(limit.to_string()), None),
        Some([p0 @ ..256, p1 @ ..256, p2 @ ..256]) => (None, Some(format!("{p0} {p1} {p2}"))),
        _ => (None, None),
    };
    assert_eq!(limit.map(format_limit), clean_limit);
    assert_eq!(feedback.map(format_feedback), clean_feedback);
    assert_eq!(clean_limit.and_then(|clean| parse_limit(clean.as_bytes()).ok()), limit);
    assert_eq!(clean_feedback.and_then(|clean| parse_feedback(clean.as_bytes()).ok()), feedback);
}

/// Reads a line as a query in every base. Exactly the lines of the right guesses parse, and they
/// print as those guesses and parse back.
pub fn query_line(line: &[u8]) {
    let fields = fields(line);
    for base in Base::all() {
        let query = parse_query(base, line).inspect_err(check_message).ok();

        let symbols = &b"?0123456789"[..=usize::from(base.radix())];
        let is_guess =
            |field: &&[u8]| field.len() == 2 && field.iter().all(|s| symbols.contains(s));
        let is_query = fields.len() == base.slots() && fields.iter().all(is_guess);
        let clean = is_query.then(|| fields.join(&b' '));
        assert_eq!(query.as_ref().map(|query| format_query(query).into_bytes()), clean);
        assert_eq!(clean.and_then(|clean| parse_query(base, &clean).ok()), query);
    }
}

fn fields(line: &[u8]) -> Vec<&[u8]> {
    line.trim_ascii()
        .split(|byte| b" \t".contains(byte))
        .filter(|field| !field.is_empty())
        .collect()
}

fn number(field: &[u8]) -> Option<u32> {
    let append =
        |value: u32, &byte: &u8| value.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?);
    field.iter().try_fold(0, append)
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
