//! The guesses worth considering for one slot.

use dungeon_model::{Code, Digit, Guess, Rng};

use super::View;
use super::menu::{Menus, Topic};
use super::moments::Moments;
use crate::CodeSet;
use crate::engine::inquiry::Question;
use crate::engine::list::PerState;
use crate::engine::sample::Assignment;
use crate::engine::tally::Tally;
use crate::engine::variable::{LoneSlot, VariableId};
use crate::slots::Slot;

/// Keeps the digits of cells that the sample missed in the ranking, at its end.
const UNSAMPLED_MARGINAL: f32 = 1e-6;

/// A number for each digit.
type PerDigit = [f32; 10];

/// The priors of a cell's codes, summed in all and by each digit.
struct CellPriors {
    total: f32,
    tens: PerDigit,
    units: PerDigit,
}

impl CellPriors {
    fn new(view: &View, slot: Slot, cell: CodeSet) -> Self {
        let [mut tens, mut units] = [[0.0; 10]; 2];
        for code in cell {
            let prior = view.priors.of_code(slot, code);
            tens[usize::from(code.tens().value())] += prior;
            units[usize::from(code.units().value())] += prior;
        }
        Self { total: tens.iter().sum(), tens, units }
    }

    /// The answer to `guess`, where `two` is the prior of the code that it spells, if that is here.
    fn answer(&self, guess: Guess, two: f32) -> Moments {
        let of = |sums: &PerDigit, digit: Option<Digit>| {
            digit.map_or(0.0, |digit| sums[usize::from(digit.value())])
        };
        let one = (of(&self.tens, guess.tens) + of(&self.units, guess.units) - 2.0 * two).max(0.0);
        let chances = [(self.total - one - two).max(0.0), one, two];
        Moments::new([0, 1, 2].map(|matches| (Tally::of_slot(matches), chances[matches])))
    }
}

/// Adds the menu of a lone slot: each pair of its promising digits and blanks.
pub(super) fn offer(
    menus: &mut Menus,
    view: &View,
    variable: VariableId,
    &LoneSlot { slot, ref cells }: &LoneSlot,
    rng: &mut Rng,
) {
    let priors: PerState<_> = cells.iter().map(|&cell| CellPriors::new(view, slot, cell)).collect();
    let all_tens = promising_digits(view, variable, &priors, |cell| &cell.tens, rng);
    let all_units = promising_digits(view, variable, &priors, |cell| &cell.units, rng);
    menus.begin(Topic::Variable(variable));
    let guesses =
        all_tens.iter().flat_map(|&tens| all_units.iter().map(move |&units| Guess { tens, units }));
    for guess in guesses.filter(|&guess| guess != Guess::BLANK) {
        let prior = |code: Code| view.priors.of_code(slot, code);
        menus.offer(Question::Guess(guess), |state| {
            let spelled = guess.code().filter(|&code| cells[state].contains(code));
            priors[state].answer(guess, spelled.map_or(0.0, prior))
        });
    }
}

/// An idle slot's likeliest digit in each place.
pub(super) fn likeliest_guess(view: &View, slot: Slot, rng: &mut Rng) -> Guess {
    let priors = CellPriors::new(view, slot, view.knowledge.candidates[slot]);
    let [tens, units] = [priors.tens, priors.units].map(|sums| {
        let digits = (0..).zip(sums.map(|sum| blurred(sum, view, rng)));
        digits.max_by(|a, b| a.1.total_cmp(&b.1)).and_then(|(digit, _)| Digit::new(digit))
    });
    Guess { tens, units }
}

/// A digit that a slot may have in one place.
struct RankedDigit {
    digit: Option<Digit>,
    chance: f32,
    /// The sampled states whose cells have it, as bits. Digits with the same are of one *kind*.
    kind: u128,
}

/// The likeliest digits of each kind in one place, likeliest first, and then the blank.
fn promising_digits(
    view: &View,
    variable: VariableId,
    cells: &PerState<CellPriors>,
    place: impl Fn(&CellPriors) -> &PerDigit,
    rng: &mut Rng,
) -> Vec<Option<Digit>> {
    let mut ranked = Vec::with_capacity(10);
    for digit in view.knowledge.base.digits() {
        let (mut kind, mut chance) = (0, 0.0);
        for (state, cell) in cells.entries() {
            let prior = place(cell)[usize::from(digit.value())];
            if prior > 0.0 {
                let marginal = view.sample.marginal(Assignment { variable, state });
                kind |= u128::from(marginal > 0.0) << state.0;
                chance += (marginal + UNSAMPLED_MARGINAL) * prior / cell.total;
            }
        }
        if chance > 0.0 {
            ranked.push(RankedDigit {
                digit: Some(digit),
                chance: blurred(chance, view, rng),
                kind,
            });
        }
    }
    ranked.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    let rank_in_kind =
        |at: usize| ranked[..at].iter().filter(|other| other.kind == ranked[at].kind).count();
    let kept = (0..ranked.len()).filter(|&at| rank_in_kind(at) < view.tuning.digits_of_a_kind);
    kept.map(|at| ranked[at].digit).chain([None]).collect()
}

fn blurred(chance: f32, view: &View, rng: &mut Rng) -> f32 {
    chance * (1.0 + view.tuning.digit_jitter * rng.fraction() as f32)
}
