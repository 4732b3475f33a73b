//! Slots, and sets of them.

use crate::CodeSet;
use crate::bits::ones;
use crate::id::{Id, IdVec};

/// A place in the secret, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot(usize);

impl Id for Slot {
    fn new(index: usize) -> Self {
        Self(index)
    }

    fn index(self) -> usize {
        self.0
    }
}

pub(crate) type PerSlot<T> = IdVec<Slot, T>;

/// For each slot, the codes that are not ruled out.
pub(crate) type Candidates = PerSlot<CodeSet>;

/// A set of slots: bit n stands for slot n.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SlotSet(u128);

impl SlotSet {
    pub(crate) fn contains(self, slot: Slot) -> bool {
        self.0 >> slot.0 & 1 == 1
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn insert(&mut self, slot: Slot) {
        self.0 |= 1 << slot.0;
    }

    pub(crate) fn remove(&mut self, slot: Slot) {
        self.0 &= !(1 << slot.0);
    }

    /// The slots, in ascending order.
    pub(crate) fn iter(self) -> impl Iterator<Item = Slot> {
        ones(self.0).map(Slot)
    }
}

impl FromIterator<Slot> for SlotSet {
    fn from_iter<Slots: IntoIterator<Item = Slot>>(slots: Slots) -> Self {
        let mut set = Self::default();
        for slot in slots {
            set.insert(slot);
        }
        set
    }
}
