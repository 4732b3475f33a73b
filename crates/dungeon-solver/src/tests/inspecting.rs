//! What a solver shows of itself.

use dungeon_model::{Base, Player, QueryLimit, Rng, Secret};

use crate::{Effort, Solver, probe};

#[test]
fn a_solver_prints_on_one_line_without_its_list() {
    let mut solver = Solver::new(Base::CONTEST, QueryLimit::HARDEST, Effort::Fast, 0);
    let query = solver.query().unwrap();
    solver.observe(Secret::from_seed(Base::CONTEST, 0).score(&query)).unwrap();
    let text = format!("{solver:?}");
    assert!(text.len() < 120 && text.contains(&solver.bound().to_string()), "{text}");
}

#[test]
fn a_set_of_candidates_yields_and_prints_its_codes_in_order() {
    let base = Base::new(3).unwrap();
    let solver = Solver::new(base, QueryLimit::HARDEST, Effort::Safe, 0);
    assert_eq!(Vec::from_iter(&solver.candidates()[0]), Vec::from_iter(base.codes()));
    assert_eq!(format!("{:?}", solver.candidates()[0]), "{00, 01, 02, 10, 11, 12, 20, 21, 22}");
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
        assert!(!probe::is_endgame(&solver));
        bits += reading.surprise(feedback);
        solver.observe(feedback).unwrap();
    }
    assert!(probe::is_endgame(&solver));
    // A secret holds 524.8 bits, and the endgame starts with at most 7 left.
    assert!((505.0..540.0).contains(&bits), "{bits}");
}
