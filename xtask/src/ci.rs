//! `cargo xtask ci`: every check, the quick ones first.

use anyhow::{Context, Result, ensure};
use cargo_metadata::Metadata;
use xshell::{Shell, cmd};

use crate::fuzz::Campaign;
use crate::{dependencies, release, scripts};

/// Long enough to show that a target builds, reads its corpus and mutates it.
const FUZZ_SECONDS: u32 = 5;

/// The oldest compiler that the manifests allow.
const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

/// Nothing is tested on Windows, but the code that does not need Unix has to compile there.
const WINDOWS: &str = "x86_64-pc-windows-msvc";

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
    eprintln!("== Rust {OLDEST_RUST}");
    check_with_oldest_rust(sh)?;
    if !skip_tests {
        cmd!(sh, "cargo test").run()?;
        cmd!(sh, "cargo test -p xtask").run()?;
    }
    eprintln!("== ignored tests of the tool");
    run_ignored_tests(sh)?;
    eprintln!("== starter");
    scripts::check_starter(sh, workspace)?;
    eprintln!("== page");
    scripts::check_page(sh, workspace)?;
    eprintln!("== fuzz");
    Campaign::of_all_targets(FUZZ_SECONDS).run(sh)?;
    eprintln!("== release");
    release::run(sh, workspace)
}

/// Those that are too heavy for every `cargo test`, and one that not every system can run. That one
/// cannot skip itself, since it would seem to have passed.
fn run_ignored_tests(sh: &Shell) -> Result<()> {
    let ignored = || cmd!(sh, "cargo test --test cli -- --ignored");
    // Cargo counts a run of no tests as a pass.
    let listing = ignored().args(["--list", "--format=terse"]).read()?;
    ensure!(!listing.is_empty(), "the tool has no ignored test to run");
    let mut tests = ignored();
    let mount = cmd!(sh, "unshare --map-root-user --mount mount --bind Cargo.toml Cargo.toml");
    if let Err(cause) = mount.quiet().run() {
        eprintln!("NOT RUN: the test with a bind mount, since {cause}");
        tests = tests.args(["--skip", "bind_mounted"]);
    }
    Ok(tests.run()?)
}

fn check_with_oldest_rust(sh: &Shell) -> Result<()> {
    let cargo = || cmd!(sh, "rustup run {OLDEST_RUST} cargo").env_remove("CARGO");
    cargo().arg("--version").ignore_stderr().read().with_context(|| {
        format!(
            "Rust {OLDEST_RUST} is missing. Install it with \
             `rustup toolchain install {OLDEST_RUST} --profile minimal --target {WINDOWS}`"
        )
    })?;
    // A directory of its own, since two compilers would take turns to overwrite each other's work.
    let check = || cargo().args(["check", "--locked", "--target-dir", "target/oldest-rust"]);
    check().args(["--workspace", "--all-targets"]).run()?;
    check().args(["--manifest-path", "fuzz/Cargo.toml"]).run()?;
    check().args(["--target", WINDOWS]).run()?;
    Ok(())
}
