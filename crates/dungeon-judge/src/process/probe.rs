//! A look at running processes through Linux's `/proc`. Elsewhere it sees nothing.
//!
//! A process may end at any point of a look, and then has nothing to add.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use nix::sys::signal::Signal;
use nix::unistd::Pid;

/// Bounds the time of one look, whatever the contestant forks.
const MAX_THREADS: usize = 1024;

/// Every process below `root`, parents before their children.
pub(super) fn descendants(root: Pid) -> Vec<Pid> {
    if !Path::new(&format!("/proc/{root}/task/{root}/children")).exists() {
        return descendants_by_parent(root);
    }
    let mut found = vec![root];
    let (mut visited, mut budget) = (0, MAX_THREADS);
    while let Some(&process) = found.get(visited) {
        for thread in threads(process).take(budget) {
            budget -= 1;
            let children = read(thread.join("children"));
            let children = children.split_whitespace().filter_map(|id| id.parse().ok());
            found.extend(children.map(Pid::from_raw).take(budget));
        }
        visited += 1;
    }
    found.split_off(1)
}

/// The same where children are not listed, as in older gVisor. To be quick it reads only the ids
/// above `root`, so it misses a process that started after the ids had wrapped around.
fn descendants_by_parent(root: Pid) -> Vec<Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let mut younger: Vec<Pid> = ids.map(Pid::from_raw).filter(|&id| id > root).collect();
    younger.sort();
    let mut found = vec![root];
    for process in younger.into_iter().take(MAX_THREADS) {
        let Some(stat) = Stat::of(format!("/proc/{process}").into()) else { continue };
        if found.contains(&stat.parent) {
            found.push(process);
        }
    }
    found.split_off(1)
}

/// The memory of one process. What is not to be seen is 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Memory {
    /// The most that it has had resident. gVisor keeps no peak, so there it is what it has now.
    pub(super) peak_bytes: u64,
    /// How far the stack of its main thread has grown, whether or not that is resident.
    pub(super) stack_bytes: u64,
}

pub(super) fn memory(process: Pid) -> Memory {
    // The threads share their memory, but one that has exited, even the main one, shows none.
    let seen = threads(process).find_map(|thread| {
        let status = read(thread.join("status"));
        let bytes = |name| {
            let field = status.lines().find_map(|line| line.strip_prefix(name))?;
            let kilobytes: u64 = field.split_whitespace().next()?.parse().ok()?;
            Some(kilobytes << 10)
        };
        Some(Memory {
            peak_bytes: bytes("VmHWM:").or_else(|| bytes("VmRSS:"))?,
            stack_bytes: bytes("VmStk:").unwrap_or(0),
        })
    });
    seen.unwrap_or_default()
}

/// Whether no thread below `root` is computing, waiting for a processor, or stopped.
pub(super) fn is_all_asleep(root: Pid) -> bool {
    let processes = descendants(root);
    // A sandbox may hide them. Other systems always do, and go by processor time alone.
    if processes.is_empty() && cfg!(target_os = "linux") {
        return false;
    }
    let mut stats = processes.into_iter().flat_map(threads).take(MAX_THREADS).filter_map(Stat::of);
    stats.all(|stat| !matches!(stat.state, 'R' | 'T' | 't'))
}

/// The longest that any one thread below `root` has been ready to run, and had no processor. It is 0 if
/// the kernel does not count that. A thread that has ended has taken its count with it.
pub(super) fn longest_wait_for_a_processor(root: Pid) -> Duration {
    let threads = descendants(root).into_iter().flat_map(threads).take(MAX_THREADS);
    // The fields are the nanoseconds on a processor, those in the queue for one, and the turns.
    let waits =
        threads.filter_map(|thread| read(thread.join("schedstat")).split(' ').nth(1)?.parse().ok());
    Duration::from_nanos(waits.max().unwrap_or(0))
}

/// Whether `process` is stopped under `ptrace`, as at a breakpoint.
pub(super) fn is_held_by_debugger(process: Pid) -> bool {
    Stat::of(format!("/proc/{process}").into()).is_some_and(|stat| stat.state == 't')
}

/// The group of `process`, if a terminal has stopped it: for using it, or by Ctrl-Z.
pub(super) fn group_stopped_by_terminal(process: Pid) -> Option<Pid> {
    let stat = Stat::of(format!("/proc/{process}").into())?;
    (stat.state == 'T' && stat.stop_signal != Signal::SIGSTOP as i32).then_some(stat.group)
}

/// Fields 3, 4, 5 and 52 of `proc_pid_stat(5)`.
struct Stat {
    state: char,
    parent: Pid,
    group: Pid,
    /// Older kernels give 0.
    stop_signal: i32,
}

impl Stat {
    fn of(directory: PathBuf) -> Option<Self> {
        let text = read(directory.join("stat"));
        // Field 2 is a name in brackets, which may hold spaces and brackets itself.
        let fields: Vec<&str> = text.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3);
        Some(Self {
            state: field(3)?.parse().ok()?,
            parent: Pid::from_raw(field(4)?.parse().ok()?),
            group: Pid::from_raw(field(5)?.parse().ok()?),
            stop_signal: field(52)?.parse().ok()?,
        })
    }
}

fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{process}/task"));
    entries.into_iter().flatten().flatten().map(|entry| entry.path())
}

fn read(path: PathBuf) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}
