//! What could be known after each query of a game, and which queries were wasted.

mod count;
mod follower;
mod knowledge;

use dungeon_model::{Code, Secret};

use self::count::Impossible;
use self::follower::Follower;
pub(crate) use self::knowledge::asks_lone_digit;
use crate::{Review, Transcript};

/// What follows from the replies of a game, whoever played it.
///
/// It propagates the replies' counts, the differences between nested queries, and the rule that no
/// code occurs twice. So all that it claims is proven, provided that the judge did not lie. It sees
/// all that the usual binary searches see, but less than dense queries can tell.
///
/// ```
/// use dungeon_judge::{Analysis, Transcript, Waste};
///
/// let game = "<9\n>0? 0? ?? ??\n<2 2 0\n>?? ?? 0? 0?\n<4 0 0\n";
/// let analysis = Analysis::new(&Transcript::parse(game.as_bytes())?);
///
/// // The first reply gave every tens digit, so the second was no news.
/// assert_eq!(analysis.steps[0].narrowed.len(), 4);
/// assert_eq!(analysis.steps[1].waste, Some(Waste::Forced));
/// # Ok::<(), dungeon_judge::FileError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// One step for each query that was answered, until the analysis [ends](Self::ends_before).
    pub steps: Vec<Step>,
    /// The secret, if it follows from the replies before any win, and how many of them it takes.
    /// It fits every reply, so an analysis that ends early has none.
    pub deduced: Option<(Secret, u32)>,
    /// The first query whose reply is known to be false, or was found to contradict the earlier ones.
    /// In that case the false one may be any of them. A contradiction may also go unnoticed, since
    /// there is no search for one.
    pub ends_before: Option<u32>,
}

/// What one reply added.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Each slot that lost candidates, with the codes that it has left.
    pub narrowed: Vec<(usize, Vec<Code>)>,
    /// Why the query could teach nothing. The winning query is never wasted.
    pub waste: Option<Waste>,
    /// Whether the query overlaps earlier ones in a way that the analysis cannot follow. Then it
    /// may have told more than `narrowed` shows, or have been wasted unnoticed.
    pub is_dense: bool,
}

/// Why a reply was known before its query was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waste {
    /// The earlier replies left only one.
    Forced,
    /// The same query was first asked with this number, counted from 1.
    Repeat(u32),
}

impl Analysis {
    /// Analyses a game, in time linear in its queries.
    pub fn new(transcript: &Transcript) -> Self {
        Self::with_candidates(transcript, &[])
    }

    /// Also ends before the review's [wrongly scored reply](Review::wrongly_scored_query).
    pub fn of_review(review: &Review) -> Self {
        Self::follow(&review.transcript, &[], review.wrongly_scored_query)
    }

    /// Also takes a player's word for what it knew: `known[query][slot]` holds the codes that it had
    /// not ruled out after the reply to that query.
    pub fn with_candidates(transcript: &Transcript, known: &[Vec<Vec<Code>>]) -> Self {
        Self::follow(transcript, known, None)
    }

    fn follow(
        transcript: &Transcript,
        known: &[Vec<Vec<Code>>],
        wrongly_scored_query: Option<u32>,
    ) -> Self {
        let mut follower = Follower::new(transcript);
        let mut steps = Vec::new();
        for number in 1..=transcript.queries() {
            let step = if wrongly_scored_query == Some(number) {
                Err(Impossible)
            } else {
                follower.step(number, known.get(steps.len()))
            };
            match step {
                Ok(step) => steps.push(step),
                Err(Impossible) => return Self { steps, deduced: None, ends_before: Some(number) },
            }
        }
        Self { steps, deduced: follower.deduced, ends_before: None }
    }

    /// How many of the queries are [dense](Step::is_dense).
    pub fn dense_queries(&self) -> usize {
        self.steps.iter().filter(|step| step.is_dense).count()
    }

    /// Whether so many queries are dense that finding nothing in the game means nothing.
    pub fn is_blind(&self) -> bool {
        let not_wasted = self.steps.iter().filter(|step| step.waste.is_none()).count();
        4 * self.dense_queries() > not_wasted
    }
}
