//! Running the compiler on a draft of the bundle, for what it has to say.

use std::ops::Range;
use std::process::Output;

use anyhow::{Result, anyhow, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use xshell::{Shell, cmd};

const FILE: &str = "bundle.rs";

/// What the compiler says of `text`. It reports `lint` even where `text` allows it.
pub(super) fn check(text: &str, lint: &str) -> Result<Vec<Diagnostic>> {
    let sh = Shell::new()?;
    let directory = sh.create_temp_dir()?;
    let file = directory.path().join(FILE);
    sh.write_file(&file, text)?;
    let output = cmd!(sh, "rustc --edition 2024 --emit metadata --error-format json {file}")
        .args(["--force-warn", lint])
        .arg("--out-dir")
        .arg(directory.path())
        .ignore_status()
        .output()?;
    diagnostics(&output)
}

fn diagnostics(output: &Output) -> Result<Vec<Diagnostic>> {
    let said = String::from_utf8_lossy(&output.stderr);
    let parse = |line| serde_json::from_str(line).map_err(|_| anyhow!("rustc said: {said}"));
    let diagnostics: Vec<Diagnostic> = said.lines().map(parse).collect::<Result<_>>()?;
    // A compiler that was killed says nothing, as one does that has found nothing.
    let is_explained = output.status.success() || diagnostics.iter().any(is_error);
    ensure!(is_explained, "rustc failed ({}), and named no error: {said}", output.status);
    Ok(diagnostics)
}

fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.level == DiagnosticLevel::Error
}

/// Fails with the errors among `diagnostics`, which are about `what`.
pub(super) fn ensure_compiled(diagnostics: &[Diagnostic], what: &str) -> Result<()> {
    let errors: String = diagnostics
        .iter()
        .filter(|diagnostic| is_error(diagnostic))
        .filter_map(|diagnostic| diagnostic.rendered.as_deref())
        .collect();
    ensure!(errors.is_empty(), "{what} does not compile:\n{errors}");
    Ok(())
}

/// The bytes of the checked text that `diagnostic` is about.
pub(super) fn places(diagnostic: &Diagnostic) -> impl Iterator<Item = Range<usize>> {
    diagnostic
        .spans
        .iter()
        .filter(|span| span.is_primary && span.file_name.ends_with(FILE))
        .map(|span| span.byte_start as usize..span.byte_end as usize)
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn silence_is_a_result_only_from_a_compiler_that_succeeds() {
        let of = |script| diagnostics(&Command::new("sh").args(["-c", script]).output().unwrap());
        assert!(of("exit 0").unwrap().is_empty());
        assert!(of("kill -KILL $$").unwrap_err().to_string().contains("SIGKILL"));
    }
}
