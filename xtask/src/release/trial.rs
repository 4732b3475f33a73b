//! The contest's cases, played over real pipes by the binary and by the submission.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use dungeon_judge::{Case, Outcome, Referee, Runner, Stderr};

/// The cases are those of `dungeon bench --contest --seed 0`.
const FIRST_SEED: u64 = 0;

/// Only a hang takes this long. The contest's own limit would fail a release on a busy machine.
const TIME_LIMIT: Duration = Duration::from_secs(60);

const NAMES: [&str; 2] = ["binary", "submission"];

/// How the time guard's line on stderr begins.
pub(super) const GUARD: &str = "time guard:";

/// The contest's cases, each with words that name it.
pub(super) fn cases() -> impl Iterator<Item = (String, Case)> {
    (FIRST_SEED..).zip(Case::contest(FIRST_SEED)).map(|(seed, case)| {
        (format!("the case with seed {seed} and Q = {}", case.limit().get()), case)
    })
}

/// Fails unless both programs win every case, and play alike until a time guard steps in.
pub(super) fn run(binary: &Path, submission: &Path) -> Result<()> {
    eprintln!("Playing {} cases with each program", cases().count());
    let runners = [binary, submission].map(Runner::new);
    let pairs = cases().map(|(place, case)| play_both(&runners, &case).context(place));
    let pairs = pairs.collect::<Result<Vec<_>>>()?;
    report(&pairs);
    println!("Both sent the same {} queries before any time guard fired.", compared(&pairs)?);
    Ok(())
}

/// One program right after the other, so that a change of load falls on both.
fn play_both([binary, submission]: &[Runner; 2], case: &Case) -> Result<[Outcome; 2]> {
    let pair = [win(NAMES[0], binary, case)?, win(NAMES[1], submission, case)?];
    let [first, second] = pair.each_ref().map(|outcome| outcome.transcript.exchanges());
    // Both end at the secret, so neither game can be just the start of the other.
    if let Some(index) = (0..unguarded(&pair)).find(|&index| first[index] != second[index]) {
        bail!("the binary and the submission differ at query {}", index + 1);
    }
    Ok(pair)
}

/// How many queries were compared. Fails if that is less than one a game.
fn compared(pairs: &[[Outcome; 2]]) -> Result<usize> {
    let queries = pairs.iter().map(unguarded).sum();
    ensure!(
        queries >= pairs.len(),
        "the time guard fired so early that only {queries} queries could be compared"
    );
    Ok(queries)
}

/// How many queries both programs sent before the first that a time guard affected.
fn unguarded(pair: &[Outcome; 2]) -> usize {
    let [first, second] = pair.each_ref().map(|game| {
        let all = game.transcript.exchanges().len();
        first_guarded_query(game).map_or(all, |query| all.min(query.saturating_sub(1)))
    });
    first.min(second)
}

/// Plays `case`. Fails unless the program wins, with at most the time guard's line on stderr.
pub(super) fn win(name: &str, runner: &Runner, case: &Case) -> Result<Outcome> {
    let runner = runner.clone().time_limit(TIME_LIMIT).stderr(Stderr::Capture);
    let outcome = runner.run(Referee::from(case))?;
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    if let Some(fault) = &outcome.fault {
        bail!("the {name} got {}: {fault}; its stderr was {stderr:?}", fault.verdict());
    }
    ensure!(
        stderr.is_empty() || first_guarded_query(&outcome).is_some(),
        "the {name} won, but wrote {stderr:?}"
    );
    Ok(outcome)
}

/// The first N of "at query N", if the game's stderr is the time guard's line and nothing else.
fn first_guarded_query(game: &Outcome) -> Option<usize> {
    let line = std::str::from_utf8(&game.stderr).ok().filter(|text| text.lines().count() == 1)?;
    let (_, rest) = line.strip_prefix(GUARD)?.split_once(" at query ")?;
    rest.split_once(',')?.0.parse().ok()
}

fn report(pairs: &[[Outcome; 2]]) {
    println!("program     won  mean queries  most  mean CPU  most CPU  most wall  time guard");
    let [binary_cpu, submission_cpu] = [0, 1].map(|side| {
        let games = || pairs.iter().map(|pair| &pair[side]);
        let spread = |measure: fn(&Outcome) -> f64| {
            let mean = games().map(measure).sum::<f64>() / pairs.len() as f64;
            (mean, games().map(measure).fold(0.0, f64::max))
        };
        let (queries, most_queries) = spread(|game| game.transcript.queries().into());
        let (cpu, most_cpu) = spread(|game| game.cpu_time.as_secs_f64());
        let (_, most_wall) = spread(|game| game.wall_time.as_secs_f64());
        println!(
            "{:<10} {:>4} {queries:>13.1} {most_queries:>5} {cpu:>7.3} s {most_cpu:>7.3} s \
             {most_wall:>8.3} s {:>11}",
            NAMES[side],
            pairs.len(),
            games().filter(|game| first_guarded_query(game).is_some()).count(),
        );
        cpu
    });
    println!("The submission took {:.2} times the binary's CPU.", submission_cpu / binary_cpu);
}

#[cfg(all(test, unix))]
mod tests {
    use dungeon_model::QueryLimit;

    use super::*;

    /// Plays two shell scripts, which have the secret in `$1` and a wrong query in `$2`.
    fn trial(scripts: [&str; 2]) -> Result<usize, String> {
        let [case, other] = [1, 2].map(|seed| Case::from_seed(QueryLimit::HARDEST, seed));
        let [right, wrong] =
            [&case, &other].map(|case| case.to_string().lines().last().unwrap().to_owned());
        let runners =
            scripts.map(|script| Runner::new("sh").args(["-c", script, "sh", &right, &wrong]));
        play_both(&runners, &case)
            .and_then(|pair| compared(&[pair]))
            .map_err(|error| error.to_string())
    }

    /// A script that wins at query `length`, with a guard that fired at query `guarded`.
    fn script(length: usize, guarded: Option<usize>) -> String {
        let line = guarded.map(|query| {
            format!("echo '{GUARD} moved to x at query {query}, after 1 s; y at query 9, z' >&2")
        });
        "echo \"$2\"; ".repeat(length - 1) + "echo \"$1\"; " + &line.unwrap_or_default()
    }

    #[test]
    fn games_are_compared_up_to_the_first_guarded_query() {
        let against = |length, guarded| trial([&script(3, None), &script(length, guarded)]);
        let difference = Err("the binary and the submission differ at query 3".into());
        assert_eq!(against(3, None), Ok(3));
        assert_eq!(against(5, None), difference);
        assert_eq!(against(5, Some(4)), difference);
        assert_eq!(against(5, Some(3)), Ok(2));
        assert!(against(3, Some(1)).unwrap_err().contains("only 0 queries could be compared"));
    }

    #[test]
    fn a_loss_or_stray_output_fails_the_trial() {
        let lost = trial(["echo \"$1\"", "echo \"$2\"; echo 'time guard: late' >&2"]).unwrap_err();
        assert!(lost.starts_with("the submission got WA"), "{lost}");
        let noisy = trial(["echo \"$1\"; echo debug >&2", "echo \"$1\""]).unwrap_err();
        assert_eq!(noisy, "the binary won, but wrote \"debug\\n\"");
    }
}
