#![no_main]

use dungeon_testkit::fuzz::{SmallStream, player_loop};

libfuzzer_sys::fuzz_target!(|stream: SmallStream| player_loop(&stream));
