//! What the player asks.

use std::error::Error;
use std::fmt;

use crate::{Base, Code, Digit, Secret};

/// What a query says of one slot. A digit of `None` is left blank, and matches nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Guess {
    /// The left digit.
    pub tens: Option<Digit>,
    /// The right digit.
    pub units: Option<Digit>,
}

impl Guess {
    /// Both digits blank.
    pub const BLANK: Self = Self { tens: None, units: None };

    /// How many digits match `code` in place: 0, 1 or 2.
    #[inline]
    pub fn matches(self, code: Code) -> u8 {
        u8::from(self.tens == Some(code.tens())) + u8::from(self.units == Some(code.units()))
    }

    /// The code that it spells, unless a digit is blank.
    #[inline]
    pub fn code(self) -> Option<Code> {
        Some(Code::new(self.tens?, self.units?))
    }

    fn fits(self, base: Base) -> bool {
        [self.tens, self.units].into_iter().flatten().all(|digit| base.has_digit(digit))
    }
}

impl From<Code> for Guess {
    fn from(code: Code) -> Self {
        Self { tens: Some(code.tens()), units: Some(code.units()) }
    }
}

/// One guess for each slot. Guesses may repeat. A value of this type is always well formed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Query {
    base: Base,
    guesses: Vec<Guess>,
}

impl Query {
    /// The query with these guesses, in slot order.
    ///
    /// # Errors
    /// If there is not one guess for each slot, or a digit is outside the base.
    pub fn new(base: Base, guesses: Vec<Guess>) -> Result<Self, ShapeError> {
        check_shape(base, guesses.iter().copied())?;
        Ok(Self { base, guesses })
    }

    /// The base that it is asked in.
    pub fn base(&self) -> Base {
        self.base
    }

    /// The guesses, in slot order.
    pub fn guesses(&self) -> &[Guess] {
        &self.guesses
    }

    /// The secret that it would open: `None` if a digit is blank or a guess repeats.
    pub fn to_secret(&self) -> Option<Secret> {
        let codes = self.guesses.iter().map(|guess| guess.code()).collect::<Option<_>>()?;
        Secret::new(self.base, codes).ok()
    }
}

impl Secret {
    /// The query that wins against this secret.
    pub fn to_query(&self) -> Query {
        let guesses = self.codes().iter().map(|&code| code.into()).collect();
        Query { base: self.base(), guesses }
    }
}

pub(crate) fn check_shape(
    base: Base,
    mut guesses: impl ExactSizeIterator<Item = Guess>,
) -> Result<(), ShapeError> {
    if guesses.len() != base.slots() {
        return Err(ShapeError::Length { expected: base.slots(), found: guesses.len() });
    }
    match guesses.position(|guess| !guess.fits(base)) {
        Some(slot) => Err(ShapeError::DigitOutsideBase { slot, base }),
        None => Ok(()),
    }
}

/// Why a list is no query or no secret. Fields count slots from 0, and messages from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeError {
    /// There is not one entry for each slot.
    Length {
        /// The number of slots.
        expected: usize,
        /// The number of entries.
        found: usize,
    },
    /// A digit is too large for the base.
    DigitOutsideBase {
        /// The first such slot.
        slot: usize,
        /// The base of the game.
        base: Base,
    },
    /// Two slots of a secret hold one code.
    RepeatedCode {
        /// The code.
        code: Code,
        /// The earlier slot.
        first: usize,
        /// The later slot.
        second: usize,
    },
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Length { expected, found } => {
                write!(f, "expected {expected} slots, found {found}")
            }
            Self::DigitOutsideBase { slot, base } => {
                write!(f, "slot {} has a digit outside base {}", slot + 1, base.radix())
            }
            Self::RepeatedCode { code, first, second } => {
                write!(f, "slots {} and {} both hold {code}", first + 1, second + 1)
            }
        }
    }
}

impl Error for ShapeError {}
