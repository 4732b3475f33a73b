//! Telling by additions alone whether a row can still give the feedback.

use std::ops::Range;

use super::program::Move;
use crate::engine::tally::Tally;

/// A row's way through the stages, in 16 bytes that are sums over its fields.
///
/// The first lane holds four margins: by how much the feedback's hits and exact matches lie above
/// the least that the row can give, and below the most. Each is stored plus 128, so the row can
/// still give the feedback while all four top bits are set. A move uses up some of the margins.
/// A margin lies between −100 and 100, and a toll is below 128, so no byte borrows from the next.
/// The next byte counts dead states, and the other eleven are the stages' keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Route(pub(super) [u32; 4]);

/// The top bit of each margin.
pub(super) const MARGIN_SIGNS: u32 = 0x8080_8080;
/// The byte that counts dead states. It is 0 in every row that goes on, so it serves as the key of
/// a stage that needs none.
pub(super) const DEAD_BYTE: usize = 4;
pub(super) const KEY_BYTES: Range<usize> = 5..16;

impl Route {
    /// Before any field is counted.
    pub(super) fn start(feedback: Tally) -> Self {
        let [low, high] = margins(feedback);
        Self([MARGIN_SIGNS.wrapping_sub(low).wrapping_sub(high), 0, 0, 0])
    }

    /// The share of a state with these moves, apart from its key.
    pub(super) fn of_state(moves: &[Move]) -> Self {
        if moves.is_empty() { Self::with_byte(DEAD_BYTE, 1) } else { Self([reach(moves), 0, 0, 0]) }
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([a.wrapping_add(e), b.wrapping_add(f), c.wrapping_add(g), d.wrapping_add(h)])
    }

    #[inline(always)]
    pub(super) fn byte(&self, byte: usize) -> usize {
        usize::from((self.0[byte / 4 % 4] >> (byte % 4 * 8)) as u8)
    }

    #[inline(always)]
    pub(super) fn is_open(self) -> bool {
        (self.0[0] & MARGIN_SIGNS == MARGIN_SIGNS) & (self.byte(DEAD_BYTE) == 0)
    }

    pub(super) fn with_byte(byte: usize, value: usize) -> Self {
        let mut route = Self::default();
        route.0[byte / 4] = (value as u32) << (byte % 4 * 8);
        route
    }
}

/// What reaching `tally` adds to the margins on the low side, and on the high side.
fn margins(tally: Tally) -> [u32; 2] {
    let packed = u32::from(tally.hits) | u32::from(tally.exact) << 8;
    [packed.wrapping_neg(), packed << 16]
}

/// What a state adds to the margins, from the least and the most that its moves give.
pub(super) fn reach(moves: &[Move]) -> u32 {
    let extreme = |pick: fn(u8, u8) -> u8| {
        let tallies = moves.iter().map(|step| step.tally);
        tallies.reduce(|a, b| Tally { hits: pick(a.hits, b.hits), exact: pick(a.exact, b.exact) })
    };
    let [least, most] = [u8::min, u8::max].map(|pick| extreme(pick).unwrap_or_default());
    margins(least)[0].wrapping_add(margins(most)[1])
}
