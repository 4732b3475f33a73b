#![no_main]

use dungeon_testkit::fuzz::kernels;
use dungeon_testkit::recipes::Recipes;

libfuzzer_sys::fuzz_target!(|recipes: Recipes| kernels(&recipes));
