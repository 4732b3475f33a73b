//! The analysis of a game claims only what is true, and misses nothing that halving knows.

use dungeon_judge::{Analysis, Referee, Transcript, Waste};
use dungeon_model::{Base, Code, Digit, Feedback, Guess, Query, QueryLimit, Rng, Secret};
use dungeon_protocol::{format_feedback, format_query};
use dungeon_testkit::{Oracle, generate};
use proptest::prelude::*;

use crate::hard_case::HardCase;
use crate::strategies::{base, secret, secret_up_to, seeded};

fn referee(secret: &Secret) -> Referee {
    Referee::new(secret.clone(), QueryLimit::new(5500).unwrap())
}

/// Asks each guess in its slots, and leaves the others blank.
fn query(base: Base, parts: &[(Guess, &[usize])]) -> Query {
    let mut guesses = vec![Guess::BLANK; base.slots()];
    for &(guess, slots) in parts {
        slots.iter().for_each(|&slot| guesses[slot] = guess);
    }
    Query::new(base, guesses).unwrap()
}

/// A dense query, or one guess in a run of slots, since runs are often nested.
fn any_query(secret: &Secret, rng: &mut Rng) -> Query {
    let (dense, slots) = (generate::query(secret, rng), secret.base().slots());
    let first = rng.below(slots) * rng.below(2);
    let run: Vec<_> = (first..=first + rng.below(slots - first)).collect();
    let sparse = query(secret.base(), &[(dense.guesses()[rng.below(slots)], &run)]);
    if rng.below(4) == 0 { dense } else { sparse }
}

#[test]
fn brute_force_confirms_every_claim_in_base_3() {
    let [forced, deduction] = ["a forced reply in an open game", "a deduction"].map(HardCase::new);
    proptest!(seeded(150), |(secret in secret(base(3)), seed in any::<u64>())| {
        let (mut referee, mut rng) = (referee(&secret), Rng::new(seed));
        // The referee refuses whatever follows a chance win.
        (0..25).for_each(|_| drop(referee.answer(any_query(&secret, &mut rng))));
        let analysis = Analysis::new(referee.transcript());

        let mut oracle = Oracle::new(secret.base()).unwrap();
        let turns = referee.transcript().exchanges().iter().zip(&analysis.steps);
        for (number, ((query, feedback), step)) in (1..).zip(turns) {
            let before = oracle.secrets().len();
            oracle.observe(query, *feedback);
            let possible = oracle.candidates();
            for (slot, codes) in &step.narrowed {
                assert!(possible[*slot].iter().all(|code| codes.contains(code)), "query {number}");
            }
            assert!(step.waste.is_none() || oracle.secrets().len() == before, "query {number}");
            if analysis.deduced.as_ref().is_some_and(|&(_, after)| after == number) {
                assert_eq!(oracle.secrets().len(), 1);
            }
            forced.met_if(step.waste == Some(Waste::Forced) && before > 1);
        }
        assert!(analysis.deduced.as_ref().is_none_or(|(deduced, _)| *deduced == secret));
        deduction.met_if(analysis.deduced.is_some());
    });
}

#[test]
fn a_judge_who_changes_the_secret_leads_to_no_false_one() {
    proptest!(seeded(200), |(first in secret(base(3)), second in secret(base(3)), seed in any::<u64>())| {
        let (mut text, mut rng) = (String::from("<99\n"), Rng::new(seed));
        for secret in [&first, &second].repeat(15) {
            let query = any_query(secret, &mut rng);
            let feedback = secret.score(&query);
            if !feedback.is_win() {
                text += &format!(">{}\n<{}\n", format_query(&query), format_feedback(feedback));
            }
        }
        let transcript = Transcript::parse(text.as_bytes()).unwrap();
        if let Some((deduced, _)) = Analysis::new(&transcript).deduced {
            assert!(transcript.exchanges().iter().all(|(query, it)| deduced.score(query) == *it));
        }
    });
}

/// A search by halving for the slots that match `guess`.
struct Search {
    guess: Guess,
    /// Sets of slots that hold both hits and misses, with their hits.
    open: Vec<(Vec<usize>, usize)>,
    found: Vec<usize>,
}

impl Search {
    fn new(guess: Guess, slots: &[usize], hits: usize) -> Self {
        let mut search = Self { guess, open: Vec::new(), found: Vec::new() };
        search.learn(slots, hits);
        search
    }

    fn learn(&mut self, slots: &[usize], hits: usize) {
        match hits {
            0 => {}
            _ if hits == slots.len() => self.found.extend(slots),
            _ => self.open.push((slots.to_vec(), hits)),
        }
    }

    /// The guess, and the slots in which to ask it next.
    fn part(&self) -> (Guess, &[usize]) {
        (self.guess, self.open.last().map_or(&[], |(slots, _)| &slots[..slots.len() / 2]))
    }

    fn observe(&mut self, found: usize) {
        if let Some((slots, hits)) = self.open.pop() {
            let (asked, rest) = slots.split_at(slots.len() / 2);
            self.learn(rest, hits - found);
            self.learn(asked, found);
        }
    }
}

/// Finds the slots of each guess in turn, and returns them. Each guess matches `hits` of `slots`.
fn halve(
    referee: &mut Referee,
    guesses: &[Guess],
    slots: &[usize],
    hits: usize,
) -> Vec<Vec<usize>> {
    let (base, mut free) = (referee.secret().base(), slots.to_vec());
    let find = |&guess: &Guess| {
        let mut search = Search::new(guess, &free, hits);
        while !search.open.is_empty() {
            let Feedback { p1, p2, .. } = referee.answer(query(base, &[search.part()])).unwrap();
            search.observe(usize::from(if guess.code().is_some() { p2 } else { p1 }));
        }
        free.retain(|slot| !search.found.contains(slot));
        search.found
    };
    guesses.iter().map(find).collect()
}

fn tens(digit: Digit) -> Guess {
    Guess { tens: Some(digit), units: None }
}

fn units(digit: Digit) -> Guess {
    Guess { tens: None, units: Some(digit) }
}

fn halve_digits(referee: &mut Referee, place: fn(Digit) -> Guess) -> Vec<Vec<usize>> {
    let base = referee.secret().base();
    let guesses: Vec<_> = base.digits().map(place).collect();
    halve(referee, &guesses, &Vec::from_iter(0..base.slots()), base.radix().into())
}

fn code_by_code(referee: &mut Referee) {
    let base = referee.secret().base();
    let guesses: Vec<_> = base.codes().map(Guess::from).collect();
    halve(referee, &guesses, &Vec::from_iter(0..base.slots()), 1);
}

fn each_place_alone(referee: &mut Referee) {
    halve_digits(referee, tens);
    halve_digits(referee, units);
}

fn tens_then_units(referee: &mut Referee) {
    let guesses: Vec<_> = referee.secret().base().digits().map(units).collect();
    for group in halve_digits(referee, tens) {
        halve(referee, &guesses, &group, 1);
    }
}

/// Seeks a tens digit with `p1`, and in the same queries the codes of the last one with `p2`.
fn two_channels(referee: &mut Referee) {
    let base = referee.secret().base();
    let (mut free, mut group) = (Vec::from_iter(0..base.slots()), Vec::new());
    let mut codes = Vec::new();
    let idle = || Search::new(Guess::BLANK, &[], 0);
    for digit in base.digits().map(Some).chain([None]) {
        let mut wide =
            digit.map_or_else(idle, |it| Search::new(tens(it), &free, base.radix().into()));
        let mut narrow = idle();
        while !(wide.open.is_empty() && narrow.open.is_empty() && codes.is_empty()) {
            if let Some(code) = codes.last().filter(|_| narrow.open.is_empty()) {
                group.retain(|slot| !narrow.found.contains(slot));
                narrow = Search::new(Guess::from(*code), &group, 1);
                codes.pop();
                continue;
            }
            let asked = query(base, &[wide.part(), narrow.part()]);
            let Feedback { p1, p2, .. } = referee.answer(asked).unwrap();
            wide.observe(usize::from(p1 + p2) - narrow.part().1.len());
            narrow.observe(p2.into());
        }
        free.retain(|slot| !wide.found.contains(slot));
        group = wide.found;
        codes = base.codes().filter(|code: &Code| Some(code.tens()) == digit).collect();
    }
}

#[test]
fn it_deduces_the_secret_whenever_halving_does() {
    for play in [code_by_code, each_place_alone, tens_then_units, two_channels] {
        for secrets in [secret(Base::CONTEST).boxed(), secret_up_to(6).boxed()] {
            proptest!(seeded(25), |(secret in secrets)| {
                let mut referee = referee(&secret);
                play(&mut referee);
                let deduced = Analysis::new(referee.transcript()).deduced;
                assert_eq!(deduced.map(|(deduced, _)| deduced), Some(secret));
            });
        }
    }
}

#[test]
fn halving_is_followed_as_closely_after_more_counts_than_are_kept() {
    let solved_after_each_query = |dense_queries: u64| -> Vec<usize> {
        let mut referee = referee(&Secret::from_seed(Base::CONTEST, 0));
        for seed in 1..=dense_queries {
            let other = Secret::from_seed(Base::CONTEST, seed);
            let guesses = other.codes().iter().map(|code| tens(code.tens())).collect();
            referee.answer(Query::new(Base::CONTEST, guesses).unwrap()).unwrap();
        }
        two_channels(&mut referee);
        let steps = Analysis::new(referee.transcript()).steps;
        let totals = steps.iter().scan(0, |solved, step| {
            *solved += step.narrowed.iter().filter(|(_, codes)| codes.len() == 1).count();
            Some(*solved)
        });
        totals.skip(dense_queries as usize).collect()
    };
    let (alone, crowded) = (solved_after_each_query(0), solved_after_each_query(700));
    assert_eq!(crowded.last(), Some(&100));
    assert!(alone.iter().zip(&crowded).all(|(alone, crowded)| crowded >= alone), "{crowded:?}");
}
