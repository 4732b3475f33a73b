#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| dungeon_testkit::fuzz::judge_lines(bytes));
