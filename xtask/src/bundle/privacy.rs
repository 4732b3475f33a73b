//! Saving the bytes of `pub(crate)` and `pub(super)`, which the workspace has checked already.

use anyhow::{Result, bail};
use syn::spanned::Spanned;
use syn::visit::Visit;

use super::compiler::Trace;
use super::source::{Edit, Source};

/// `text` with plain `pub` for every restricted visibility, and the trace of that new text.
///
/// A method that was out of reach may now outrank another of its name. That is an error.
pub(super) fn widen(text: &str) -> Result<(String, Trace)> {
    let source = Source::lex(text)?;
    let mut widening = Widening(Vec::new());
    widening.visit_file(&source.syntax()?);
    let wide = source.edited(widening.0);

    let (before, after) = (Trace::of(text)?, Trace::of(&wide)?);
    if let Some((what, _)) =
        after.counts.iter().find(|(what, n)| before.counts.get(*what) != Some(n))
    {
        bail!("{what} would be used in place of another of that name, once it is `pub`. Rename it");
    }
    Ok((wide, after))
}

struct Widening(Vec<Edit>);

impl Visit<'_> for Widening {
    fn visit_vis_restricted(&mut self, node: &syn::VisRestricted) {
        self.0.push(Edit { range: node.span().byte_range(), text: "pub ".into() });
    }

    /// An import keeps its visibility, which may not be wider than that of what it names.
    fn visit_item_use(&mut self, _: &syn::ItemUse) {}
}
