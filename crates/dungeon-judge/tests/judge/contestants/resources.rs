//! The memory and the time that a contestant is charged for.

use std::process::Command;
use std::time::{Duration, Instant};

use dungeon_judge::{Event, Referee, Runner, Verdict};
use dungeon_model::{Base, QueryLimit};

use super::{AMPLE, assert_lost, assert_won, play, script};

/// Compiles a contestant that a shell cannot play, with the C compiler that links Rust programs.
fn compile(name: &str, source: &str) -> String {
    let program = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(format!("{program}.c"), source).unwrap();
    let arguments = ["-pthread", "-o", &program, &format!("{program}.c")];
    assert!(Command::new("cc").args(arguments).status().unwrap().success());
    program
}

#[test]
fn a_tiny_program_is_not_charged_for_a_large_judge() {
    let ballast = std::hint::black_box(vec![1u8; 96 << 20]);
    let outcome = play(script(r#"read q; echo "$1"; read r"#).memory_limit_mb(32));
    assert_won(&outcome, 1);
    assert!(outcome.peak_memory_bytes > 100 << 10, "{}", outcome.peak_memory_bytes);
    drop(ballast);
}

#[test]
fn a_child_that_takes_too_much_memory_is_stopped() {
    // `tail` must keep the whole of a line that has not ended.
    let hog = "(head -c 200000000 /dev/zero; sleep 100) | tail -n 1";
    let outcome = play(script(hog).memory_limit_mb(32));
    assert_lost(&outcome, Verdict::MemoryLimitExceeded, "used more than 32 MB of memory");
    assert!(outcome.peak_memory_bytes > 32 << 20 && outcome.wall_time < AMPLE);
}

#[test]
fn the_referees_thinking_is_not_charged() {
    let referee = Referee::adversary(Base::CONTEST, QueryLimit::new(500).unwrap(), 1);
    let start = Instant::now();
    let (mut asked, mut thinking) = (None, Duration::ZERO);
    let outcome = script(r#"yes "$2""#).watch(referee, |event| match event {
        Event::Query(_) => asked = Some(Instant::now()),
        Event::Reply(_) => thinking += asked.map_or(Duration::ZERO, |asked| asked.elapsed()),
        Event::Stderr(_) => {}
    });
    let outcome = outcome.unwrap();
    assert_eq!(outcome.verdict(), Verdict::QueryLimitExceeded);
    // The two are separate parts of the game's time, so this holds under any load.
    assert!(outcome.wall_time + thinking <= start.elapsed(), "{:?}", outcome.wall_time);
}

#[test]
fn memory_is_watched_after_the_main_thread_has_exited() {
    let source = "#include <pthread.h>
        #include <unistd.h>
        static volatile char heap[64 << 20];
        static void *grow(void *main_thread) {
            pthread_join((pthread_t)main_thread, 0);
            for (unsigned at = 0; at < sizeof heap; at += 4096) heap[at] = 1;
            for (;;) pause();
        }
        int main(void) {
            pthread_t thread;
            pthread_create(&thread, 0, grow, (void *)pthread_self());
            pthread_exit(0);
        }";
    let outcome =
        play(Runner::new(compile("threads", source)).time_limit(AMPLE).memory_limit_mb(32));
    assert_eq!(outcome.verdict(), Verdict::MemoryLimitExceeded);
    assert!(outcome.wall_time < AMPLE);
}

#[test]
fn the_stack_may_grow_to_the_memory_limit() {
    let source = "static int dive(int depth) {
            volatile char frame[100] = {0};
            return depth ? dive(depth - 1) + frame[0] : 0;
        }
        int main(void) { return dive(300000); }";
    let deep = script(&format!(r#"'{}' && echo "$1""#, compile("recursion", source)));
    assert_won(&play(deep.clone()), 1);
    assert_won(&play(deep.clone().memory_limit_mb(u64::MAX)), 1);
    assert_eq!(play(deep.memory_limit_mb(16)).verdict(), Verdict::MemoryLimitExceeded);
}
