#![no_main]

use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use dungeon_testkit::fuzz::{Stream, player_loop};

/// A game of the contest's size costs far more than a small one, and such games would take most
/// of a run. So they get one part in this many of its time, and are skipped while they have had more.
const PARTS: u32 = 10;
/// They get this much more from the start, so that their seeds are played, and so is a saved failure.
const HEAD_START: Duration = Duration::from_secs(2);

static START: LazyLock<Instant> = LazyLock::new(Instant::now);
static FULL_SIZE_TIME: Mutex<Duration> = Mutex::new(Duration::ZERO);

libfuzzer_sys::fuzz_target!(|stream: Stream| {
    if !stream.is_full_size() {
        return player_loop(&stream);
    }
    let mut spent = FULL_SIZE_TIME.lock().unwrap();
    if *spent < HEAD_START + START.elapsed() / PARTS {
        let started = Instant::now();
        player_loop(&stream);
        *spent += started.elapsed();
    }
});
