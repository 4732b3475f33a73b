#![no_main]

use dungeon_testkit::fuzz::{OracleGame, brute_force};

libfuzzer_sys::fuzz_target!(|game: OracleGame| brute_force(&game));
