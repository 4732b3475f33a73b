//! What the binary and the submission say when a game goes wrong.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use dungeon_model::{Base, Player, QueryLimit, Secret, TIME_LIMIT};
use dungeon_solver::{Effort, Solver};

use super::trial::GUARD;

/// Fails unless both programs give the same message and exit status for each kind of bad input,
/// and word the time guard's line alike.
pub(super) fn compare(programs: [&Path; 2]) -> Result<()> {
    let (long, blank) = ("9".repeat(5_000), "\n".repeat(10_001));
    let first_lines = ["", "0", "x\u{1b}é", "4294967296", "1 2", &long, &blank];
    let games = ["450", "450\n1 2", "450\n-1 0 0", "450\n1 1 1", "450\n0 0 100", "1\n100 0 0"];
    let inputs = first_lines.into_iter().chain(games).map(|input| (None, input));
    for (argument, input) in inputs.chain([(Some("--help"), "")]) {
        alike(programs, |program| {
            let (status, stderr) = run(program, argument, input, Duration::ZERO, "")?;
            // On a busy machine the guard may speak up in one run and not in the other.
            let errors: Vec<&str> = stderr.lines().filter(|it| !it.starts_with(GUARD)).collect();
            ensure!(!errors.is_empty(), "{} has no error for {input:?}", program.display());
            Ok(format!("{errors:?} and exits with {status:?}"))
        })?;
    }

    // Which step the guard takes, and when, depends on the speeds that it has measured.
    alike(programs, |program| {
        let line = start_late(program)?.replace("a short hypothesis list", "halving");
        ensure!(line.starts_with(GUARD), "{} says {line:?} when late", program.display());
        Ok(format!("{:?}", line.replace(|it: char| it.is_ascii_digit(), "")))
    })?;
    println!("Both gave the same messages for bad input, and for a judge that starts late.");
    Ok(())
}

/// The stderr of `program` when the judge says Q only after the time limit, and then answers the
/// two queries by which the guard measures speeds, and no more.
pub(super) fn start_late(program: &Path) -> Result<String> {
    let (base, limit) = (Base::CONTEST, QueryLimit::HARDEST);
    let mut solver = Solver::new(base, limit, Effort::Contest, Solver::DEFAULT_SEED);
    let mut lines = format!("{}\n", limit.get());
    for _ in 0..2 {
        let feedback = Secret::from_seed(base, 0).score(&solver.query()?);
        solver.observe(feedback)?;
        lines += &format!("{feedback}\n");
    }
    // These blank lines overfill the pipe, so the pause cannot begin before the program's clock.
    let padding = format!("{:1000}\n", "").repeat(2_000);
    Ok(run(program, None, &padding, TIME_LIMIT, &lines)?.1)
}

fn alike([binary, submission]: [&Path; 2], say: impl Fn(&Path) -> Result<String>) -> Result<()> {
    let (one, other) = (say(binary)?, say(submission)?);
    ensure!(one == other, "the binary says {one}, but the submission says {other}");
    Ok(())
}

/// The exit status and stderr of `program`, given `input`, and `rest` after a pause.
fn run(
    program: &Path,
    argument: Option<&str>,
    input: &str,
    pause: Duration,
    rest: &str,
) -> Result<(Option<i32>, String)> {
    let mut command = Command::new(program);
    command.args(argument).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn()?;
    if let Some(mut stdin) = child.stdin.take() {
        // A program may stop reading at the first fault, so a failed write is no error.
        let _ = stdin.write_all(input.as_bytes());
        thread::sleep(pause);
        let _ = stdin.write_all(rest.as_bytes());
    }
    let output = child.wait_with_output()?;
    Ok((output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned()))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_different_or_missing_message_fails() {
        let error = compare(["sh", "sh"].map(Path::new)).unwrap_err().to_string();
        assert_eq!(error, "sh has no error for \"\"");
        let error = compare(["mkdir", "rmdir"].map(Path::new)).unwrap_err().to_string();
        assert!(error.starts_with("the binary says [\"") && error.contains("rmdir"), "{error}");
    }
}
