//! `cargo xtask mutants`: do the tests notice a planted fault? Exclusions are in `.cargo/mutants.toml`.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use dungeon_model::Rng;
use regex_lite::Regex;
use serde::Deserialize;
use xshell::{Cmd, Shell, cmd};

/// The parts of the solver that only choose a query, a list's length or a pace. The exact code checks
/// what they hand it, so a fault there may cost queries or time, or panic, but cannot rule out the
/// secret. Every other file counts as exact, a new one too.
const HEURISTIC_FILES: [&str; 11] = [
    "engine/budget.rs",
    "engine/design/**",
    "engine/endgame/choice.rs",
    "engine/instrument.rs",
    "engine/math.rs",
    "engine/priors.rs",
    "engine/sample.rs",
    "engine/tuning.rs",
    "guard/forecast.rs",
    "guard/pace.rs",
    "guard/speed.rs",
];

/// The tests of the other parts. The signature test is not among them, since it fails on any change
/// of play. Nor are the slow tests of the analysis.
const SOLVER_TESTS: [&str; 3] =
    ["--lib", "--test=properties", "--filterset=not test(/^(analysis|tests::signature)::/)"];

/// The test that a fault in a heuristic must pass.
const HEURISTIC_TESTS: [&str; 3] =
    ["--lib", "--run-ignored=only", "--filterset=test(/^tests::broken_heuristics::/)"];

/// The same games, which must all be won if there is no fault.
const HEURISTIC_CONTROL: [&str; 2] = ["--lib", "--filterset=test(/^tests::broken_heuristics::/)"];

const CONFIG: &str = ".cargo/mutants.toml";

/// The file in which cargo-mutants counts the outcomes.
const REPORT: &str = "outcomes.json";

/// A mutant has hung once its tests take this many times as long as they do without it,
const HANG_FACTOR: u32 = 10;
/// and at least this long.
const LEAST_TIMEOUT: Duration = Duration::from_secs(30);

/// Ends a mutant's tests at their first failure.
const FAIL_FAST: &str = "--max-fail=1:immediate";

#[derive(clap::Args)]
pub(crate) struct Run {
    /// Where to plant faults [default: each in turn]
    part: Option<Part>,
    /// How many mutants of the solver to try, and of its heuristics
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    sample: u16,
    /// The seed that draws them
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// More options for cargo-mutants, such as --iterate
    #[arg(last = true)]
    options: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Model,
    Protocol,
    /// The solver's exact code
    Solver,
    /// The rest of the solver, where no fault may lose the secret or refuse a true reply
    Heuristics,
}

impl Part {
    fn name(self) -> &'static str {
        match self {
            Self::Model => "model",
            Self::Protocol => "protocol",
            Self::Solver => "solver",
            Self::Heuristics => "heuristics",
        }
    }

    fn package(self) -> &'static str {
        match self {
            Self::Model => "dungeon-model",
            Self::Protocol => "dungeon-protocol",
            Self::Solver | Self::Heuristics => "dungeon-solver",
        }
    }

    /// `command`, with the settings under which this part's tests are built and run.
    fn with_settings(self, command: Cmd<'_>) -> Cmd<'_> {
        // The solver's tests play whole games, which repays a slower build.
        let opt_level = if matches!(self, Self::Solver | Self::Heuristics) { "1" } else { "0" };
        // A release build lacks these checks, so they must not be what stops a broken heuristic.
        let debug_checks = (self != Self::Heuristics).to_string();
        command
            .env("CARGO_PROFILE_MUTANTS_OPT_LEVEL", opt_level)
            .env("CARGO_PROFILE_MUTANTS_DEBUG_ASSERTIONS", &debug_checks)
            .env("CARGO_PROFILE_MUTANTS_OVERFLOW_CHECKS", &debug_checks)
            // The first failure settles a mutant, and must not be replayed for the next.
            .env("PROPTEST_MAX_SHRINK_ITERS", "0")
            .env("PROPTEST_DISABLE_FAILURE_PERSISTENCE", "1")
    }

    /// Runs its tests with no mutant, and tells how long they take. A test that fails anyway would catch
    /// every mutant, and so would a flag that nextest refuses. The baseline of cargo-mutants is not
    /// enough, since it cannot run another package's tests.
    fn run_control(self, sh: &Shell) -> Result<Duration> {
        let tests = match self {
            Self::Model | Self::Protocol => Vec::new(),
            Self::Solver => [&["--package=dungeon-properties"][..], &SOLVER_TESTS].concat(),
            Self::Heuristics => HEURISTIC_CONTROL.to_vec(),
        };
        let (package, tests) = (self.package(), &tests);
        let nextest = || {
            self.with_settings(cmd!(
                sh,
                "cargo nextest run --cargo-profile=mutants -p {package} {tests...}"
            ))
        };
        nextest().arg("--no-run").run()?;
        let start = Instant::now();
        nextest().args(["--no-tests=fail", FAIL_FAST]).run().context(
            "the tests must pass with no mutant, which takes cargo-nextest 0.9.111 or later",
        )?;
        Ok(start.elapsed())
    }
}

/// How many mutants got to the end of their tests, as cargo-mutants reports it.
#[derive(Deserialize)]
struct Outcomes {
    /// Those that failed a test.
    caught: usize,
    /// Those that passed them all.
    missed: usize,
}

impl Outcomes {
    /// Those of the run that has filled the folder `lists`.
    fn read(sh: &Shell, lists: &Path) -> Result<Self> {
        let report = sh.read_file(lists.join(REPORT)).context("cargo-mutants left no result")?;
        serde_json::from_str(&report).with_context(|| format!("cannot read its {REPORT}"))
    }

    /// Fails unless they show that `part` is sound.
    fn judge(&self, part: Part, lists: &Path) -> Result<()> {
        ensure!(self.caught + self.missed > 0, "no mutant was tested to the end");
        let (failures, list, advice) = match part {
            Part::Heuristics => {
                (self.caught, "caught.txt", "The exact code must check what each of those broke")
            }
            _ => (self.missed, "missed.txt", "Give each a test, or an exclusion with its reason"),
        };
        ensure!(failures == 0, "{} lists mutants. {advice}.", lists.join(list).display());
        Ok(())
    }
}

impl Run {
    pub(crate) fn run(&self, sh: &Shell) -> Result<()> {
        for tool in ["mutants", "nextest"] {
            cmd!(sh, "cargo {tool} --version").ignore_stderr().read().with_context(|| {
                format!(
                    "cargo-{tool} is missing. Install it with `cargo install cargo-{tool} --locked`"
                )
            })?;
        }
        let packages = Part::value_variants().iter().flat_map(|part| ["-p", part.package()]);
        let mutants =
            cmd!(sh, "cargo mutants --list --no-config --colors=never {packages...}").read()?;
        check_exclusions(&sh.read_file(CONFIG)?, &mutants).context(CONFIG)?;

        let parts = self.part.as_ref().map_or(Part::value_variants(), std::slice::from_ref);
        let mut failures = Vec::new();
        for &part in parts {
            eprintln!("== {}", part.name());
            if let Err(failure) = self.check(sh, part) {
                failures.push(format!("{}: {failure:#}", part.name()));
            }
        }
        ensure!(failures.is_empty(), "{}", failures.join("\n"));
        Ok(())
    }

    fn check(&self, sh: &Shell, part: Part) -> Result<()> {
        // A mutant that runs out of time fails no part, so one that passes must have ample time to.
        let timeout = (part.run_control(sh)? * HANG_FACTOR).max(LEAST_TIMEOUT);
        let output = sh.create_dir(format!("target/mutants/{}", part.name()))?;
        let lists = output.join("mutants.out");
        // With `--iterate`, cargo-mutants skips the mutants that were caught last time. Among the
        // heuristics, those are the very ones that failed.
        if part == Part::Heuristics {
            sh.remove_path(&lists)?;
        }
        // A run that tests nothing may leave the last one's report in place.
        sh.remove_path(lists.join(REPORT))?;
        self.plant(sh, part, timeout, &output)?;
        Outcomes::read(sh, &lists)?.judge(part, &lists)
    }

    /// Has cargo-mutants try the mutants of one part, and write what it finds below `output`.
    fn plant(&self, sh: &Shell, part: Part, timeout: Duration, output: &Path) -> Result<()> {
        let selection = match part {
            Part::Model | Part::Protocol => Vec::new(),
            Part::Solver => self.exact_selection(sh)?,
            Part::Heuristics => self.heuristic_selection(sh)?,
        };
        let (package, seconds) = (part.package(), timeout.as_secs().to_string());
        let mutants = cmd!(sh, "cargo mutants -p {package} -o {output} --timeout={seconds}")
            .arg(format!("--cargo-test-arg={FAIL_FAST}"))
            .args(selection)
            .args(&self.options);
        let status = Command::from(part.with_settings(mutants)).status()?;
        // Status 2 says that some mutants passed the tests, and 3 that some hung them.
        ensure!(matches!(status.code(), Some(0 | 2 | 3)), "cargo-mutants failed: {status}");
        Ok(())
    }

    /// The options that choose a sample of the exact code's mutants, and the tests that must catch them.
    fn exact_selection(&self, sh: &Shell) -> Result<Vec<String>> {
        let mut options = self.sample(sh, "--exclude")?;
        options.extend(SOLVER_TESTS.map(|option| format!("--cargo-arg={option}")));
        let rest = ["--test-package=dungeon-solver,dungeon-properties", "--baseline=skip"];
        options.extend(rest.map(String::from));
        Ok(options)
    }

    /// The same for the heuristics' mutants, and the test that must pass with each.
    fn heuristic_selection(&self, sh: &Shell) -> Result<Vec<String>> {
        let mut options = self.sample(sh, "--file")?;
        options.extend(HEURISTIC_TESTS.map(|option| format!("--cargo-arg={option}")));
        Ok(options)
    }

    /// A random sample of the solver's mutants, once the option `filter` has named each heuristic file.
    fn sample(&self, sh: &Shell, filter: &str) -> Result<Vec<String>> {
        let files =
            HEURISTIC_FILES.map(|file| format!("{filter}=crates/dungeon-solver/src/{file}"));
        // Without the exclusions, so that a new one does not change the sample.
        let listing = cmd!(sh, "cargo mutants --list -p dungeon-solver --no-config --colors=never")
            .args(&files)
            .read()?;
        let mut names: Vec<&str> = listing.lines().collect();
        Rng::new(self.seed).shuffle(&mut names);
        let sample =
            names.iter().take(self.sample.into()).map(|it| format!("--re={}", exactly(it)));
        // cargo-mutants 27 does not hold every kind of mutant to `--re`, so the files are named again.
        Ok(sample.chain(files).collect())
    }
}

/// The part of [`CONFIG`] that this task reads too.
#[derive(Deserialize)]
struct Config {
    exclude_re: Vec<String>,
}

/// An exclusion that matches nothing has lost its mutant, and lies in wait for another.
fn check_exclusions(config: &str, mutants: &str) -> Result<()> {
    for pattern in &toml::from_str::<Config>(config)?.exclude_re {
        let exclusion =
            Regex::new(pattern).with_context(|| format!("the exclusion '{pattern}'"))?;
        let is_used = mutants.lines().any(|name| exclusion.is_match(name));
        ensure!(is_used, "the exclusion '{pattern}' matches no mutant");
    }
    Ok(())
}

/// A regular expression that matches only `text`.
fn exactly(text: &str) -> String {
    format!("^{}$", text.escape_unicode())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exclusion_that_matches_no_mutant_is_named() {
        let config = r"exclude_re = ['\+ with . in grow$', 'in shrink$']";
        let grow = "a.rs:1:2: replace + with - in grow\n";
        assert!(check_exclusions(config, &format!("{grow}a.rs:5:2: delete ! in shrink\n")).is_ok());
        let error = check_exclusions(config, grow).unwrap_err().to_string();
        assert_eq!(error, "the exclusion 'in shrink$' matches no mutant");
    }

    #[test]
    fn a_part_passes_only_on_a_report_of_mutants_that_all_went_its_way() {
        let (sh, lists) = (Shell::new().unwrap(), tempfile::tempdir().unwrap());
        let passes = || {
            [Part::Solver, Part::Heuristics].map(|part| {
                Outcomes::read(&sh, lists.path())
                    .and_then(|it| it.judge(part, lists.path()))
                    .is_ok()
            })
        };
        assert_eq!(passes(), [false, false]);
        for (report, expected) in [
            (r#"{"caught": 3, "missed": 0, "timeout": 1}"#, [true, false]),
            (r#"{"caught": 0, "missed": 3, "timeout": 1}"#, [false, true]),
            (r#"{"caught": 3, "missed": 1}"#, [false, false]),
            (r#"{"caught": 0, "missed": 0, "timeout": 2, "unviable": 2}"#, [false, false]),
            (r#"{"caught": 3}"#, [false, false]),
            ("", [false, false]),
        ] {
            sh.write_file(lists.path().join(REPORT), report).unwrap();
            assert_eq!(passes(), expected, "{report}");
        }
    }
}
