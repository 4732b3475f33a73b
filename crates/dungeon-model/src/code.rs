//! What a slot hides.

/// A digit from 0 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The digit with this value, if it is below 10.
    pub const fn new(value: u8) -> Option<Self> {
        if value < 10 { Some(Self(value)) } else { None }
    }

    /// Its value, from 0 to 9.
    pub const fn value(self) -> u8 {
        self.0
    }
}

/// Two digits. A code is numbered as it is written, whatever the base: `11` is number 11 in base 2.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(u8);

impl Code {
    /// The code with these digits.
    pub const fn new(tens: Digit, units: Digit) -> Self {
        Self(tens.0 * 10 + units.0)
    }

    /// The code written as `number`, if that is below 100.
    pub const fn from_number(number: u8) -> Option<Self> {
        if number < 100 { Some(Self(number)) } else { None }
    }

    /// Its two digits read as a decimal number, from 0 to 99.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The left digit.
    pub const fn tens(self) -> Digit {
        Digit(self.0 / 10)
    }

    /// The right digit.
    pub const fn units(self) -> Digit {
        Digit(self.0 % 10)
    }
}
