//! `cargo xtask release`: build the binary and the submission, prove them, and only then publish.

mod build;
mod dist;
mod trial;

use anyhow::{Context, Result};

use crate::workspace::Workspace;
use dist::Staging;

pub(crate) fn run(workspace: &Workspace) -> Result<()> {
    release(workspace).context("no release was made, and target/dist/ is as it was")
}

fn release(workspace: &Workspace) -> Result<()> {
    crate::dependencies::check(workspace)?;
    let staging = Staging::beside(workspace.root.join("target/dist"))?;

    let source = build::submission(workspace, &staging.files())?;
    build::compile_bare(&source, "2021", staging.scratch())?;
    let submission = build::compile_bare(&source, "2024", staging.scratch())?;
    let binary = build::binary(workspace, &staging.files())?;
    trial::run(&binary, &submission)?;

    let dist = staging.publish()?;
    println!("Released to {}. The file to submit is {}.", dist.display(), build::SUBMISSION);
    Ok(())
}
