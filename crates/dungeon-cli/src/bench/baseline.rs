//! An earlier run, read back from its JSON.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::comparison::Cost;
use super::game::Game;
use super::tally::Record;
use crate::escape::printable;
use crate::files;

/// Room for over a million games.
const MAX_BYTES: usize = 256 << 20;

pub(super) struct Baseline {
    command: String,
    /// By seed, what each game cost if it was won.
    pub(super) games: HashMap<u64, Option<Cost>>,
    /// By seed, Q.
    limits: HashMap<u64, u32>,
    unrecorded: Vec<&'static str>,
}

/// What a comparison needs of a saved report. Those of the first release lack `base` and `adversary`.
#[derive(Deserialize)]
struct SavedReport {
    command: String,
    base: Option<u8>,
    adversary: Option<bool>,
    results: Vec<SavedGame>,
}

#[derive(Deserialize)]
struct SavedGame {
    seed: u64,
    limit: u32,
    verdict: SavedVerdict,
    queries: u32,
    cpu_seconds: f64,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "UPPERCASE")]
enum SavedVerdict {
    Ac,
    Wa,
    Qle,
    Tle,
    Mle,
    Re,
}

impl Baseline {
    /// Refuses a run that played none of the `planned` games.
    pub(super) fn read(path: &Path, planned: impl Iterator<Item = Game>) -> Result<Self> {
        let bytes = files::read(path, MAX_BYTES)?;
        Self::parse(&bytes, planned).with_context(|| printable(path))
    }

    fn parse(bytes: &[u8], mut planned: impl Iterator<Item = Game>) -> Result<Self> {
        ensure!(bytes.len() <= MAX_BYTES, "the file is larger than {MAX_BYTES} bytes");
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let saved: SavedReport = serde_json::from_str(&text)
            .map_err(|error| anyhow!(printable(error.to_string())))
            .context("expected the output of `dungeon bench --json`")?;
        ensure!(
            !saved.results.is_empty(),
            "the baseline has no game: save it again, from a run that finishes at least one"
        );
        let mut games = HashMap::new();
        let mut limits = HashMap::new();
        for SavedGame { seed, limit, verdict, queries, cpu_seconds } in saved.results {
            let is_won = verdict == SavedVerdict::Ac;
            games.insert(seed, is_won.then_some(Cost { queries, cpu_seconds }));
            limits.insert(seed, limit);
        }

        let shared = planned.find(|game| games.contains_key(&game.seed));
        let shared = shared.context("that run played none of these seeds: change --seed")?;
        let is_alike = saved.base.is_none_or(|radix| radix == shared.base.radix())
            && saved.adversary.is_none_or(|adversary| adversary == shared.adversary);
        ensure!(is_alike, "that run played other games: give the same --base and --adversary");
        let mut unrecorded = Vec::new();
        if saved.base.is_none() {
            unrecorded.push("base");
        }
        if saved.adversary.is_none() {
            unrecorded.push("judge");
        }
        Ok(Self { command: saved.command, games, limits, unrecorded })
    }
}

/// The baseline's games on the seeds of this run.
#[derive(Serialize)]
pub(super) struct Overlap<'a> {
    pub(super) command: &'a str,
    pub(super) games: usize,
    pub(super) won: usize,
    /// Each Q of this run at which the baseline had another. A program may play to its limit.
    pub(super) other_limits: BTreeSet<Limits>,
    /// What the baseline does not say of its games, and so may differ from this run's.
    pub(super) unrecorded: &'a [&'static str],
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Limits {
    pub(super) this_run: u32,
    pub(super) baseline: u32,
}

impl<'a> Overlap<'a> {
    pub(super) fn new(baseline: &'a Baseline, results: &[Record]) -> Self {
        let mut overlap = Self {
            command: &baseline.command,
            games: 0,
            won: 0,
            other_limits: BTreeSet::new(),
            unrecorded: &baseline.unrecorded,
        };
        for Record { game, .. } in results {
            let Some(cost) = baseline.games.get(&game.seed) else { continue };
            overlap.games += 1;
            if cost.is_some() {
                overlap.won += 1;
            }
            let limits =
                Limits { this_run: game.limit.get(), baseline: baseline.limits[&game.seed] };
            if limits.this_run != limits.baseline {
                overlap.other_limits.insert(limits);
            }
        }
        overlap
    }
}
