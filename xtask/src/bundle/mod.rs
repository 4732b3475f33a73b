//! Turns a binary crate and its libraries into one small source file.
//!
//! 1. [`modules`] writes the crates into one text, without their tests.
//! 2. [`attributes`] drops doc comments, and other attributes that change nothing.
//! 3. [`foreign`] asks the compiler which names are ours alone, and [`names`] gives those short ones.
//! 4. [`writer`] writes the tokens with as little white space as keeps them apart.
//!
//! A name changes everywhere or nowhere, and no two names become the same. So scopes and shadowing
//! stay as they were, and the bundler needs to know nothing of them, or of types.
//!
//! A name must stay if any one of its uses means something of the standard library's. Changing it
//! would nearly always be an error, which is how [`foreign`] finds it. The exceptions would change
//! the program silently, and each has a module: [`calls`] that could go to another function,
//! [`unchecked`] places that the compiler does not resolve, and the [`printing`] of names.
//!
//! It refuses these in the crates:
//!
//! - Outside dependencies, features and build scripts. The site takes one file, and we assume that it
//!   runs plain `rustc`.
//! - `#[path]`, `#[macro_export]`, `include!`, `env!` and their kin, which depend on files, Cargo or
//!   the crate's root.
//! - `{:?}`, `stringify!`, `type_name` and their kin, outside a panic or an `impl Debug`. They could
//!   put short names into a message.

mod attributes;
mod calls;
mod compiler;
mod conditional;
mod foreign;
mod modules;
mod names;
mod paths;
mod printing;
mod source;
mod strings;
#[cfg(test)]
mod tests;
mod unchecked;
mod writer;

use std::path::PathBuf;

use anyhow::Result;

use paths::Renaming;
use source::Source;

/// A crate to bundle.
#[derive(Debug)]
pub(crate) struct Crate {
    /// Its name in paths, such as `dungeon_model`.
    pub(crate) name: String,
    /// Its `lib.rs` or `main.rs`.
    pub(crate) root: PathBuf,
}

/// The code of `binary`, followed by each of `libraries` as a module.
pub(crate) fn bundle(binary: &Crate, libraries: &[Crate]) -> Result<String> {
    let text = join(binary, libraries)?;
    let source = Source::lex(&text)?;
    let program = attributes::without_idle(source.tokens.clone());
    printing::refuse(program.clone())?;

    let uses = names::in_tokens(program.clone());
    let mut kept = unchecked::names(program.clone());
    kept.extend(calls::not_provably_ours(&source)?);
    let candidates = uses.iter().filter(|name| !kept.contains(*name)).cloned().collect();
    let ours = foreign::without_foreign(&program, candidates)?;
    Ok(writer::write(&program, &names::shorten(&uses, &ours)))
}

fn join(binary: &Crate, libraries: &[Crate]) -> Result<String> {
    let names: Vec<&str> = libraries.iter().map(|library| library.name.as_str()).collect();
    let mut text = modules::flatten(&binary.root, Renaming { libraries: &names, home: None })?;
    for Crate { name, root } in libraries {
        let code = modules::flatten(root, Renaming { libraries: &names, home: Some(name) })?;
        text += &format!("\nmod {name} {{\n{code}\n}}\n");
    }
    Ok(text)
}
