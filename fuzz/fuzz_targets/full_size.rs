#![no_main]

use dungeon_testkit::fuzz::{FullGame, full_size};

libfuzzer_sys::fuzz_target!(|game: FullGame| full_size(&game));
