//! One game from start to verdict.

use std::sync::atomic::Ordering;

use super::link::{Link, Remains, Stop};
use super::ruling::{Dialogue, Evidence};
use super::{Event, Outcome, RunError, Runner, Stderr};
use crate::{Fault, Referee};

pub(super) fn run(
    runner: &Runner,
    mut referee: Referee,
    stderr: Stderr,
    watcher: &mut dyn FnMut(Event),
) -> Result<Outcome, RunError> {
    let mut link = Link::start(runner, stderr, watcher)?;
    let (dialogue, stop) = play(&mut link, &mut referee);
    let Remains {
        bill,
        wall_time,
        peak_memory_bytes,
        stack_bytes,
        was_running,
        was_idle,
        starved_for,
        unread_bytes,
        stderr,
    } = link.finish().map_err(RunError::System)?;
    if runner.interrupted.load(Ordering::Relaxed) {
        return Err(RunError::Interrupted);
    }
    let out_of_wall_time = match stop {
        Some(Stop::Interrupted) => return Err(RunError::Interrupted),
        Some(Stop::Failed(cause)) => return Err(RunError::System(cause)),
        Some(Stop::Time) => true,
        Some(Stop::Memory) | None => false,
    };

    let never_read_q =
        referee.transcript().queries() == 0 && unread_bytes > referee.opening().len();
    let (secret, transcript) = referee.into_record();
    let cpu_time = bill.cpu_time;
    let evidence = Evidence {
        dialogue,
        queries: transcript.queries(),
        limit: transcript.limit(),
        out_of_wall_time,
        was_running,
        was_idle,
        cpu_time,
        peak_memory_bytes,
        status: bill.status,
    };
    let fault = evidence.fault(runner.time_limit, runner.memory_limit_bytes);
    Ok(Outcome {
        fault,
        transcript,
        secret,
        wall_time,
        cpu_time,
        peak_memory_bytes,
        stack_bytes,
        never_read_q,
        starved_for,
        stderr: stderr.text,
        stderr_before_queries: stderr.before_queries,
    })
}

/// Holds the dialogue, and then waits for the exit unless that can no longer change the verdict.
fn play(link: &mut Link, referee: &mut Referee) -> (Dialogue, Option<Stop>) {
    match referee.converse_with(link) {
        Err(stop) => (Dialogue::CutShort, Some(stop)),
        Ok(None) => (Dialogue::Won, link.await_exit().err()),
        Ok(Some(fault @ Fault::TooManyQueries(_))) => (Dialogue::Refused(fault), None),
        // A line that was cut off by the end of the output may be a crash's doing.
        Ok(Some(fault)) if link.output_has_ended() => {
            (Dialogue::OutputEnded(fault), link.await_exit().err())
        }
        Ok(Some(fault)) => (Dialogue::Refused(fault), None),
    }
}
