//! `cargo xtask mutants`: do the tests notice a planted fault? Exclusions are in `.cargo/mutants.toml`.

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use dungeon_model::Rng;
use regex_lite::Regex;
use xshell::{Shell, cmd};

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

const CONFIG: &str = ".cargo/mutants.toml";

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

impl Run {
    pub(crate) fn run(&self, sh: &Shell) -> Result<()> {
        for tool in ["mutants", "nextest"] {
            cmd!(sh, "cargo {tool} --version").ignore_stderr().read().with_context(|| {
                format!(
                    "cargo-{tool} is missing. Install it with `cargo install cargo-{tool} --locked`"
                )
            })?;
        }
        let mutants =
            cmd!(sh, "cargo mutants --list --workspace --no-config --colors=never").read()?;
        check_exclusions(&sh.read_file(CONFIG)?, &mutants).context(CONFIG)?;
        // cargo-mutants would take nextest's refusal of a flag for a mutant that was caught.
        cmd!(sh, "cargo nextest run -p dungeon-model {FAIL_FAST}").run().context(
            "the tests must pass without a mutant, which takes cargo-nextest 0.9.111 or later",
        )?;
        let parts = self.part.as_ref().map_or(Part::value_variants(), std::slice::from_ref);
        let mut failures = Vec::new();
        for &part in parts {
            failures.extend(self.plant(sh, part)?);
        }
        ensure!(failures.is_empty(), "{}", failures.join("\n"));
        Ok(())
    }

    /// Tries the mutants of one part, and says what is to be done if it does not pass.
    fn plant(&self, sh: &Shell, part: Part) -> Result<Option<String>> {
        let (name, package, opt_level, selection) = match part {
            Part::Model => ("model", "dungeon-model", "0", Vec::new()),
            Part::Protocol => ("protocol", "dungeon-protocol", "0", Vec::new()),
            // Its tests play whole games, which repays a slower build.
            Part::Solver => ("solver", "dungeon-solver", "1", self.exact_selection(sh)?),
            Part::Heuristics => {
                ("heuristics", "dungeon-solver", "1", self.heuristic_selection(sh)?)
            }
        };
        eprintln!("== {name}");
        let (output, options) = (sh.create_dir(format!("target/mutants/{name}"))?, &self.options);
        // A release build lacks these checks, so they must not be what stops a broken heuristic.
        let debug_checks = (part != Part::Heuristics).to_string();
        let mutants =
            cmd!(sh, "cargo mutants -p {package} -o {output} --cargo-test-arg={FAIL_FAST} {selection...} {options...}")
                .env("CARGO_PROFILE_MUTANTS_OPT_LEVEL", opt_level)
                .env("CARGO_PROFILE_MUTANTS_DEBUG_ASSERTIONS", &debug_checks)
                .env("CARGO_PROFILE_MUTANTS_OVERFLOW_CHECKS", &debug_checks)
                // The first failure settles a mutant, and must not be replayed for the next.
                .env("PROPTEST_MAX_SHRINK_ITERS", "0")
                .env("PROPTEST_DISABLE_FAILURE_PERSISTENCE", "1");
        let status = std::process::Command::from(mutants).status()?;
        // Status 2 says that some mutants passed the tests, and 3 that some hung them.
        ensure!(matches!(status.code(), Some(0 | 2 | 3)), "cargo-mutants failed: {status}");

        let (list, advice) = match part {
            Part::Heuristics => ("caught", "The exact code must check what each of those broke"),
            _ => ("missed", "Give each a test, or an exclusion with its reason"),
        };
        let list = output.join(format!("mutants.out/{list}.txt"));
        let passed = sh.read_file(&list).unwrap_or_default().is_empty();
        Ok((!passed).then(|| format!("{} lists mutants. {advice}.", list.display())))
    }

    /// The options that choose a sample of the exact code's mutants, and the tests that must catch them.
    fn exact_selection(&self, sh: &Shell) -> Result<Vec<String>> {
        // The baseline of cargo-mutants cannot run the properties, and a test that fails anyway
        // would catch every mutant.
        cmd!(sh, "cargo nextest run -p dungeon-solver -p dungeon-properties {FAIL_FAST} {SOLVER_TESTS...}")
            .run()?;
        let mut options = self.sample(sh, "--exclude")?;
        options.extend(SOLVER_TESTS.map(|option| format!("--cargo-arg={option}")));
        let rest = [
            "--test-package=dungeon-solver,dungeon-properties",
            "--baseline=skip",
            "--timeout=120",
        ];
        options.extend(rest.map(String::from));
        Ok(options)
    }

    /// The same for the heuristics' mutants, and the test that must pass with each.
    fn heuristic_selection(&self, sh: &Shell) -> Result<Vec<String>> {
        let mut options = self.sample(sh, "--file")?;
        options.extend(HEURISTIC_TESTS.map(|option| format!("--cargo-arg={option}")));
        options.push("--timeout=60".into());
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

/// An exclusion that matches nothing has lost its mutant, and lies in wait for another.
fn check_exclusions(config: &str, mutants: &str) -> Result<()> {
    let config: toml::Table = config.parse()?;
    let patterns = config.get("exclude_re").and_then(toml::Value::as_array).into_iter().flatten();
    for pattern in patterns.filter_map(toml::Value::as_str) {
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
}
