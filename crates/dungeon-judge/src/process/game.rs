//! One game from start to verdict, and the order in which faults count.

use std::sync::atomic::Ordering;

use super::link::{Link, Remains, Stop};
use super::{Event, Outcome, RunError, Runner, Stderr};
use crate::{Fault, Referee};

pub(super) fn run(
    runner: &Runner,
    mut referee: Referee,
    stderr: Stderr,
    watcher: &mut dyn FnMut(Event),
) -> Result<Outcome, RunError> {
    let mut link = Link::start(runner, stderr, watcher)?;
    let (said, stop) = match converse(&mut link, &mut referee) {
        Ok(said) => (said, None),
        Err(stop) => (None, Some(stop)),
    };
    // A whole wrong line loses at once. One cut off by the end of output may be a crash's doing.
    let lost_on_a_line = said.is_some() && !link.output_has_ended();
    let stop = if lost_on_a_line { None } else { stop.or_else(|| link.await_exit().err()) };
    let Remains { bill, wall_time, peak_memory_bytes, was_idle, stderr } =
        link.finish().map_err(RunError::System)?;

    let (secret, transcript) = referee.into_record();
    let query = (!transcript.is_won()).then(|| transcript.queries() + 1);
    let limit = runner.time_limit;
    let fault = match stop {
        _ if runner.interrupted.load(Ordering::Relaxed) => return Err(RunError::Interrupted),
        Some(Stop::Interrupted) => return Err(RunError::Interrupted),
        Some(Stop::Failed(cause)) => return Err(RunError::System(cause)),
        _ if lost_on_a_line || matches!(said, Some(Fault::TooManyQueries(_))) => said,
        _ if query.is_some() && transcript.is_used_up() => Some(Fault::Unsolved(transcript.limit)),
        _ if peak_memory_bytes > runner.memory_limit_bytes => {
            Some(Fault::Memory { limit_bytes: runner.memory_limit_bytes })
        }
        // It closed its output without a win, and lost then, however long it went on.
        Some(_) if said.is_some() => said,
        Some(_) => Some(Fault::WallTime { query, limit, idle: was_idle }),
        None if bill.cpu_time > limit => Some(Fault::CpuTime { limit }),
        None if !bill.status.success() => Some(Fault::Crashed { query, status: bill.status }),
        None => said,
    };
    let cpu_time = bill.cpu_time;
    Ok(Outcome { fault, transcript, secret, wall_time, cpu_time, peak_memory_bytes, stderr })
}

/// Carries lines until the win, or until the referee finds a fault, which it returns.
fn converse(link: &mut Link, referee: &mut Referee) -> Result<Option<Fault>, Stop> {
    link.send(&referee.opening());
    while !referee.transcript().is_won() {
        let reply = match link.receive()? {
            Ok(line) => referee.respond(line.as_deref()),
            Err(cause) => Err(Fault::Unreadable { query: referee.awaited_query(), cause }),
        };
        // A program that ends within a tick is seen too, while it waits for a reply.
        if referee.transcript().queries() == 1 || referee.transcript().is_won() {
            link.look_at_memory();
        }
        match reply {
            Ok(reply) => link.send(&reply),
            Err(fault) => return Ok(Some(fault)),
        }
    }
    Ok(None)
}
