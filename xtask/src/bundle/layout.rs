//! Saving bytes a whole line at a time, which cannot change how code is read.

use anyhow::Result;

use super::source::Source;

/// rustfmt's step, which becomes one tab.
const INDENT: &str = "    ";

/// What a text gives up to be shorter. Each cut includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cut {
    /// Made whatever the size.
    Examples,
    ItemDocs,
    /// Each module's docs after their first paragraph.
    ModuleDetails,
    ModuleDocs,
    /// These outlast the docs: they say why, and they hold the safety arguments.
    Comments,
    Indentation,
}

impl Cut {
    /// The cuts that are made only to fit, with their names, the least harmful first.
    pub(super) const TO_FIT: [(Self, &str); 5] = [
        (Self::ItemDocs, "item docs"),
        (Self::ModuleDetails, "item docs and module details"),
        (Self::ModuleDocs, "all docs"),
        (Self::Comments, "all comments"),
        (Self::Indentation, "all comments and indentation"),
    ];
}

/// `text` after `cut`, indented with tabs, and without doubled blank lines.
pub(super) fn tidy(text: &str, cut: Cut) -> Result<String> {
    let source = Source::lex(text)?;
    let tab = if cut < Cut::Indentation { "\t" } else { "" };
    let mut lines: Vec<String> = Vec::new();
    let (mut fence, mut in_details) = (Fence::Outside, false);
    let mut offset = 0;
    for line in text.split_terminator('\n') {
        let content = line.trim_start_matches(' ');
        in_details = content == "//!" || in_details && content.starts_with("//!");
        let is_cut = cut >= Cut::ItemDocs && content.starts_with("///")
            || cut >= Cut::ModuleDetails && in_details
            || cut >= Cut::ModuleDocs && content.starts_with("//!")
            || cut >= Cut::Comments && content.starts_with("//");
        if source.is_continuation(offset) {
            lines.push(line.to_owned());
        } else if fence.is_example(content) {
            drop_lead_in(&mut lines);
        } else if content.is_empty() {
            if lines.last().is_some_and(|last| !last.is_empty()) {
                lines.push(String::new());
            }
        } else if !is_cut {
            lines.push(line[..line.len() - content.len()].replace(INDENT, tab) + content);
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
