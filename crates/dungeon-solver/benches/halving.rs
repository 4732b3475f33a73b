//! How many units of the engine's work take as long as a query of halving? The time guard and its
//! tests each have a figure for that.

mod support;

use cpu_time::ThreadTime;
use dungeon_model::{Base, QueryLimit, Secret};
use dungeon_solver::{Effort, Solver, probe};

const GAMES: u64 = 50;
const FIRST_SEED: u64 = 100_000;

#[derive(Default)]
struct Cost {
    seconds: f64,
    queries: u32,
    work: u64,
}

fn play(effort: Effort, seed: u64, cost: &mut Cost) {
    let (secret, started) = (Secret::from_seed(Base::CONTEST, seed), ThreadTime::now());
    let mut solver = Solver::new(Base::CONTEST, QueryLimit::HARDEST, effort, Solver::DEFAULT_SEED);
    cost.queries += support::win(&mut solver, &secret);
    cost.seconds += started.elapsed().as_secs_f64();
    cost.work += probe::usage(&solver).work;
}

fn main() {
    let (mut halving, mut engine) = (Cost::default(), Cost::default());
    for seed in FIRST_SEED..FIRST_SEED + GAMES {
        play(Effort::Safe, seed, &mut halving);
        play(Effort::Contest, seed, &mut engine);
    }
    let query = halving.seconds / f64::from(halving.queries);
    let unit = engine.seconds / engine.work as f64;
    println!("a query of halving: {:.1} µs", query * 1e6);
    println!("a unit of work: {:.2} ns", unit * 1e9);
    println!("units a query: {:.0}", query / unit);
}
