#![no_main]

use dungeon_testkit::fuzz::{FullGame, full_size};

libfuzzer_sys::fuzz_target!(|input: FullGame| full_size(&input));
