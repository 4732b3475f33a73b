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

/// Fails unless both programs win every case, and play alike wherever no time guard fired.
pub(super) fn run(binary: &Path, submission: &Path) -> Result<()> {
    let cases = Case::contest(FIRST_SEED);
    eprintln!("Playing {} cases with each program", cases.len());
    let runners = [binary, submission].map(Runner::new);
    let mut pairs = Vec::new();
    for (seed, case) in (FIRST_SEED..).zip(&cases) {
        let place = || format!("the case with seed {seed} and Q = {}", case.limit().get());
        pairs.push(play_both(&runners, case).with_context(place)?);
    }
    report(&pairs);
    Ok(())
}

/// One program right after the other, so that a change of load falls on both.
fn play_both([binary, submission]: &[Runner; 2], case: &Case) -> Result<[Outcome; 2]> {
    let pair = [win(NAMES[0], binary, case)?, win(NAMES[1], submission, case)?];
    if !pair.iter().any(guard_fired) {
        let [first, second] = pair.each_ref().map(|outcome| outcome.transcript.exchanges());
        // Both end at the secret, so neither game can be just the start of the other.
        if let Some(index) = first.iter().zip(second).position(|(one, other)| one != other) {
            bail!("the binary and the submission differ at query {}", index + 1);
        }
    }
    Ok(pair)
}

fn win(name: &str, runner: &Runner, case: &Case) -> Result<Outcome> {
    let runner = runner.clone().time_limit(TIME_LIMIT).stderr(Stderr::Capture);
    let outcome = runner.run(Referee::from(case))?;
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    if let Some(fault) = &outcome.fault {
        bail!("the {name} got {}: {fault}; its stderr was {stderr:?}", fault.verdict());
    }
    ensure!(stderr.is_empty() || guard_fired(&outcome), "the {name} won, but wrote {stderr:?}");
    Ok(outcome)
}

fn guard_fired(outcome: &Outcome) -> bool {
    outcome.stderr.starts_with(b"time guard:")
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
            games().filter(|game| guard_fired(game)).count(),
        );
        cpu
    });
    let compared = pairs.iter().filter(|pair| !pair.iter().any(guard_fired)).count();
    println!("Both played the same game in the {compared} cases where no time guard fired.");
    println!("The submission took {:.2} times the binary's CPU.", submission_cpu / binary_cpu);
}

#[cfg(all(test, unix))]
mod tests {
    use dungeon_model::QueryLimit;

    use super::*;

    /// Plays two shell scripts, which have the secret in `$1` and a wrong query in `$2`.
    fn trial(scripts: [&str; 2]) -> Result<(), String> {
        let [case, other] = [1, 2].map(|seed| Case::from_seed(QueryLimit::HARDEST, seed));
        let [right, wrong] =
            [&case, &other].map(|case| case.to_string().lines().last().unwrap().to_owned());
        let runners =
            scripts.map(|script| Runner::new("sh").args(["-c", script, "sh", &right, &wrong]));
        play_both(&runners, &case).map(drop).map_err(|error| error.to_string())
    }

    #[test]
    fn games_may_differ_only_where_a_guard_fired() {
        assert_eq!(trial(["echo \"$1\""; 2]), Ok(()));
        assert_eq!(
            trial(["echo \"$1\"", "echo \"$2\"; echo \"$1\""]).unwrap_err(),
            "the binary and the submission differ at query 1"
        );
        let guarded = "echo \"$2\"; echo \"$1\"; echo 'time guard: late' >&2";
        assert_eq!(trial(["echo \"$1\"", guarded]), Ok(()));
    }

    #[test]
    fn a_loss_or_stray_output_fails_the_trial() {
        let lost = trial(["echo \"$1\"", "echo \"$2\"; echo 'time guard: late' >&2"]).unwrap_err();
        assert!(lost.starts_with("the submission got WA"), "{lost}");
        let noisy = trial(["echo \"$1\"; echo debug >&2", "echo \"$1\""]).unwrap_err();
        assert_eq!(noisy, "the binary won, but wrote \"debug\\n\"");
    }
}
