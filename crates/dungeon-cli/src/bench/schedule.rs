//! Playing the games in parallel, for as long as the programs stay the same.

use std::collections::VecDeque;
use std::sync::Mutex;

use anyhow::{Result, bail};
use dungeon_judge::{Outcome, RunError};
use indicatif::ProgressBar;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::entrant::Entrant;
use super::game::Game;
use super::sources::{Changed, Sources};
use crate::escape::printable;
use crate::output;

const NO_PANIC: &str = "no job panics";

/// Plays the games on the current pool of threads, and hands each entrant's outcome to `record`.
///
/// The games start in order, but end in any. So a run that is cut short may lack a slow game, and have
/// later ones.
pub(super) fn play(
    entrants: &[Entrant],
    games: impl Iterator<Item = Game> + Send,
    progress: &ProgressBar,
    record: impl Fn(Game, &[Outcome]) -> Result<()> + Sync,
) -> Result<()> {
    let sources = Mutex::new(Sources::of(entrants));
    let sources = || sources.lock().expect(NO_PANIC);
    let unrecorded = Mutex::new(VecDeque::new());
    let unrecorded = || unrecorded.lock().expect(NO_PANIC);

    let played = games.par_bridge().try_for_each(|game| {
        let start = sources().snapshot();
        let round = play_round(entrants, game);
        if let Err(error @ RunError::Interrupted) = round {
            bail!(error);
        }
        // This comes before any other error, which a half-written file may have caused.
        sources().check(start)?;

        // A single save passes for a log in all the games that are running. So that many are held
        // back, or a half-saved program's losses could replace the saved ones.
        let to_wait = if sources().logs().count() > 0 { rayon::current_num_threads() } else { 0 };
        let oldest = {
            let mut unrecorded = unrecorded();
            unrecorded.push_back((game, round?));
            if unrecorded.len() > to_wait { unrecorded.pop_front() } else { None }
        };
        oldest.map_or(Ok(()), |(game, round)| record(game, &round))
    });

    // Another job may have failed too, and `played` has the error of only one.
    let change = sources().change();
    if !change.as_ref().is_some_and(Changed::spoils_every_game) {
        for log in sources().logs() {
            let note = format!("note: {} is taken for a log of the program's", printable(log));
            progress.suspend(|| output::note(note));
        }
        for (game, round) in unrecorded().drain(..) {
            record(game, &round)?;
        }
    }
    change.map_or(played, |change| Err(change.into()))
}

/// The entrants take turns to go first, so that neither always gets the warmer machine.
fn play_round(entrants: &[Entrant], game: Game) -> Result<Vec<Outcome>, RunError> {
    let play = |entrant: &Entrant| entrant.play(game);
    if game.index % 2 == 0 {
        return entrants.iter().map(play).collect();
    }
    let mut round = entrants.iter().rev().map(play).collect::<Result<Vec<_>, _>>()?;
    round.reverse();
    Ok(round)
}
