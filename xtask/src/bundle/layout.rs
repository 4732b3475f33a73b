//! Saving bytes a whole line at a time, which cannot change how code is read.

use anyhow::Result;

use super::source::Source;

/// rustfmt's step, which becomes one tab.
const INDENT: &str = "    ";

/// Which lines of comment stay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comments {
    All,
    /// Only modules' docs and ordinary comments: the ones that say why.
    NoItemDocs,
    None,
}

impl Comments {
    fn keeps(self, line: &str) -> bool {
        match self {
            Self::All => true,
            Self::NoItemDocs => !line.starts_with("///"),
            Self::None => !line.starts_with("//"),
        }
    }
}

/// `text` indented with tabs, without doc examples, unwanted comments or doubled blank lines.
pub(super) fn tidy(text: &str, comments: Comments) -> Result<String> {
    let source = Source::lex(text)?;
    let mut lines: Vec<String> = Vec::new();
    let mut fence = Fence::Outside;
    let mut offset = 0;
    for line in text.split_terminator('\n') {
        let content = line.trim_start_matches(' ').trim_start_matches('\t');
        if source.is_continuation(offset) {
            lines.push(line.to_owned());
        } else if fence.is_example(content) {
            drop_lead_in(&mut lines);
        } else if content.is_empty() {
            if lines.last().is_some_and(|last| !last.is_empty()) {
                lines.push(String::new());
            }
        } else if comments.keeps(content) {
            lines.push(line[..line.len() - content.len()].replace(INDENT, "\t") + content);
        }
        offset += line.len() + 1;
    }
    Ok(lines.join("\n").trim_end().to_owned() + "\n")
}

/// Where a line of docs stands with regard to code fences.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fence {
    Outside,
    Example,
    /// A block marked `text`: a formula or a diagram, which stays.
    Text,
}

impl Fence {
    /// Moves past `line`, and says whether it belongs to an example.
    fn is_example(&mut self, line: &str) -> bool {
        let Some(doc) = doc_text(line) else {
            *self = Self::Outside;
            return false;
        };
        let before = *self;
        *self = match (before, doc.strip_prefix("```")) {
            (_, None) => before,
            (Self::Outside, Some("text")) => Self::Text,
            (Self::Outside, Some(_)) => Self::Example,
            (_, Some(_)) => Self::Outside,
        };
        before == Self::Example || *self == Self::Example
    }
}

/// Removes the heading and the empty lines of docs that led up to an example.
fn drop_lead_in(lines: &mut Vec<String>) {
    let leads_in = |line: &String| matches!(doc_text(line), Some("" | "# Example" | "# Examples"));
    while lines.last().is_some_and(leads_in) {
        lines.pop();
    }
}

fn doc_text(line: &str) -> Option<&str> {
    let line = line.trim();
    line.strip_prefix("///").or_else(|| line.strip_prefix("//!")).map(str::trim)
}
