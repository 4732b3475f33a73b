//! What is shown of a program's stderr. The reports are cut down from those of real runtimes.

use serde_json::json;

use crate::scratch::Scratch;

/// A cause, and a report that has it. What stands between two `|` comes 1,024 times.
const REPORTS: [(&str, &str); 12] = [
    (
        "Assertion '__n < this->size()' failed.",
        "/usr/include/c++/12/bits/stl_vector.h:1123: std::vector<_Tp, _Alloc>::reference \
         std::vector<_Tp, _Alloc>::operator[](size_type) [with _Tp = int; _Alloc = std::allocator<int>; \
         reference = int&; size_type = long unsigned int]: Assertion '__n < this->size()' failed.",
    ),
    (
        "what():  vector::_M_range_check",
        "terminate called after throwing an instance of 'std::out_of_range'
  what():  vector::_M_range_check: __n (which is 5) >= this->size() (which is 3)",
    ),
    (
        "Error: attempt to subscript container",
        "/usr/include/c++/12/debug/vector:442:
In function:
    std::debug::vector<_Tp, _Allocator>::reference std::debug::vector<_Tp,

Error: attempt to subscript container with out-of-bounds index 5, but
container only holds 3 elements.

Objects involved in the operation:
    sequence \"this\" @ 0x7ffe9a25c050 {
      type = std::debug::vector<int, std::allocator<int> >;
    }",
    ),
    (
        "ERROR: AddressSanitizer: heap-buffer-overflow",
        "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x602000000024
READ of size 4 at 0x602000000024 thread T0
    #0 0x55b17882f969 in main main.cpp:7

SUMMARY: AddressSanitizer: heap-buffer-overflow main.cpp:7 in main
Shadow bytes around the buggy address:
=>0x0c047fff8000: fa fa 00 04[fa]fa fa fa fa fa fa fa fa fa fa fa
Shadow byte legend (one shadow byte represents 8 application bytes):
  Addressable:           00
  Heap left redzone:       fa
==7==ABORTING",
    ),
    (
        "runtime error: signed integer overflow",
        "main.cpp:12:29: runtime error: signed integer overflow: 2147483647 + 5
|    #0 0x55d0c8a5b5c1 in main main.cpp:12
|",
    ),
    (
        "KeyError: 7",
        "Traceback (most recent call last):
  File \"main.py\", line 4, in <module>
KeyError: 7

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
  File \"main.py\", line 5, in <module>
    raise ValueError(\"no slot\") from error
ValueError: no slot",
    ),
    (
        "TypeError: Cannot read properties of null",
        "e.js:1
null.x
     ^

TypeError: Cannot read properties of null (reading 'x')
|    at Module._compile (node:internal/modules/cjs/loader:1521:14)
|
Node.js v20.20.2",
    ),
    (
        "AssertionError [ERR_ASSERTION]",
        "AssertionError [ERR_ASSERTION]: Expected values to be strictly deep-equal:
+ actual - expected

  [
|-   13,
|  ]
    at Object.<anonymous> (e.js:1:19)

Node.js v20.20.2",
    ),
    (
        "Caused by: java.lang.ArrayIndexOutOfBoundsException",
        "Exception in thread \"main\" java.lang.RuntimeException: wrapped
\tat Main.main(Main.java:3)
Caused by: java.lang.ArrayIndexOutOfBoundsException: Index 3 out of bounds for length 1
|\tat Main.search(Main.java:2)
|\t... 1 more",
    ),
    (
        "java.lang.StackOverflowError",
        "Exception in thread \"main\" java.lang.StackOverflowError
|\tat Main$SolutionWithAQuiteLongName.searchTheRemainingSlots(Main.java:1)
|",
    ),
    (
        "fatal error: stack overflow",
        "runtime: goroutine stack exceeds 1000000000-byte limit
fatal error: stack overflow

|goroutine 1 [running]:
main.search(0x0?)
\t./main.go:4 +0x1c

|",
    ),
    (
        "index out of bounds: the len is 1",
        "thread 'main' panicked at main.rs:2:88:
index out of bounds: the len is 1 but the index is 3
stack backtrace:
|   0: main::search
|note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.",
    ),
];

fn in_full(report: &str) -> String {
    report.split('|').zip([1, 1024, 1]).map(|(part, times)| part.repeat(times)).collect()
}

/// The rows that `bench` shows of a program that writes `stderr`, and then exits with `status`.
fn shown(stderr: &str, status: u8, options: &str) -> Vec<String> {
    let scratch = Scratch::new();
    scratch.write("report", stderr);
    let program = format!("sh -c 'cat report >&2; exit {status}'");
    let ran =
        scratch.run(&format!("dungeon bench --games 1 --time-limit 60 {options} -- {program}"), 1);
    ran.stdout
        .lines()
        .filter_map(|line| line.strip_prefix("stderr   "))
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_cause_of_a_crash_is_within_ten_lines_in_every_runtime() {
    for (cause, report) in REPORTS {
        let report = in_full(report);
        for (notes, options) in [(0, ""), (1000, ""), (1000, "--against true")] {
            let rows = shown(&("a note\n".repeat(notes) + &report), 1, options);
            assert!(rows.len() <= 10 && rows.iter().any(|row| row.contains(cause)), "{rows:#?}");
            assert!(!rows.concat().contains(r"\t"), "{rows:#?}");
        }
    }
}

#[test]
fn the_cause_of_a_crash_is_in_the_saved_loss_and_on_the_page() {
    for (cause, report) in REPORTS {
        let scratch = Scratch::new();
        scratch.write("report", "a note\n".repeat(1000) + &in_full(report));
        let program = "--time-limit 60 -- sh -c 'cat report >&2; exit 1'";
        scratch.run(&format!("dungeon bench --games 1 --save-losses . {program}"), 1);
        assert!(scratch.read("seed-0.stderr") == scratch.read("report"), "{cause}");
        scratch.run(&format!("dungeon judge --html page {program}"), 1);
        let page = scratch.page_data("page");
        assert!(page["stderr"][0].as_str().unwrap().contains(cause), "{cause}");
        assert!(page["stderrExcerpt"].to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_stack_shows_a_crash_whose_status_was_lost_and_plain_notes_show_none() {
    let report = format!("Oops: a cause\n{}", "  a frame\n".repeat(9));
    assert_eq!(shown(&report, 0, "")[0], "Oops: a cause");
    assert_eq!(shown(&"a note\n".repeat(9), 0, "").len(), 3);
}

#[test]
fn notes_that_are_cut_show_no_crash() {
    let scratch = Scratch::new();
    // Over a MiB in all. The padding moves the cut through the lines.
    let program = r#"read q; for turn in $(seq 300); do
        yes "turn $turn cand 7 score 21" | head -n 200 >&2; printf "%0$((turn % 30))d\n" 0 >&2
        echo '00 ?? ?? ??'; read reply; done"#;
    scratch.write("program", program);
    let line = "dungeon bench --games 1 --base 2 --time-limit 90 --json -- sh program";
    let worst = &scratch.run(line, 1).json()["worst"];
    assert_eq!((&worst["verdict"], &worst["crash"]), (&json!("WA"), &json!([])));
}

#[test]
fn the_cause_of_a_crash_is_kept_at_the_end_of_a_line_of_any_length() {
    let scratch = Scratch::new();
    let cause = "a.out: main.c:9: main: Assertion `found' failed.";
    let report = format!("{}{cause}\nAborted\n", "a note;".repeat(200_000));
    scratch.write("report", &report);
    let bench = "dungeon bench --games 1 --time-limit 60 --save-losses .";
    let table = scratch.run(&format!("{bench} -- sh -c 'cat report >&2; exit 1'"), 1).stdout;
    assert!(table.contains(cause), "{table}");
    let (gap, last_mib) = report.split_at(report.len() - (1 << 20));
    assert!(scratch.read("seed-0.stderr") == format!("[{} bytes left out]\n{last_mib}", gap.len()));
}

#[test]
fn an_early_turn_keeps_the_end_of_a_long_line_before_a_short_one() {
    let scratch = Scratch::new();
    let program = r#"read q; for turn in $(seq 450); do
        printf '%03000d\nok\n' $turn >&2; echo '00 ?? ?? ??'; read reply; done"#;
    scratch.write("program", program);
    scratch.run("dungeon judge --base 2 --time-limit 90 --html page -- sh program", 1);
    let expected = format!("[956 bytes left out]\n{:02044}\nok\n", 7);
    assert_eq!(scratch.page_data("page")["stderr"][6], expected);
}

#[test]
fn the_first_error_is_shown_before_the_last_and_each_only_once() {
    let first = "main.cpp:3:7: runtime error: signed integer overflow";
    let last = "SUMMARY: AddressSanitizer: heap-buffer-overflow main.cpp:7 in main";
    let notes = "a note\n".repeat(20);
    let rows = shown(&format!("{first}\n{notes}{last}\n{notes}"), 1, "");
    assert_eq!(rows[..3], [first, last, "a note"]);
    assert_eq!(shown(&format!("{first}\n{notes}").repeat(2), 1, "")[..2], [first, "a note"]);

    let scratch = Scratch::new();
    scratch.write("report", format!("{first}\n{notes}{last}\n"));
    scratch.run("dungeon judge --time-limit 60 --html page -- sh -c 'cat report >&2; exit 1'", 1);
    assert_eq!(scratch.page_data("page")["stderrExcerpt"][0], first);
}

#[test]
fn an_error_with_a_mark_is_shown_though_many_notes_follow_it() {
    let scratch = Scratch::new();
    for cause in [
        "SUMMARY: AddressSanitizer: heap-buffer-overflow main.cpp:7 in main",
        "thread 'main' panicked at main.rs:7:5:\nindex out of bounds",
    ] {
        scratch.write("report", format!("a note\n{cause}\n{}", "more detail\n".repeat(40)));
        let line = "dungeon bench --games 1 --time-limit 60 -- sh -c 'cat report >&2; exit 1'";
        let table = scratch.run(line, 1).stdout;
        assert!(cause.lines().all(|line| table.contains(line)), "{table}");
    }
}

#[test]
fn an_error_that_a_winner_survives_is_shown() {
    let scratch = Scratch::new();
    let error = "main.cpp:3:7: runtime error: signed integer overflow";
    scratch.write("program", "cat report >&2; exec dungeon solve --base 3");
    let line = "dungeon bench --games 4 --seed 5 --base 3 --time-limit 60 -- sh program";
    // Only the last MiB is kept whole.
    let (few, many) = ("a note\n".repeat(2000), format!("{:>999}\n", "a note").repeat(2500));
    for (before, after) in [("", &*few), (&many, &many), (&few, "")] {
        scratch.write("report", format!("{before}{error}\n{after}"));
        let table = scratch.run(line, 0).stdout;
        let rows = format!("in 4 of the won games, first at seed 5\nstderr   {error}\n");
        assert!(table.contains("verdicts 4 AC") && table.contains(&rows), "{table}");
    }
    for error in [
        "\x1b[1ma.cpp:3:7:\x1b[1m\x1b[31m runtime error: \x1b[0mshift",
        "a note\npanic: boom",
        "recovered: runtime error: index out of range",
        "thread 'main' (7762) panicked at main.rs:7:5:",
    ] {
        scratch.write("report", error);
        assert!(scratch.run(line, 0).stdout.contains("warning  an error"), "{error}");
    }
    let notes = "a note\nSUMMARY: all fine\nAddressSanitizer: on\nno panic: no runtime error yet\n\
        check: no runtime error: ok\nnobody panicked at all\nwill_panic: false\n";
    scratch.write("report", notes);
    assert!(!scratch.run(line, 0).stdout.contains("stderr"));
}

#[test]
fn stderr_loses_its_colours_and_nothing_else() {
    let scratch = Scratch::new();
    scratch.write("note", "\u{1b}]left open\n\u{1b}[31mnote\u{1b}[0m\n解答\u{202e}");
    let line = "dungeon bench --games 1 --time-limit 60 -- sh -c 'cat note >&2'";
    let table = scratch.run(line, 1).stdout;
    assert!(table.contains("stderr   note\nstderr   解答\\u{202e}\n"), "{table}");
}
