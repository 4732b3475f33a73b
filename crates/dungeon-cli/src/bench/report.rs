//! What a benchmark found. These fields are the JSON, and the table prints the same.

use std::collections::BTreeMap;

use dungeon_judge::Verdict;
use serde::{Serialize, Serializer};

use super::entrant::{Entrant, Record, Tally, Worst};
use super::statistics::{Distribution, Estimate, MeanAndMax};

#[derive(Serialize)]
pub(super) struct Report<'a> {
    pub(super) games: usize,
    pub(super) planned: u32,
    pub(super) interrupted: bool,
    #[serde(flatten)]
    pub(super) first: Summary<'a>,
    pub(super) against: Option<Summary<'a>>,
    pub(super) paired: Option<Comparison>,
}

impl<'a> Report<'a> {
    pub(super) fn new(
        entrants: &[Entrant],
        tallies: &'a [Tally],
        planned: u32,
        interrupted: bool,
    ) -> Self {
        let first = Summary::new(&entrants[0], &tallies[0]);
        let against = entrants.get(1).map(|entrant| Summary::new(entrant, &tallies[1]));
        let paired =
            against.as_ref().and_then(|second| Comparison::new(first.results, second.results));
        Self { games: first.results.len(), planned, interrupted, first, against, paired }
    }
}

/// One entrant's games. Queries are those of won games; time and memory those of all.
#[derive(Serialize)]
pub(super) struct Summary<'a> {
    pub(super) command: String,
    #[serde(serialize_with = "by_abbreviation")]
    pub(super) verdicts: BTreeMap<Verdict, usize>,
    pub(super) queries: Option<Distribution>,
    pub(super) wall_seconds: Option<MeanAndMax>,
    pub(super) cpu_seconds: Option<MeanAndMax>,
    pub(super) peak_memory_mb: Option<MeanAndMax>,
    pub(super) worst: Option<&'a Worst>,
    pub(super) rerun: Option<String>,
    pub(super) results: &'a [Record],
}

impl<'a> Summary<'a> {
    fn new(entrant: &Entrant, tally: &'a Tally) -> Self {
        let results = tally.records();
        let mut verdicts = BTreeMap::from([(Verdict::Accepted, 0)]);
        for record in results {
            *verdicts.entry(record.verdict).or_default() += 1;
        }
        let won = results.iter().filter(|record| record.is_won());
        let measured_memory =
            results.iter().map(|record| record.peak_memory_mb).filter(|&mb| mb > 0.0);
        let all_unknown = (!results.is_empty()).then_some(MeanAndMax { mean: 0.0, max: 0.0 });
        Self {
            command: entrant.command(),
            verdicts,
            queries: Distribution::of(won.map(|record| record.queries).collect()),
            wall_seconds: MeanAndMax::of(results.iter().map(|record| record.wall_seconds)),
            cpu_seconds: MeanAndMax::of(results.iter().map(|record| record.cpu_seconds)),
            peak_memory_mb: MeanAndMax::of(measured_memory).or(all_unknown),
            worst: tally.worst(),
            rerun: tally.worst().map(|worst| entrant.rerun(&worst.record)),
            results,
        }
    }
}

fn by_abbreviation<S: Serializer>(
    counts: &BTreeMap<Verdict, usize>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().map(|(verdict, count)| (verdict.to_string(), count)))
}

/// The first entrant against the second, over the games that both won.
#[derive(Serialize)]
pub(super) struct Comparison {
    pub(super) games: usize,
    /// The first's queries less the second's.
    pub(super) difference: Estimate,
    pub(super) fewer: usize,
    pub(super) equal: usize,
    pub(super) more: usize,
    /// The first's total over the second's, unless that is 0.
    pub(super) cpu_ratio: Option<f64>,
}

impl Comparison {
    fn new(first: &[Record], second: &[Record]) -> Option<Self> {
        let pairs = first.iter().zip(second).filter(|(a, b)| a.is_won() && b.is_won());
        let count = |wanted: fn(&u32, &u32) -> bool| {
            pairs.clone().filter(|(a, b)| wanted(&a.queries, &b.queries)).count()
        };
        let differences = pairs.clone().map(|(a, b)| f64::from(a.queries) - f64::from(b.queries));
        let first_cpu: f64 = pairs.clone().map(|(a, _)| a.cpu_seconds).sum();
        let second_cpu: f64 = pairs.clone().map(|(_, b)| b.cpu_seconds).sum();
        Some(Self {
            games: pairs.clone().count(),
            difference: Estimate::of(differences)?,
            fewer: count(u32::lt),
            equal: count(u32::eq),
            more: count(u32::gt),
            cpu_ratio: (second_cpu > 0.0).then(|| first_cpu / second_cpu),
        })
    }
}
