//! Secrets that are built against a solver.
//!
//! The engine sizes each query for the replies that it expects. A reply with many more matches fits
//! far more hypotheses than that, so the list swells. Uniform secrets hardly ever give one.

use dungeon_model::{Feedback, History, Player, Secret};

use crate::{Setup, generate};

/// By how much a reply is to differ from the one that the secret would have given.
#[derive(Clone, Copy, Debug)]
pub struct Surprise {
    /// More slots at which one digit matches, or fewer if it is negative.
    pub p1: i8,
    /// The same for both digits.
    pub p2: i8,
}

/// `secret`, changed so that the solver of `setup` meets `surprises` in its first replies, as far as
/// swaps of two codes can bring that about.
pub fn hard_secret(setup: Setup, mut secret: Secret, surprises: &[Surprise]) -> Secret {
    let (mut solver, mut history) = (setup.solver(), History::default());
    for surprise in surprises {
        let Ok(query) = solver.query() else { break };
        let usual = secret.score(&query);
        let distance = |secret: &Secret| {
            let Feedback { p1, p2, .. } = secret.score(&query);
            p1.abs_diff(usual.p1.saturating_add_signed(surprise.p1))
                + p2.abs_diff(usual.p2.saturating_add_signed(surprise.p2))
        };
        let mut least = distance(&secret);
        for (first, second) in (0..setup.base.slots()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let moved = generate::swapped(&secret, first, second);
            // The earlier replies must stand, or the solver would not have asked this query.
            if distance(&moved) < least && history.admits(&moved) {
                (least, secret) = (distance(&moved), moved);
            }
        }
        let feedback = secret.score(&query);
        solver.observe(feedback).expect("an honest judge was accused");
        history.push(query, feedback);
    }
    secret
}
