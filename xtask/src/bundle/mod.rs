//! Turns a binary crate and its libraries into one small source file.
//!
//! 1. [`modules`] writes the crates into one text, without their tests.
//! 2. [`privacy`] makes every `pub(…)` a plain `pub`.
//! 3. [`pieces`] splits the text into names and everything else, and drops the comments.
//! 4. [`foreign`] asks the compiler which names belong to the standard library.
//! 5. [`names`] gives every other name a short one.
//!
//! A name is replaced everywhere or nowhere, and no two names become the same. So the bundler needs
//! to know nothing of scopes, types or the arguments of macros.

mod compiler;
mod foreign;
mod modules;
mod names;
mod paths;
mod pieces;
mod privacy;
mod source;
mod strings;
mod test_code;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::Result;

use paths::Renaming;
use pieces::Pieces;
use source::Source;

/// The program uses only part of a library, plain `pub` may show a private type, and short names
/// follow no convention.
const ALLOWANCES: &str = "#![allow(unused, private_interfaces, nonstandard_style)]\n";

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
    names::refuse_printing(Source::lex(&text)?.tokens)?;
    let (text, trace) = privacy::widen(&text)?;
    let pieces = Pieces::of(Source::lex(&text)?.tokens);
    let own = foreign::own_names(&trace, &pieces)?;
    let short = names::shorten(&pieces, &own);
    Ok(pieces.write(|name| short.get(name).cloned()))
}

fn join(binary: &Crate, libraries: &[Crate]) -> Result<String> {
    let names: Vec<&str> = libraries.iter().map(|library| library.name.as_str()).collect();
    let flatten =
        |krate: &Crate, home| modules::flatten(&krate.root, Renaming { libraries: &names, home });
    let mut text = format!("{ALLOWANCES}{}\n", flatten(binary, None)?);
    for library in libraries {
        text +=
            &format!("mod {} {{\n{}\n}}\n", library.name, flatten(library, Some(&library.name))?);
    }
    Ok(text)
}
