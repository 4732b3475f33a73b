//! Two programs on the same secrets.

use serde::Serialize;

use super::statistics::Estimate;
use super::tally::Record;

/// What it took to win a game.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub(super) queries: u32,
    pub(super) cpu_seconds: f64,
}

impl Cost {
    pub(super) fn of(record: &Record) -> Option<Self> {
        record.is_won().then_some(Self { queries: record.queries, cpu_seconds: record.cpu_seconds })
    }
}

/// One game of the first entrant's, beside the same game of the second's or the baseline's.
/// A lost game has no cost.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) seed: u64,
    pub(super) first: Option<Cost>,
    pub(super) second: Option<Cost>,
}

/// The seeds of the games that only one side won. No mean counts them, so they are told first.
#[derive(Serialize)]
pub(super) struct Changes {
    pub(super) newly_lost: Vec<u64>,
    pub(super) newly_won: Vec<u64>,
}

impl Changes {
    pub(super) fn new(pairs: &[Pair]) -> Self {
        let mut changes = Self { newly_lost: Vec::new(), newly_won: Vec::new() };
        for Pair { seed, first, second } in pairs {
            match (first, second) {
                (None, Some(_)) => changes.newly_lost.push(*seed),
                (Some(_), None) => changes.newly_won.push(*seed),
                _ => {}
            }
        }
        changes
    }
}

/// The first entrant against the second or the baseline, over the games that both won.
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
    pub(super) fn new(pairs: &[Pair]) -> Option<Self> {
        let pairs = pairs.iter().filter_map(|pair| pair.first.zip(pair.second));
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
