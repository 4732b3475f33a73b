//! Constraint propagation over the replies so far.

use dungeon_model::{Base, Feedback, Guess, Query};

use super::count::{Codes, Count, EVERY_SLOT, Impossible, Slots, code_set};

/// Dense queries leave counts that nothing resolves, and keeping them all would make a long game
/// quadratic. Past this many, a count is kept only if it splits another, as in a binary search.
const ENOUGH_COUNTS: usize = 600;

/// What a reply did for the knowledge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lesson {
    /// Nothing, since it was known before.
    Forced,
    /// It narrowed a slot or split a count.
    Used,
    /// Nothing yet, since its counts overlap the known ones without being nested in any.
    Dense,
}

/// Each slot's candidates, and the counts that may narrow them later.
pub(super) struct Knowledge {
    base: Base,
    candidates: Vec<Codes>,
    counts: Vec<Count>,
}

impl Knowledge {
    /// Before any query, the secret is known to be a permutation. So the same guess in every slot
    /// would match as many slots as it matches codes.
    pub(super) fn new(base: Base) -> Self {
        let candidates = vec![code_set(base.codes()); base.slots()];
        let digits = || base.digits().map(Some).chain([None]);
        let guesses = digits().flat_map(|tens| digits().map(move |units| Guess { tens, units }));
        let counts = guesses
            .flat_map(|guess| matching(base, guess).into_iter().take(2))
            .map(|codes| {
                Count::new(vec![codes; base.slots()], codes.count_ones() as i32, &candidates)
            })
            .filter(|count| !count.is_spent())
            .collect();
        Self { base, candidates, counts }
    }

    pub(super) fn candidates(&self) -> &[Codes] {
        &self.candidates
    }

    /// Takes in a reply. If that fails, the knowledge is of no further use.
    pub(super) fn observe(
        &mut self,
        query: &Query,
        Feedback { p1, p2, .. }: Feedback,
    ) -> Result<Lesson, Impossible> {
        let matching: Vec<_> =
            query.guesses().iter().map(|&guess| matching(self.base, guess)).collect();
        let news = [(0, p2), (1, p1 + p2), (2, p1)].map(|(kind, hits)| {
            let sought = matching.iter().map(|codes| codes[kind]).collect();
            self.less_what_is_known(Count::new(sought, hits.into(), &self.candidates))
        });
        // Any two of the three counts give the third.
        let forced = news.iter().filter(|count| count.is_spent()).count() >= 2;
        let [both, any, one] = news;
        let (both, any, one) = (self.learn(both)?, self.learn(any)?, self.learn(one)?);
        let used = any || one || (both && !asks_lone_digit(query));
        Ok(if forced {
            Lesson::Forced
        } else if used {
            Lesson::Used
        } else {
            Lesson::Dense
        })
    }

    /// Keeps each slot to the codes that `allowed` has for it.
    pub(super) fn narrow(
        &mut self,
        allowed: impl Iterator<Item = Codes>,
    ) -> Result<(), Impossible> {
        for (candidates, allowed) in self.candidates.iter_mut().zip(allowed) {
            *candidates &= allowed;
        }
        self.propagate(EVERY_SLOT)
    }

    fn less_what_is_known(&self, mut count: Count) -> Count {
        for known in &self.counts {
            count.subtract(known);
        }
        count
    }

    /// A count splits each one that it is nested in, which is all the reasoning of a binary search.
    /// Returns whether it split a larger count, or narrowed a slot.
    fn learn(&mut self, mut count: Count) -> Result<bool, Impossible> {
        let mut narrowed = count.propagate(&mut self.candidates, EVERY_SLOT)?;
        let (mut splits, mut splits_a_larger) = (false, false);
        for whole in &mut self.counts {
            if whole.subtract(&count) {
                splits = true;
                splits_a_larger |= !whole.is_spent();
                narrowed |= whole.propagate(&mut self.candidates, narrowed)?;
            }
        }
        if splits || self.counts.len() < ENOUGH_COUNTS {
            self.counts.push(count);
        }
        self.propagate(narrowed)?;
        self.counts.retain(|count| !count.is_spent());
        Ok(splits_a_larger || narrowed != 0)
    }

    /// Applies the counts to the `changed` slots, and so on until none narrows a slot.
    fn propagate(&mut self, mut changed: Slots) -> Result<(), Impossible> {
        while changed != 0 {
            let mut narrowed = 0;
            for count in &mut self.counts {
                narrowed |= count.propagate(&mut self.candidates, changed | narrowed)?;
            }
            changed = narrowed;
        }
        Ok(())
    }
}

/// A guess of one digit never shows in `p2`, so whoever asks one means to use the other counts.
pub(crate) fn asks_lone_digit(query: &Query) -> bool {
    query.guesses().iter().any(|guess| guess.tens.is_some() != guess.units.is_some())
}

/// The codes that `guess` matches in both digits, in any digit, and in just one.
fn matching(base: Base, guess: Guess) -> [Codes; 3] {
    let with_digits = |tens, units| Guess { tens, units }.code();
    let tens = code_set(base.digits().filter_map(|units| with_digits(guess.tens, Some(units))));
    let units = code_set(base.digits().filter_map(|tens| with_digits(Some(tens), guess.units)));
    [tens & units, tens | units, tens ^ units]
}
