#![no_main]

use dungeon_testkit::fuzz::{Stream, player_loop};

libfuzzer_sys::fuzz_target!(|stream: Stream| player_loop(&stream));
