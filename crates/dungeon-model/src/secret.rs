//! What the judge hides, and how it scores a query.

use crate::query::check_shape;
use crate::{Base, Code, Feedback, Query, Rng, ShapeError};

/// A permutation of a base's codes over its slots.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Secret {
    base: Base,
    codes: Vec<Code>,
}

impl Secret {
    /// The secret with these codes, in slot order.
    ///
    /// # Errors
    /// If `codes` is not a permutation of the base's codes.
    pub fn new(base: Base, codes: Vec<Code>) -> Result<Self, ShapeError> {
        check_shape(base, codes.iter().map(|&code| code.into()))?;
        let mut holders = [None; Base::CONTEST.slots()];
        for (second, &code) in codes.iter().enumerate() {
            if let Some(first) = holders[usize::from(code.number())].replace(second) {
                return Err(ShapeError::RepeatedCode { code, first, second });
            }
        }
        Ok(Self { base, codes })
    }

    /// A uniformly random secret. A seed means the same secret in every release.
    pub fn from_seed(base: Base, seed: u64) -> Self {
        let mut codes: Vec<Code> = base.codes().collect();
        Rng::new(seed).shuffle(&mut codes);
        Self { base, codes }
    }

    /// The base of its codes.
    pub fn base(&self) -> Base {
        self.base
    }

    /// The codes, in slot order.
    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    /// The feedback that an honest judge gives to `query`.
    ///
    /// # Panics
    /// If the query is in another base.
    pub fn score(&self, query: &Query) -> Feedback {
        assert_eq!(self.base, query.base(), "a query is scored in its own base");
        let mut counts = [0; 3];
        for (guess, &code) in query.guesses().iter().zip(&self.codes) {
            counts[usize::from(guess.matches(code))] += 1;
        }
        let [p0, p1, p2] = counts;
        Feedback { p0, p1, p2 }
    }
}
