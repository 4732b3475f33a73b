//! What a lost game says of the stack, and of too much memory.

use crate::scratch::Scratch;

const ADVICE: &str =
    "used more than 64 MB of memory: look for endless recursion, or for data that keeps growing";

/// It grows a stack of so many MB, hardly touches it, and then ends as it is told. The judge looks at
/// its memory before the first reply, so no test depends on when else it looks.
const SOURCE: &str = r#"#include <signal.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <unistd.h>
    static int dive(int megabytes) {
        volatile char frame[1 << 20];
        frame[0] = 0;
        return (megabytes > 1 ? dive(megabytes - 1) : 0) + frame[0];
    }
    int main(int count, char **words) {
        dive(atoi(words[1]));
        puts("00 ?? ?? ??");
        fflush(stdout);
        scanf("%*d %*d %*d %*d");
        const char *ending = words[2];
        if (!strcmp(ending, "crash")) raise(SIGSEGV);
        if (!strcmp(ending, "wait")) pause();
        if (!strcmp(ending, "win")) puts("10 01 11 00");
        while (!strcmp(ending, "leak")) memset(malloc(1 << 20), 1, 1 << 20);
    }"#;

fn with_program() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("main.c", SOURCE);
    scratch.run("cc main.c", 0);
    scratch
}

/// The verdict and the reason of a lost game, from `judge` and from `bench`.
fn losses(scratch: &Scratch, arguments: &str) -> [(String, String); 2] {
    [("judge", ""), ("bench --games 1", "/worst")].map(|(command, game)| {
        let line = format!("dungeon {command} --json --base 2 --memory-limit 64 {arguments}");
        let report = scratch.run(&line, 1).json();
        let field = |name| report.pointer(game).unwrap()[name].as_str().unwrap().to_owned();
        (field("verdict"), field("reason"))
    })
}

#[test]
fn any_lost_game_states_a_large_stack() {
    let scratch = with_program();
    for (arguments, expected) in [
        ("--time-limit 60 -- ./a.out 40 crash", "RE"),
        ("--time-limit 60 -- ./a.out 40 exit", "WA"),
        ("--time-limit 60 -- ./a.out 40 leak", "MLE"),
        ("--time-limit 3 -- ./a.out 40 wait", "TLE"),
        // The process with the stack is not the one with the most memory.
        ("--time-limit 60 -- sh -c './a.out 40 exit; tail /dev/zero'", "MLE"),
    ] {
        for (verdict, reason) in losses(&scratch, arguments) {
            assert_eq!(verdict, expected, "{arguments}");
            assert!(reason.ends_with("; the stack grew to at least 40 MB"), "{reason}");
        }
    }
}

#[test]
fn every_mle_gets_the_same_advice_whatever_its_stack() {
    let scratch = with_program();
    for (megabytes, fact) in [(1, ""), (30, ""), (50, "; the stack grew to at least 50 MB")] {
        let arguments = format!("--time-limit 60 -- ./a.out {megabytes} leak");
        for (_, reason) in losses(&scratch, &arguments) {
            assert_eq!(reason, format!("{ADVICE}{fact}"));
        }
    }
}

#[test]
fn endless_recursion_meets_the_memory_limit_whatever_its_frames() {
    let scratch = Scratch::new();
    let source = "static int dive(void) {
            volatile char frame[BYTES];
            frame[0] = 0;
            return dive() + frame[0];
        }
        int main(void) { return dive(); }";
    scratch.write("main.c", source);
    for bytes in [100, 40_000, 400_000] {
        scratch.run(&format!("cc -DBYTES={bytes} main.c"), 0);
        for (verdict, reason) in losses(&scratch, "--time-limit 60 -- ./a.out") {
            assert_eq!(verdict, "MLE", "{bytes}");
            assert!(reason.starts_with(&format!("{ADVICE}; the stack grew")), "{reason}");
        }
    }
}

#[test]
fn a_won_game_says_nothing_of_its_stack() {
    let scratch = with_program();
    scratch.write("case", "9 10 01 11 00");
    let line = "dungeon judge --json --case case --time-limit 60 -- ./a.out 40 win";
    assert_eq!(scratch.run(line, 0).json()["reason"], "query 2 was the secret");
}
