//! The directory of `--save-losses`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use dungeon_judge::Outcome;

use crate::files::Destination;
use crate::output::printable;

pub(super) struct Losses {
    directory: PathBuf,
    /// The files that the run needs, which no loss may replace.
    inputs: Vec<PathBuf>,
}

impl Losses {
    /// Makes the directory and checks that it takes files, so that a typing error costs no game.
    pub(super) fn new(directory: &Path, inputs: Vec<PathBuf>) -> Result<Self> {
        fs::create_dir_all(directory)
            .and_then(|()| tempfile::tempfile_in(directory))
            .with_context(|| format!("cannot write in {}", printable(directory)))?;
        Ok(Self { directory: directory.to_owned(), inputs })
    }

    /// Saves the lost ones among the entrants' games of one seed.
    pub(super) fn save(&self, seed: u64, outcomes: &[Outcome]) -> Result<()> {
        for (outcome, entrant) in outcomes.iter().zip(["", "-against"]) {
            let file = |extension| {
                let path = self.directory.join(format!("seed-{seed}{entrant}.{extension}"));
                Destination::new(&path, self.inputs.iter().map(PathBuf::as_path))
            };
            if outcome.fault.is_some() {
                file("interaction")?.save(&outcome.transcript)?;
                file("stderr")?.save(String::from_utf8_lossy(&outcome.stderr))?;
            }
        }
        Ok(())
    }
}
