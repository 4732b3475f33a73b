#![no_main]

use dungeon_testkit::fuzz::{LargeGame, large_game};

libfuzzer_sys::fuzz_target!(|input: LargeGame| large_game(&input));
