//! Means and covariances of the feedback's two channels.

use std::ops::{Add, Sub};

use crate::engine::list::State;
use crate::engine::math::log2;
use crate::engine::tally::Tally;

/// A value for each channel.
#[derive(Clone, Copy, Default)]
pub(super) struct Channels {
    pub(super) hits: f32,
    pub(super) exact: f32,
}

impl Channels {
    /// This plus `factor` times `other`.
    #[inline]
    pub(super) fn plus(self, factor: f32, other: Self) -> Self {
        Self { hits: self.hits + factor * other.hits, exact: self.exact + factor * other.exact }
    }
}

impl Sub for Channels {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { hits: self.hits - other.hits, exact: self.exact - other.exact }
    }
}

/// A symmetric matrix over the two channels: their covariance, or their second moments.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Covariance {
    pub(super) hits: f32,
    pub(super) both: f32,
    pub(super) exact: f32,
}

impl Covariance {
    /// The symmetric part of the outer product.
    #[inline]
    pub(super) fn product(one: Channels, other: Channels) -> Self {
        let both = 0.5 * (one.hits * other.exact + one.exact * other.hits);
        Self { hits: one.hits * other.hits, both, exact: one.exact * other.exact }
    }

    #[inline]
    pub(super) fn times(self, factor: f32) -> Self {
        Self { hits: self.hits * factor, both: self.both * factor, exact: self.exact * factor }
    }
}

impl Add for Covariance {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let Self { hits, both, exact } = other;
        Self { hits: self.hits + hits, both: self.both + both, exact: self.exact + exact }
    }
}

impl Sub for Covariance {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other.times(-1.0)
    }
}

/// What a question may add to the feedback in one state, and the chance of that given the state.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub(super) state: State,
    pub(super) tally: Tally,
    pub(super) chance: f32,
}

/// How a question is answered in one state of its variable.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    pub(super) mean: Channels,
    /// The second moments about zero.
    pub(super) second: Covariance,
    /// The answer's Rényi entropy of order ½. A rare answer adds rows like any other, so this
    /// predicts the list's length better than Shannon's entropy does.
    pub(super) branching: f32,
}

impl Moments {
    #[inline]
    pub(super) fn new(answers: &[Answer]) -> Self {
        let (mut mean, mut second, mut roots) = (Channels::default(), Covariance::default(), 0.0);
        for &Answer { tally, chance, .. } in answers {
            let value = Channels { hits: tally.hits.into(), exact: tally.exact.into() };
            mean = mean.plus(chance, value);
            second = second + Covariance::product(value, value).times(chance);
            roots += chance.sqrt();
        }
        Self { mean, second, branching: log2((roots * roots).max(1.0)) }
    }
}
