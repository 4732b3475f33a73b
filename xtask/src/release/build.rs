//! Making the two programs.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::bundle::{Crate, bundle};
use crate::dependencies::{CONTEST, CONTEST_LIBRARIES};
use crate::tools;
use crate::workspace::Workspace;

pub(super) const SUBMISSION: &str = "submission.rs";

/// The largest source file that the judge takes.
const MAX_SUBMISSION_BYTES: usize = 131_072;

/// Writes the submission into `directory`.
pub(super) fn submission(workspace: &Workspace, directory: &Path) -> Result<PathBuf> {
    let find = |name: &str, kind: &str| -> Result<Crate> {
        let target = workspace.package(name)?.targets(kind).next();
        let target = target.with_context(|| format!("{name} has no {kind} target"))?;
        Ok(Crate { name: target.name.replace('-', "_"), root: target.src_path.clone() })
    };
    let libraries = CONTEST_LIBRARIES.iter().map(|name| find(name, "lib"));
    let libraries = libraries.collect::<Result<Vec<_>>>()?;
    let bundle = bundle(&find(CONTEST, "bin")?, &libraries, MAX_SUBMISSION_BYTES)
        .context("cannot bundle the submission")?;

    println!("{SUBMISSION}: {} of {MAX_SUBMISSION_BYTES} bytes", bundle.text.len());
    if !bundle.omissions.is_empty() {
        println!("Left out to fit: {}", bundle.omissions.join("; "));
    }
    let path = directory.join(SUBMISSION);
    fs::write(&path, bundle.text).with_context(|| path.display().to_string())?;
    Ok(path)
}

/// Compiles `source` as a judge would, into `directory`. A warning is a failure.
pub(super) fn compile_bare(source: &Path, edition: &str, directory: &Path) -> Result<PathBuf> {
    eprintln!("Compiling {SUBMISSION} as edition {edition}");
    let program = directory.join(format!("submission-{edition}{EXE_SUFFIX}"));
    let mut rustc = tools::rustc(directory);
    rustc.args(["-O", "--edition", edition]).arg(source).arg("-o").arg(&program);
    let output = rustc.output().context("cannot run rustc")?;
    ensure!(
        output.status.success() && output.stderr.is_empty(),
        "{SUBMISSION} does not compile cleanly as edition {edition} ({}):\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(program)
}

/// Builds the contest binary for this machine's target, and copies it into `directory`.
pub(super) fn binary(workspace: &Workspace, directory: &Path) -> Result<PathBuf> {
    let host = tools::read(tools::rustc(&workspace.root).args(["--print", "host-tuple"]))?;
    let host = host.trim();
    let mut flags = vec!["-Cstrip=symbols"];
    flags.extend(host.contains("-linux-").then_some("-Ctarget-feature=+crt-static"));

    let build = workspace.root.join("target/dist-build");
    let mut cargo = tools::cargo(&workspace.root);
    cargo.args(["build", "--release", "--locked", "--package", CONTEST, "--target", host]);
    // This variable outranks every other source of flags, so that a `target-cpu=native` in the
    // user's settings cannot get into the release.
    cargo.arg("--target-dir").arg(&build).env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    tools::run(&mut cargo)?;

    let name = format!("{CONTEST}{EXE_SUFFIX}");
    let (built, path) = (build.join(host).join("release").join(&name), directory.join(&name));
    fs::copy(&built, &path).with_context(|| format!("cannot copy {}", built.display()))?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warning_fails_the_compilation() {
        let directory = tempfile::tempdir().unwrap();
        let source = directory.path().join(SUBMISSION);
        let compile = |text| {
            fs::write(&source, text).unwrap();
            compile_bare(&source, "2021", directory.path())
        };
        assert!(compile("fn main() {}").unwrap().is_file());
        let error = compile("fn main() { let idle = 1; }").unwrap_err().to_string();
        assert!(error.contains("edition 2021") && error.contains("unused variable"), "{error}");
    }
}
