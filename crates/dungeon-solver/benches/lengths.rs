//! What does each doubling of the list buy? Prints queries, CPU time and overflows for each, from
//! the fast effort's length to beyond the contest's. The output is the data of `docs/pictures`.

mod support;

use cpu_time::ThreadTime;
use dungeon_model::{Base, QueryLimit, Secret};
use dungeon_solver::Solver;
use dungeon_solver::probe::{self, Budget, Tuning};

const GAMES: u64 = 100;
const FIRST_SEED: u64 = 100_000;
const DOUBLINGS: usize = 12;

/// The sums over the games of one length.
#[derive(Clone, Copy, Default)]
struct Totals {
    queries: u32,
    cpu_seconds: f64,
    games_with_overflow: u32,
}

fn play(rows: usize, seed: u64, totals: &mut Totals) {
    let secret = Secret::from_seed(Base::CONTEST, seed);
    let (budget, limit) = (Budget { list_target: rows, ..Budget::MAX }, QueryLimit::HARDEST);
    let started = ThreadTime::now();
    let mut solver =
        probe::solver(Base::CONTEST, limit, budget, Tuning::FITTED, Solver::DEFAULT_SEED);
    totals.queries += support::win(&mut solver, &secret);
    totals.cpu_seconds += started.elapsed().as_secs_f64();
    totals.games_with_overflow += u32::from(probe::usage(&solver).overflows > 0);
}

fn main() {
    let lengths: Vec<usize> = (0..=DOUBLINGS).map(|n| Budget::FAST.list_target << n).collect();
    let mut totals = vec![Totals::default(); lengths.len()];
    // The lengths take turns, so that a drift in the machine's speed affects all alike.
    for seed in FIRST_SEED..FIRST_SEED + GAMES {
        for (&rows, totals) in lengths.iter().zip(&mut totals) {
            play(rows, seed, totals);
        }
    }

    println!("#  rows  mean queries  mean CPU, s  games of {GAMES} with an overflow");
    for (rows, Totals { queries, cpu_seconds, games_with_overflow }) in lengths.iter().zip(totals) {
        let (queries, seconds) = (f64::from(queries) / GAMES as f64, cpu_seconds / GAMES as f64);
        println!("{rows:>7}  {queries:>12.2}  {seconds:>11.4}  {games_with_overflow:>3}");
    }
}
