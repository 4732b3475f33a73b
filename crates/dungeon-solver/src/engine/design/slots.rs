//! The guesses worth considering for one slot.

use dungeon_model::{Code, Digit, Guess, Rng};

use super::View;
use super::menu::{Menus, Topic};
use super::spread::Answer;
use crate::codes::CodeSet;
use crate::engine::inquiry::Question;
use crate::engine::tally::Tally;

/// Digits that occur in the same cells ask much the same, so only this many of a kind are tried.
const DIGITS_OF_A_KIND: usize = 2;
/// Likelihoods are blurred by up to this share. Slots that are all asked the same digit would
/// answer much like a constant, since exactly ten slots have it.
const JITTER: f32 = 0.3;
/// Keeps the digits of cells that the sample missed in the ranking, at its end.
const UNSAMPLED_SHARE: f32 = 1e-6;

/// A cell's mass: in all, and for each digit in each place.
struct Profile {
    total: f32,
    digits: [[f32; 10]; 2],
}

impl Profile {
    fn new(view: View, slot: usize, cell: CodeSet) -> Self {
        let mut digits = [[0.0; 10]; 2];
        cell.iter().for_each(|code| {
            let price = view.prices.of(slot, code);
            digits[0][usize::from(code.tens().value())] += price;
            digits[1][usize::from(code.units().value())] += price;
        });
        Self { total: digits[0].iter().sum(), digits }
    }

    fn mass(&self, place: usize, digit: Option<Digit>) -> f32 {
        digit.map_or(0.0, |digit| self.digits[place][usize::from(digit.value())])
    }

    /// The answer to `guess`, where `two` is the mass of the code that it spells.
    fn answer(&self, guess: Guess, two: f32) -> Answer {
        let one = (self.mass(0, guess.tens) + self.mass(1, guess.units) - 2.0 * two).max(0.0);
        let odds = [(self.total - one - two).max(0.0), one, two];
        Answer::new([0, 1, 2].map(|matches| (Tally::of_slot(matches), odds[matches])))
    }
}

/// Adds the menu of a slot variable: each pair of its promising digits and blanks.
pub(super) fn offer(
    menus: &mut Menus,
    view: View,
    variable: usize,
    slot: usize,
    cells: &[CodeSet],
    rng: &mut Rng,
) {
    let profiles: Vec<_> = cells.iter().map(|&cell| Profile::new(view, slot, cell)).collect();
    let shares = view.sample.shares(variable);
    let [all_tens, all_units] = [0, 1].map(|place| promising_digits(&profiles, shares, place, rng));
    menus.begin(view, Topic::Variable(variable));
    let guesses =
        all_tens.iter().flat_map(|&tens| all_units.iter().map(move |&units| Guess { tens, units }));
    for guess in guesses.filter(|&guess| guess != Guess::BLANK) {
        let price = |code: Code| view.prices.of(slot, code);
        menus.offer(Question::Guess(guess), |state| {
            let spelled = guess.code().filter(|&code| cells[state].contains(code));
            profiles[state].answer(guess, spelled.map_or(0.0, price))
        });
    }
}

/// An idle slot's likeliest digit in each place.
pub(super) fn likeliest_guess(view: View, slot: usize, rng: &mut Rng) -> Guess {
    let profile = Profile::new(view, slot, view.knowledge.candidates[slot]);
    let [tens, units] = profile.digits.map(|masses| {
        let digits = (0..).zip(masses.map(|mass| blurred(mass, rng)));
        digits.max_by(|a, b| a.1.total_cmp(&b.1)).and_then(|(digit, _)| Digit::new(digit))
    });
    Guess { tens, units }
}

/// The likeliest digits of each kind in one place, likeliest first, and then the blank.
fn promising_digits(
    profiles: &[Profile],
    shares: &[f32],
    place: usize,
    rng: &mut Rng,
) -> Vec<Option<Digit>> {
    let mut ranked = Vec::with_capacity(10);
    for digit in (0..10).map(Digit::new) {
        let (mut kind, mut likelihood) = (0u128, 0.0);
        for (state, (profile, &share)) in profiles.iter().zip(shares).enumerate() {
            let mass = profile.mass(place, digit);
            if mass > 0.0 {
                kind |= u128::from(share > 0.0) << state;
                likelihood += (share + UNSAMPLED_SHARE) * mass / profile.total;
            }
        }
        if likelihood > 0.0 {
            ranked.push((blurred(likelihood, rng), kind, digit));
        }
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let rank_in_kind =
        |at: usize| ranked[..at].iter().filter(|other| other.1 == ranked[at].1).count();
    let kept = (0..ranked.len()).filter(|&at| rank_in_kind(at) < DIGITS_OF_A_KIND);
    kept.map(|at| ranked[at].2).chain([None]).collect()
}

fn blurred(likelihood: f32, rng: &mut Rng) -> f32 {
    likelihood * (1.0 + JITTER * rng.fraction() as f32)
}
