//! Making the two programs.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, Target};
use xshell::{Shell, cmd};

use crate::bundle::{Crate, bundle};
use crate::dependencies::{CONTEST, CONTEST_LIBRARIES};

pub(super) const SUBMISSION: &str = "submission.rs";

/// The largest source file that the judge takes.
const MAX_SUBMISSION_BYTES: usize = 131_072;

/// Writes the submission into `directory`.
pub(super) fn submission(workspace: &Metadata, directory: &Path) -> Result<PathBuf> {
    let find = |name: &str, is_wanted: fn(&Target) -> bool| -> Result<Crate> {
        let packages = workspace.packages.iter().filter(|package| package.name == name);
        let target = packages.flat_map(|package| &package.targets).find(|it| is_wanted(it));
        let target = target.with_context(|| format!("cannot find the source of {name}"))?;
        Ok(Crate { name: target.name.replace('-', "_"), root: target.src_path.clone().into() })
    };
    let libraries = CONTEST_LIBRARIES.iter().map(|name| find(name, Target::is_lib));
    let libraries = libraries.collect::<Result<Vec<_>>>()?;
    let bundle = bundle(&find(CONTEST, Target::is_bin)?, &libraries, MAX_SUBMISSION_BYTES)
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
pub(super) fn compile_bare(
    sh: &Shell,
    source: &Path,
    edition: &str,
    directory: &Path,
) -> Result<PathBuf> {
    eprintln!("Compiling {SUBMISSION} as edition {edition}");
    let program = directory.join(format!("submission-{edition}{EXE_SUFFIX}"));
    let rustc = cmd!(sh, "rustc -O --edition {edition} {source} -o {program}");
    let output = rustc.ignore_status().output()?;
    ensure!(
        output.status.success() && output.stderr.is_empty(),
        "{SUBMISSION} does not compile cleanly as edition {edition} ({}):\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(program)
}

/// Builds the contest binary for this machine's target, and copies it into `directory`.
pub(super) fn binary(sh: &Shell, directory: &Path) -> Result<PathBuf> {
    let host = cmd!(sh, "rustc --print host-tuple").read()?;
    let mut flags = vec!["-Cstrip=symbols"];
    flags.extend(host.contains("-linux-").then_some("-Ctarget-feature=+crt-static"));

    let build = "target/dist-build";
    cmd!(sh, "cargo build --release --locked -p {CONTEST} --target {host} --target-dir {build}")
        // This variable outranks every other source of flags, so that a `target-cpu=native` in the
        // user's settings cannot get into the release.
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .run()?;

    let name = format!("{CONTEST}{EXE_SUFFIX}");
    let path = directory.join(&name);
    sh.copy_file(format!("{build}/{host}/release/{name}"), &path)?;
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
            compile_bare(&Shell::new().unwrap(), &source, "2021", directory.path())
        };
        assert!(compile("fn main() {}").unwrap().is_file());
        let error = compile("fn main() { let idle = 1; }").unwrap_err().to_string();
        assert!(error.contains("edition 2021") && error.contains("unused variable"), "{error}");
    }
}
