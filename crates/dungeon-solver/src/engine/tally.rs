//! Counts of matches, and the ways in which a few slots can produce them.

use std::ops::Add;

use dungeon_model::{Code, Feedback, Guess};

use crate::bits::ones;

/// A value for each number of digits that a guess can match at one slot: 0, 1 and 2.
pub(super) type ByMatches<T> = [T; 3];

/// The most slots in a block. Its 11 × 11 tallies fit the bits of a [`TallySet`].
pub(super) const MAX_BLOCK: usize = 10;
const SIDE: usize = MAX_BLOCK + 1;
/// How far a slot with 0, 1 or 2 matches moves a tally's index.
const STEPS: ByMatches<usize> = [0, SIDE, SIDE + 1];

/// Feedback in its two nearly independent channels. A slot that seeks its first digit moves
/// `hits`, and a slot that knows one digit moves only `exact`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Slots at which at least one digit matches: p1 + p2.
    pub hits: u8,
    /// Slots at which both match: p2.
    pub exact: u8,
}

impl Tally {
    /// No slot matches.
    pub const ZERO: Self = Self { hits: 0, exact: 0 };

    /// The tally of one slot at which `matches` digits match.
    pub fn of_slot(matches: usize) -> Self {
        Self { hits: u8::from(matches > 0), exact: u8::from(matches > 1) }
    }

    /// The tally of one slot that holds `code`.
    pub(super) fn of_guess(guess: Guess, code: Code) -> Self {
        Self::of_slot(guess.matches(code).into())
    }

    /// What is left of this tally without `part`, if `part` can be a part of it.
    pub(super) fn without(self, part: Self) -> Option<Self> {
        let hits = self.hits.checked_sub(part.hits)?;
        let exact = self.exact.checked_sub(part.exact)?;
        (exact <= hits).then_some(Self { hits, exact })
    }

    /// Whether this tally can be a part of `whole`.
    pub(super) fn fits_in(self, whole: Self) -> bool {
        whole.without(self).is_some()
    }

    /// The ways to divide this tally into one of `asked` and one of `rest`.
    pub(super) fn divisions(
        self,
        asked: TallySet,
        rest: TallySet,
    ) -> impl Iterator<Item = Division> {
        asked.iter().take_while(move |asked| asked.hits <= self.hits).filter_map(move |asked| {
            let rest = self.without(asked).filter(|&left| rest.contains(left))?;
            Some(Division { asked, rest })
        })
    }

    fn index(self) -> usize {
        usize::from(self.hits) * SIDE + usize::from(self.exact)
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { hits: self.hits + other.hits, exact: self.exact + other.exact }
    }
}

impl From<Feedback> for Tally {
    fn from(feedback: Feedback) -> Self {
        Self { hits: feedback.p1 + feedback.p2, exact: feedback.p2 }
    }
}

/// A block's tally, shared between the members that are asked and the rest.
pub(super) struct Division {
    pub(super) asked: Tally,
    pub(super) rest: Tally,
}

/// A set of the tallies of at most [`MAX_BLOCK`] slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TallySet(u128);

impl TallySet {
    /// The tallies that slots can produce, given for each whether it can have 0, 1 and 2 matches.
    pub(super) fn reachable(slots: impl IntoIterator<Item = ByMatches<bool>>) -> Self {
        Self(slots.into_iter().fold(1, |set, possible| {
            (0..3).filter(|&m| possible[m]).fold(0, |next, m| next | set << STEPS[m])
        }))
    }

    pub(super) fn contains(self, tally: Tally) -> bool {
        self.0 >> tally.index() & 1 == 1
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Tally> {
        ones(self.0).map(|index| Tally { hits: (index / SIDE) as u8, exact: (index % SIDE) as u8 })
    }
}

/// A number for each tally of at most [`MAX_BLOCK`] slots, such as its probability.
#[derive(Clone)]
pub(super) struct PerTally {
    /// Tallies start at `PAD`, so that a step either way stays inside.
    values: [f32; SIDE * SIDE + 2 * PAD],
    slots: usize,
}

const PAD: usize = STEPS[2];

impl PerTally {
    /// Zero for every tally of `slots` slots.
    pub(super) fn zero(slots: usize) -> Self {
        Self { values: [0.0; SIDE * SIDE + 2 * PAD], slots }
    }

    /// The distribution of independent slots, given each one's chances of 0, 1 and 2 matches.
    pub(super) fn distribution(slots: impl IntoIterator<Item = ByMatches<f32>>) -> Self {
        let mut none = Self::zero(0);
        none.set(Tally::ZERO, 1.0);
        slots.into_iter().fold(none, |sum, chances| sum.with_slot(chances))
    }

    pub(super) fn get(&self, tally: Tally) -> f32 {
        self.values[PAD + tally.index()]
    }

    pub(super) fn set(&mut self, tally: Tally, value: f32) {
        self.values[PAD + tally.index()] = value;
    }

    /// The distribution with one more slot.
    pub(super) fn with_slot(&self, chances: ByMatches<f32>) -> Self {
        self.blend(self.slots + 1, STEPS.map(|step| PAD - step), chances)
    }

    /// For values of whole tallies: their expectation, given the tally of all slots but one.
    pub(super) fn before_slot(&self, chances: ByMatches<f32>) -> Self {
        self.blend(self.slots - 1, STEPS.map(|step| PAD + step), chances)
    }

    /// The expectation of `values` over this distribution, plus a slot with 0, 1 or 2 matches.
    pub(super) fn expect_with_slot(&self, values: &Self) -> ByMatches<f32> {
        let mut sums = [0.0; 3];
        for hits in 0..=self.slots {
            for at in PAD + hits * SIDE..=PAD + hits * SIDE + hits {
                for (sum, step) in sums.iter_mut().zip(STEPS) {
                    *sum += self.values[at] * values.values[at + step];
                }
            }
        }
        sums
    }

    /// The sum of three shifted copies of these values, each times its chance.
    fn blend(&self, slots: usize, starts: ByMatches<usize>, chances: ByMatches<f32>) -> Self {
        let mut next = Self::zero(slots);
        let len = slots * STEPS[2] + 1;
        let [none, one, two] = starts.map(|start| &self.values[start..start + len]);
        for (at, value) in next.values[PAD..PAD + len].iter_mut().enumerate() {
            *value = none[at] * chances[0] + one[at] * chances[1] + two[at] * chances[2];
        }
        next
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    /// The tally and the chance of every way in which slots with these `chances` can match.
    fn outcomes(chances: &[ByMatches<f32>]) -> Vec<(Tally, f32)> {
        let Some((last, others)) = chances.split_last() else { return vec![(Tally::ZERO, 1.0)] };
        let with_last = |(tally, chance): (Tally, f32)| {
            (0..3).map(move |matches| (tally + Tally::of_slot(matches), chance * last[matches]))
        };
        outcomes(others).into_iter().flat_map(with_last).collect()
    }

    /// Every tally of `slots` slots, in ascending order.
    fn tallies(slots: usize) -> impl Iterator<Item = Tally> {
        (0..=slots as u8).flat_map(|hits| (0..=hits).map(move |exact| Tally { hits, exact }))
    }

    #[test]
    fn a_part_fits_just_if_other_slots_can_make_up_the_whole() {
        for whole in tallies(4) {
            for part in tallies(4) {
                assert_eq!(part.fits_in(whole), tallies(4).any(|rest| part + rest == whole));
            }
        }
    }

    #[test]
    fn a_set_holds_every_tally_of_the_largest_block() {
        assert!(TallySet::reachable([[true; 3]; MAX_BLOCK]).iter().eq(tallies(MAX_BLOCK)));
    }

    proptest! {
        #![proptest_config(crate::seeded(32))]

        #[test]
        fn an_expectation_is_the_same_whichever_slot_is_set_apart(
            chances in vec([0.1..1.0_f32, 0.1..1.0, 0.1..1.0], 1..=MAX_BLOCK),
            numbers in vec(0.1..1.0_f32, SIDE * SIDE),
        ) {
            let mut values = PerTally::zero(chances.len());
            for tally in tallies(chances.len()) {
                values.set(tally, numbers[tally.index()]);
            }
            let weighted = |(tally, chance)| f64::from(chance) * f64::from(values.get(tally));
            let expected: f64 = outcomes(&chances).into_iter().map(weighted).sum();

            let (&last, others) = chances.split_last().unwrap();
            let of_others = PerTally::distribution(others.iter().copied());
            let by_last = of_others.expect_with_slot(&values);
            let by_others = values.before_slot(last);
            let sums: [f32; 2] = [
                (0..3).map(|matches| last[matches] * by_last[matches]).sum(),
                tallies(others.len()).map(|it| of_others.get(it) * by_others.get(it)).sum(),
            ];
            for sum in sums {
                prop_assert!((f64::from(sum) / expected - 1.0).abs() < 1e-4, "{sum}, not {expected}");
            }
        }
    }
}
