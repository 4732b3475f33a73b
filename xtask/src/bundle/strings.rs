//! The names inside format strings.

use proc_macro2::{Literal, TokenTree};

use super::pieces::{Name, Piece};
use super::source::is;

/// Where the format string is among the `arguments` of the macro `callee`. A macro that is missing
/// here costs a few bytes and nothing else, because the names in its strings then stay.
pub(super) fn format_position(callee: &TokenTree, arguments: &[TokenTree]) -> Option<usize> {
    match callee.to_string().as_str() {
        "format" | "format_args" | "print" | "println" | "eprint" | "eprintln" | "panic" => Some(0),
        "write" | "writeln" | "assert" | "debug_assert" => {
            arguments.iter().position(|token| is(token, ",")).map(|comma| comma + 1)
        }
        _ => None,
    }
}

/// The pieces of `literal`. A string is put on one line, and read as if it were a format string.
pub(super) fn split(literal: &Literal, function: Option<usize>) -> Vec<Piece> {
    let syn::Lit::Str(string) = syn::Lit::new(literal.clone()) else {
        // `1.` would take a following word for the name of a method.
        let text = literal.to_string();
        return vec![Piece::Text(if text.ends_with('.') { text + "0" } else { text })];
    };
    let value = string.value();
    let escaped = |text: &str| {
        let quoted = Literal::string(text).to_string();
        Piece::Text(quoted[1..quoted.len() - 1].to_owned())
    };
    let (mut pieces, mut done) = (vec![Piece::Text("\"".into())], 0);
    for name in placeholders(&value).flat_map(names) {
        let start = name.as_ptr().addr() - value.as_ptr().addr();
        pieces.extend([
            escaped(&value[done..start]),
            Piece::Name(Name { text: name.into(), function }),
        ]);
        done = start + name.len();
    }
    pieces.extend([escaped(&value[done..]), Piece::Text("\"".into())]);
    pieces
}

/// What stands between each pair of braces. A doubled brace is a plain one.
pub(super) fn placeholders(format: &str) -> impl Iterator<Item = &str> {
    let opened = format.split("{{").flat_map(|part| part.split('{').skip(1));
    opened.filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// The three names of `value:>width$.precision$`, as far as they are there.
fn names(placeholder: &str) -> impl Iterator<Item = &str> {
    let is_word = |it: char| it.is_alphanumeric() || it == '_';
    let (value, options) = placeholder.split_once(':').unwrap_or((placeholder, ""));
    let counts = options.split_inclusive('$').filter_map(move |option| {
        let word = option.strip_suffix('$')?.rsplit(|it| !is_word(it)).next()?;
        Some(word.trim_start_matches('0'))
    });
    let is_name = |word: &&str| syn::parse_str::<syn::Ident>(word).is_ok();
    [value.trim()].into_iter().chain(counts).filter(is_name)
}
