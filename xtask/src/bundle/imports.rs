//! Merging neighbouring imports, so that a path which they share is written once.

use std::collections::BTreeMap;

use anyhow::Result;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Item, ItemUse, UseTree};

use super::source::{Edit, Source};

/// `text` with one `use` for each run of them.
pub(super) fn merge(text: &str) -> Result<String> {
    let source = Source::lex(text)?;
    Ok(source.edited(edits(&source.syntax()?.items)))
}

fn edits(items: &[Item]) -> Vec<Edit> {
    fn visibility(item: &Item) -> Option<String> {
        plain_import(item).map(|import| import.vis.to_token_stream().to_string())
    }
    let belong_together =
        |one: &Item, next: &Item| visibility(one).is_some() && visibility(one) == visibility(next);
    let mut found = Vec::new();
    for run in items.chunk_by(belong_together) {
        let trees: Vec<&UseTree> = run.iter().filter_map(plain_import).map(|it| &it.tree).collect();
        if let [first, .., last] = trees[..] {
            let range = first.span().byte_range().start..last.span().byte_range().end;
            found.push(Edit { range, text: merged(trees) });
        } else if let [Item::Mod(syn::ItemMod { content: Some((_, items)), .. })] = run {
            found.extend(edits(items));
        }
    }
    found
}

fn plain_import(item: &Item) -> Option<&ItemUse> {
    let Item::Use(import) = item else { return None };
    (import.attrs.is_empty() && import.leading_colon.is_none()).then_some(import)
}

fn merged(mut trees: Vec<&UseTree>) -> String {
    let (mut parts, mut paths) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    while let Some(tree) = trees.pop() {
        match tree {
            UseTree::Group(group) => trees.extend(&group.items),
            UseTree::Path(path) => paths.entry(&path.ident).or_default().push(&*path.tree),
            leaf => parts.push(leaf.to_token_stream().to_string()),
        }
    }
    parts.extend(paths.into_iter().map(|(head, tails)| format!("{head}::{}", merged(tails))));
    match &parts[..] {
        [only] if !only.starts_with("self") => only.clone(),
        _ => format!("{{{}}}", parts.join(",")),
    }
}
