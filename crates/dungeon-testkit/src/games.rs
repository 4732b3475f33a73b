//! Whole games of a [`Watched`] solver, against an honest judge and against a liar.

use arbitrary::Arbitrary;
use dungeon_judge::{Fault, Referee};
use dungeon_model::{Feedback, Player, Query, Secret};
use dungeon_solver::probe;

use crate::{Report, Setup, Watched, generate, initial_bound};

/// Plays against an honest judge with a fixed secret. It panics as [`refereed_game`] does.
pub fn honest_game(setup: Setup, secret: &Secret) -> Report {
    refereed_game(setup, Referee::new(secret.clone(), setup.query_limit()))
}

/// Plays against a referee, who may be an adversary.
///
/// # Panics
/// If the referee is accused, the secret is ruled out, or the game is lost though Q is at least
/// the bound.
pub fn refereed_game(setup: Setup, mut referee: Referee) -> Report {
    let mut player = Watched::new(setup);
    match referee.play(&mut player) {
        Ok(queries) => assert_eq!(queries, player.report().queries()),
        Err(Fault::Unsolved(_)) if setup.limit < initial_bound(setup.base) => {}
        Err(fault) => panic!("{fault}, after {:?}", player.report()),
    }
    assert!(player.query().is_err(), "the solver plays on after the end");
    // Candidates only shrink, so what they hold now they have held all along.
    let mut slots = player.solver().candidates().iter().zip(referee.secret().codes());
    assert!(slots.all(|(set, &code)| set.contains(code)), "the secret was ruled out");
    player.report()
}

/// What a liar does with one query. Its counts always add up, and most of them are plausible.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Lie {
    /// Scores it truly.
    Truth,
    /// Moves one slot from the count numbered `from` to the count numbered `to`, both modulo 3.
    Nudge {
        /// The count that falls.
        from: u8,
        /// The count that rises.
        to: u8,
    },
    /// Swaps two codes of the secret for good, and scores it by the new secret.
    Swap(u8, u8),
    /// Gives this `p1` and `p2`, reduced to fit.
    Counts(u8, u8),
    /// Announces a win.
    Win,
}

impl Lie {
    fn tell(self, secret: &mut Secret, query: &Query) -> Feedback {
        if let Self::Swap(first, second) = self {
            *secret = generate::swapped(secret, first.into(), second.into());
        }
        let Feedback { p0, p1, p2 } = secret.score(query);
        let (mut counts, slots) = ([p0, p1, p2], p0 + p1 + p2);
        match self {
            Self::Nudge { from, to } if counts[usize::from(from % 3)] > 0 => {
                counts[usize::from(from % 3)] -= 1;
                counts[usize::from(to % 3)] += 1;
            }
            Self::Counts(p1, p2) => {
                let p2 = p2 % (slots + 1);
                let p1 = p1 % (slots + 1 - p2);
                counts = [slots - p1 - p2, p1, p2];
            }
            Self::Win => counts = [0, 0, slots],
            _ => {}
        }
        let [p0, p1, p2] = counts;
        Feedback { p0, p1, p2 }
    }
}

/// Plays against a judge that is honest for `honest_queries`, then tells `lies` in turn, and then
/// keeps to its latest secret. A refused lie is followed by the next, and the game stops when a
/// refusal meets no lie to try.
///
/// # Panics
/// If feedback is refused though the judge's secret fits the whole game, or if a refusal leaves a
/// trace: a twin that hears only the accepted feedback must ask the same queries.
pub fn lying_game(setup: Setup, secret: &Secret, honest_queries: u32, lies: &[Lie]) -> Report {
    let mut player = Watched::new(setup);
    let (mut secret, mut lies) = (secret.clone(), lies.iter());
    let mut accepted_before_refusal = None;
    while let Ok(query) = player.query() {
        let accepted = player.report().queries();
        let lie = if accepted < honest_queries { None } else { lies.next() };
        let feedback = lie.unwrap_or(&Lie::Truth).tell(&mut secret, &query);
        if let Err(error) = player.observe(feedback) {
            let fits = feedback == secret.score(&query) && player.history().admits(&secret);
            assert!(!fits, "a consistent judge was accused: {error}");
            accepted_before_refusal.get_or_insert(accepted);
            if lie.is_none() {
                break;
            }
        }
    }
    // A trace can show only in a game that went on after a refusal.
    if accepted_before_refusal.is_some_and(|accepted| accepted < player.report().queries()) {
        check_twin(setup, &mut player);
    }
    player.report()
}

fn check_twin(setup: Setup, player: &mut Watched) {
    let (mut twin, last_query) = (setup.solver(), player.query());
    let mut exchanges = player.history().exchanges().iter();
    for answered in 0.. {
        if setup.hand_over_after == Some(answered) {
            twin.hand_over();
        }
        let Some((query, feedback)) = exchanges.next() else { break };
        assert_eq!(twin.query().as_ref(), Ok(query), "a refused lie changed the game");
        twin.observe(*feedback).expect("a refused lie changed what is accepted");
    }
    assert_eq!(twin.query(), last_query, "a refused lie changed the game");
    assert_eq!(twin.candidates(), player.solver().candidates(), "a refused lie was learned from");
    assert_eq!(probe::usage(&twin).work, probe::usage(player.solver()).work);
}
