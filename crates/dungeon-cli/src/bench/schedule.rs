//! Playing the games in parallel, for as long as their files stay the same.

use anyhow::Result;
use dungeon_judge::{Outcome, RunError};
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::entrant::Entrant;
use super::game::Game;
use super::watched::WatchedFiles;

/// Plays the games on the current pool of threads, and hands each entrant's outcome to `record`.
///
/// The games start in order, but end in any. So a run that is cut short may lack a slow game, and have
/// later ones.
pub(super) fn play(
    entrants: &[Entrant],
    games: impl Iterator<Item = Game> + Send,
    watched: &WatchedFiles,
    record: impl Fn(Game, &[Outcome]) -> Result<()> + Sync,
) -> Result<()> {
    games.par_bridge().try_for_each(|game| {
        let round = play_round(entrants, game);
        // A half-written file may have caused any error but a signal, so it is told first.
        if !matches!(round, Err(RunError::Interrupted)) {
            watched.check()?;
        }
        record(game, &round?)
    })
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
