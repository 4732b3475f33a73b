#![no_main]

use dungeon_testkit::fuzz::{HonestGame, honest_judge};

libfuzzer_sys::fuzz_target!(|game: HonestGame| honest_judge(&game));
