//! `cargo xtask ci`: every check, the quick ones first.

use anyhow::Result;
use cargo_metadata::Metadata;
use xshell::{Shell, cmd};

use crate::fuzz::Campaign;
use crate::{dependencies, release, scripts};

/// Long enough to show that a target builds, reads its corpus and mutates it.
const FUZZ_SECONDS: u32 = 5;

pub(crate) fn run(sh: &Shell, workspace: &Metadata, skip_tests: bool) -> Result<()> {
    dependencies::check(workspace)?;
    // fuzz/ is a workspace of its own, which the root's commands do not reach.
    for directory in [".", "fuzz"] {
        eprintln!("== lints (in {directory})");
        let _inside = sh.push_dir(directory);
        cmd!(sh, "cargo fmt --all --check").run()?;
        cmd!(sh, "cargo clippy --workspace --all-targets -- -D warnings").run()?;
    }
    cmd!(sh, "cargo doc --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings").run()?;
    if !skip_tests {
        cmd!(sh, "cargo test").run()?;
    }
    eprintln!("== starter");
    scripts::check_starter(sh, workspace)?;
    eprintln!("== page");
    scripts::check_page(sh, workspace)?;
    eprintln!("== fuzz");
    Campaign::of_all_targets(FUZZ_SECONDS).run(sh)?;
    eprintln!("== release");
    release::run(sh, workspace)
}
