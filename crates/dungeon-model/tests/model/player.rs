//! The `Player` trait's default and wrappers, and its errors.

use dungeon_model::{Feedback, FeedbackError, Player, Progress, Query, QueryError, QueryLimit};

use crate::query;

/// Has no query, and leaves `could_win` to the default.
struct Silent;

impl Player for Silent {
    fn query(&mut self) -> Result<Query, QueryError> {
        Err(QueryError::AlreadyWon)
    }

    fn observe(&mut self, _: Feedback) -> Result<Progress, FeedbackError> {
        Err(FeedbackError::NoPendingQuery)
    }
}

/// Always asks the identity, and believes in it.
struct Hopeful;

impl Player for Hopeful {
    fn query(&mut self) -> Result<Query, QueryError> {
        Ok(query("00 01 10 11"))
    }

    fn observe(&mut self, _: Feedback) -> Result<Progress, FeedbackError> {
        Ok(Progress::Won)
    }

    fn could_win(&self) -> bool {
        true
    }
}

fn answers(mut player: impl Player) -> (Option<Query>, Option<Progress>, bool) {
    let win = Feedback { p0: 0, p1: 0, p2: 4 };
    (player.query().ok(), player.observe(win).ok(), player.could_win())
}

#[test]
fn a_borrowed_or_boxed_player_answers_as_itself() {
    let boxes: [Box<dyn Player>; 2] = [Box::new(Silent), Box::new(Hopeful)];
    let [boxed_silent, boxed_hopeful] = boxes.map(answers);
    for silent in [answers(Silent), answers(&mut Silent), boxed_silent] {
        assert_eq!(silent, (None, None, false));
    }
    for hopeful in [answers(&mut Hopeful), boxed_hopeful] {
        assert_eq!(hopeful, answers(Hopeful));
    }
}

#[test]
fn errors_name_their_cause() {
    let used_up = QueryError::LimitReached(QueryLimit::HARDEST);
    assert_eq!(used_up.to_string(), "the limit of Q = 450 is used up");
    assert_eq!(QueryError::AlreadyWon.to_string(), "the game is already won");
    for (error, message) in [
        (FeedbackError::WrongTotal { total: 5, slots: 4 }, "the counts add up to 5, not 4"),
        (FeedbackError::Impossible, "the query cannot produce these counts"),
        (FeedbackError::Contradiction, "the counts contradict earlier feedback"),
        (FeedbackError::NoPendingQuery, "no query is waiting for feedback"),
    ] {
        assert_eq!(error.to_string(), message);
    }
}
