//! A malformed line, as a transcript keeps it. The contestant's bytes must not end the line, or drive
//! the terminal of whoever reads it, and yet a review must see the line that the judge saw.

/// The most bytes that stand for one, as in `\u{1b}`.
pub(crate) const LONGEST_ESCAPE: usize = 6;

/// The line in printable ASCII.
pub(crate) fn escape(line: &[u8]) -> String {
    let mut text = String::new();
    for chunk in line.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\'' | '"' => text.push(character),
                _ => text.extend(character.escape_default()),
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}

/// Undoes [`escape`]. A backslash that starts no escape stands for itself.
pub(crate) fn unescape(mut text: &str) -> Vec<u8> {
    let mut line = Vec::new();
    while let Some((plain, after)) = text.split_once('\\') {
        let (bytes, rest) = first_escape(after).unwrap_or((vec![b'\\'], after));
        line.extend(plain.bytes().chain(bytes));
        text = rest;
    }
    line.extend(text.bytes());
    line
}

/// What the start of `text` stands for after a backslash, and the rest.
fn first_escape(text: &str) -> Option<(Vec<u8>, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    match letter {
        "\\" => Some((vec![b'\\'], rest)),
        "t" => Some((vec![b'\t'], rest)),
        "r" => Some((vec![b'\r'], rest)),
        "n" => Some((vec![b'\n'], rest)),
        "x" => {
            let (digits, rest) = rest.split_at_checked(2)?;
            Some((vec![u8::from_str_radix(digits, 16).ok()?], rest))
        }
        "u" => {
            let (digits, rest) = rest.strip_prefix('{')?.split_once('}')?;
            let character = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
            Some((character.to_string().into_bytes(), rest))
        }
        _ => None,
    }
}
