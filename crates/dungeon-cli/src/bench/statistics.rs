//! The arithmetic of a summary.

use distrs::StudentsT;
use serde::Serialize;

use crate::format::round_steps;

/// A histogram fits a screen.
const MAX_BINS: u32 = 12;

/// A sample's mean, and how far to trust it. One value says nothing of the spread.
#[derive(Debug, Serialize)]
pub(super) struct Estimate {
    pub(super) mean: f64,
    pub(super) sd: Option<f64>,
    /// The 95% confidence interval of the mean, by Student's t.
    pub(super) ci95: Option<[f64; 2]>,
}

impl Estimate {
    pub(super) fn of(values: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let count = values.clone().count();
        let freedom = count.checked_sub(1)?;
        let mean = values.clone().sum::<f64>() / count as f64;
        let squares: f64 = values.map(|value| (value - mean).powi(2)).sum();
        let sd = (freedom > 0).then(|| (squares / freedom as f64).sqrt());
        let margin =
            sd.map(|sd| StudentsT::ppf(0.975, freedom as f64) * sd / (count as f64).sqrt());
        Some(Self { mean, sd, ci95: margin.map(|margin| [mean - margin, mean + margin]) })
    }
}

#[derive(Debug, Serialize)]
pub(super) struct MeanAndMax {
    pub(super) games: usize,
    pub(super) mean: f64,
    pub(super) max: f64,
}

impl MeanAndMax {
    pub(super) fn of(values: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let (games, mean) = (values.clone().count(), Estimate::of(values.clone())?.mean);
        Some(Self { games, mean, max: values.reduce(f64::max)? })
    }
}

/// How many queries the games took. Percentiles are by nearest rank, so each is a real game's.
#[derive(Debug, Serialize)]
pub(super) struct Distribution {
    pub(super) games: usize,
    #[serde(flatten)]
    pub(super) estimate: Estimate,
    pub(super) min: u32,
    pub(super) p50: u32,
    pub(super) p90: u32,
    pub(super) p99: u32,
    pub(super) max: u32,
    pub(super) histogram: Vec<Bin>,
}

/// The games that took `from` to `to` queries, both included.
#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Bin {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) games: usize,
}

impl Distribution {
    pub(super) fn of(mut values: Vec<u32>) -> Option<Self> {
        values.sort_unstable();
        let estimate = Estimate::of(values.iter().map(|&value| value.into()))?;
        let percentile = |percent: usize| values[(values.len() * percent).div_ceil(100) - 1];
        let (min, max) = (values[0], percentile(100));

        let width = round_steps().find(|width| max / width - min / width < MAX_BINS)?;
        let below = |bound: u32| values.partition_point(|&value| value < bound);
        let mut histogram = Vec::new();
        for bin in min / width..=max / width {
            let (from, next) = (bin * width, (bin + 1) * width);
            histogram.push(Bin { from, to: next - 1, games: below(next) - below(from) });
        }

        let [p50, p90, p99] = [50, 90, 99].map(percentile);
        Some(Self { games: values.len(), estimate, min, p50, p90, p99, max, histogram })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_has_the_textbook_interval() {
        let estimate = Estimate::of([2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0].into_iter()).unwrap();
        let [low, high] = estimate.ci95.unwrap();
        let figures = [estimate.mean, estimate.sd.unwrap(), low, high].map(|x| format!("{x:.2}"));
        assert_eq!(figures, ["5.00", "2.14", "3.21", "6.79"]);
    }

    #[test]
    fn one_game_has_no_interval_and_none_has_no_mean() {
        let one = Distribution::of(vec![7]).unwrap();
        assert_eq!((one.estimate.ci95, one.min, one.p50, one.max), (None, 7, 7, 7));
        assert_eq!(one.histogram, [Bin { from: 7, to: 7, games: 1 }]);
        assert!(Distribution::of(Vec::new()).is_none());
    }

    #[test]
    fn percentiles_are_by_nearest_rank_and_bins_hold_every_game() {
        let all = Distribution::of((1..=200).rev().collect()).unwrap();
        assert_eq!([all.min, all.p50, all.p90, all.p99, all.max], [1, 100, 180, 198, 200]);
        assert_eq!(all.histogram[0], Bin { from: 0, to: 19, games: 19 });
        assert_eq!(all.histogram.iter().map(|bin| bin.games).sum::<usize>(), 200);
    }
}
