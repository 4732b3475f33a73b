//! `cargo xtask mutants`: do the tests notice a planted fault? Exclusions are in `.cargo/mutants.toml`.

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use dungeon_model::Rng;
use xshell::{Shell, cmd};

/// The parts of the solver that only choose a query, a list's length or a pace. A fault there costs
/// queries or time, but cannot rule out the secret. Every other file is tried, a new one too.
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

/// Ends a mutant's tests at their first failure.
const FAIL_FAST: &str = "--max-fail=1:immediate";

#[derive(clap::Args)]
pub(crate) struct Run {
    /// The crate to plant faults in [default: each in turn]
    part: Option<Part>,
    /// How many of the solver's mutants to try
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

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Model,
    Protocol,
    Solver,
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
        // cargo-mutants would take nextest's refusal of a flag for a mutant that was caught.
        cmd!(sh, "cargo nextest run -p dungeon-model {FAIL_FAST}").run().context(
            "the tests must pass without a mutant, which takes cargo-nextest 0.9.111 or later",
        )?;
        let parts = self.part.as_ref().map_or(Part::value_variants(), std::slice::from_ref);
        let mut failed = Vec::new();
        for &part in parts {
            let (package, opt_level, selection) = match part {
                Part::Model => ("dungeon-model", "0", Vec::new()),
                Part::Protocol => ("dungeon-protocol", "0", Vec::new()),
                // Its tests play whole games, which repays a slower build.
                Part::Solver => ("dungeon-solver", "1", self.solver_selection(sh)?),
            };
            eprintln!("== {package}");
            let (output, options) =
                (sh.create_dir(format!("target/mutants/{package}"))?, &self.options);
            let mutants =
                cmd!(sh, "cargo mutants -p {package} -o {output} --cargo-test-arg={FAIL_FAST} {selection...} {options...}")
                    .env("CARGO_PROFILE_MUTANTS_OPT_LEVEL", opt_level)
                    // The first failure settles a mutant, and must not be replayed for the next.
                    .env("PROPTEST_MAX_SHRINK_ITERS", "0")
                    .env("PROPTEST_DISABLE_FAILURE_PERSISTENCE", "1");
            let status = std::process::Command::from(mutants).status()?;
            // Status 3 says that some mutants hung the tests, which is to be noticed.
            let missed = sh.read_file(output.join("mutants.out/missed.txt")).unwrap_or_default();
            if !matches!(status.code(), Some(0 | 3)) || !missed.is_empty() {
                failed.push(package);
            }
        }
        ensure!(
            failed.is_empty(),
            "{} did not pass. The logs are in target/mutants/. Give each missed mutant a test, or \
             an exclusion with its reason in .cargo/mutants.toml",
            failed.join(" and ")
        );
        Ok(())
    }

    /// The options that choose a random sample of the solver's mutants, and the tests to run.
    fn solver_selection(&self, sh: &Shell) -> Result<Vec<String>> {
        // The baseline of cargo-mutants cannot run the properties, and a test that fails anyway
        // would catch every mutant.
        cmd!(sh, "cargo nextest run -p dungeon-solver -p dungeon-properties {FAIL_FAST} {SOLVER_TESTS...}")
            .run()?;
        let heuristics =
            HEURISTIC_FILES.map(|file| format!("--exclude=crates/dungeon-solver/src/{file}"));
        // Without the exclusions, so that a new one does not change the sample.
        let listing = cmd!(
            sh,
            "cargo mutants --list -p dungeon-solver --no-config --colors=never {heuristics...}"
        )
        .read()?;
        let mut names: Vec<&str> = listing.lines().collect();
        Rng::new(self.seed).shuffle(&mut names);

        let sample =
            names.iter().take(self.sample.into()).map(|it| format!("--re={}", exactly(it)));
        let tests = SOLVER_TESTS.map(|option| format!("--cargo-arg={option}"));
        let rest = [
            "--test-package=dungeon-solver,dungeon-properties",
            "--baseline=skip",
            "--timeout=120",
        ];
        Ok(sample.chain(tests).chain(rest.map(String::from)).collect())
    }
}

/// A regular expression that matches only `text`.
fn exactly(text: &str) -> String {
    format!("^{}$", text.escape_unicode())
}
