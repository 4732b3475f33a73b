//! The directory of `--save-losses`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use dungeon_judge::Case;

use super::entrant::Played;
use super::game::Game;
use super::tally::Tally;
use crate::escape::printable;
use crate::files::{Destination, Kind};

/// What the names of the first and the second program's files have after the seed.
const ENTRANTS: [&str; 2] = ["", "-against"];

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
    pub(super) fn save(&self, game: Game, round: &[Played]) -> Result<()> {
        for (Played { outcome, .. }, entrant) in round.iter().zip(ENTRANTS) {
            if outcome.fault.is_none() {
                continue;
            }
            let path = |extension| self.path(game.seed, entrant, extension);
            let file = |kind, extension| {
                Destination::new(kind, &path(extension), self.inputs.iter().map(PathBuf::as_path))
            };
            // The notes beside an earlier loss give way, even if they read as a case or a transcript.
            let was_lost = path("interaction").exists();
            let notes = if was_lost { Kind::of_file(&path("stderr")) } else { Kind::Other };
            file(Kind::Transcript, "interaction")?.save(&outcome.transcript)?;
            file(notes, "stderr")?.save_bytes(&outcome.stderr)?;
            // The seed does not give an adversary's secret, and an older case would not fit this game.
            if game.adversary || path("case").exists() {
                file(Kind::Case, "case")?.save(Case::new(game.limit, outcome.secret.clone()))?;
            }
        }
        Ok(())
    }

    /// The transcripts that an earlier run has left of games that are now won.
    pub(super) fn stale(&self, tallies: &[Tally]) -> Vec<String> {
        let mut stale = Vec::new();
        for (tally, entrant) in tallies.iter().zip(ENTRANTS) {
            for record in tally.records().iter().filter(|record| record.is_won()) {
                let path = self.path(record.game.seed, entrant, "interaction");
                if path.exists() {
                    stale.push(path.display().to_string());
                }
            }
        }
        stale
    }

    fn path(&self, seed: u64, entrant: &str, extension: &str) -> PathBuf {
        self.directory.join(format!("seed-{seed}{entrant}.{extension}"))
    }
}
