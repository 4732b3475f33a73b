//! How a report shows its values.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use dungeon_judge::Verdict;

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const STRONG: Style = Style::new().bold();

/// A list stops after this many items.
pub(crate) const MOST_LISTED: usize = 6;

/// One row of a report, with the labels in a column.
pub(crate) fn row(label: &str, value: impl Display) -> String {
    format!("{label:<9}{value}\n")
}

pub(crate) fn styled(verdict: Verdict) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    format!("{style}{verdict}{style:#}")
}

/// The form of a noun that goes with `count`.
pub(crate) fn noun(count: usize, one: &'static str, many: &'static str) -> &'static str {
    if count == 1 { one } else { many }
}

/// `1 query`, `2 queries`.
pub(crate) fn queries(count: u32) -> String {
    format!("{count} {}", noun(count as usize, "query", "queries"))
}

pub(crate) fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

/// 1, 2, 5, 10, 20, 50 and so on: steps that a reader can count in.
pub(crate) fn round_steps() -> impl Iterator<Item = u32> {
    (0..9).flat_map(|power| [1, 2, 5].map(|step| step * 10u32.pow(power)))
}

/// The start of a list, and then `and more` if that is not all.
pub(crate) fn shortened(mut items: impl Iterator<Item = String>) -> Vec<String> {
    let mut listed: Vec<_> = items.by_ref().take(MOST_LISTED).collect();
    if items.next().is_some() {
        listed.push("and more".into());
    }
    listed
}
