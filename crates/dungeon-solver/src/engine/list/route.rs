//! What a partial row carries to find its way through the stages.

use std::ops::{Add, Range};

use super::margins::Margins;
use super::recipe::Move;

/// Sixteen bytes that are each a sum over a row's states, so that one vector addition serves all:
///
/// | bytes | what they hold |
/// |---|---|
/// | 0 to 3 | the row's [`Margins`] |
/// | 4 | how many of its states have no move |
/// | 5 to 15 | for each stage, the *key* under which it lists this row's moves |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Route(pub(super) [u32; 4]);

/// The byte that counts the states with no move. It is 0 in every row that goes on, so it serves as
/// the key of a stage that has only one.
pub(super) const DEAD_BYTE: usize = 4;
pub(super) const KEY_BYTES: Range<usize> = 5..16;

impl Route {
    /// What a state with these moves adds, apart from its key.
    pub(super) fn of_state(moves: &[Move]) -> Self {
        if moves.is_empty() {
            Self::with_byte(DEAD_BYTE, 1)
        } else {
            Margins::of_state(moves).into()
        }
    }

    pub(super) fn with_byte(byte: usize, value: usize) -> Self {
        let mut route = Self::default();
        route.0[byte / 4] = (value as u32) << (byte % 4 * 8);
        route
    }

    #[inline(always)]
    pub(super) fn byte(&self, byte: usize) -> usize {
        usize::from((self.0[byte / 4 % 4] >> (byte % 4 * 8)) as u8)
    }

    #[inline(always)]
    pub(super) fn margins(&self) -> Margins {
        Margins(self.0[0])
    }

    /// Whether the row may still give the feedback.
    #[inline(always)]
    pub(super) fn is_viable(self) -> bool {
        self.margins().hold() & (self.byte(DEAD_BYTE) == 0)
    }
}

impl From<Margins> for Route {
    #[inline(always)]
    fn from(margins: Margins) -> Self {
        Self([margins.0, 0, 0, 0])
    }
}

impl Add for Route {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([a.wrapping_add(e), b.wrapping_add(f), c.wrapping_add(g), d.wrapping_add(h)])
    }
}
