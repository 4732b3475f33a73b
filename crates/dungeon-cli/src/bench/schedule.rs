//! Playing the games in parallel, for as long as the programs stay the same.

use std::iter;
use std::sync::Mutex;

use anyhow::Result;
use dungeon_judge::RunError;
use indicatif::ProgressBar;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::entrant::{Entrant, Played};
use super::game::Game;
use super::sources::Sources;
use crate::escape::printable;
use crate::output;

const NO_PANIC: &str = "no job panics";

/// How each entrant played one game, or why one could not.
type Round = Result<Vec<Played>, RunError>;

/// Plays the games on the current pool of threads. Each goes to `record` once it is sure that the
/// first version of each program played it.
pub(super) fn play(
    entrants: &[Entrant],
    mut games: impl Iterator<Item = Game> + Send,
    progress: &ProgressBar,
    record: impl Fn(Game, &[Played]) -> Result<()> + Sync,
) -> Result<()> {
    let mut sources = Sources::of(entrants);
    loop {
        let mut in_doubt = play_until_a_change(entrants, &mut games, &sources, &record)?;
        if in_doubt.is_empty() {
            return Ok(());
        }
        while sources.have_changed() {
            // The first trial is a new game, so that a log of every game gets none twice.
            let again: Vec<Game> = in_doubt.iter().map(|(game, _)| *game).collect();
            let new = games.by_ref().take(1).map(|game| {
                in_doubt.push((game, unless_interrupted(play_round(entrants, game))?));
                Ok(())
            });
            let again = again.iter().map(|&game| unless_interrupted(play_round(entrants, game)));
            for log in sources.settle(new.chain(again.map(|round| round.map(drop))))? {
                let note = format!("note: {} is taken for a log of the program's", printable(log));
                progress.suspend(|| output::note(note));
            }
        }
        for (game, round) in in_doubt {
            record(game, &round?)?;
        }
    }
}

/// Returns the games that ended after a file had changed, and records the others.
fn play_until_a_change(
    entrants: &[Entrant],
    games: &mut (impl Iterator<Item = Game> + Send),
    sources: &Sources,
    record: &(impl Fn(Game, &[Played]) -> Result<()> + Sync),
) -> Result<Vec<(Game, Round)>> {
    let in_doubt = Mutex::new(Vec::new());
    let next_game =
        || if in_doubt.lock().expect(NO_PANIC).is_empty() { games.next() } else { None };
    // The bridge hands games out in order, so that a run that is cut short has played the first ones.
    iter::from_fn(next_game).par_bridge().try_for_each(|game| {
        let round = unless_interrupted(play_round(entrants, game))?;
        if !sources.have_changed() {
            return record(game, &round?);
        }
        in_doubt.lock().expect(NO_PANIC).push((game, round));
        Ok(())
    })?;
    Ok(in_doubt.into_inner().expect(NO_PANIC))
}

/// The entrants take turns to go first, so that neither always gets the warmer machine.
fn play_round(entrants: &[Entrant], game: Game) -> Round {
    let play = |entrant: &Entrant| entrant.play(game);
    if game.index % 2 == 0 {
        return entrants.iter().map(play).collect();
    }
    let mut round = entrants.iter().rev().map(play).collect::<Result<Vec<_>, _>>()?;
    round.reverse();
    Ok(round)
}

/// A signal ends the run at once. Any other error waits, since a half-written file may have caused it.
fn unless_interrupted(round: Round) -> Result<Round> {
    match round {
        Err(error @ RunError::Interrupted) => Err(error.into()),
        round => Ok(round),
    }
}
