//! What a benchmark found. These fields are the JSON, and the table prints the same.

use std::collections::BTreeMap;

use dungeon_judge::Verdict;
use serde::{Serialize, Serializer};

use super::Bench;
use super::baseline::{Baseline, Overlap};
use super::comparison::{Changes, Comparison, Cost, Pair};
use super::entrant::Entrant;
use super::statistics::{Distribution, MeanAndMax};
use super::tally::{Record, Tally, Warning, Worst};

#[derive(Serialize)]
pub(super) struct Report<'a> {
    pub(super) games: usize,
    pub(super) planned: u32,
    #[serde(flatten)]
    stop: Stop,
    base: u8,
    adversary: bool,
    #[serde(flatten)]
    pub(super) first: Summary<'a>,
    pub(super) against: Option<Summary<'a>>,
    pub(super) baseline: Option<Overlap<'a>>,
    pub(super) changes: Option<Changes>,
    pub(super) paired: Option<Comparison>,
    /// The games that an earlier run saved as lost, and this one won.
    pub(super) stale_losses: Vec<String>,
}

/// What stopped a run before its end, if anything did.
#[derive(Serialize)]
pub(super) struct Stop {
    pub(super) interrupted: bool,
    pub(super) changed_file: Option<String>,
}

impl<'a> Report<'a> {
    pub(super) fn new(
        bench: &Bench,
        entrants: &[Entrant],
        tallies: &'a [Tally],
        baseline: Option<&'a Baseline>,
        stale_losses: Vec<String>,
        stop: Stop,
    ) -> Self {
        let first = Summary::new(&entrants[0], &tallies[0]);
        let against = entrants.get(1).map(|entrant| Summary::new(entrant, &tallies[1]));
        let mut pairs = Vec::new();
        for (index, record) in first.results.iter().enumerate() {
            let seed = record.game.seed;
            let second = match (&against, baseline.and_then(|baseline| baseline.games.get(&seed))) {
                (Some(second), _) => Cost::of(&second.results[index]),
                (None, Some(&saved)) => saved,
                (None, None) => continue,
            };
            pairs.push(Pair { seed, first: Cost::of(record), second });
        }
        Self {
            games: first.results.len(),
            planned: bench.planned(),
            stop,
            base: bench.solver.base.radix(),
            adversary: bench.game.adversary,
            baseline: baseline.map(|baseline| Overlap::new(baseline, first.results)),
            changes: (against.is_some() || baseline.is_some()).then(|| Changes::new(&pairs)),
            paired: Comparison::new(&pairs),
            stale_losses,
            first,
            against,
        }
    }
}

/// One entrant's games. Queries are those of won games; time and memory those of all.
#[derive(Serialize)]
pub(super) struct Summary<'a> {
    pub(super) command: String,
    pub(super) verdicts: ByVerdict<usize>,
    pub(super) first_seeds: ByVerdict<u64>,
    pub(super) by_limit: Vec<Subtask>,
    pub(super) queries: Option<Distribution>,
    pub(super) wall_seconds: Option<MeanAndMax>,
    pub(super) cpu_seconds: Option<MeanAndMax>,
    pub(super) peak_memory_mb: Option<MeanAndMax>,
    pub(super) warning: Option<&'a Warning>,
    pub(super) worst: Option<&'a Worst>,
    pub(super) rerun: Option<String>,
    pub(super) results: &'a [Record],
}

impl<'a> Summary<'a> {
    fn new(entrant: &Entrant, tally: &'a Tally) -> Self {
        let results = tally.records();
        let mut first_seeds = BTreeMap::new();
        for record in results.iter().filter(|record| !record.is_won()) {
            first_seeds.entry(record.verdict).or_insert(record.game.seed);
        }
        let by_limit = results.chunk_by(|a, b| a.game.limit == b.game.limit).map(|results| {
            Subtask { limit: results[0].game.limit.get(), verdicts: count_verdicts(results) }
        });
        let won = results.iter().filter(|record| record.is_won());
        let measured_memory =
            results.iter().map(|record| record.peak_memory_mb).filter(|&mb| mb > 0.0);
        let all_unknown = (!results.is_empty()).then_some(MeanAndMax {
            games: results.len(),
            mean: 0.0,
            max: 0.0,
        });
        Self {
            command: entrant.command(),
            verdicts: count_verdicts(results),
            first_seeds: ByVerdict(first_seeds),
            by_limit: by_limit.collect(),
            queries: Distribution::of(won.map(|record| record.queries).collect()),
            wall_seconds: MeanAndMax::of(results.iter().map(|record| record.wall_seconds)),
            cpu_seconds: MeanAndMax::of(results.iter().map(|record| record.cpu_seconds)),
            peak_memory_mb: MeanAndMax::of(measured_memory).or(all_unknown),
            warning: tally.warning(),
            worst: tally.worst(),
            rerun: tally.worst().map(|worst| entrant.rerun(&worst.record)),
            results,
        }
    }
}

/// The games that share a Q.
#[derive(Serialize)]
pub(super) struct Subtask {
    pub(super) limit: u32,
    pub(super) verdicts: ByVerdict<usize>,
}

/// In JSON, its keys are the verdicts' abbreviations.
pub(super) struct ByVerdict<T>(pub(super) BTreeMap<Verdict, T>);

impl<T: Serialize> Serialize for ByVerdict<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(verdict, value)| (verdict.to_string(), value)))
    }
}

fn count_verdicts(results: &[Record]) -> ByVerdict<usize> {
    let mut counts = BTreeMap::from([(Verdict::Accepted, 0)]);
    for record in results {
        *counts.entry(record.verdict).or_default() += 1;
    }
    ByVerdict(counts)
}
