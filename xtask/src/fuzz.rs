//! `cargo xtask fuzz`: campaigns through cargo-fuzz.

use std::fs::File;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use xshell::{Cmd, Shell, cmd};

/// An input that runs for this long is a hang. libFuzzer would wait 20 minutes.
const HANG_SECONDS: u32 = 60;

/// A fuzzer ends by itself this long after its seconds, so that it cannot outlive this task for ever.
const LONGEST_REPLAY_SECONDS: u32 = 3600;

/// The targets that read text, and so get the dictionary.
const READERS: [&str; 5] = ["judge_lines", "query_line", "files", "player_loop", "large_loop"];

/// How libFuzzer's lines of progress start. The rest of a failed run's log tells of the failure.
const PROGRESS: [&str; 3] = ["#", "INFO:", "\tNEW_FUNC"];

/// The events that libFuzzer logs once it has replayed the corpus, and at its end.
const REPLAYED: &str = "INITED";
const DONE: &str = "DONE";

/// How often a running fuzzer is looked at.
const POLL: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub(crate) struct Campaign {
    /// A target of fuzz/ [default: each in turn]
    target: Option<String>,
    /// How long to give each target new inputs, once it has replayed its corpus
    // libFuzzer's limit is an `int`, which must hold the longest replay too.
    #[arg(long, value_name = "N", default_value_t = 60)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(i32::MAX) - i64::from(LONGEST_REPLAY_SECONDS)))]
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

        println!("target               replayed   new inputs    edges  features");
        let mut failed = Vec::new();
        for target in &targets {
            match self.fuzz(sh, target)? {
                Some(Totals { replayed, new_inputs, edges, features }) => {
                    println!(
                        "{target:<20} {replayed:>8} {new_inputs:>12} {edges:>8} {features:>9}"
                    );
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
        for reader in READERS {
            ensure!(
                all.iter().any(|it| it == reader),
                "{} names {reader}, which is no target",
                file!()
            );
        }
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
        // libFuzzer's own limit of time includes the replay of the corpus, which may use all of it.
        let scratch = sh.create_temp_dir()?;
        let stop_file = scratch.path().join("stop");
        command.arg("--").arg(format!("-stop_file={}", stop_file.display()));
        command.arg(format!("-max_total_time={}", self.seconds + LONGEST_REPLAY_SECONDS));
        command.arg(format!("-timeout={HANG_SECONDS}"));
        if READERS.contains(&target) {
            command.arg("-dict=fuzz/text.dict");
        }
        // One game may take a hundred times as long as another, so quick inputs get more mutations.
        command.arg("-entropic_scale_per_exec_time=1");

        let path = sh.create_dir("fuzz/target/logs")?.join(format!("{target}.log"));
        let in_log = || path.display().to_string();
        command.stderr(File::create(&path).with_context(in_log)?);
        let fuzzer = command.spawn().context("cannot run cargo-fuzz")?;
        let status = self.stop_in_time(sh, fuzzer, &path, &stop_file)?;
        let log = read_log(sh, &path)?;
        if status.success() {
            return Totals::from_log(&log).map(Some).with_context(in_log);
        }
        let is_progress = |line: &str| PROGRESS.iter().any(|start| line.starts_with(start));
        for line in log.lines().filter(|line| !is_progress(line)) {
            eprintln!("{line}");
        }
        eprintln!("{target} failed. The whole log is {}", in_log());
        Ok(None)
    }

    /// Lets `fuzzer` run until its seconds have passed since its `log` showed the end of the replay.
    fn stop_in_time(
        &self,
        sh: &Shell,
        mut fuzzer: Child,
        log: &Path,
        stop_file: &Path,
    ) -> Result<ExitStatus> {
        let mut replay_ended: Option<Instant> = None;
        loop {
            if let Some(status) = fuzzer.try_wait()? {
                ensure!(!status.success(), "{} ends before the time was up", log.display());
                return Ok(status);
            }
            match replay_ended {
                None => {
                    let counts = Counts::at(REPLAYED, &read_log(sh, log)?);
                    replay_ended = counts.map(|_| Instant::now());
                }
                Some(then) if then.elapsed().as_secs() >= self.seconds.into() => {
                    // libFuzzer takes an empty file for none.
                    sh.write_file(stop_file, "stop")?;
                    return Ok(fuzzer.wait()?);
                }
                Some(_) => {}
            }
            thread::sleep(POLL);
        }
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

fn read_log(sh: &Shell, path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&sh.read_binary_file(path)?).into_owned())
}

/// What a run did.
#[derive(Debug, PartialEq, Eq)]
struct Totals {
    replayed: u64,
    new_inputs: u64,
    edges: u64,
    features: u64,
}

impl Totals {
    /// Fails unless the run came to its end, and did more than replay its corpus.
    fn from_log(log: &str) -> Result<Self> {
        let at = |event| Counts::at(event, log).with_context(|| format!("no line says {event}"));
        let (replayed, Counts { executions, edges, features }) =
            (at(REPLAYED)?.executions, at(DONE)?);
        ensure!(executions > replayed, "the target tried no new input");
        Ok(Self { replayed, new_inputs: executions - replayed, edges, features })
    }
}

/// What libFuzzer has counted so far.
struct Counts {
    executions: u64,
    edges: u64,
    features: u64,
}

impl Counts {
    /// Those on the line of `log` that tells of `event`.
    fn at(event: &str, log: &str) -> Option<Self> {
        log.lines().find_map(|line| {
            let words: Vec<&str> = line.strip_prefix('#')?.split_whitespace().collect();
            let [executions, told, "cov:", edges, "ft:", features, ..] = words[..] else {
                return None;
            };
            let counts = Self {
                executions: executions.parse().ok()?,
                edges: edges.parse().ok()?,
                features: features.parse().ok()?,
            };
            (told == event).then_some(counts)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const REPLAY: &str =
        "#8\tpulse  cov: 70 ft: 75\n#9\tINITED cov: 80 ft: 95 corp: 7/90b exec/s: 0\n";

    #[test]
    fn only_what_follows_the_replay_counts_as_new_inputs() {
        let end = "#5120\tDONE   cov: 131 ft: 402 corp: 61/2Kb lim: 4096\nDone 5120 runs\n";
        let totals = Totals { replayed: 9, new_inputs: 5111, edges: 131, features: 402 };
        assert_eq!(Totals::from_log(&format!("{REPLAY}{end}")).unwrap(), totals);
    }

    #[test]
    fn a_run_that_is_unfinished_or_only_replays_is_no_pass() {
        let failure = |log: &str| Totals::from_log(log).unwrap_err().to_string();
        assert_eq!(failure(REPLAY), "no line says DONE");
        let end = "#9\tDONE   cov: 80 ft: 95 corp: 7/90b\n";
        assert_eq!(failure(&format!("{REPLAY}{end}")), "the target tried no new input");
    }
}
