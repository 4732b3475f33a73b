//! Choosing short names, and making sure that the program's output does not show them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::foreign::Names;
use super::pieces::{Name, Pieces, attribute_name};
use super::source::is;
use super::strings::placeholders;

/// These turn a name or a place in the source into text.
const NAMING_MACROS: [&str; 6] = ["stringify", "module_path", "dbg", "file", "line", "column"];

/// A short name for each of `variables` and `globals`.
pub(super) fn shorten<'a>(
    pieces: &'a Pieces,
    variables: &Names<'a>,
    globals: &Names<'a>,
) -> BTreeMap<&'a Name, String> {
    let stays = |name: &&Name| !variables.contains(name) && !globals.contains(name);
    let kept: BTreeSet<String> = pieces.names().filter(stays).map(|it| it.text.clone()).collect();
    let mut short = assign(pieces.names().filter(|name| globals.contains(name)).collect(), &kept);

    let mut functions = BTreeMap::<_, Vec<_>>::new();
    for name in pieces.names().filter(|name| variables.contains(name)) {
        functions.entry(name.function).or_default().push(name);
    }
    for (function, uses) in functions {
        // A variable must not hide an item that its function uses, nor be read as a constant.
        let rivals = globals.iter().filter(|it| it.function == function || it.has_capital());
        let taken = rivals.map(|name| &short[name]).chain(&kept).cloned().collect();
        short.extend(assign(uses, &taken));
    }
    short
}

/// A name that is not `taken` for each text among `uses`. The commonest get the shortest.
fn assign<'a>(uses: Vec<&'a Name>, taken: &BTreeSet<String>) -> BTreeMap<&'a Name, String> {
    let mut counts = BTreeMap::new();
    uses.iter().for_each(|name| *counts.entry(&name.text).or_insert(0) += 1);
    let mut texts: Vec<&String> = counts.keys().copied().collect();
    texts.sort_by_key(|text| Reverse(counts[text]));
    let free = short_names().filter(|name| !taken.contains(name));
    let short: BTreeMap<_, _> = texts.into_iter().zip(free).collect();
    uses.into_iter().map(|name| (name, short[&name.text].clone())).collect()
}

/// Letters, then names like `aB`, `a1` and `A1`. Words are left out, since `ne`, `or` or `Ok` might
/// be taken for the standard library's. So is `E`, its only name of one letter.
fn short_names() -> impl Iterator<Item = String> {
    let letters = ('a'..='z').chain('A'..='Z').filter(|&letter| letter != 'E');
    let mixed = ('a'..='z').flat_map(|one| ('A'..='Z').map(move |other| format!("{one}{other}")));
    let singles = letters.clone().map(String::from);
    let numbered = (0..).flat_map(move |n| letters.clone().map(move |it| format!("{it}{n}")));
    singles.chain(mixed).chain(numbered)
}

/// Fails if the program could print one of its own names, as a derived `Debug` does. Only the
/// message of a panic may.
pub(super) fn refuse_printing(tokens: TokenStream) -> Result<()> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut in_debug_impl = false;
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        in_debug_impl |= is(token, "Debug") && after.first().is_some_and(|next| is(next, "for"));
        ensure!(
            !prints_names(token, after),
            "`{token}` could print names, which the submission shortens. Use it only in a panic \
             or in an `impl Debug`, and write other messages with `Display`"
        );
        let TokenTree::Group(group) = token else { continue };
        if in_debug_impl {
            in_debug_impl = group.delimiter() != Delimiter::Brace;
        } else if !is_panic(before) && attribute_name(before, token).is_none() {
            refuse_printing(group.stream())?;
        }
    }
    Ok(())
}

fn prints_names(token: &TokenTree, after: &[TokenTree]) -> bool {
    match (token, after) {
        (TokenTree::Literal(text), _) => {
            placeholders(&text.to_string()).any(|it| it.contains(':') && it.ends_with('?'))
        }
        (_, [mark, TokenTree::Group(_), ..]) if is(mark, "!") => {
            NAMING_MACROS.iter().any(|naming| is(token, naming))
        }
        (_, [one, other, ..]) if is(one, ":") && is(other, ":") => {
            is(token, "Debug") || is(token, "type_name")
        }
        _ => is(token, "type_name_of_val"),
    }
}

/// Whether the arguments of an assertion or a panic come after `before`.
fn is_panic(before: &[TokenTree]) -> bool {
    let [.., callee, mark] = before else { return false };
    is(mark, "!")
        && (callee.to_string().contains("assert")
            || is(callee, "panic")
            || is(callee, "unreachable"))
}
