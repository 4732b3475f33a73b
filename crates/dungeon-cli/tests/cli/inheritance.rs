//! The caller's variables and limits do not change a verdict.

use crate::scratch::Scratch;

const STARTER: &str = include_str!("../../../../docs/starter/main.py");

/// Checks that the `program` is told to flush, though the judge runs behind `wrapper`.
#[track_caller]
fn assert_told_to_flush(scratch: &Scratch, wrapper: &str, program: &str) {
    for (command, result) in [("judge", ""), ("bench --games 1", "/worst")] {
        let line =
            format!("{wrapper} dungeon {command} --json --base 2 --time-limit 3 -- {program}");
        let report = scratch.run(&line, 1).json();
        let game = report.pointer(result).unwrap();
        assert_eq!((&game["verdict"], &game["queries"]), (&"TLE".into(), &0.into()), "{line}");
        assert!(game["reason"].as_str().unwrap().ends_with("and flush"), "{game}");
    }
}

#[test]
fn a_missing_flush_in_python_is_hidden_only_if_the_command_asks_for_that() {
    let scratch = Scratch::new();
    // Unlike `input`, `readline` does not flush.
    let program = STARTER.replace(", flush=True", "").replace("input()", "sys.stdin.readline()");
    scratch.write("main.py", program);
    // A launcher such as pyenv's may take a good part of the time limit.
    let python = scratch.run("python3 -c 'import sys; print(sys.executable, end=\"\")'", 0).stdout;
    assert_told_to_flush(&scratch, "env PYTHONUNBUFFERED=1", &format!("'{python}' main.py 2"));
    for python in ["env PYTHONUNBUFFERED=1 python3", "python3 -u"] {
        scratch.run(&format!("dungeon judge --base 2 --time-limit 60 -- {python} main.py 2"), 0);
    }
}

#[test]
fn a_missing_flush_in_c_is_hidden_only_if_the_command_asks_for_that() {
    let scratch = Scratch::new();
    let source = r#"#include <stdio.h>
        int main(void) {
            char line[99];
            while (fgets(line, sizeof line, stdin)) puts("?? ?? ?? ??");
        }"#;
    scratch.write("main.c", source);
    scratch.run("cc main.c", 0);
    assert_told_to_flush(&scratch, "stdbuf -oL", "./a.out");
    let line = "dungeon judge --json --base 2 --time-limit 60 -- stdbuf -oL ./a.out";
    assert_eq!(scratch.run(line, 1).json()["verdict"], "QLE");
}

#[test]
fn every_other_variable_is_passed_on() {
    let scratch = Scratch::new();
    let passed = "PYTHONPATH=lib MY_STDBUF=L UNBUFFERED=1";
    let withheld = "PYTHONUNBUFFERED=1 GFORTRAN_UNBUFFERED_ALL=y STDBUF1=U PERLIO=:unix";
    let judge = "dungeon judge --time-limit 60 -- sh -c 'env > variables'";
    scratch.run(&format!("env {passed} {withheld} {judge}"), 1);
    let variables = scratch.read("variables");
    let has = |variable: &&str| variables.lines().any(|line| line == *variable);
    let found: Vec<_> = passed.split(' ').chain(withheld.split(' ')).filter(has).collect();
    assert_eq!(found.join(" "), passed);
}

#[test]
fn the_library_of_stdbuf_is_not_preloaded_but_any_other_is() {
    let scratch = Scratch::new();
    let judge = "dungeon judge --time-limit 60 -- sh -c 'echo ${LD_PRELOAD-unset} > preloaded'";
    let library = scratch.run("env -u LD_PRELOAD stdbuf -oL printenv LD_PRELOAD", 0).stdout;
    for (given, passed) in [
        ("STDBUF", "unset"),
        (": STDBUF ", "unset"),
        ("libm.so.6:STDBUF", "libm.so.6"),
        ("libm.so.6 STDBUF", "libm.so.6"),
        ("STDBUF  libm.so.6:libc.so.6", "libm.so.6:libc.so.6"),
    ] {
        let given = given.replace("STDBUF", library.trim_end());
        scratch.run(&format!("env 'LD_PRELOAD={given}' {judge}"), 1);
        assert_eq!(scratch.read("preloaded").trim_end(), passed, "{given}");
    }
}

#[test]
fn a_crash_dumps_no_core_but_the_command_may_ask_for_one() {
    let scratch = Scratch::new();
    let judge = |program: &str| {
        scratch.write("program", program);
        let line = "ulimit -Sc $(ulimit -Hc); dungeon judge --json --time-limit 60 -- sh program";
        scratch.run(&format!("sh -c '{line}'"), 1).json()
    };
    let core_limits = |text: &str| -> Vec<String> {
        let row = text.lines().find_map(|row| row.strip_prefix("Max core file size")).unwrap();
        row.split_whitespace().take(2).map(str::to_owned).collect()
    };
    let hard = core_limits(&std::fs::read_to_string("/proc/self/limits").unwrap()).remove(1);
    let soft = if hard == "0" { "0" } else { "1" };

    assert_eq!(judge("cat /proc/self/limits > limits; kill -ABRT $$")["verdict"], "RE");
    assert_eq!(core_limits(&scratch.read("limits")), [soft, &hard]);
    assert_eq!(scratch.run("ls", 0).stdout, "limits\nprogram\n");

    judge("ulimit -Sc $(ulimit -Hc); cat /proc/self/limits > limits");
    assert_eq!(core_limits(&scratch.read("limits")), [&*hard, &hard]);
}

#[test]
fn threads_that_fit_under_a_limit_of_address_space_also_fit_in_the_judge() {
    let scratch = Scratch::new();
    let source = "#include <pthread.h>
        static void *rest(void *nothing) { return nothing; }
        int main(void) {
            pthread_t threads[4];
            for (int at = 0; at < 4; at++) if (pthread_create(&threads[at], 0, rest, 0)) return 1;
        }";
    scratch.write("threads.c", source);
    scratch.run("cc -pthread -o threads threads.c", 0);
    scratch.write("program", "./threads && exec dungeon solve --base 3 --effort safe");
    for limit in ["-v", "-d"] {
        let judge = "dungeon judge --base 3 --time-limit 60 -- sh program";
        scratch.run(&format!("sh -c 'ulimit {limit} 2000000; {judge}'"), 0);
    }
}

#[test]
fn a_runtime_that_fills_any_finite_stack_at_its_start_is_not_charged_for_one() {
    let scratch = Scratch::new();
    // Ruby 3.3 does this, as Debian builds it.
    let source = "#include <alloca.h>
        #include <string.h>
        #include <sys/resource.h>
        int main(void) {
            struct rlimit stack;
            getrlimit(RLIMIT_STACK, &stack);
            if (stack.rlim_cur == RLIM_INFINITY) return 0;
            size_t bytes = stack.rlim_cur - (256 << 10);
            memset(alloca(bytes), 1, bytes);
        }";
    scratch.write("runtime.c", source);
    scratch.run("cc -fno-builtin-memset -o runtime runtime.c", 0);
    let judge = |prelude: &str, status| {
        scratch
            .write("program", format!("{prelude} ./runtime && exec dungeon solve --effort safe"));
        let line = "dungeon judge --json --time-limit 60 --memory-limit 64 -- sh program";
        scratch.run(line, status).json()["verdict"].clone()
    };
    assert_eq!(judge("", 0), "AC");
    assert_eq!(judge("ulimit -s 131072;", 1), "MLE");
}

#[test]
fn the_stack_has_only_the_callers_hard_limit() {
    let scratch = Scratch::new();
    scratch.write("program", "ulimit -Ss > limit");
    for (limits, expected) in [
        ("ulimit -Ss 4096", "unlimited"),
        ("ulimit -Ss 4096; ulimit -v 2000000", "unlimited"),
        ("ulimit -Ss 4096; ulimit -Hs 20000", "20000"),
    ] {
        scratch.run(&format!("sh -c '{limits}; dungeon judge --time-limit 60 -- sh program'"), 1);
        assert_eq!(scratch.read("limit").trim_end(), expected, "{limits}");
    }
}
