//! The guesses worth considering for one slot.

use dungeon_model::{Code, Digit, Guess, Rng};

use super::View;
use super::menu::{Menus, Topic};
use crate::CodeSet;
use crate::engine::inquiry::Question;
use crate::engine::list::PerState;
use crate::engine::sample::Assignment;
use crate::engine::tally::{ByMatches, Tally};
use crate::engine::variable::{LoneSlot, VariableId};
use crate::slots::Slot;

/// Keeps the digits of pieces that the sample missed in the ranking, at its end.
const UNSAMPLED_MARGINAL: f32 = 1e-6;

/// A number for each digit.
type PerDigit = [f32; 10];

/// The priors of a piece's codes, summed in all and by each digit.
struct PiecePriors {
    total: f32,
    tens: PerDigit,
    units: PerDigit,
}

impl PiecePriors {
    fn new(view: &View, slot: Slot, piece: CodeSet) -> Self {
        let [mut tens, mut units] = [[0.0; 10]; 2];
        for code in piece {
            let prior = view.priors.of_code(slot, code);
            tens[usize::from(code.tens().value())] += prior;
            units[usize::from(code.units().value())] += prior;
        }
        Self { total: tens.iter().sum(), tens, units }
    }

    /// The answers to `guess`, where `two` is the prior of the code that it spells, if that is here.
    fn answers(&self, guess: Guess, two: f32) -> ByMatches<(Tally, f32)> {
        let of = |sums: &PerDigit, digit: Option<Digit>| {
            digit.map_or(0.0, |digit| sums[usize::from(digit.value())])
        };
        let one = (of(&self.tens, guess.tens) + of(&self.units, guess.units) - 2.0 * two).max(0.0);
        let chances = [(self.total - one - two).max(0.0), one, two];
        [0, 1, 2].map(|matches| (Tally::of_slot(matches), chances[matches]))
    }
}

/// Adds the menu of a lone slot: each pair of its promising digits and blanks.
pub(super) fn offer(
    menus: &mut Menus,
    view: &View,
    variable: VariableId,
    &LoneSlot { slot, ref pieces }: &LoneSlot,
    rng: &mut Rng,
) {
    let priors: PerState<_> =
        pieces.iter().map(|&piece| PiecePriors::new(view, slot, piece)).collect();
    let all_tens = promising_digits(view, variable, &priors, |piece| &piece.tens, rng);
    let all_units = promising_digits(view, variable, &priors, |piece| &piece.units, rng);
    menus.begin(Topic::Variable(variable));
    let guesses =
        all_tens.iter().flat_map(|&tens| all_units.iter().map(move |&units| Guess { tens, units }));
    for guess in guesses.filter(|&guess| guess != Guess::BLANK) {
        let prior = |code: Code| view.priors.of_code(slot, code);
        menus.offer(Question::Guess(guess), |state| {
            let spelled = guess.code().filter(|&code| pieces[state].contains(code));
            priors[state].answers(guess, spelled.map_or(0.0, prior))
        });
    }
}

/// A digit that a slot may have in one place.
struct RankedDigit {
    digit: Digit,
    chance: f32,
    /// The sampled states whose pieces have it, as bits. Digits with the same are of one *kind*.
    kind: u128,
}

/// The likeliest digits of each kind in one place, likeliest first, and then the blank.
fn promising_digits(
    view: &View,
    variable: VariableId,
    priors: &PerState<PiecePriors>,
    place: impl Fn(&PiecePriors) -> &PerDigit,
    rng: &mut Rng,
) -> Vec<Option<Digit>> {
    let mut ranked = Vec::with_capacity(10);
    for digit in view.knowledge.base.digits() {
        let (mut kind, mut chance) = (0, 0.0);
        for (state, piece) in priors.entries() {
            let prior = place(piece)[usize::from(digit.value())];
            if prior > 0.0 {
                let marginal = view.sample.marginal(Assignment { variable, state });
                kind |= u128::from(marginal > 0.0) << state.0;
                chance += (marginal + UNSAMPLED_MARGINAL) * prior / piece.total;
            }
        }
        if chance > 0.0 {
            ranked.push(RankedDigit { digit, chance: blurred(chance, view, rng), kind });
        }
    }
    ranked.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    let rank_in_kind =
        |at: usize| ranked[..at].iter().filter(|other| other.kind == ranked[at].kind).count();
    let kept = (0..ranked.len()).filter(|&at| rank_in_kind(at) < view.tuning.digits_of_a_kind);
    kept.map(|at| Some(ranked[at].digit)).chain([None]).collect()
}

/// How often each digit has been dealt to a new block in this turn, as tens and as units.
#[derive(Default)]
pub(super) struct Dealer([PerDigit; 2]);

impl Dealer {
    /// A guess for an idle slot: in each place the likeliest digit, discounted for wear.
    pub(super) fn deal(&mut self, view: &View, slot: Slot, rng: &mut Rng) -> Guess {
        let priors = PiecePriors::new(view, slot, view.knowledge.candidates[slot]);
        let mut best = |priors: PerDigit, dealt: &mut PerDigit| {
            let worth = |digit: usize| priors[digit] / (1.0 + view.tuning.wear * dealt[digit]);
            let worths = (0..dealt.len()).map(|digit| (digit, blurred(worth(digit), view, rng)));
            let (digit, _) = worths.max_by(|a, b| a.1.total_cmp(&b.1))?;
            dealt[digit] += 1.0;
            Digit::new(digit as u8)
        };
        let [tens, units] = &mut self.0;
        Guess { tens: best(priors.tens, tens), units: best(priors.units, units) }
    }
}

fn blurred(chance: f32, view: &View, rng: &mut Rng) -> f32 {
    chance * (1.0 + view.tuning.digit_jitter * rng.fraction() as f32)
}
