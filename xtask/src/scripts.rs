//! The checks of what is not Rust: the starter solution, and the page that steps through a game.

use anyhow::Result;
use cargo_metadata::Metadata;
use xshell::{Shell, cmd};

const STARTER: &str = "docs/starter/main.py";
const PYTHON_TOOLS: [&str; 2] = ["mypy==2.5.0", "ruff==0.17.8"];

/// Lints and type-checks the starter, with tools that it installs in the target directory.
pub(crate) fn check_starter(sh: &Shell, workspace: &Metadata) -> Result<()> {
    let tools = workspace.target_directory.join("python");
    cmd!(sh, "python3 -m venv {tools}").run()?;
    cmd!(sh, "{tools}/bin/pip install --quiet {PYTHON_TOOLS...}").run()?;
    cmd!(sh, "{tools}/bin/ruff format --no-cache --check {STARTER}").run()?;
    cmd!(sh, "{tools}/bin/ruff check --no-cache {STARTER}").run()?;
    Ok(cmd!(sh, "{tools}/bin/mypy --strict --cache-dir {tools}/cache {STARTER}").run()?)
}

/// Lints and type-checks the page's script, and drives the pages of a fresh `dungeon` in Chromium.
pub(crate) fn check_page(sh: &Shell, workspace: &Metadata) -> Result<()> {
    cmd!(sh, "cargo build --bin dungeon").run()?;
    let dungeon = workspace.target_directory.join("debug/dungeon");
    let _inside = sh.push_dir("crates/dungeon-cli/page");
    cmd!(sh, "npm ci --no-audit --no-fund").run()?;
    cmd!(sh, "npm run lint").run()?;
    Ok(cmd!(sh, "npm test").env("DUNGEON", dungeon).run()?)
}
