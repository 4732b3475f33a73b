//! A way in for the project's tests, which force rare paths. It is not part of the stable API.

use dungeon_model::{Base, Feedback, QueryLimit};

use crate::Solver;
use crate::engine::Budget;

/// What the engine may spend.
#[derive(Clone, Copy, Debug)]
pub struct Caps {
    /// The length of hypothesis list to aim for.
    pub list_target: usize,
    /// The length never to pass.
    pub list_cap: usize,
    /// The units of work never to pass.
    pub work_cap: u64,
}

/// What the engine has spent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Units of work.
    pub work: u64,
    /// The greatest length of the list.
    pub peak_list_len: usize,
    /// How often the list did not fit its cap.
    pub overflows: u32,
}

/// A solver whose engine keeps to `caps`.
pub fn solver(base: Base, limit: QueryLimit, caps: Caps, seed: u64) -> Solver {
    let Caps { list_target, list_cap, work_cap } = caps;
    Solver::with_budget(base, limit, Some(Budget { list_target, list_cap, work_cap }), seed)
}

/// What the solver's engine has spent so far.
pub fn usage(solver: &Solver) -> Usage {
    solver.engine.as_ref().map_or_else(Usage::default, |engine| {
        let engine = engine.engine();
        let (work, overflows) = (engine.work(), engine.overflows());
        Usage { work, peak_list_len: engine.peak_list_len(), overflows }
    })
}

/// The bound that `feedback` to halving's next query would leave, unless halving refuses it.
pub fn bound_after(solver: &Solver, feedback: Feedback) -> Option<u32> {
    solver.halving.after(feedback).ok().map(|next| next.bound())
}
