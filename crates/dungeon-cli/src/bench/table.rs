//! A benchmark's report as text.

use std::fmt::{self, Display, Formatter};

use super::baseline::{Limits, Overlap};
use super::comparison::{Changes, Comparison};
use super::report::{ByVerdict, Report, Subtask, Summary};
use super::statistics::{Bin, Distribution, MeanAndMax};
use super::tally::Warning;
use crate::escape::printable;
use crate::format::{self, BAD, GOOD, STRONG, row};

const LONGEST_BAR: usize = 40;

/// Fewer games than this have no shape to show.
const GAMES_FOR_A_HISTOGRAM: usize = 10;

/// How much a summary says.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Full,
    /// Little enough that a comparison fits on the same screen.
    Brief,
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.games < self.planned as usize {
            writeln!(f, "Stopped after {} of {} games.\n", self.games, self.planned)?;
        }
        match &self.changes {
            None => self.first.fmt(f, Detail::Full)?,
            Some(changes) => {
                self.first.fmt(f, Detail::Brief)?;
                self.fmt_comparison(f, changes)?;
            }
        }
        if !self.stale_losses.is_empty() {
            writeln!(
                f,
                "\n{STRONG}won in this run, but still saved as lost by an earlier run{STRONG:#}"
            )?;
        }
        for path in &self.stale_losses {
            writeln!(f, "{}", printable(path))?;
        }
        Ok(())
    }
}

impl Report<'_> {
    fn fmt_comparison(&self, f: &mut Formatter<'_>, changes: &Changes) -> fmt::Result {
        if let Some(second) = &self.against {
            writeln!(f)?;
            second.fmt(f, Detail::Brief)?;
            writeln!(f, "\n{STRONG}first against second{STRONG:#}")?;
        } else {
            writeln!(f, "\n{STRONG}this run against the baseline{STRONG:#}")?;
        }
        changes.fmt(f)?;
        if let Some(Overlap { command, games, won, other_limits, unrecorded }) = &self.baseline {
            let mut record =
                format!("{}, which won {won} of {games} of these games", printable(command));
            if *games < self.games {
                record += &format!(", and did not play the other {}", self.games - games);
            }
            f.write_str(&row("baseline", record))?;
            if !unrecorded.is_empty() {
                let doubt = format!("it does not record its {}", unrecorded.join(" or its "));
                f.write_str(&row("", format!("{BAD}perhaps not alike:{BAD:#} {doubt}")))?;
            }
            for Limits { this_run, baseline } in other_limits {
                let limits = format!("Q = {this_run} in this run, but {baseline} in the baseline");
                f.write_str(&row("limits", format!("{BAD}not alike:{BAD:#} {limits}")))?;
            }
        }
        match &self.paired {
            Some(comparison) => comparison.fmt(f, self.games),
            None => f.write_str(&row("games", "none that both won")),
        }
    }
}

impl Summary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>, detail: Detail) -> fmt::Result {
        writeln!(f, "{STRONG}{}{STRONG:#}", self.command)?;
        self.fmt_verdicts(f, detail)?;
        if let Some(queries) = &self.queries {
            queries.fmt(f, self.results.len(), detail)?;
        }
        self.fmt_costs(f)?;
        if let Some(Warning { games, seed, stderr, .. }) = self.warning {
            let count =
                format!("an error on stderr in {games} of the won games, first at seed {seed}");
            f.write_str(&row("warning", count))?;
            fmt_stderr(f, stderr)?;
        }
        self.fmt_worst(f, detail)
    }

    fn fmt_verdicts(&self, f: &mut Formatter<'_>, detail: Detail) -> fmt::Result {
        let counted = |verdict, count: &usize| format!("{count} {verdict}");
        f.write_str(&row("verdicts", self.verdicts.list(counted)))?;
        if detail == Detail::Brief {
            return Ok(());
        }
        if self.by_limit.len() > 1 {
            for Subtask { limit, verdicts } in &self.by_limit {
                f.write_str(&row("", format!("Q = {limit:<4}  {}", verdicts.list(counted))))?;
            }
        }
        if !self.first_seeds.0.is_empty() {
            let seeds = self.first_seeds.list(|verdict, seed| format!("{verdict} at seed {seed}"));
            f.write_str(&row("first", seeds))?;
        }
        Ok(())
    }

    fn fmt_costs(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let costs = [
            ("CPU", &self.cpu_seconds, 3, "s"),
            ("wall", &self.wall_seconds, 3, "s"),
            ("memory", &self.peak_memory_mb, 1, "MB"),
        ];
        for (label, cost, digits, unit) in costs {
            let figures = match cost {
                None => continue,
                Some(MeanAndMax { max: 0.0, .. }) => "unknown".into(),
                Some(MeanAndMax { games, mean, max }) => {
                    let scope = scope(*games, self.results.len(), "measured");
                    format!("mean {mean:.digits$} {unit}{scope}, max {max:.digits$} {unit}")
                }
            };
            f.write_str(&row(label, figures))?;
        }
        Ok(())
    }

    fn fmt_worst(&self, f: &mut Formatter<'_>, detail: Detail) -> fmt::Result {
        let (Some(worst), Some(rerun)) = (self.worst, &self.rerun) else { return Ok(()) };
        let (seed, verdict) = (worst.record.game.seed, format::styled(worst.record.verdict));
        if !worst.record.is_won() {
            f.write_str(&row("lost", format!("seed {seed}, {verdict}: {}", worst.reason)))?;
            if let (Some(findings), Detail::Full) = (&worst.findings, detail) {
                findings.fmt(f)?;
            }
            if detail == Detail::Full || worst.has_crashed() {
                fmt_stderr(f, &worst.crash)?;
                fmt_stderr(f, &worst.stderr)?;
            }
        } else if detail == Detail::Full {
            let queries = format::queries(worst.record.queries);
            f.write_str(&row("worst", format!("seed {seed}, {queries}")))?;
        } else {
            return Ok(());
        }
        f.write_str(&row("rerun", rerun))
    }
}

fn fmt_stderr(f: &mut Formatter<'_>, lines: &[String]) -> fmt::Result {
    for line in lines {
        f.write_str(&row("stderr", printable(line.replace('\t', "    "))))?;
    }
    Ok(())
}

/// The words that follow a mean over `games` of `all`, if it leaves any out.
fn scope(games: usize, all: usize, which: &str) -> String {
    if games == all {
        return String::new();
    }
    format!(" {BAD}over only the {games} of {all} games {which}{BAD:#}")
}

impl<T> ByVerdict<T> {
    fn list(&self, describe: impl Fn(String, &T) -> String) -> String {
        let items = self.0.iter().map(|(&verdict, value)| describe(format::styled(verdict), value));
        items.collect::<Vec<_>>().join(", ")
    }
}

impl Distribution {
    fn fmt(&self, f: &mut Formatter<'_>, all_games: usize, detail: Detail) -> fmt::Result {
        let Self { games, estimate, min, p50, p90, p99, max, histogram } = self;
        let scope = scope(*games, all_games, "won");
        let mut mean = format!("mean {STRONG}{:.2}{STRONG:#}{scope}", estimate.mean);
        if detail == Detail::Brief {
            return f.write_str(&row("queries", format!("{mean}, max {max}")));
        }
        if let (Some([low, high]), Some(sd)) = (estimate.ci95, estimate.sd) {
            mean += &format!(" (95% interval {low:.2} to {high:.2}), sd {sd:.2}");
        }
        f.write_str(&row("queries", mean))?;
        f.write_str(&row("", format!("min {min}, p50 {p50}, p90 {p90}, p99 {p99}, max {max}")))?;
        if *games < GAMES_FOR_A_HISTOGRAM {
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

impl Display for Changes {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.newly_lost.is_empty() && self.newly_won.is_empty() {
            return f.write_str(&row("changes", "no game newly lost, and none newly won"));
        }
        let mut label = "changes";
        for (seeds, style, change) in
            [(&self.newly_lost, BAD, "lost"), (&self.newly_won, GOOD, "won")]
        {
            if seeds.is_empty() {
                continue;
            }
            let count = format!("{style}{} newly {change}{style:#}", seeds.len());
            let noun = format::noun(seeds.len(), "seed", "seeds");
            let seeds = format::shortened(seeds.iter().map(u64::to_string)).join(", ");
            f.write_str(&row(label, format!("{count}, at {noun} {seeds}")))?;
            label = "";
        }
        Ok(())
    }
}

impl Comparison {
    fn fmt(&self, f: &mut Formatter<'_>, all_games: usize) -> fmt::Result {
        let Self { games, difference, fewer, equal, more, cpu_ratio } = self;
        let counts = format!(
            "{games} that both won: fewer queries in {fewer}, equal in {equal}, more in {more}"
        );
        f.write_str(&row("games", counts))?;
        let scope = scope(*games, all_games, "that both won");
        let mut mean = format!("difference {STRONG}{:+.2}{STRONG:#}{scope}", difference.mean);
        if let Some([low, high]) = difference.ci95 {
            mean += &format!(" (95% interval {low:+.2} to {high:+.2})");
            if (low..=high).contains(&0.0) && equal != games {
                mean += ", which may be chance";
            }
        }
        f.write_str(&row("queries", mean))?;
        match cpu_ratio {
            Some(ratio) => {
                f.write_str(&row("CPU", format!("ratio {STRONG}{ratio:.3}{STRONG:#}{scope}")))
            }
            None => Ok(()),
        }
    }
}
