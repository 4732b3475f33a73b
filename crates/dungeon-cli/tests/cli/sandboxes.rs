//! Emulators and sandboxes, which give less than Linux does. `sandbox.c` stands in for them.

use crate::scratch::Scratch;
use crate::scratch::processes::{eventually, state};

const LACKS: [&str; 4] = ["prctl", "VmHWM", "children", "proc"];
const SANDBOX: &str = "env LD_PRELOAD=./sandbox.so";

fn with_sandbox() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("sandbox.c", include_str!("sandbox.c"));
    scratch.run("cc -shared -fPIC -o sandbox.so sandbox.c -ldl", 0);
    scratch
}

#[test]
fn a_correct_program_wins_whatever_is_missing() {
    let scratch = with_sandbox();
    for lacks in LACKS.into_iter().chain([&*LACKS.join(",")]) {
        for command in [
            "judge --time-limit 60 -- dungeon solve --effort safe",
            "bench --games 2 --effort safe",
        ] {
            scratch.run(&format!("{SANDBOX} LACKS={lacks} dungeon {command}"), 0);
        }
    }
}

#[test]
fn the_programs_group_is_killed_whatever_is_missing() {
    let scratch = with_sandbox();
    scratch.write("program", "sleep 100 & echo $! > pid; echo 7; wait");
    for lacks in LACKS {
        let line = format!("{SANDBOX} LACKS={lacks} dungeon judge --time-limit 60 -- sh program");
        assert!(scratch.run(&line, 1).stdout.starts_with("verdict  WA"));
        let pid = scratch.await_pid("pid");
        eventually(|| matches!(state(pid), None | Some('Z')));
    }
}

#[test]
fn a_program_that_takes_too_much_memory_is_stopped_though_no_peak_is_kept() {
    let scratch = with_sandbox();
    scratch.write("program", "(head -c 100000000 /dev/zero; sleep 100) | tail -n 1");
    let judge = "dungeon judge --json --time-limit 60 --memory-limit 32 -- sh program";
    for lacks in ["VmHWM", "VmHWM,children,prctl"] {
        let report = scratch.run(&format!("{SANDBOX} LACKS={lacks} {judge}"), 1).json();
        assert_eq!(report["verdict"], "MLE");
        assert!(report["wall_seconds"].as_f64().unwrap() < 60.0);
    }
}

#[test]
fn a_busy_program_behind_a_wrapper_gets_no_hint_to_flush_whatever_is_missing() {
    let scratch = with_sandbox();
    scratch.write("program", "read q; (while :; do :; done); exit");
    for lacks in ["prctl", "prctl,children", "prctl,proc"] {
        let judge = "dungeon judge --json --time-limit 0.7 -- sh program";
        let report = scratch.run(&format!("{SANDBOX} LACKS={lacks} {judge}"), 1).json();
        // On a busy machine the reason goes on to say so.
        let reason = report["reason"].as_str().unwrap().split("; the program waited").next();
        assert_eq!(reason, Some("0.7 s ran out before query 1"), "{lacks}");
    }
}

#[test]
fn without_proc_a_program_is_not_charged_for_the_judges_memory() {
    let scratch = with_sandbox();
    let judge = "dungeon judge --time-limit 60 --memory-limit 1 -- true";
    let table = scratch.run(&format!("{SANDBOX} LACKS=proc {judge}"), 1).stdout;
    assert!(table.starts_with("verdict  WA") && table.contains("memory   unknown"), "{table}");
}

#[test]
fn bench_finds_its_solver_though_the_running_file_is_an_emulator() {
    let scratch = with_sandbox();
    // The dynamic loader runs a program within its own process, as qemu-user does.
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    let loader = maps.split_whitespace().find(|word| word.contains("/ld-")).unwrap();
    let guest = env!("CARGO_BIN_EXE_dungeon");
    let bench = "bench --games 2 --effort safe";
    scratch.run(&format!("{SANDBOX} 'GUEST={guest}' {loader} '{guest}' {bench}"), 0);
}

#[test]
fn a_file_is_written_though_it_cannot_be_synced_but_not_if_the_disk_fails() {
    let scratch = with_sandbox();
    for seed in [1, 2] {
        scratch.run(&format!("{SANDBOX} LACKS=fsync dungeon gen --seed {seed} --out case"), 0);
    }
    scratch.run(&format!("{SANDBOX} LACKS=disk dungeon gen --out case"), 2);
    assert_eq!(scratch.read("case"), scratch.run("dungeon gen --seed 2", 0).stdout);
    let interactor = "dungeon interactor case answer source score";
    scratch.feed("", &format!("{SANDBOX} LACKS=fsync {interactor}"), 1);
    assert_eq!(scratch.read("score"), "0\n");
}
