//! Playing the games in parallel, for as long as the programs stay the same.

use std::iter;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Result;
use dungeon_judge::RunError;
use indicatif::ProgressBar;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::entrant::{Entrant, Played};
use super::game::Game;
use super::sources::{Sources, Trial};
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
            let trial = sources.put_on_trial()?;
            for log in hold(trial, entrants, &mut games, &mut in_doubt)? {
                let note = format!("note: {} is taken for a log of the program's", printable(log));
                progress.suspend(|| output::note(note));
            }
        }
        for (game, round) in in_doubt {
            record(game, &round?)?;
        }
    }
}

/// Returns the files of `trial` if they prove to be logs. The new games that it plays are in doubt too.
fn hold(
    mut trial: Trial,
    entrants: &[Entrant],
    games: &mut impl Iterator<Item = Game>,
    in_doubt: &mut Vec<(Game, Round)>,
) -> Result<Vec<PathBuf>> {
    let play = |game| unless_interrupted(play_round(entrants, game));
    let possible_writers: Vec<Game> = in_doubt.iter().map(|(game, _)| *game).collect();
    for _ in 0..Trial::STAGES {
        trial.rest()?;
        // A new game comes first, so that a log of every game gets none twice.
        if let Some(game) = games.next() {
            in_doubt.push((game, play(game)?));
        }
        for &game in &possible_writers {
            if trial.check_written().is_ok() {
                break;
            }
            let _played_before = play(game)?;
        }
        trial.check_written()?;
    }
    Ok(trial.into_logs())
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
