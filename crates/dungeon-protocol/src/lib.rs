//! The lines of yukicoder No.624 in both directions, and a player's loop over them.
//!
//! Output is strict and input is forgiving: any run of spaces and tabs separates fields, and
//! [`LineReader`] skips blank lines and a byte order mark. All else is a typed error.
//!
//! ```
//! use dungeon_model::{Base, Feedback};
//! use dungeon_protocol::{format_query, parse_feedback, parse_query};
//!
//! let query = parse_query(Base::new(2).unwrap(), b"00\t1?  ?? 00\r").unwrap();
//! assert_eq!(format_query(&query), "00 1? ?? 00");
//!
//! assert_eq!(parse_feedback(b"81 18 1"), Ok(Feedback { p0: 81, p1: 18, p2: 1 }));
//! let error = parse_feedback(b"81 -1 1").unwrap_err();
//! assert_eq!(error.to_string(), "`-1` is not a number made of the digits 0-9");
//! ```

mod blocking;
mod excerpt;
mod game;
mod reader;
mod text;

pub use blocking::Blocking;
pub use excerpt::Excerpt;
pub use game::{Game, PlayError, Victory, play};
pub use reader::{LineError, LineReader, MAX_BLANK_LINES, MAX_LINE_BYTES};
pub use text::{
    ParseError, format_feedback, format_limit, format_query, parse_feedback, parse_limit,
    parse_query,
};
