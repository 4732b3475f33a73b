//! Questions that only the compiler can answer.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, anyhow, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use xshell::{Shell, cmd};

use super::source::{Edit, Source};

/// Tells our deprecations from those of the standard library.
const NOTE: &str = "traced";

/// Besides listing the uses, these hold the program to its capitals. A constant without one would
/// pass for a variable in a pattern.
const LINTS: [&str; 3] =
    ["--force-warn=deprecated", "--forbid=non_upper_case_globals", "--forbid=non_camel_case_types"];

/// Where a program uses its own functions, constants and fields. The compiler lists each use once
/// they are all deprecated.
pub(super) struct Trace {
    /// The program with the deprecations.
    pub(super) text: String,
    /// The offset in `text` at which each use ends.
    pub(super) ends: BTreeSet<usize>,
    /// How often each is used, by the compiler's description, such as "method `a::B::c`".
    pub(super) counts: BTreeMap<String, usize>,
}

impl Trace {
    pub(super) fn of(program: &str) -> Result<Self> {
        let source = Source::lex(program)?;
        let mut deprecation = Deprecation(Vec::new());
        deprecation.visit_file(&source.syntax()?);
        let text = source.edited(deprecation.0);
        let diagnostics = check(&text, &LINTS)?;
        ensure_compiled(&diagnostics, "the bundle")?;

        let (mut ends, mut counts) = (BTreeSet::new(), BTreeMap::new());
        for warning in &diagnostics {
            if let Some(what) = warning.message.strip_suffix(&format!(": {NOTE}")) {
                ends.extend(places(warning).map(|place| place.byte_end as usize));
                *counts.entry(what.replace("use of deprecated ", "")).or_default() += 1;
            }
        }
        Ok(Self { text, ends, counts })
    }
}

/// The edits that deprecate our functions, constants and fields.
struct Deprecation(Vec<Edit>);

impl Deprecation {
    fn mark(&mut self, item: &impl Spanned) {
        let start = item.span().byte_range().start;
        self.0.push(Edit { range: start..start, text: format!("#[deprecated = {NOTE:?}] ") });
    }
}

impl Visit<'_> for Deprecation {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Fn(_) | syn::Item::Const(_) => self.mark(item),
            syn::Item::Impl(block) if block.trait_.is_none() => {
                block.items.iter().for_each(|it| self.mark(it));
            }
            syn::Item::Trait(block) => block.items.iter().for_each(|it| self.mark(it)),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_fields_named(&mut self, fields: &syn::FieldsNamed) {
        fields.named.iter().for_each(|field| self.mark(field));
    }
}

/// What the compiler says of `text`, with these flags for `lints`.
pub(super) fn check(text: &str, lints: &[&str]) -> Result<Vec<Diagnostic>> {
    let sh = Shell::new()?;
    let directory = sh.create_temp_dir()?;
    let file = directory.path().join("bundle.rs");
    sh.write_file(&file, text)?;
    let rustc = cmd!(sh, "rustc --edition 2024 --emit metadata --error-format json {file}");
    let rustc = rustc.args(lints).arg("--out-dir").arg(directory.path());
    let output = rustc.ignore_status().read_stderr()?;
    let parse = |line| serde_json::from_str(line).map_err(|_| anyhow!("rustc said: {output}"));
    output.lines().map(parse).collect()
}

pub(super) fn ensure_compiled(diagnostics: &[Diagnostic], what: &str) -> Result<()> {
    let errors = diagnostics.iter().filter(|it| it.level == DiagnosticLevel::Error);
    let errors: String = errors.filter_map(|it| it.rendered.as_deref()).collect();
    ensure!(errors.is_empty(), "{what} does not compile:\n{errors}");
    Ok(())
}

/// The places in the bundle that `diagnostic` is about.
pub(super) fn places(diagnostic: &Diagnostic) -> impl Iterator<Item = &DiagnosticSpan> {
    diagnostic.spans.iter().filter(|span| span.is_primary && span.file_name.ends_with("bundle.rs"))
}
