//! What a solver shows of itself.

use dungeon_model::{Base, Player, QueryLimit, Rng, Secret};
use dungeon_solver::{Effort, Solver, probe};

#[test]
fn a_solver_and_its_candidates_print_briefly() {
    let solver = Solver::new(Base::new(2).unwrap(), QueryLimit::HARDEST, Effort::Safe, 0);
    assert!(format!("{solver:?}").ends_with("used: 0, bound: 5, strategy: Halving, .. }"));
    let codes = &solver.candidates()[0];
    assert_eq!(format!("{codes:?}"), "{00, 01, 10, 11}");
    assert_eq!(format!("{:?}", Vec::from_iter(codes)), "[00, 01, 10, 11]");
}

#[test]
fn readings_last_until_the_endgame_and_add_up_to_about_the_secrets_bits() {
    let (secret, rng) = (Secret::from_seed(Base::CONTEST, 0), &mut Rng::new(0));
    let mut solver = Solver::new(Base::CONTEST, QueryLimit::HARDEST, Effort::Fast, 0);
    assert!(probe::reading(&solver, 1, rng).is_none(), "no query is pending");
    let mut bits = 0.0;
    loop {
        let feedback = secret.score(&solver.query().unwrap());
        let Some(reading) = probe::reading(&solver, 2000, rng) else { break };
        bits += reading.surprise(feedback);
        solver.observe(feedback).unwrap();
    }
    // A secret holds 524.8 bits, and the endgame starts with at most 7 left.
    assert!((505.0..540.0).contains(&bits), "{bits}");
}
