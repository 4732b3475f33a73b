//! The size of a game.

use crate::{Code, Digit};

/// How many values a digit takes, from 2 to 10. Base b has b² codes and as many slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Base(u8);

impl Base {
    /// Base 10: the contest's 100 slots.
    pub const CONTEST: Self = Self(10);

    /// The base with `radix` digits, if that is from 2 to 10.
    pub const fn new(radix: u8) -> Option<Self> {
        match radix {
            2..=10 => Some(Self(radix)),
            _ => None,
        }
    }

    /// Every base, smallest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (2..=10).map(Self)
    }

    /// How many values a digit takes.
    pub const fn radix(self) -> u8 {
        self.0
    }

    /// How many slots there are, and how many codes.
    pub const fn slots(self) -> usize {
        self.0 as usize * self.0 as usize
    }

    /// The digits of this base, in ascending order.
    pub fn digits(self) -> impl DoubleEndedIterator<Item = Digit> + Clone {
        (0..self.0).filter_map(Digit::new)
    }

    /// The codes of this base, in ascending order.
    pub fn codes(self) -> impl DoubleEndedIterator<Item = Code> + Clone {
        self.digits().flat_map(move |tens| self.digits().map(move |units| Code::new(tens, units)))
    }

    /// Whether `digit` is one of this base's.
    pub const fn has_digit(self, digit: Digit) -> bool {
        digit.value() < self.0
    }
}
