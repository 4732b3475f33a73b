//! A look at running processes through Linux's `/proc`. Elsewhere it sees nothing.

use std::fs;

/// Bounds the time of one look, whatever the contestant forks.
const MAX_TASKS: usize = 256;

/// A process and its descendants at one moment.
#[derive(Clone, Copy, Default)]
pub(super) struct Snapshot {
    /// The highest resident memory that any one of them has had.
    pub(super) peak_bytes: u64,
    /// Whether any is computing, or would if it had a processor.
    pub(super) running: bool,
}

pub(super) fn look_at(leader: u32) -> Snapshot {
    let mut snapshot = Snapshot::default();
    let mut pending = vec![leader];
    let mut budget = MAX_TASKS;
    // A process may end at any point of the walk, and then has nothing to add.
    while let Some(pid) = pending.pop() {
        let status = fs::read(format!("/proc/{pid}/status")).unwrap_or_default();
        let status = String::from_utf8_lossy(&status);
        snapshot.peak_bytes = snapshot.peak_bytes.max(peak_bytes(&status));
        snapshot.running |= field(&status, "State:") == Some("R");

        let tasks = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
        for task in tasks.take(budget) {
            budget -= 1;
            let children = fs::read_to_string(task.path().join("children")).unwrap_or_default();
            let children = children.split_whitespace().filter_map(|pid| pid.parse::<u32>().ok());
            pending.extend(children.take(budget));
        }
    }
    snapshot
}

/// The judge's own peak.
pub(super) fn own_peak_bytes() -> u64 {
    peak_bytes(&String::from_utf8_lossy(&fs::read("/proc/self/status").unwrap_or_default()))
}

fn peak_bytes(status: &str) -> u64 {
    field(status, "VmHWM:").and_then(|kilobytes| kilobytes.parse().ok()).unwrap_or(0u64) << 10
}

fn field<'a>(status: &'a str, name: &str) -> Option<&'a str> {
    status.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()
}
