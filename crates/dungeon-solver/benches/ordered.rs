//! Are ordered secrets harder than random ones? Plays each kind with 50 solver seeds.

mod support;

use dungeon_model::{Base, Code, QueryLimit, Secret};
use dungeon_solver::{Effort, Solver};

const SEEDS: u64 = 50;

fn queries(secret: &Secret, seed: u64) -> u32 {
    let mut solver = Solver::new(Base::CONTEST, QueryLimit::HARDEST, Effort::Contest, seed);
    support::win(&mut solver, secret)
}

fn report(name: &str, secret: impl Fn(u64) -> Secret) {
    let games: Vec<u32> = (0..SEEDS).map(|seed| queries(&secret(seed), seed)).collect();
    let mean = f64::from(games.iter().sum::<u32>()) / SEEDS as f64;
    println!("{name:<15} mean {mean:.2}, most {}", games.iter().max().unwrap_or(&0));
}

fn main() {
    let base = Base::CONTEST;
    let secret = |codes: Vec<Code>| Secret::new(base, codes).expect("a permutation");
    let swap = |code: Code| Code::new(code.units(), code.tens());
    report("random", |seed| Secret::from_seed(base, 1000 + seed));
    report("identity", |_| secret(base.codes().collect()));
    report("reversed", |_| secret(base.codes().rev().collect()));
    report("digits swapped", |_| secret(base.codes().map(swap).collect()));
}
