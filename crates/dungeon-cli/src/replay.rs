//! `dungeon replay`.

use std::fmt::Display;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use dungeon_judge::{FileError, Review, Transcript};
use dungeon_model::Secret;
use dungeon_protocol::format_limit;
use serde::Serialize;

use crate::escape::printable;
use crate::explanation::{Explanation, Facts, Findings, Page};
use crate::files::{self, Destination, Kind};
use crate::output;
use crate::picture::Picture;

const EXAMPLES: &str = "\
Exit status: 1 if it can name a line that is malformed or wrongly scored, 0 if not, whether the game
was won or lost, and 2 if replay cannot run.

Examples:
  dungeon replay game.interaction --html game.html
  dungeon replay lost.interaction --case case.txt
  dungeon replay lost.interaction --replies | ./a.out";

/// Check a transcript, and explain its game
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

    /// Draw the game: what was known, the guesses and the replies
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,

    /// Write a page that steps through the game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Print the findings as one JSON object
    #[arg(long)]
    json: bool,

    /// Print only the judge's lines, as input for a program in a debugger
    #[arg(long, conflicts_with = "json")]
    replies: bool,
}

impl Replay {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let case = self.case.as_deref().map(files::read_case).transpose()?;
        let inputs = self.case.as_deref().into_iter().chain([&*self.file]);
        let [svg, html] =
            Destination::each([(Kind::Picture, &self.svg), (Kind::Page, &self.html)], inputs)?;

        let bytes = files::read(&self.file, Transcript::MAX_BYTES)?;
        let secret = case.map(|case| case.secret().clone()).or_else(|| {
            // A seed's secret depends on the base, which only the transcript can tell.
            let seed = self.seed?;
            let base = Review::new(&bytes, None).ok()?.transcript.base();
            Some(Secret::from_seed(base, seed))
        });
        let review = match Review::new(&bytes, secret.as_ref()) {
            Ok(review) => review,
            Err(_) if Kind::of(&bytes) == Kind::Case => {
                return Ok(self.point_to("it is a case, not a transcript"));
            }
            Err(error) => return Ok(self.point_to(&error)),
        };
        let Review { transcript, secret, error, .. } = &review;
        // A transcript does not say who judged it, so the seed may be wrong and the reply right.
        let doubts_the_seed = self.seed.is_some() && review.is_wrongly_scored();
        let hint = if doubts_the_seed {
            "; a game against the adversary needs --case, not --seed"
        } else {
            ""
        };
        let mut game = Explanation::of_review(&review);
        game.ending += hint;
        let title = printable(self.file.file_name().unwrap_or_default());
        if let Some(svg) = svg {
            svg.save(Picture::new(&game, &title).with_guesses())?;
        }
        if let Some(html) = html {
            html.save(Page::new(&game, &title))?;
        }

        let ends_early = game.analysis.ends_before.is_some();
        if self.json {
            output::json(&Report::new(&game, error.as_ref()))?;
        } else if self.replies {
            output::result(replies(transcript))?;
        } else if error.is_none() {
            let scoring = match secret {
                Some(_) => "Every line is well formed, and every reply fits the secret.",
                None if ends_early => {
                    "Every line is well formed, but not every reply is true. To find the first false one, give --case or --seed."
                }
                None if !game.result_is_known => {
                    "Every line is well formed. To tell whether that query won, give --case or --seed."
                }
                None => {
                    "Every line is well formed. To check the scoring too, give --case or --seed."
                }
            };
            output::result(format_args!("{}.\n{scoring}\n{}", game.ending, Findings::new(&game)))?;
        } else if ends_early {
            output::result(Findings::new(&game))?;
        }
        match error {
            Some(error) => Ok(self.point_to(format_args!("{error}{hint}"))),
            None => Ok(ExitCode::SUCCESS),
        }
    }

    fn point_to(&self, error: impl Display) -> ExitCode {
        output::error(format_args!("{}: {error}", printable(&self.file)));
        ExitCode::FAILURE
    }
}

#[derive(Serialize)]
struct Report {
    won: bool,
    result_is_known: bool,
    queries: u32,
    limit: u32,
    error: Option<String>,
    secret: Option<String>,
    analysis_ends_before: Option<u32>,
    analysis_end: Option<String>,
    #[serde(flatten)]
    facts: Facts,
}

impl Report {
    fn new(game: &Explanation, error: Option<&FileError>) -> Self {
        Self {
            won: game.won,
            result_is_known: game.result_is_known,
            queries: game.transcript.queries(),
            limit: game.transcript.limit().get(),
            error: error.map(FileError::to_string),
            secret: game.claimed_secret().map(Secret::to_string),
            analysis_ends_before: game.analysis.ends_before,
            analysis_end: game.early_end().map(|end| format!("the analysis {end}")),
            facts: Facts::new(game),
        }
    }
}

/// The judge's lines, which make a deterministic program play the same game again.
fn replies(transcript: &Transcript) -> String {
    let mut lines = format_limit(transcript.limit()) + "\n";
    for (_, feedback) in transcript.exchanges() {
        lines += &format!("{feedback}\n");
    }
    lines
}
