//! A program as a row of names and fixed text, and the tightest way to write it.

use std::collections::BTreeSet;
use std::env::consts::ARCH;

use anyhow::Result;
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};

use super::source::{Source, is};
use super::{strings, variables};

/// The program uses only part of a library, plain `pub` may show a private type, and short names
/// follow no convention.
const ALLOWANCES: &str = "#![allow(unused,private_interfaces,nonstandard_style)]";

/// Lines are broken at this length, for the sake of editors.
const LINE_LENGTH: usize = 120;

/// Pairs of characters that would become an operator or a comment if they touched.
const OPERATORS: &str = "&& || << >> <= >= == != += -= *= /= %= ^= &= |= -> => <- :: .. .= // /*";

/// Words that mean something to the language, though they are not reserved.
const WEAK_KEYWORDS: [&str; 5] = ["main", "macro_rules", "union", "raw", "safe"];

/// These attributes speak only to readers, to lints and to other crates.
const IDLE_ATTRIBUTES: [&str; 8] =
    ["doc", "allow", "expect", "warn", "deny", "forbid", "must_use", "non_exhaustive"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Name {
    pub(super) text: String,
    /// The function that it stands in, if it stands where a variable could.
    pub(super) function: Option<usize>,
}

impl Name {
    /// Constants, types and variants have a capital, so a pattern without one is a variable.
    pub(super) fn has_capital(&self) -> bool {
        self.text.contains(char::is_uppercase)
    }
}

pub(super) enum Piece {
    Name(Name),
    Text(String),
    /// A place where white space may go.
    Gap,
}

#[derive(Default)]
pub(super) struct Pieces {
    row: Vec<Piece>,
    functions_by_byte: Vec<Option<usize>>,
    /// The names that have to stay, because the compiler might not complain if they changed.
    pub(super) fixed: BTreeSet<Name>,
}

impl Pieces {
    /// The pieces of `source`, without doc comments and other idle attributes.
    pub(super) fn of(source: &Source<'_>) -> Result<Self> {
        let functions_by_byte = variables::functions_by_byte(source)?;
        let mut pieces = Self { functions_by_byte, ..Self::default() };
        pieces.add_all(source.tokens.clone(), None);
        Ok(pieces)
    }

    /// Every occurrence of a name.
    pub(super) fn names(&self) -> impl Iterator<Item = &Name> {
        names_in(&self.row)
    }

    /// The program's text, with the names that `rename` replaces.
    pub(super) fn write(&self, rename: impl Fn(&Name) -> Option<String>) -> String {
        let mut lines = vec![ALLOWANCES.to_owned()];
        for token in self.row.split(|piece| matches!(piece, Piece::Gap)) {
            let spell = |piece: &Piece| match piece {
                Piece::Name(name) => rename(name).unwrap_or_else(|| name.text.clone()),
                Piece::Text(text) => text.clone(),
                Piece::Gap => unreachable!("the row was split at its gaps"),
            };
            let token: String = token.iter().map(spell).collect();
            match lines.last_mut() {
                Some(line) if line.len() + token.len() < LINE_LENGTH => {
                    line.extend(would_merge(line, &token).then_some(' '));
                    line.push_str(&token);
                }
                _ => lines.push(token),
            }
        }
        lines.join("\n") + "\n"
    }

    /// Adds `tokens`, which are the arguments of the macro `callee` if there is one.
    fn add_all(&mut self, tokens: TokenStream, callee: Option<&TokenTree>) {
        let tokens = without_idle_attributes(tokens);
        let format = callee.and_then(|callee| strings::format_position(callee, &tokens));
        let mut is_conditional = false;
        for (index, token) in tokens.iter().enumerate() {
            let (before, start) = (&tokens[..index], self.row.len());
            let mut is_fixed = is_conditional || is_opaque(before, token);
            let function = self.functions_by_byte[token.span().byte_range().start];
            match token {
                TokenTree::Group(group) => self.add_group(before, group),
                TokenTree::Ident(name) => {
                    let text = name.to_string();
                    // `r#type` is spelled `type` in a format string, so raw names stay as well.
                    if let Some(plain) = text.strip_prefix("r#") {
                        self.fixed.insert(Name { text: plain.to_owned(), function });
                        is_fixed = true;
                    }
                    is_fixed |= WEAK_KEYWORDS.contains(&text.as_str())
                        || syn::parse_str::<syn::Ident>(&text).is_err();
                    self.row.push(Piece::Name(Name { text, function }));
                }
                TokenTree::Literal(literal) => {
                    self.row.extend(strings::split(literal, function));
                    // Any other string must not change, yet a macro of ours might format it.
                    is_fixed |= format != Some(index);
                }
                TokenTree::Punct(mark) => self.row.push(Piece::Text(mark.to_string())),
            }
            if is_fixed {
                self.fixed.extend(names_in(&self.row[start..]).cloned());
            }
            if !matches!(token, TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint) {
                self.row.push(Piece::Gap);
            }
            is_conditional = may_hide_code(before, token)
                || is_conditional && !ends_item(token, tokens.get(index + 1));
        }
    }

    fn add_group(&mut self, before: &[TokenTree], group: &Group) {
        let [open, close] = match group.delimiter() {
            Delimiter::Parenthesis => ["(", ")"],
            Delimiter::Bracket => ["[", "]"],
            Delimiter::Brace | Delimiter::None => ["{", "}"],
        };
        let callee = before.last_chunk().and_then(|[name, mark]| is(mark, "!").then_some(name));
        self.row.extend([Piece::Text(open.into()), Piece::Gap]);
        self.add_all(group.stream(), callee);
        self.row.push(Piece::Text(close.into()));
    }
}

fn names_in(row: &[Piece]) -> impl Iterator<Item = &Name> {
    row.iter().filter_map(|piece| match piece {
        Piece::Name(name) => Some(name),
        _ => None,
    })
}

/// Whether the names in `token` are read by something other than name resolution: it is an
/// attribute, the argument of `cfg!`, a block of C functions, or the `expr` of `$x:expr`.
fn is_opaque(before: &[TokenTree], token: &TokenTree) -> bool {
    attribute_name(before, token).is_some()
        || matches!(before, [.., name, mark] if is(name, "cfg") && is(mark, "!"))
        || matches!(before, [.., keyword, TokenTree::Literal(_)] if is(keyword, "extern"))
        || matches!(before, [.., dollar, _, colon] if is(dollar, "$") && is(colon, ":"))
}

/// The first word of `token`, if it is the brackets of an attribute.
pub(super) fn attribute_name(before: &[TokenTree], token: &TokenTree) -> Option<TokenTree> {
    let TokenTree::Group(brackets) = token else { return None };
    let mark = before.iter().rfind(|token| !is(token, "!"))?;
    brackets.stream().into_iter().next().filter(|_| is(mark, "#"))
}

/// Whether `token` is a `cfg` whose code the compiler might not look at.
fn may_hide_code(before: &[TokenTree], token: &TokenTree) -> bool {
    attribute_name(before, token).is_some_and(|name| is(&name, "cfg"))
        && token.to_string().replace(' ', "") != format!("[cfg(target_arch={ARCH:?})]")
}

/// Whether an item or a statement surely ends with `token`.
fn ends_item(token: &TokenTree, next: Option<&TokenTree>) -> bool {
    let is_block = matches!(token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace);
    let begins_item = |next: &TokenTree| {
        is(next, "#") || matches!(next, TokenTree::Ident(word) if word != "else" && word != "as")
    };
    is(token, ";") || is_block && next.is_some_and(begins_item)
}

/// The lexer spells a doc comment as `#[doc = "…"]` or `#![doc = "…"]`.
fn without_idle_attributes(tokens: TokenStream) -> Vec<TokenTree> {
    let mut kept: Vec<TokenTree> = Vec::new();
    for token in tokens {
        let name = attribute_name(&kept, &token);
        if name.is_some_and(|name| IDLE_ATTRIBUTES.iter().any(|idle| is(&name, idle))) {
            while kept.pop().is_some_and(|mark| is(&mark, "!")) {}
        } else {
            kept.push(token);
        }
    }
    kept
}

/// Whether two tokens would be read differently with no space between them.
fn would_merge(left: &str, right: &str) -> bool {
    let (Some(last), Some(first)) = (left.chars().next_back(), right.chars().next()) else {
        return false;
    };
    // A word that touches a quote or `#` is a prefix or a suffix, as in `r#"…"#`.
    let is_sticky = |it: char| it.is_alphanumeric() || "_\"'#".contains(it);
    is_sticky(last) && is_sticky(first)
        || OPERATORS.split(' ').any(|it| it.chars().eq([last, first]))
}
