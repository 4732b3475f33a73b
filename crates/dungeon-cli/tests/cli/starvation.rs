//! What a TLE says on a busy machine. A test cannot ask for a quiet one, so the runner's unit tests
//! have the programs that are merely slow.

use std::fs;
use std::process::Child;

use crate::scratch::Scratch;

const REMARK: &str = "; the program waited at least ";

/// One processor, on which other programs leave a contestant a quarter of the time at most.
struct BusyProcessor {
    scratch: Scratch,
    /// The start of a command that runs on it.
    pinned: String,
    hogs: Vec<Child>,
}

impl BusyProcessor {
    fn new() -> Self {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let allowed = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:"));
        let last = allowed.unwrap().trim().rsplit(['-', ',']).next().unwrap();
        let (scratch, pinned) = (Scratch::new(), format!("taskset -c {last}"));
        // Each also ends by itself, should this process be killed.
        let hog = format!("{pinned} sh -c 'ulimit -t 30; while :; do :; done'");
        let hogs = (0..3).map(|_| scratch.command(&hog).spawn().unwrap()).collect();
        Self { scratch, pinned, hogs }
    }

    /// The reason and the wall time of the `script`'s TLE, under `judge` or `bench`.
    fn tle(&self, tool: &str, wrapper: &str, script: &str) -> (String, f64) {
        self.scratch.write("program", script);
        let pinned = &self.pinned;
        let line = format!(
            "dungeon {tool} --json --base 2 --time-limit 1 -- {pinned} {wrapper} sh program"
        );
        let report = self.scratch.run(&line, 1).json();
        let game = report.get("worst").unwrap_or(&report);
        assert_eq!(game["verdict"], "TLE", "{line}");
        (game["reason"].as_str().unwrap().to_owned(), game["wall_seconds"].as_f64().unwrap())
    }
}

impl Drop for BusyProcessor {
    fn drop(&mut self) {
        for hog in &mut self.hogs {
            hog.kill().unwrap();
            hog.wait().unwrap();
        }
    }
}

#[test]
fn a_starved_program_is_told_how_long_it_waited_even_behind_a_wrapper() {
    let processor = BusyProcessor::new();
    for (tool, wrapper, script) in [
        ("judge", "", "read q; while :; do :; done"),
        ("judge", "timeout 60", "read q; (while :; do :; done) | cat"),
        ("bench --games 1", "", "read q; (while :; do :; done); exit"),
    ] {
        let (reason, wall_seconds) = processor.tle(tool, wrapper, script);
        let (fault, wait) = reason.split_once(REMARK).expect(&reason);
        assert_eq!(fault, "1 s ran out before query 1");
        let seconds: f64 = wait.strip_suffix(" s for a processor").unwrap().parse().unwrap();
        assert!(0.25 <= seconds && seconds <= wall_seconds, "{reason}");
    }
}

#[test]
fn a_program_that_was_starved_but_then_came_to_rest_is_not_told() {
    let processor = BusyProcessor::new();
    // It works until it has waited for 0.3 s.
    let starve = "read q; until read ran waited turns < /proc/$$/schedstat; [ $waited -gt 300000000 ]; do :; done";
    for (rest, is_waiting_for_input) in
        [("read more", true), ("echo '?? ?? ?? ??'; sleep 60", false)]
    {
        let (reason, _) = processor.tle("judge", "", &format!("{starve}; {rest}"));
        assert!(!reason.contains(REMARK), "{reason}");
        assert_eq!(reason.ends_with("and flush"), is_waiting_for_input, "{reason}");
    }
}
