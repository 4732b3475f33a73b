//! Whole games of a [`Watched`] solver, against an honest judge and against a liar.

use dungeon_model::{Feedback, Player, Query, Secret};

use crate::{Report, Setup, Watched, generate, initial_bound};

/// Plays against an honest judge.
///
/// # Panics
/// If the judge is accused, the secret is ruled out, or the game is lost though Q is at least
/// the bound.
pub fn honest_game(setup: Setup, secret: &Secret) -> Report {
    let mut player = Watched::new(setup);
    while let Ok(query) = player.query() {
        player.observe(secret.score(&query)).expect("an honest judge was accused");
        let mut slots = player.solver().candidates().iter().zip(secret.codes());
        assert!(slots.all(|(set, &code)| set.contains(code)), "the secret was ruled out");
    }
    let report = player.report();
    assert!(report.won || setup.limit < initial_bound(setup.base), "lost: {report:?}");
    report
}

/// What a liar does with one query. Its counts always add up, and most of them are plausible.
#[derive(Clone, Copy, Debug)]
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
    let mut twin = Watched::new(Setup { oracle: false, ..setup });
    let (mut secret, mut lies) = (secret.clone(), lies.iter());
    while let Ok(query) = player.query() {
        assert_eq!(twin.query().as_ref(), Ok(&query), "a refused lie changed the game");
        let lie = if player.report().queries() < honest_queries { None } else { lies.next() };
        let feedback = lie.unwrap_or(&Lie::Truth).tell(&mut secret, &query);
        match player.observe(feedback) {
            Ok(progress) => assert_eq!(twin.observe(feedback), Ok(progress)),
            Err(error) => {
                let fits = feedback == secret.score(&query) && player.history().admits(&secret);
                assert!(!fits, "a consistent judge was accused: {error}");
                if lie.is_none() {
                    break;
                }
            }
        }
    }
    player.report()
}
