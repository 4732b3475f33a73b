//! Other people's text, made to stay text on a terminal or in a shell.

use std::ffi::OsStr;

/// Someone else's text, with all that could move a cursor or reorder a line spelled out.
pub(crate) fn printable(text: impl AsRef<OsStr>) -> String {
    let mut shown = String::new();
    for character in text.as_ref().to_string_lossy().chars() {
        if is_unprintable(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The text without its escape sequences. One that is left open takes only the rest of its line.
pub(crate) fn uncoloured(text: &str) -> String {
    let lines = text.split('\n').map(|line| anstream::adapter::strip_str(line).to_string());
    lines.collect::<Vec<_>>().join("\n")
}

fn is_unprintable(character: char) -> bool {
    let steers = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || steers || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// A line that any POSIX shell reads back as exactly these words.
pub(crate) fn command_line(words: &[impl AsRef<OsStr>]) -> String {
    let quote = |word: &OsStr| {
        let text = word.to_str().filter(|text| !text.contains(is_unprintable));
        match text.map(shlex::try_quote) {
            Some(Ok(quoted)) => quoted.into_owned(),
            _ => spell_out(word.as_encoded_bytes()),
        }
    };
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// A word made by `printf`, since dash has no `$'…'`.
fn spell_out(word: &[u8]) -> String {
    // `$(…)` drops the newlines at its end, so those alone must stand as they are.
    let newlines = word.iter().rev().take_while(|&&byte| byte == b'\n').count();
    let mut format = String::new();
    for &byte in &word[..word.len() - newlines] {
        if byte.is_ascii_alphanumeric() || b" ./".contains(&byte) {
            format.push(char::from(byte));
        } else {
            format += &format!("\\{byte:03o}");
        }
    }
    format!("\"$(printf '{format}'){}\"", "\n".repeat(newlines))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_line_quotes_what_a_shell_would_act_on() {
        let words = ["./a.out", "", "a b", "$(id);", "x\n\u{1b}'"];
        assert_eq!(
            command_line(&words),
            r#"./a.out '' 'a b' '$(id);' "$(printf 'x\012\033\047')""#
        );
    }

    #[test]
    fn printable_text_keeps_every_script_and_no_control() {
        assert_eq!(printable("解答 é\u{1b}[2J\n\u{202e}"), r"解答 é\u{1b}[2J\n\u{202e}");
    }
}
