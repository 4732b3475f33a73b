//! The diagnosis of a lost game, against mistakes that were planted.

use std::ops::Range;

use dungeon_judge::{Analysis, Diagnosis, FullGuess, Referee};
use dungeon_model::{Base, Code, Feedback, Guess, Query, Rng, Secret};

use super::referee;
use super::searches::{
    Play, bit_by_bit, each_place_alone, slot_by_slot, starter, tens_then_units, two_channels,
};

/// How a suspect is chosen was tuned on the first four alone.
const SEARCHES: [(&str, Play); 6] = [
    ("starter", starter),
    ("each place alone", each_place_alone),
    ("tens, then units", tens_then_units),
    ("two channels", two_channels),
    ("bit by bit", bit_by_bit),
    ("slot by slot", slot_by_slot),
];

/// Sends `answer` as the last query, and diagnoses the game if that loses it.
fn diagnose(referee: Referee, answer: Vec<Code>) -> Option<Diagnosis> {
    examine(referee, answer).map(|(_, diagnosis)| diagnosis)
}

fn examine(mut referee: Referee, answer: Vec<Code>) -> Option<(FullGuess, Diagnosis)> {
    let guesses = answer.into_iter().map(Guess::from).collect();
    if referee.answer(Query::new(referee.secret().base(), guesses).unwrap()).ok()?.is_win() {
        return None;
    }
    let transcript = referee.transcript();
    let guess = FullGuess::last(transcript).unwrap();
    let diagnosis =
        Diagnosis::new(&guess, transcript, &Analysis::new(transcript), Some(referee.secret()));
    Some((guess, diagnosis))
}

/// The reply with one slot moved from one count to another.
fn misread(reply: Feedback, rng: &mut Rng) -> Feedback {
    let mut counts = [reply.p0, reply.p1, reply.p2];
    let held: Vec<_> = (0..3).filter(|&count| counts[count] > 0).collect();
    let from = held[rng.below(held.len())];
    counts[from] -= 1;
    counts[(from + 1 + rng.below(2)) % 3] += 1;
    let [p0, p1, p2] = counts;
    Feedback { p0, p1, p2 }
}

/// Lost games, by the suspect that was named in them.
#[derive(Debug, Default)]
struct Suspects {
    right: usize,
    wrong: usize,
    none: usize,
    /// Those of `none` in which the contradiction that is given in its place is the misread reply.
    led_right: usize,
}

impl Suspects {
    /// Tells the player one false reply in each game, while the transcript keeps the true one.
    fn of(play: Play, base: Base, seeds: Range<u64>) -> Self {
        let mut suspects = Self::default();
        for seed in seeds {
            let (secret, mut rng) = (Secret::from_seed(base, seed), Rng::new(!seed));
            let mut length = 0;
            play(base, &mut |query| {
                length += 1;
                secret.score(&query)
            });
            let planted = 1 + rng.below(length) as u32;
            let mut referee = referee(&secret);
            let answer = play(base, &mut |query| {
                let reply = referee.answer(query).unwrap();
                let is_planted = referee.transcript().queries() == planted;
                if is_planted { misread(reply, &mut rng) } else { reply }
            });
            let Some((guess, diagnosis)) = examine(referee, answer) else { continue };
            match diagnosis {
                Diagnosis::Misread(it) if it.misread.query == planted => suspects.right += 1,
                Diagnosis::Misread(_) => suspects.wrong += 1,
                _ => suspects.none += 1,
            }
            if let (Diagnosis::Spread { .. }, Some(lead)) =
                (diagnosis, guess.leading_contradiction())
            {
                suspects.led_right += usize::from(lead.query == planted);
            }
        }
        suspects
    }

    fn lost(&self) -> usize {
        self.right + self.wrong + self.none
    }
}

#[test]
fn the_reply_that_is_named_is_the_one_that_was_misread() {
    for (play, percent) in [(starter as Play, 95), (two_channels, 80)] {
        let suspects = Suspects::of(play, Base::CONTEST, 1000..1100);
        assert!(suspects.lost() >= 40, "{suspects:?}");
        let named = suspects.right + suspects.led_right;
        assert!(100 * named >= percent * suspects.lost(), "{suspects:?}");
        assert!(suspects.right > 3 * suspects.led_right, "{suspects:?}");
    }
}

/// Whether a reply is blamed though the search was right, and only the answer has two slots swapped.
fn blames_a_swap(play: Play, base: Base, seed: u64) -> bool {
    let mut referee = referee(&Secret::from_seed(base, seed));
    let mut answer = play(base, &mut |query| referee.answer(query).unwrap());
    let mut slots: Vec<_> = (0..base.slots()).collect();
    Rng::new(!seed).shuffle(&mut slots);
    answer.swap(slots[0], slots[1]);
    matches!(diagnose(referee, answer), Some(Diagnosis::Misread(_)))
}

#[test]
fn a_swap_in_the_output_is_not_blamed_on_a_reply_in_any_base() {
    for base in Base::all() {
        for (name, play) in SEARCHES {
            let blamed = (0..5).filter(|&seed| blames_a_swap(play, base, seed)).count();
            assert_eq!(blamed, 0, "{name} in base {}", base.radix());
        }
    }
}

#[test]
fn a_short_game_gets_the_first_contradiction_and_no_suspect() {
    for radix in 3..=5 {
        let suspects = Suspects::of(starter, Base::new(radix).unwrap(), 0..50);
        assert_eq!(suspects.right + suspects.wrong, 0);
        assert!(suspects.lost() >= 20 && suspects.led_right == suspects.lost(), "{suspects:?}");
    }
}

#[test]
#[ignore = "it measures the rates that docs/explain.md gives"]
fn rates() {
    let seeds = 20_000..21_000;
    for (name, play) in SEARCHES {
        println!("{name}: {:?}", Suspects::of(play, Base::CONTEST, seeds.clone()));
        let blamed = |base| seeds.clone().filter(|&seed| blames_a_swap(play, base, seed)).count();
        println!("  swaps blamed, from base 2 up: {:?}", Vec::from_iter(Base::all().map(blamed)));
    }
}

#[test]
fn a_right_search_with_a_wrong_output_blames_no_reply() {
    let base = Base::CONTEST;
    for (seed, play) in (0..).zip([starter as Play, tens_then_units, two_channels]) {
        let mut referee = referee(&Secret::from_seed(base, seed));
        let found = play(base, &mut |query| referee.answer(query).unwrap());
        let slot_of = |code| found.iter().position(|&held| held == code).unwrap() as u8;
        let inverse = base.codes().map(|code| Code::from_number(slot_of(code)).unwrap());
        let swapped = found.iter().map(|code| Code::new(code.units(), code.tens()));
        for (answer, diagnosis) in [
            (inverse.collect(), Diagnosis::Inverted),
            (swapped.collect(), Diagnosis::DigitsSwapped),
            (found.iter().rev().copied().collect(), Diagnosis::Garbled),
        ] {
            assert_eq!(diagnose(referee.clone(), answer), Some(diagnosis));
        }
        let partly_moved = [&found[10..20], &found[..10], &found[20..]].concat();
        assert!(matches!(diagnose(referee, partly_moved), Some(Diagnosis::Spread { .. })));
    }
}

#[test]
fn an_answer_that_only_came_early_blames_no_reply() {
    let base = Base::CONTEST;
    for seed in 0..10 {
        let secret = Secret::from_seed(base, seed);
        let mut referee = referee(&secret);
        // Past query 300 the player stops asking, and makes up the replies.
        let answer = starter(base, &mut |query| {
            if referee.transcript().queries() < 300 {
                referee.answer(query).unwrap()
            } else {
                Feedback { p0: 100, p1: 0, p2: 0 }
            }
        });
        assert!(matches!(diagnose(referee, answer), Some(Diagnosis::Spread { .. })));
    }
}
