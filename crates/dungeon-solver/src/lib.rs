//! A solver for yukicoder No.624 that needs about 92 queries, and has a proven worst case.
//!
//! # Playing a game
//!
//! A [`Solver`] is a state machine with no I/O: ask it for a query, and hand it the feedback.
//!
//! ```
//! use dungeon_model::{Base, Player, Progress, QueryLimit, Secret};
//! use dungeon_solver::{Effort, Solver};
//!
//! let secret = Secret::from_seed(Base::CONTEST, 7);
//! let mut solver = Solver::new(Base::CONTEST, QueryLimit::HARDEST, Effort::Fast, 0);
//! loop {
//!     let query = solver.query()?;
//!     if solver.observe(secret.score(&query))? == Progress::Won {
//!         assert_eq!(query, secret.to_query());
//!         break;
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The guarantee
//!
//! There are two [strategies](Strategy). An inference engine turns CPU time into fewer queries, as
//! the [`Effort`] allows. Halving needs more queries, but never more than [`Solver::bound`]. The
//! engine plays only while there is a query to spare, so any Q from the first bound up is won.
//!
//! Below the first bound the engine starts with no guarantee. The bound falls as it learns, and
//! halving takes over once the queries used and the bound add up to just Q. That game is won too.
//!
//! ```
//! # use dungeon_model::{Base, QueryLimit};
//! # use dungeon_solver::{Effort, Solver, Strategy};
//! let solver = |q| Solver::new(Base::CONTEST, QueryLimit::new(q).unwrap(), Effort::Fast, 0);
//! let bound = solver(450).bound();
//! assert_eq!(solver(bound + 1).strategy(), Strategy::Engine);
//! assert_eq!(solver(bound).strategy(), Strategy::Halving);
//! ```
//!
//! # A judge that lies
//!
//! Feedback that cannot be true is refused, and the same query stays pending. A plausible lie may
//! show only some queries later.
//!
//! ```
//! # use dungeon_model::{Base, Feedback, FeedbackError, Player, QueryLimit};
//! # use dungeon_solver::{Effort, Solver};
//! let mut solver = Solver::new(Base::CONTEST, QueryLimit::HARDEST, Effort::Safe, 0);
//! let query = solver.query()?;
//! let lie = Feedback { p0: 0, p1: 100, p2: 0 };
//! assert_eq!(solver.observe(lie), Err(FeedbackError::Impossible));
//! assert_eq!(solver.query()?, query);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Playing against the clock
//!
//! The solver counts work, not time. To meet a time limit on any machine, wrap it in a
//! [`TimeGuard`], which is a player too.
//!
//! ```
//! # use dungeon_model::{Base, Player, QueryLimit, TIME_LIMIT};
//! # use dungeon_solver::{Effort, Solver, TimeGuard};
//! let start = std::time::Instant::now();
//! let solver = Solver::new(Base::CONTEST, QueryLimit::HARDEST, Effort::Contest, 0);
//! let mut player = TimeGuard::new(solver, TIME_LIMIT, || start.elapsed());
//! let query = player.query()?;
//! if let Some(event) = player.fired() {
//!     eprintln!("time guard: {event}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bits;
mod codes;
mod effort;
mod engine;
mod guard;
mod halving;
mod id;
#[doc(hidden)]
pub mod probe;
mod slots;
mod solver;
#[cfg(test)]
mod tests;

pub use codes::{CodeSet, Codes};
pub use effort::Effort;
pub use guard::{Fallback, GuardEvent, TimeGuard};
pub use solver::{Solver, Strategy};

/// The same cases on every run, unless `PROPTEST_CASES` or `PROPTEST_RNG_SEED` asks for others.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, FileFailurePersistence, RngSeed, contextualize_config};
    let beside_the_test = FileFailurePersistence::WithSource("proptest-regressions");
    contextualize_config(Config {
        cases,
        rng_seed: RngSeed::Fixed(624),
        failure_persistence: Some(Box::new(beside_the_test)),
        ..Config::default()
    })
}
