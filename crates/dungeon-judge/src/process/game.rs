//! One game from start to verdict, and the order in which faults count.

use std::cell::RefCell;
use std::io::BufReader;
use std::process::{Command, Stdio};

use super::contestant::Contestant;
use super::link::{Link, Stop, Stream};
use super::{Outcome, RunError, Runner, Stderr};
use crate::{Fault, Referee};

pub(super) fn run(runner: &Runner, mut referee: Referee) -> Result<Outcome, RunError> {
    let link = RefCell::new(Link::new(runner, start(runner)?).map_err(RunError::System)?);
    let said = referee.converse(BufReader::new(Stream(&link)), Stream(&link)).err();
    let mut link = link.into_inner();

    // A whole wrong line loses at once. One cut off by the end of output may be a crash's doing.
    let lost_on_a_line = said.is_some() && link.stop.is_none() && !link.output_has_ended();
    let output_had_ended = link.output_has_ended();
    link.look();
    if !lost_on_a_line {
        link.await_exit();
    }
    let wall_time = link.wall_time();
    link.read_stderr().map_err(RunError::System)?;
    let bill = link.contestant.finish().map_err(RunError::System)?;
    let peak_memory_bytes = link.seen.peak_bytes.max(bill.peak_memory_bytes.unwrap_or(0));

    let (secret, transcript) = referee.into_record();
    let query = (!transcript.is_won()).then(|| transcript.queries() + 1);
    let limit = runner.time_limit;
    let fault = match link.stop {
        Some(Stop::Interrupted) => return Err(RunError::Interrupted),
        Some(Stop::Failed(cause)) => return Err(RunError::System(cause)),
        _ if lost_on_a_line || matches!(said, Some(Fault::TooManyQueries(_))) => said,
        _ if query.is_some() && transcript.is_used_up() => Some(Fault::Unsolved(transcript.limit)),
        _ if peak_memory_bytes > runner.memory_limit_bytes => {
            Some(Fault::Memory { limit_bytes: runner.memory_limit_bytes })
        }
        // It closed its output without a win, and lost then, however long it went on.
        Some(_) if output_had_ended && said.is_some() => said,
        Some(_) => {
            let idle = !link.seen.running && bill.cpu_time < wall_time / 2;
            Some(Fault::WallTime { query, limit, idle })
        }
        None if bill.cpu_time > limit => Some(Fault::CpuTime { limit }),
        None if !bill.status.success() => Some(Fault::Crashed { query, status: bill.status }),
        None => said,
    };
    Ok(Outcome {
        fault,
        transcript,
        secret,
        wall_time,
        cpu_time: bill.cpu_time,
        peak_memory_bytes,
        stderr: link.stderr_tail.into(),
    })
}

fn start(runner: &Runner) -> Result<Contestant, RunError> {
    let mut command = Command::new(&runner.program);
    command.args(&runner.args).stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(match runner.stderr {
        Stderr::Inherit => Stdio::inherit(),
        Stderr::Capture => Stdio::piped(),
    });
    Contestant::start(command)
        .map_err(|cause| RunError::Start { program: runner.program.clone(), cause })
}
