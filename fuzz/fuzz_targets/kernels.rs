#![no_main]

use dungeon_testkit::fuzz::kernels;
use dungeon_testkit::plans::Plans;

libfuzzer_sys::fuzz_target!(|plans: Plans| kernels(&plans));
