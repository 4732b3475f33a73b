//! Asking the compiler which names can change, and which are the standard library's as well as ours.
//!
//! If such a name is replaced, there are two outcomes. Nearly always the compiler no longer finds
//! it, and says so. But `x.min(y)` might quietly go to a `min` of ours, which `Ord::min` had
//! outranked. [`foreign_calls`] rules that out, and [`changeable`] collects the complaints.

use std::collections::BTreeSet;

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::compiler::{Trace, check, ensure_compiled, places};
use super::pieces::{Name, Pieces};
use super::source::{Source, is};

/// What is added to a name to try whether it can change.
const MARK: &str = "_renamed";

/// What joins a variable to the number of its function. Its capitals make the compiler report each
/// definition, which unmasks a method or a field that a macro made of the name.
const IN: &str = "_IN_FUNCTION_";

/// The compiler's ways of saying that there is no such name. Other errors only follow from these.
/// The last is for a name like `None`, which as a pattern turns into a variable.
const NOT_FOUND: &str = "E0026 E0220 E0261 E0405 E0407 E0412 E0422 E0425 E0426 E0432 E0433 E0437 \
                         E0438 E0531 E0532 E0559 E0560 E0576 E0599 E0609 non_snake_case";

pub(super) type Names<'a> = BTreeSet<&'a Name>;

/// The names that mean nothing but variables in their function. One that also means an item there,
/// or a field as in `Point { x }`, is not found once it has a name for that function alone.
pub(super) fn variables(pieces: &Pieces) -> Result<Names<'_>> {
    let is_open = |name: &&Name| {
        name.function.is_some() && !name.has_capital() && !pieces.fixed.contains(name)
    };
    let spell = |name: &Name| format!("{}{IN}{}", name.text, name.function.unwrap_or_default());
    changeable(pieces, pieces.names().filter(is_open).collect(), spell)
}

/// The names, other than `variables`, that can be replaced throughout the program.
pub(super) fn own_globals<'a>(
    trace: &Trace,
    pieces: &'a Pieces,
    variables: &Names<'_>,
) -> Result<Names<'a>> {
    let mut kept = foreign_calls(trace)?;
    kept.extend(pieces.fixed.iter().map(|name| name.text.clone()));
    let is_open = |name: &&Name| !variables.contains(name) && !kept.contains(&name.text);
    changeable(pieces, pieces.names().filter(is_open).collect(), |name| name.text.clone())
}

/// Changes all of `names`, and takes back those that are then not found, until the program compiles.
/// Names that `spell` writes alike change together.
fn changeable<'a>(
    pieces: &Pieces,
    mut names: Names<'a>,
    spell: impl Fn(&Name) -> String,
) -> Result<Names<'a>> {
    loop {
        let text = pieces.write(|name| names.contains(name).then(|| spell(name) + MARK));
        let diagnostics = check(&text, &["--force-warn=non_snake_case"])?;
        let missing: BTreeSet<&str> =
            diagnostics.iter().flat_map(|it| not_found(it, &text)).collect();
        let before = names.len();
        names.retain(|name| !missing.contains(spell(name).as_str()));
        if names.len() == before {
            ensure_compiled(&diagnostics, &format!("with {MARK} added to its names, the bundle"))?;
            return Ok(names);
        }
    }
}

/// The changed names that `diagnostic` both speaks of and points at.
fn not_found<'a>(diagnostic: &'a Diagnostic, text: &str) -> Vec<&'a str> {
    fn changed(text: &str) -> impl Iterator<Item = &str> {
        let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
        words.filter_map(|word| word.strip_suffix(MARK))
    }
    let is_variable = diagnostic.message.starts_with("variable") && diagnostic.message.contains(IN);
    // An unknown macro has no code.
    if is_variable || diagnostic.code.as_ref().is_some_and(|it| !NOT_FOUND.contains(&it.code)) {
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
