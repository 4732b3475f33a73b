//! The referee, with players in the same process.

use dungeon_judge::{Fault, Referee, Transcript};
use dungeon_model::{
    Base, Feedback, FeedbackError, Player, Progress, Query, QueryError, QueryLimit, Secret,
};

const SEED: u64 = 3;

fn referee(limit: u32) -> Referee {
    Referee::new(Secret::from_seed(Base::CONTEST, SEED), QueryLimit::new(limit).unwrap())
}

/// Asks the secret of each seed in turn, and wants every feedback to fit `expects` too.
struct Seeds {
    seeds: std::ops::Range<u64>,
    expects: Option<Query>,
}

impl Player for Seeds {
    fn query(&mut self) -> Result<Query, QueryError> {
        let seed = self.seeds.clone().next().ok_or(QueryError::AlreadyWon)?;
        Ok(Secret::from_seed(Base::CONTEST, seed).to_query())
    }

    fn observe(&mut self, feedback: Feedback) -> Result<Progress, FeedbackError> {
        self.expects.iter().try_for_each(|query| feedback.check(query))?;
        self.seeds.next();
        Ok(if feedback.is_win() { Progress::Won } else { Progress::Searching })
    }
}

#[test]
fn a_whole_game_ends_in_the_win_or_says_why_not() {
    let play = |limit, seeds, expects| referee(limit).play(&mut Seeds { seeds, expects });
    assert_eq!(play(4, 0..9, None).unwrap(), 4);
    assert!(matches!(play(3, 0..9, None), Err(Fault::Unsolved(_))));
    assert!(matches!(play(4, 0..2, None), Err(Fault::GaveUp { query: 3, .. })));
    let of_a_smaller_game = Secret::from_seed(Base::new(2).unwrap(), 0).to_query();
    let refused = play(4, 0..9, Some(of_a_smaller_game));
    assert!(matches!(refused, Err(Fault::Disbelieved { query: 1, .. })));
}

#[test]
fn a_query_after_the_win_is_refused_and_the_win_stands() {
    for limit in [1, 2] {
        let mut referee = referee(limit);
        let secret = referee.secret().to_query();
        assert!(referee.answer(secret.clone()).unwrap().is_win());
        assert!(matches!(referee.answer(secret), Err(Fault::AlreadyWon)));
        let saved = Transcript::parse(referee.transcript().to_string().as_bytes()).unwrap();
        assert!(saved.is_won() && saved.queries() == 1 && saved.unanswered().is_empty());
    }
}
