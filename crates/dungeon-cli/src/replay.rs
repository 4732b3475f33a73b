//! `dungeon replay`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use dungeon_judge::{FileError, Review, Transcript};
use dungeon_model::Secret;

use crate::files::{self, Destination};
use crate::output::{self, printable};
use crate::picture::Picture;

const EXAMPLES: &str = "\
Exit status: 0 if the transcript is sound, won or lost; 1 if a line is not; 2 if replay cannot run.

Examples:
  dungeon replay game.interaction --svg game.svg
  dungeon replay lost.interaction --case case.txt";

/// Check a transcript, and draw it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Replay {
    /// The transcript: `<` starts a line of the judge's, and `>` one of the player's
    file: PathBuf,

    /// Take the secret from a case file. A won game needs none
    #[arg(long, value_name = "FILE")]
    case: Option<PathBuf>,

    /// Take the secret from a seed. Not for a game against the adversary, which moves it
    #[arg(long, value_name = "N", conflicts_with = "case")]
    seed: Option<u64>,

    /// Draw the game: slots against queries, coloured by the digits that are right
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

impl Replay {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let case = self.case.as_deref().map(files::read_case).transpose()?;
        let inputs = self.case.as_deref().into_iter().chain([&*self.file]);
        let svg = self.svg.as_ref().map(|path| Destination::new(path, inputs)).transpose()?;

        let bytes = files::read(&self.file, Transcript::MAX_BYTES)?;
        let secret = case.map(|case| case.secret().clone()).or_else(|| {
            // A seed's secret depends on the base, which only the transcript can tell.
            let seed = self.seed?;
            let base = Review::new(&bytes, None).ok()?.transcript.base();
            Some(Secret::from_seed(base, seed))
        });
        let review = match Review::new(&bytes, secret.as_ref()) {
            Ok(review) => review,
            Err(error) => return Ok(self.point_to(&error)),
        };
        if let Some(svg) = svg {
            let title = printable(self.file.file_name().unwrap_or_default());
            svg.save(Picture::new(&review, title, ending(&review)))?;
        }
        if let Some(error) = &review.error {
            return Ok(self.point_to(error));
        }
        let scoring = match review.secret {
            Some(_) => "Every line is well formed, and every reply fits the secret.",
            None => "Every line is well formed. To check the scoring too, give --case or --seed.",
        };
        output::result(format_args!("{}.\n{scoring}\n", ending(&review)))?;
        Ok(ExitCode::SUCCESS)
    }

    fn point_to(&self, error: &FileError) -> ExitCode {
        output::error(format_args!("{}: {error}", printable(&self.file)));
        ExitCode::FAILURE
    }
}

fn ending(review: &Review) -> String {
    let transcript = &review.transcript;
    let (answered, limit) = (output::queries(transcript.queries()), transcript.limit().get());
    match (&review.error, review.winning_query) {
        (Some(error), _) => {
            format!("{answered} (limit {limit}), with a fault at line {}", error.line())
        }
        (None, Some(_)) if transcript.is_won() => format!("Won in {answered} (limit {limit})"),
        (None, Some(query)) => {
            format!("Won in {} (limit {limit}), with no reply to the last", output::queries(query))
        }
        (None, None) => format!("Not won after {answered} (limit {limit})"),
    }
}
