//! `cargo xtask ci`: every check, the quick ones first.

use anyhow::Result;

use crate::fuzz::Campaign;
use crate::workspace::Workspace;
use crate::{dependencies, release, tools};

/// Long enough to show that a target builds, reads its corpus and mutates it.
const FUZZ_SECONDS: u32 = 5;

pub(crate) fn run(workspace: &Workspace, skip_tests: bool) -> Result<()> {
    let cargo = |directory: &str, arguments: &str| {
        eprintln!("== cargo {arguments} (in {directory})");
        let mut command = tools::cargo(&workspace.root.join(directory));
        tools::run(command.args(arguments.split(' ')).env("RUSTDOCFLAGS", "-D warnings"))
    };

    eprintln!("== dependencies");
    dependencies::check(workspace)?;
    // fuzz/ is a workspace of its own, which the root's commands do not reach.
    for directory in [".", "fuzz"] {
        cargo(directory, "fmt --all --check")?;
        cargo(directory, "clippy --workspace --all-targets -- -D warnings")?;
    }
    cargo(".", "doc --workspace --no-deps")?;
    if !skip_tests {
        cargo(".", "test")?;
    }
    eprintln!("== fuzz");
    Campaign::of_all_targets(FUZZ_SECONDS).run(workspace)?;
    eprintln!("== release");
    release::run(workspace)
}
