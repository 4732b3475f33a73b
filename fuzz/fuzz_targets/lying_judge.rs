#![no_main]

use dungeon_testkit::fuzz::{LyingGame, lying_judge};

libfuzzer_sys::fuzz_target!(|game: LyingGame| lying_judge(&game));
