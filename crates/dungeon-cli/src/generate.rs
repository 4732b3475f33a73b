//! `dungeon gen`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use dungeon_judge::Case;
use dungeon_model::{Base, QueryLimit, Secret};

use crate::escape::printable;
use crate::files::{Destination, Kind};
use crate::options;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  dungeon gen --seed 7 --limit 600 --out case.txt
  dungeon gen --contest --out cases";

/// Write case files: Q, then the codes
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Gen {
    /// The seed of the secret, or of the first of the contest's
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The number of queries allowed
    #[arg(long, value_name = "Q", default_value = "450", value_parser = options::parse_limit)]
    limit: QueryLimit,

    /// Write a smaller case: digits below B, and B² slots
    #[arg(long, value_name = "B", default_value = "10", value_parser = options::parse_base)]
    base: Base,

    /// Write the 36 cases that `dungeon bench --contest` plays
    #[arg(long, conflicts_with_all = ["limit", "base"], requires = "out")]
    contest: bool,

    /// The file to write, or with --contest the directory [default: stdout]
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
}

impl Gen {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let case = Case::new(self.limit, Secret::from_seed(self.base, self.seed));
        match &self.out {
            Some(directory) if self.contest => write_contest(directory, self.seed)?,
            Some(file) => Destination::new(Kind::Case, file, [])?.save(case)?,
            None => output::result(case)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn write_contest(directory: &Path, first_seed: u64) -> Result<()> {
    fs::create_dir_all(directory)
        .with_context(|| format!("cannot make the directory {}", printable(directory)))?;
    // Every file is checked first, so that a refusal leaves no mix of old and new cases.
    let mut files = Vec::new();
    for (number, case) in (1..).zip(Case::contest(first_seed)) {
        let path = directory.join(format!("{number:02}-q{}.txt", case.limit().get()));
        files.push((Destination::new(Kind::Case, &path, [])?, path, case));
    }
    for (destination, path, case) in files {
        destination.save(case)?;
        output::result(format_args!("{}\n", printable(&path)))?;
    }
    Ok(())
}
