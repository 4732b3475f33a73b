//! The line reader's counting, and its limits at their edges.

use std::io::{self, BufReader, Read};

use dungeon_protocol::{LineError, LineReader, MAX_BLANK_LINES, MAX_LINE_BYTES};

fn numbered_lines(input: &str) -> Result<Vec<(u64, String)>, LineError> {
    let mut reader = LineReader::new(input.as_bytes());
    let mut lines = Vec::new();
    while let Some(line) = reader.next_line()? {
        let line = String::from_utf8(line.to_vec()).unwrap();
        lines.push((reader.line_number(), line));
    }
    Ok(lines)
}

#[test]
fn blank_lines_are_skipped_but_counted() {
    let lines = numbered_lines("\u{feff}\r\n a b \r\n\t\n\nc").unwrap();
    assert_eq!(lines, [(2, "a b".into()), (5, "c".into())]);
}

#[test]
fn the_end_of_input_is_no_line() {
    let mut reader = LineReader::new(&b"a\n"[..]);
    assert!(reader.next_line().unwrap().is_some() && reader.next_line().unwrap().is_none());
    assert_eq!(reader.line_number(), 1);
}

#[test]
fn a_byte_order_mark_is_dropped_only_at_the_start() {
    let lines = numbered_lines("\u{feff}a\n\u{feff}b\n").unwrap();
    assert_eq!(lines, [(1, "a".into()), (2, "\u{feff}b".into())]);
}

#[test]
fn the_longest_line_is_read_and_one_byte_more_is_refused() {
    let longest = "7".repeat(MAX_LINE_BYTES);
    for ending in ["", "\n"] {
        assert_eq!(numbered_lines(&format!("{longest}{ending}")).unwrap(), [(1, longest.clone())]);
        assert!(matches!(numbered_lines(&format!("{longest}7{ending}")), Err(LineError::TooLong)));
    }
}

#[test]
fn the_limit_on_blank_lines_holds_for_each_run() {
    let blanks = "\n".repeat(MAX_BLANK_LINES);
    assert_eq!(numbered_lines(&format!("{blanks}a\n{blanks}b\n{blanks}")).unwrap().len(), 2);
    assert!(matches!(numbered_lines(&format!("{blanks}\na")), Err(LineError::TooManyBlankLines)));
}

#[test]
fn an_endless_line_is_refused_without_buffering_it() {
    for byte in [b'7', b' ', b'\r', 0] {
        let mut endless = io::repeat(byte).take(u64::MAX);
        let mut reader = LineReader::new(BufReader::with_capacity(1, &mut endless));
        assert!(matches!(reader.next_line(), Err(LineError::TooLong)));
        assert_eq!(u64::MAX - endless.limit(), MAX_LINE_BYTES as u64 + 1);
    }
}

#[test]
fn endless_blank_lines_are_refused() {
    let mut reader = LineReader::new(BufReader::new(io::repeat(b'\n')));
    assert!(matches!(reader.next_line(), Err(LineError::TooManyBlankLines)));
    assert_eq!(reader.line_number(), MAX_BLANK_LINES as u64 + 1);
}
