//! `cargo xtask fuzz`: campaigns through cargo-fuzz.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::tools;
use crate::workspace::Workspace;

/// An input that runs for this long is a hang. libFuzzer would wait 20 minutes.
const HANG_SECONDS: u32 = 60;

/// How libFuzzer's lines of progress start. The rest of a failed run's log tells of the failure.
const PROGRESS: [&str; 3] = ["#", "INFO:", "\tNEW_FUNC"];

#[derive(clap::Args)]
pub(crate) struct Campaign {
    /// A target of fuzz/ [default: each in turn]
    target: Option<String>,
    /// How long to run each target
    // To libFuzzer, 0 means for ever.
    #[arg(long, value_name = "N", default_value_t = 60)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i32::MAX.into()))]
    seconds: u32,
    /// Use AddressSanitizer, on the nightly toolchain [default: no sanitizer]
    #[arg(long)]
    asan: bool,
}

impl Campaign {
    pub(crate) fn of_all_targets(seconds: u32) -> Self {
        Self { target: None, seconds, asan: false }
    }

    pub(crate) fn run(&self, workspace: &Workspace) -> Result<()> {
        let root = &workspace.root;
        self.check_tools(root)?;
        let targets = self.targets(root)?;
        tools::run(self.cargo_fuzz(root, "build").args(&self.target))?;
        let seed = "run --quiet -p dungeon-testkit --example seed_corpus -- fuzz/corpus";
        tools::run(tools::cargo(root).args(seed.split(' ')))?;

        println!("{:<20} {:>12} {:>8} {:>9}", "target", "executions", "edges", "features");
        let mut failed = Vec::new();
        for target in &targets {
            match self.fuzz(root, target)? {
                Some(Totals { executions, edges, features }) => {
                    println!("{target:<20} {executions:>12} {edges:>8} {features:>9}");
                }
                None => failed.push(target.as_str()),
            }
        }
        ensure!(
            failed.is_empty(),
            "fuzzing failed in {}. The inputs are in fuzz/artifacts/TARGET/: copy them to \
             fuzz/regressions/TARGET/, where `cargo test` replays them",
            failed.join(", ")
        );
        Ok(())
    }

    fn check_tools(&self, root: &Path) -> Result<()> {
        ensure!(
            tools::works(tools::cargo(root).args(["fuzz", "--version"])),
            "cargo-fuzz is missing. Install it with `cargo install cargo-fuzz --locked`"
        );
        ensure!(
            tools::works(self.cargo(root).arg("--version")),
            "--asan needs nightly Rust. Install it with `rustup toolchain install nightly`"
        );
        Ok(())
    }

    fn targets(&self, root: &Path) -> Result<Vec<String>> {
        let listing = tools::read(tools::cargo(root).args(["fuzz", "list"]))?;
        let all: Vec<String> = listing.lines().map(String::from).collect();
        ensure!(!all.is_empty(), "fuzz/ has no targets");
        match &self.target {
            None => Ok(all),
            Some(target) if all.contains(target) => Ok(vec![target.clone()]),
            Some(target) => bail!("no fuzz target {target:?}; there are {}", all.join(", ")),
        }
    }

    /// Runs one target. `None` means that it failed, and the failure has been shown.
    fn fuzz(&self, root: &Path, target: &str) -> Result<Option<Totals>> {
        let mut command = self.cargo_fuzz(root, "run");
        // libFuzzer reads every directory that it is given, and adds its finds to the first.
        let [corpus, regressions, logs] =
            ["corpus", "regressions", "target/logs"].map(|name| root.join("fuzz").join(name));
        for directory in [&corpus.join(target), &logs] {
            fs::create_dir_all(directory).with_context(|| directory.display().to_string())?;
        }
        command.arg(target).arg(corpus.join(target));
        command.args(Some(regressions.join(target)).filter(|directory| directory.is_dir()));
        command.arg("--").arg(format!("-max_total_time={}", self.seconds));
        command.arg(format!("-timeout={HANG_SECONDS}"));

        let path = logs.join(format!("{target}.log"));
        let in_log = || path.display().to_string();
        command.stderr(File::create(&path).with_context(in_log)?);
        let status = command.status().context("cannot run cargo-fuzz")?;
        let log = String::from_utf8_lossy(&fs::read(&path).with_context(in_log)?).into_owned();
        if status.success() {
            return Totals::from_log(&log).map(Some).with_context(|| in_log() + " has no totals");
        }
        let is_progress = |line: &str| PROGRESS.iter().any(|start| line.starts_with(start));
        log.lines().filter(|line| !is_progress(line)).for_each(|line| eprintln!("{line}"));
        eprintln!("{target} failed. The whole log is {}", in_log());
        Ok(None)
    }

    fn cargo(&self, root: &Path) -> Command {
        if !self.asan {
            return tools::cargo(root);
        }
        let mut command = Command::new("rustup");
        command.args(["run", "nightly", "cargo"]).current_dir(root).env_remove("CARGO");
        command
    }

    fn cargo_fuzz(&self, root: &Path, action: &str) -> Command {
        let mut command = self.cargo(root);
        command.args(["fuzz", action, "--sanitizer", if self.asan { "address" } else { "none" }]);
        command
    }
}

/// What libFuzzer counts in a run.
#[derive(Debug, PartialEq, Eq)]
struct Totals {
    executions: u64,
    edges: u64,
    features: u64,
}

impl Totals {
    fn from_log(log: &str) -> Option<Self> {
        log.lines().rev().find_map(|line| {
            let words: Vec<&str> = line.strip_prefix('#')?.split_whitespace().collect();
            let [executions, "DONE", "cov:", edges, "ft:", features, ..] = words[..] else {
                return None;
            };
            let [executions, edges, features] =
                [executions, edges, features].map(|word| word.parse().ok());
            Some(Self { executions: executions?, edges: edges?, features: features? })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_come_from_the_line_that_ends_the_run() {
        let unfinished = "#9\tINITED cov: 80 ft: 95 corp: 7/90b exec/s: 0 rss: 27Mb\n";
        let end = "#5120\tDONE   cov: 131 ft: 402 corp: 61/2Kb lim: 4096\nDone 5120 runs\n";
        let totals = Totals { executions: 5120, edges: 131, features: 402 };
        assert_eq!(Totals::from_log(&format!("{unfinished}{end}")), Some(totals));
        assert_eq!(Totals::from_log(unfinished), None);
    }
}
