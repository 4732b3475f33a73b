//! The directory of `--save-losses`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use dungeon_judge::{Case, Outcome, Review, Transcript};

use super::game::Game;
use super::tally::Tally;
use crate::escape::printable;
use crate::files::{self, Destination, Kind};

/// What the names of the first and the second program's files have after the seed.
const ENTRANTS: [&str; 2] = ["", "-against"];

pub(super) struct Losses {
    directory: PathBuf,
    /// The files that the run needs, which no loss may replace.
    inputs: Vec<PathBuf>,
}

/// The files of one lost game.
struct Files {
    transcript: Destination,
    stderr: Destination,
    case: Option<Destination>,
}

impl Losses {
    /// Makes the directory, and checks that it takes a loss of any of the `games` by any of so many
    /// `entrants`. So a typing error costs no game.
    pub(super) fn new(
        directory: &Path,
        inputs: Vec<PathBuf>,
        entrants: usize,
        games: impl Iterator<Item = Game>,
    ) -> Result<Self> {
        let present = fs::create_dir_all(directory)
            .and_then(|()| tempfile::tempfile_in(directory))
            .and_then(|_| fs::read_dir(directory))
            .with_context(|| format!("cannot write in {}", printable(directory)))?;
        let seeds: BTreeSet<u64> =
            present.filter_map(|file| seed_of(file.ok()?.file_name().to_str()?)).collect();
        let losses = Self { directory: directory.to_owned(), inputs };
        for game in games.filter(|game| seeds.contains(&game.seed)) {
            for entrant in &ENTRANTS[..entrants] {
                losses.files(game, entrant)?;
            }
        }
        Ok(losses)
    }

    /// Saves the lost ones among the entrants' games of one seed.
    pub(super) fn save(&self, game: Game, round: &[Outcome]) -> Result<()> {
        for (outcome, entrant) in round.iter().zip(ENTRANTS) {
            if outcome.fault.is_none() {
                continue;
            }
            let files = self.files(game, entrant)?;
            files.transcript.save(&outcome.transcript)?;
            files.stderr.save_bytes(&outcome.stderr)?;
            if let Some(case) = files.case {
                case.save(Case::new(game.limit, outcome.secret.clone()))?;
            }
        }
        Ok(())
    }

    fn files(&self, game: Game, entrant: &str) -> Result<Files> {
        let path = |extension| self.path(game.seed, entrant, extension);
        let file = |kind, extension| {
            Destination::new(kind, &path(extension), self.inputs.iter().map(PathBuf::as_path))
        };
        // The seed does not give an adversary's secret, and an older case would not fit this game.
        let needs_a_case = game.adversary || path("case").exists();
        Ok(Files {
            transcript: file(Kind::Transcript, "interaction")?,
            stderr: file(Kind::Stderr, "stderr")?,
            case: needs_a_case.then(|| file(Kind::Case, "case")).transpose()?,
        })
    }

    /// The transcripts that an earlier run has left of games that are now won.
    pub(super) fn stale(&self, tallies: &[Tally]) -> Vec<String> {
        let mut stale = Vec::new();
        for (tally, entrant) in tallies.iter().zip(ENTRANTS) {
            for record in tally.records().iter().filter(|record| record.is_won()) {
                let path = self.path(record.game.seed, entrant, "interaction");
                if holds_game(&path, record.game) {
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

/// Whether the file holds a transcript of this very `game`. One with the same seed may be of another Q
/// or base, or have another judge's replies.
fn holds_game(path: &Path, game: Game) -> bool {
    let read = || Review::new(&files::read(path, Transcript::MAX_BYTES).ok()?, None).ok();
    let Some(Review { transcript, .. }) = path.is_file().then(read).flatten() else { return false };
    let mut referee = game.referee();
    (transcript.limit(), transcript.base()) == (game.limit, game.base)
        && transcript.exchanges().iter().all(|(query, saved_reply)| {
            referee.answer(query.clone()).is_ok_and(|reply| reply == *saved_reply)
        })
}

/// The seed in the name of a loss's file.
fn seed_of(name: &str) -> Option<u64> {
    name.strip_prefix("seed-")?.split(['-', '.']).next()?.parse().ok()
}
