//! Telling which code is there only for the tests.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

/// Whether the attributes of `node` mark it as being for tests alone. In these crates `doc(hidden)` does.
pub(super) fn is_test_only(node: &impl ToTokens) -> bool {
    let attributes = |input: ParseStream<'_>| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>()?;
        Ok(attributes)
    };
    attributes.parse2(node.to_token_stream()).unwrap_or_default().iter().any(|attribute| {
        let is = |name| attribute.path().is_ident(name);
        is("test")
            || is("doc") && attribute.parse_args::<syn::Ident>().is_ok_and(|word| word == "hidden")
            || is("cfg") && attribute.parse_args().is_ok_and(|cfg| holds(&cfg) == Some(false))
    })
}

/// The value of a `cfg` predicate outside tests, or `None` if it depends on the target.
fn holds(predicate: &Meta) -> Option<bool> {
    let Meta::List(list) = predicate else {
        let path = predicate.path();
        return (path.is_ident("test") || path.is_ident("doctest")).then_some(false);
    };
    let operands = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
    let values: Vec<Option<bool>> = operands.iter().map(holds).collect();
    let decided_by = |decisive: bool| {
        if values.contains(&Some(decisive)) {
            Some(decisive)
        } else {
            (!values.contains(&None)).then_some(!decisive)
        }
    };
    match list.path.get_ident()?.to_string().as_str() {
        "not" => decided_by(true).map(|value| !value),
        "any" => decided_by(true),
        "all" => decided_by(false),
        _ => None,
    }
}
