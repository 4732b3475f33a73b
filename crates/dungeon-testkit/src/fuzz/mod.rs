//! The fuzz targets' checks, each a function of raw bytes, and their seed corpora.
//!
//! `fuzz/` only hands libFuzzer's input to these functions, so an ordinary test can replay it.

mod files;
mod judges;
mod lines;
mod stream;

use std::fmt::Display;

pub use files::files;
pub use judges::{honest_judge, lying_judge};
pub use lines::{judge_lines, query_line};
pub use stream::player_loop;

/// A fuzz target.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// Its name in `fuzz/`, and that of its folders of inputs.
    pub name: &'static str,
    /// Panics if the input breaks a property.
    pub check: fn(&[u8]),
    /// Generates the inputs that a campaign starts from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// Every target.
pub const TARGETS: [Target; 6] = [
    Target { name: "judge_lines", check: judge_lines, seeds: lines::judge_seeds },
    Target { name: "query_line", check: query_line, seeds: lines::query_seeds },
    Target { name: "player_loop", check: player_loop, seeds: stream::seeds },
    Target { name: "lying_judge", check: lying_judge, seeds: judges::seeds },
    Target { name: "honest_judge", check: honest_judge, seeds: judges::seeds },
    Target { name: "files", check: files, seeds: files::seeds },
];

/// A message may quote its input, but stays one short line that cannot drive a terminal.
fn check_message(error: &impl Display) {
    const MOST_BYTES: usize = 500;
    let message = error.to_string();
    assert!((1..=MOST_BYTES).contains(&message.len()), "bad length: {message:?}");
    assert!(!message.contains(char::is_control), "a control character in {message:?}");
}
