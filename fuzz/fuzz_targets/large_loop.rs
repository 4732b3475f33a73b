#![no_main]

use dungeon_testkit::fuzz::{LargeStream, player_loop};

libfuzzer_sys::fuzz_target!(|stream: LargeStream| player_loop(&stream));
