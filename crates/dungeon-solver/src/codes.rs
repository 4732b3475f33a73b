//! Sets of codes.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use dungeon_model::{Base, Code, Digit, Guess};

use crate::bits::{Ones, ones};

/// A set of codes: bit n stands for the code numbered n.
///
/// ```
/// # use dungeon_model::Base;
/// # use dungeon_solver::CodeSet;
/// let set: CodeSet = Base::CONTEST.codes().filter(|code| code.number() % 40 == 7).collect();
/// assert_eq!(format!("{set:?}"), "{07, 47, 87}");
/// assert_eq!(set.into_iter().map(|code| code.number()).sum::<u8>(), 141);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CodeSet(u128);

impl CodeSet {
    pub(crate) const EMPTY: Self = Self(0);

    /// 00 to 09.
    const TENS_ZERO: u128 = 0b11_1111_1111;
    /// 00, 10, ..., 90: a geometric series with ratio 2¹⁰.
    const UNITS_ZERO: u128 = ((1 << 100) - 1) / Self::TENS_ZERO;

    /// Whether `code` is in the set.
    pub fn contains(self, code: Code) -> bool {
        self.0 >> code.number() & 1 == 1
    }

    /// How many codes it holds.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds no code.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The codes, in ascending order.
    pub fn iter(self) -> impl Iterator<Item = Code> + Clone {
        self.into_iter()
    }

    pub(crate) fn all(base: Base) -> Self {
        let with_any = |with_digit: fn(Digit) -> Self| {
            base.digits().map(with_digit).fold(Self::EMPTY, Self::bitor)
        };
        with_any(Self::with_tens) & with_any(Self::with_units)
    }

    pub(crate) fn only(code: Code) -> Self {
        Self(1 << code.number())
    }

    pub(crate) fn with_tens(digit: Digit) -> Self {
        Self(Self::TENS_ZERO << (10 * digit.value()))
    }

    pub(crate) fn with_units(digit: Digit) -> Self {
        Self(Self::UNITS_ZERO << digit.value())
    }

    /// The codes of which `guess` matches 0, 1 and 2 digits.
    pub(crate) fn by_matches(self, guess: Guess) -> [Self; 3] {
        let tens = guess.tens.map_or(Self::EMPTY, Self::with_tens) & self;
        let units = guess.units.map_or(Self::EMPTY, Self::with_units) & self;
        [self - (tens | units), (tens | units) - (tens & units), tens & units]
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The code, if there is exactly one.
    pub(crate) fn sole_code(self) -> Option<Code> {
        let sole = self.0 & self.0.wrapping_sub(1) == 0;
        sole.then(|| Code::from_number(self.0.trailing_zeros() as u8))?
    }
}

impl fmt::Debug for CodeSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl FromIterator<Code> for CodeSet {
    fn from_iter<I: IntoIterator<Item = Code>>(codes: I) -> Self {
        codes.into_iter().fold(Self::EMPTY, |set, code| set | Self::only(code))
    }
}

impl IntoIterator for CodeSet {
    type Item = Code;
    type IntoIter = Codes;

    #[inline]
    fn into_iter(self) -> Codes {
        Codes(ones(self.0))
    }
}

impl IntoIterator for &CodeSet {
    type Item = Code;
    type IntoIter = Codes;

    fn into_iter(self) -> Codes {
        (*self).into_iter()
    }
}

/// The codes of a [`CodeSet`], in ascending order.
#[derive(Clone, Debug)]
pub struct Codes(Ones);

impl Iterator for Codes {
    type Item = Code;

    #[inline]
    fn next(&mut self) -> Option<Code> {
        Code::from_number(self.0.next()? as u8)
    }
}

impl BitAnd for CodeSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitAndAssign for CodeSet {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOr for CodeSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for CodeSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for CodeSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl SubAssign for CodeSet {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
