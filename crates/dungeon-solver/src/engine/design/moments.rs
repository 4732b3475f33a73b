//! How much answers vary.

use std::ops::{Add, Sub};

use crate::engine::math::log2;
use crate::engine::tally::Tally;

/// log2(2πe): the entropy of a normal distribution in two dimensions with determinant 1.
const NORMAL_ENTROPY: f32 = 4.094;
/// Added to each channel's variance, so that a silent channel counts as little and not as −∞.
const FLOOR: f32 = 0.12;

/// A value for each channel: hits, then exact matches.
pub(super) type Pair = [f32; 2];

/// The covariance matrix of the two channels.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spread {
    hits: f32,
    both: f32,
    exact: f32,
}

impl Spread {
    /// The symmetric product of two pairs; with itself, a pair's square.
    #[inline]
    pub(super) fn product(a: Pair, b: Pair) -> Self {
        Self { hits: a[0] * b[0], both: 0.5 * (a[0] * b[1] + a[1] * b[0]), exact: a[1] * b[1] }
    }

    #[inline]
    pub(super) fn times(self, factor: f32) -> Self {
        Self { hits: self.hits * factor, both: self.both * factor, exact: self.exact * factor }
    }

    /// The entropy of feedback with this covariance, were it normal, in bits.
    pub(super) fn entropy(self) -> f32 {
        0.5 * log2(self.determinant()) + NORMAL_ENTROPY
    }

    /// The entropy less a constant, with the exact matches counted about twice. Only slots that are
    /// nearly solved can feed that channel, so a greedy choice would leave it idle for too long.
    #[inline]
    pub(super) fn worth(self) -> f32 {
        0.5 * log2(self.determinant() * (1.0 + self.exact.max(0.0)))
    }

    #[inline]
    fn determinant(self) -> f32 {
        ((self.hits + FLOOR) * (self.exact + FLOOR) - self.both * self.both).max(FLOOR * FLOOR)
    }
}

impl Add for Spread {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let Self { hits, both, exact } = other;
        Self { hits: self.hits + hits, both: self.both + both, exact: self.exact + exact }
    }
}

impl Sub for Spread {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other.times(-1.0)
    }
}

/// How a question is answered in one state of its variable.
#[derive(Clone, Copy, Default)]
pub(super) struct Answer {
    pub(super) mean: Pair,
    /// The second moments about zero.
    pub(super) square: Spread,
    /// Rényi's entropy of order ½. A rare outcome adds rows like any other, so this predicts the
    /// list's length better than Shannon's entropy does.
    pub(super) fresh: f32,
}

impl Answer {
    /// From the possible tallies and their relative odds.
    #[inline]
    pub(super) fn new(odds: impl IntoIterator<Item = (Tally, f32)>) -> Self {
        let (mut sum, mut square, mut total, mut roots) = ([0.0; 2], Spread::default(), 0.0, 0.0);
        for (tally, odds) in odds {
            let value = [f32::from(tally.hits), f32::from(tally.exact)];
            sum = [sum[0] + odds * value[0], sum[1] + odds * value[1]];
            square = square + Spread::product(value, value).times(odds);
            total += odds;
            roots += odds.sqrt();
        }
        let scale = 1.0 / total.max(f32::MIN_POSITIVE);
        let fresh = log2((roots * roots * scale).max(1.0));
        Self { mean: sum.map(|sum| sum * scale), square: square.times(scale), fresh }
    }
}
