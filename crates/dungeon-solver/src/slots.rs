//! Sets of slots.

/// A set of slots: bit n stands for slot n.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SlotSet(u128);

impl SlotSet {
    /// The slots from 0 up to, but not including, `count`.
    pub(super) fn below(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn insert(&mut self, slot: usize) {
        self.0 |= 1 << slot;
    }

    pub(super) fn remove(&mut self, slot: usize) {
        self.0 &= !(1 << slot);
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Its `count` lowest slots, and the rest.
    pub(super) fn split(self, count: usize) -> (Self, Self) {
        let rest = (0..count).fold(self.0, |bits, _| bits & bits.wrapping_sub(1));
        (Self(self.0 ^ rest), Self(rest))
    }

    /// The slots, in ascending order.
    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let slot = (!self.is_empty()).then(|| self.0.trailing_zeros() as usize)?;
            self.remove(slot);
            Some(slot)
        })
    }
}
