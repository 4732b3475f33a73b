//! A benchmark's report as text.

use std::fmt::{self, Display, Formatter};

use super::baseline::{Limits, Overlap};
use super::comparison::Comparison;
use super::report::{ByVerdict, Report, Subtask, Summary};
use super::statistics::{Bin, Distribution, MeanAndMax};
use super::tally::Warning;
use crate::escape::printable;
use crate::format::{self, BAD, STRONG, row};

const LONGEST_BAR: usize = 40;

/// Fewer games than this have no shape to show.
const GAMES_FOR_A_HISTOGRAM: usize = 10;

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.games < self.planned as usize {
            writeln!(f, "Stopped after {} of {} games.\n", self.games, self.planned)?;
        }
        self.first.fmt(f)?;
        self.fmt_comparison(f)?;
        if !self.stale_losses.is_empty() {
            writeln!(f, "\n{STRONG}now won, but still saved as lost by an earlier run{STRONG:#}")?;
        }
        for path in &self.stale_losses {
            writeln!(f, "{}", printable(path))?;
        }
        Ok(())
    }
}

impl Report<'_> {
    fn fmt_comparison(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(second) = &self.against {
            writeln!(f, "\n{second}\n{STRONG}first against second{STRONG:#}")?;
        } else if let Some(Overlap { command, games, won, other_limits }) = &self.baseline {
            writeln!(f, "\n{STRONG}this run against the baseline{STRONG:#}")?;
            let command = printable(command);
            f.write_str(&row(
                "baseline",
                format!("{command}, which won {won} of {games} of these games"),
            ))?;
            for Limits { this_run, baseline } in other_limits {
                let limits = format!("Q = {this_run} in this run, but {baseline} in the baseline");
                f.write_str(&row("limits", format!("{BAD}not alike:{BAD:#} {limits}")))?;
            }
        } else {
            return Ok(());
        }
        match &self.paired {
            Some(comparison) => comparison.fmt(f),
            None => f.write_str(&row("games", "none that both won")),
        }
    }
}

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{STRONG}{}{STRONG:#}", self.command)?;
        let counted = |verdict, count: &usize| format!("{count} {verdict}");
        f.write_str(&row("verdicts", self.verdicts.list(counted)))?;
        if self.by_limit.len() > 1 {
            for Subtask { limit, verdicts } in &self.by_limit {
                f.write_str(&row("", format!("Q = {limit:<4}  {}", verdicts.list(counted))))?;
            }
        }
        if !self.first_seeds.0.is_empty() {
            let seeds = self.first_seeds.list(|verdict, seed| format!("{verdict} at seed {seed}"));
            f.write_str(&row("first", seeds))?;
        }
        if let Some(queries) = &self.queries {
            queries.fmt(f)?;
        }
        let costs = [
            ("CPU", &self.cpu_seconds, 3, "s"),
            ("wall", &self.wall_seconds, 3, "s"),
            ("memory", &self.peak_memory_mb, 1, "MB"),
        ];
        for (label, cost, digits, unit) in costs {
            let figures = match cost {
                None => continue,
                Some(MeanAndMax { max: 0.0, .. }) => "unknown".into(),
                Some(MeanAndMax { mean, max }) => {
                    format!("mean {mean:.digits$} {unit}, max {max:.digits$} {unit}")
                }
            };
            f.write_str(&row(label, figures))?;
        }
        if let Some(Warning { games, seed, stderr, .. }) = self.warning {
            let count =
                format!("an error on stderr in {games} of the won games, first at seed {seed}");
            f.write_str(&row("warning", count))?;
            for line in stderr {
                f.write_str(&row("stderr", printable(line)))?;
            }
        }
        let (Some(worst), Some(rerun)) = (self.worst, &self.rerun) else { return Ok(()) };
        let (seed, verdict) = (worst.record.game.seed, format::styled(worst.record.verdict));
        if worst.record.is_won() {
            f.write_str(&row(
                "worst",
                format!("seed {seed}, {}", format::queries(worst.record.queries)),
            ))?;
        } else {
            f.write_str(&row("lost", format!("seed {seed}, {verdict}: {}", worst.reason)))?;
            if let Some(findings) = &worst.findings {
                findings.fmt(f)?;
            }
            for line in worst.crash.iter().chain(&worst.stderr) {
                f.write_str(&row("stderr", printable(line)))?;
            }
        }
        f.write_str(&row("rerun", rerun))
    }
}

impl<T> ByVerdict<T> {
    fn list(&self, describe: impl Fn(String, &T) -> String) -> String {
        let items = self.0.iter().map(|(&verdict, value)| describe(format::styled(verdict), value));
        items.collect::<Vec<_>>().join(", ")
    }
}

impl Display for Distribution {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { estimate, min, p50, p90, p99, max, histogram } = self;
        let mut mean = format!("mean {STRONG}{:.2}{STRONG:#}", estimate.mean);
        if let (Some([low, high]), Some(sd)) = (estimate.ci95, estimate.sd) {
            mean += &format!(" (95% interval {low:.2} to {high:.2}), sd {sd:.2}");
        }
        f.write_str(&row("queries", mean))?;
        f.write_str(&row("", format!("min {min}, p50 {p50}, p90 {p90}, p99 {p99}, max {max}")))?;
        if histogram.iter().map(|bin| bin.games).sum::<usize>() < GAMES_FOR_A_HISTOGRAM {
            return Ok(());
        }

        let range = |bin: &Bin| {
            if bin.from == bin.to { bin.to.to_string() } else { format!("{}-{}", bin.from, bin.to) }
        };
        let width = histogram.last().map_or(0, |bin| range(bin).len());
        let tallest = histogram.iter().map(|bin| bin.games).max().unwrap_or(1);
        for bin in histogram {
            let bar = "█".repeat((bin.games * LONGEST_BAR).div_ceil(tallest));
            f.write_str(&row("", format!("{:>width$} │{bar} {}", range(bin), bin.games)))?;
        }
        Ok(())
    }
}

impl Display for Comparison {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { games, difference, fewer, equal, more, cpu_ratio } = self;
        let counts = format!(
            "{games} that both won: fewer queries in {fewer}, equal in {equal}, more in {more}"
        );
        f.write_str(&row("games", counts))?;
        let mut mean = format!("difference {STRONG}{:+.2}{STRONG:#}", difference.mean);
        if let Some([low, high]) = difference.ci95 {
            mean += &format!(" (95% interval {low:+.2} to {high:+.2})");
            if (low..=high).contains(&0.0) && equal != games {
                mean += ", which may be chance";
            }
        }
        f.write_str(&row("queries", mean))?;
        match cpu_ratio {
            Some(ratio) => f.write_str(&row("CPU", format!("ratio {STRONG}{ratio:.3}{STRONG:#}"))),
            None => Ok(()),
        }
    }
}
