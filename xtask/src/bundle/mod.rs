//! Turns a binary crate and its libraries into one small source file.
//!
//! 1. [`modules`] writes the crates into one text, without their tests.
//! 2. [`imports`] merges neighbouring imports, and [`privacy`] makes every `pub(…)` a plain `pub`.
//! 3. [`pieces`] splits the text into names and everything else, and drops what changes nothing.
//! 4. [`foreign`] asks the compiler which names are [`variables`], and which others are ours.
//! 5. [`names`] gives both kinds short names.
//!
//! A variable is replaced throughout its function, any other name throughout the program, and no two
//! that could meet become the same. So the bundler needs to know nothing of shadowing or types.

mod compiler;
mod foreign;
mod imports;
mod modules;
mod names;
mod paths;
mod pieces;
mod privacy;
mod source;
mod strings;
#[cfg(test)]
mod tests;
mod variables;

use std::path::PathBuf;

use anyhow::Result;

use paths::Renaming;
use pieces::Pieces;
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
    names::refuse_printing(Source::lex(&text)?.tokens)?;
    let (text, trace) = privacy::widen(&imports::merge(&text)?)?;
    let pieces = Pieces::of(&Source::lex(&text)?)?;
    let variables = foreign::variables(&pieces)?;
    let globals = foreign::own_globals(&trace, &pieces, &variables)?;
    let short = names::shorten(&pieces, &variables, &globals);
    Ok(pieces.write(|name| short.get(name).cloned()))
}

fn join(binary: &Crate, libraries: &[Crate]) -> Result<String> {
    let names: Vec<&str> = libraries.iter().map(|library| library.name.as_str()).collect();
    let flatten =
        |krate: &Crate, home| modules::flatten(&krate.root, Renaming { libraries: &names, home });
    let mut text = flatten(binary, None)? + "\n";
    for library in libraries {
        text +=
            &format!("mod {} {{\n{}\n}}\n", library.name, flatten(library, Some(&library.name))?);
    }
    Ok(text)
}
