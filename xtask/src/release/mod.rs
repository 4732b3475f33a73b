//! `cargo xtask release`: build the binary and the submission, prove them, and only then publish.

mod build;
mod dist;
mod trial;

use anyhow::{Context, Result};
use cargo_metadata::Metadata;
use xshell::Shell;

use dist::Staging;

pub(crate) fn run(sh: &Shell, workspace: &Metadata) -> Result<()> {
    release(sh, workspace).context("no release was made, and target/dist/ is as it was")
}

fn release(sh: &Shell, workspace: &Metadata) -> Result<()> {
    crate::dependencies::check(workspace)?;
    let staging = Staging::beside(sh.current_dir().join("target/dist"))?;

    let source = build::submission(workspace, &staging.files())?;
    build::compile_bare(sh, &source, "2021", staging.scratch())?;
    let submission = build::compile_bare(sh, &source, "2024", staging.scratch())?;
    let binary = build::binary(sh, &staging.files())?;
    trial::run(&binary, &submission)?;

    let dist = staging.publish()?;
    println!("Released to {}. The file to submit is {}.", dist.display(), build::SUBMISSION);
    Ok(())
}
