//! `cargo xtask fuzz`: campaigns through cargo-fuzz.

use std::fs::File;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use xshell::{Cmd, Shell, cmd};

/// An input that runs for this long is a hang. libFuzzer would wait 20 minutes.
const HANG_SECONDS: u32 = 60;

/// The targets that read text, and so get the dictionary.
const READERS: [&str; 5] = ["judge_lines", "query_line", "files", "player_loop", "large_loop"];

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

    pub(crate) fn run(&self, sh: &Shell) -> Result<()> {
        self.check_tools(sh)?;
        let targets = self.targets(sh)?;
        self.cargo_fuzz(sh, "build").args(&self.target).run()?;
        cmd!(sh, "cargo run --quiet -p dungeon-testkit --example seed_corpus -- fuzz/corpus")
            .run()?;

        println!("{:<20} {:>12} {:>8} {:>9}", "target", "executions", "edges", "features");
        let mut failed = Vec::new();
        for target in &targets {
            match self.fuzz(sh, target)? {
                Some(Totals { executions, edges, features }) => {
                    println!("{target:<20} {executions:>12} {edges:>8} {features:>9}");
                }
                None => failed.push(target.as_str()),
            }
        }
        ensure!(
            failed.is_empty(),
            "fuzzing failed in {}. The inputs are in fuzz/artifacts/TARGET/, and docs/testing.md \
             says how to keep them as tests",
            failed.join(", ")
        );
        Ok(())
    }

    fn check_tools(&self, sh: &Shell) -> Result<()> {
        cmd!(sh, "cargo fuzz --version").ignore_stderr().read().context(
            "cargo-fuzz is missing. Install it with `cargo install cargo-fuzz --locked`",
        )?;
        self.cargo(sh).arg("--version").ignore_stderr().read().context(
            "--asan needs nightly Rust. Install it with `rustup toolchain install nightly`",
        )?;
        Ok(())
    }

    fn targets(&self, sh: &Shell) -> Result<Vec<String>> {
        let listing = cmd!(sh, "cargo fuzz list").read()?;
        let all: Vec<String> = listing.lines().map(String::from).collect();
        ensure!(!all.is_empty(), "fuzz/ has no targets");
        match &self.target {
            None => Ok(all),
            Some(target) if all.contains(target) => Ok(vec![target.clone()]),
            Some(target) => bail!("no fuzz target {target:?}; there are {}", all.join(", ")),
        }
    }

    /// Runs one target. `None` means that it failed, and the failure has been shown.
    fn fuzz(&self, sh: &Shell, target: &str) -> Result<Option<Totals>> {
        let mut command = Command::from(self.cargo_fuzz(sh, "run"));
        // libFuzzer reads every directory that it is given, and adds its finds to the first.
        command.arg(target).arg(sh.create_dir(format!("fuzz/corpus/{target}"))?);
        let regressions = sh.current_dir().join("fuzz/regressions").join(target);
        if regressions.is_dir() {
            command.arg(regressions);
        }
        command.arg("--").arg(format!("-max_total_time={}", self.seconds));
        command.arg(format!("-timeout={HANG_SECONDS}"));
        if READERS.contains(&target) {
            command.arg("-dict=fuzz/text.dict");
        }
        // One game may take a hundred times as long as another, so quick inputs get more mutations.
        command.arg("-entropic_scale_per_exec_time=1");

        let path = sh.create_dir("fuzz/target/logs")?.join(format!("{target}.log"));
        let in_log = || path.display().to_string();
        command.stderr(File::create(&path).with_context(in_log)?);
        let status = command.status().context("cannot run cargo-fuzz")?;
        let log = String::from_utf8_lossy(&sh.read_binary_file(&path)?).into_owned();
        if status.success() {
            let totals = Totals::from_log(&log).with_context(|| in_log() + " has no totals")?;
            return Ok(Some(totals));
        }
        let is_progress = |line: &str| PROGRESS.iter().any(|start| line.starts_with(start));
        for line in log.lines().filter(|line| !is_progress(line)) {
            eprintln!("{line}");
        }
        eprintln!("{target} failed. The whole log is {}", in_log());
        Ok(None)
    }

    fn cargo<'a>(&self, sh: &'a Shell) -> Cmd<'a> {
        if self.asan {
            cmd!(sh, "rustup run nightly cargo").env_remove("CARGO")
        } else {
            cmd!(sh, "cargo")
        }
    }

    fn cargo_fuzz<'a>(&self, sh: &'a Shell, action: &str) -> Cmd<'a> {
        let sanitizer = if self.asan { "address" } else { "none" };
        // Tracing comparisons helps to guess magic numbers, and the dictionary has the few there are.
        self.cargo(sh).args(["fuzz", action, "--sanitizer", sanitizer, "--no-trace-compares"])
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
        log.lines().rev().find_map(Self::from_line)
    }

    fn from_line(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.strip_prefix('#')?.split_whitespace().collect();
        let [executions, "DONE", "cov:", edges, "ft:", features, ..] = words[..] else {
            return None;
        };
        Some(Self {
            executions: executions.parse().ok()?,
            edges: edges.parse().ok()?,
            features: features.parse().ok()?,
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
