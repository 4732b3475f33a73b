//! Asking the compiler which names are the standard library's, even if they are ours as well.
//!
//! If such a name is replaced, there are two outcomes. Nearly always the compiler no longer finds
//! it, and says so. But `x.min(y)` might quietly go to a `min` of ours, which `Ord::min` had
//! outranked. [`foreign_calls`] rules that out, and [`own_names`] collects the complaints.

use std::collections::BTreeSet;

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::compiler::{Trace, check, ensure_compiled, places};
use super::pieces::Pieces;
use super::source::{Source, is};

/// What is added to a name to try whether it can change.
const MARK: &str = "_renamed";

/// The compiler's ways of saying that there is no such name. Other errors only follow from these.
/// The last is for a name like `None`, which as a pattern turns into a variable.
const NOT_FOUND: &str = "E0026 E0220 E0405 E0407 E0412 E0422 E0425 E0432 E0433 E0437 E0438 E0531 \
                         E0532 E0559 E0560 E0576 E0599 E0609 non_snake_case";

/// The names that can be replaced. It changes all, and takes back those that are then not found,
/// until the program compiles.
pub(super) fn own_names<'a>(trace: &Trace, pieces: &'a Pieces) -> Result<BTreeSet<&'a str>> {
    let called = foreign_calls(trace)?;
    let is_open = |name: &&str| !pieces.fixed.contains(*name) && !called.contains(*name);
    let mut own: BTreeSet<&str> = pieces.names().filter(is_open).collect();
    loop {
        let text = pieces.write(|name| own.contains(name).then(|| format!("{name}{MARK}")));
        let diagnostics = check(&text, "non_snake_case")?;
        let missing: BTreeSet<&str> =
            diagnostics.iter().flat_map(|it| not_found(it, &text)).collect();
        let before = own.len();
        own.retain(|name| !missing.contains(name));
        if own.len() == before {
            ensure_compiled(&diagnostics, &format!("with {MARK} added to its names, the bundle"))?;
            return Ok(own);
        }
    }
}

/// The changed names that `diagnostic` both speaks of and points at.
fn not_found<'a>(diagnostic: &'a Diagnostic, text: &str) -> Vec<&'a str> {
    fn changed(text: &str) -> impl Iterator<Item = &str> {
        let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
        words.filter_map(|word| word.strip_suffix(MARK))
    }
    // An unknown macro has no code.
    if diagnostic.code.as_ref().is_some_and(|it| !NOT_FOUND.contains(&it.code)) {
        return Vec::new();
    }
    let places = places(diagnostic).map(|it| &text[it.byte_start as usize..it.byte_end as usize]);
    let pointed_at: Vec<&str> = places.flat_map(changed).collect();
    changed(&diagnostic.message).filter(|name| pointed_at.contains(name)).collect()
}

/// The names of the functions and constants that are, in at least one use, not provably ours.
fn foreign_calls(trace: &Trace) -> Result<BTreeSet<String>> {
    let mut uses = Uses::default();
    uses.collect(Source::lex(&trace.text)?.tokens, &trace.ends);
    Ok(&uses.methods | &(&uses.others & &uses.declared))
}

/// The uses of names that the compiler did not trace to a function or constant of ours.
#[derive(Default)]
struct Uses {
    /// What follows `fn` or `const` anywhere.
    declared: BTreeSet<String>,
    /// As in `x.name()`.
    methods: BTreeSet<String>,
    /// As in `name()` or `X::name`. Most of these are closures, types and variants.
    others: BTreeSet<String>,
}

impl Uses {
    fn collect(&mut self, tokens: TokenStream, traced: &BTreeSet<usize>) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            if let TokenTree::Group(group) = token {
                self.collect(group.stream(), traced);
            }
            let TokenTree::Ident(name) = token else { continue };
            let is_call = match &tokens[index + 1..] {
                [TokenTree::Group(group), ..] => group.delimiter() == Delimiter::Parenthesis,
                [one, other, angle, ..] => is(one, ":") && is(other, ":") && is(angle, "<"),
                _ => false,
            };
            let set = match &tokens[..index] {
                _ if traced.contains(&name.span().byte_range().end) => continue,
                [.., keyword] if is(keyword, "fn") || is(keyword, "const") => &mut self.declared,
                [.., receiver, dot] if is_call && is(dot, ".") && !is(receiver, ".") => {
                    &mut self.methods
                }
                [.., one, other] if is(one, ":") && is(other, ":") => &mut self.others,
                _ if is_call => &mut self.others,
                _ => continue,
            };
            set.insert(name.to_string());
        }
    }
}
