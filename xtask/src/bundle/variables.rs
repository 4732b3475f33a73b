//! Finding the places where a name may mean a local variable.
//!
//! A variable is seen only in its own function, so every function can use the same few letters.

use anyhow::Result;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::source::Source;

/// For each byte of `source` that may be part of a variable, the number of its function. A nested
/// function counts as part of the one around it.
pub(super) fn functions_by_byte(source: &Source<'_>) -> Result<Vec<Option<usize>>> {
    let mut walk = Walk { functions: vec![None; source.text.len()], function: 0, depth: 0 };
    walk.visit_file(&source.syntax()?);
    Ok(walk.functions)
}

struct Walk {
    functions: Vec<Option<usize>>,
    function: usize,
    /// How many blocks are open.
    depth: usize,
}

impl Walk {
    fn mark(&mut self, node: &impl Spanned) {
        self.functions[node.span().byte_range()].fill(Some(self.function));
    }
}

impl Visit<'_> for Walk {
    fn visit_signature(&mut self, node: &syn::Signature) {
        self.function += usize::from(self.depth == 0);
        visit::visit_signature(self, node);
    }

    fn visit_block(&mut self, node: &syn::Block) {
        self.depth += 1;
        visit::visit_block(self, node);
        self.depth -= 1;
    }

    fn visit_pat_ident(&mut self, node: &syn::PatIdent) {
        self.mark(&node.ident);
        visit::visit_pat_ident(self, node);
    }

    fn visit_expr_path(&mut self, node: &syn::ExprPath) {
        if let (None, Some(name)) = (&node.qself, node.path.get_ident()) {
            self.mark(name);
        }
    }

    /// Any word among a macro's arguments may be a variable.
    fn visit_macro(&mut self, node: &syn::Macro) {
        node.tokens.clone().into_iter().for_each(|token| self.mark(&token));
    }

    /// Outside a function, a macro that stands for items can see no variable.
    fn visit_item_macro(&mut self, node: &syn::ItemMacro) {
        if self.depth > 0 {
            self.visit_macro(&node.mac);
        }
    }

    fn visit_impl_item_macro(&mut self, _: &syn::ImplItemMacro) {}

    fn visit_trait_item_macro(&mut self, _: &syn::TraitItemMacro) {}
}
