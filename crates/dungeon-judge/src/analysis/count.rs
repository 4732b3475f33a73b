//! The one kind of fact that the analysis reasons with.

use dungeon_model::Code;

/// A set of codes, in which bit n stands for the code numbered n.
pub(super) type Codes = u128;

/// A set of slots, in which bit n stands for slot n.
pub(super) type Slots = u128;

pub(super) const EVERY_SLOT: Slots = Slots::MAX;

pub(super) fn code_set(codes: impl IntoIterator<Item = Code>) -> Codes {
    codes.into_iter().fold(0, |set, code| set | 1 << code.number())
}

/// The replies cannot all be true.
pub(super) struct Impossible;

/// A cardinality constraint: exactly `hits` slots hold one of the codes sought at that slot.
#[derive(Clone, Debug)]
pub(super) struct Count {
    sought: Vec<Codes>,
    /// The slots that still take part, because each may be a hit and may be a miss.
    open: Slots,
    /// The hits among the open slots. Only a false reply can make them negative, or too many.
    hits: i32,
}

impl Count {
    pub(super) fn new(sought: Vec<Codes>, hits: i32, candidates: &[Codes]) -> Self {
        let mut count = Self { open: (1 << sought.len()) - 1, sought, hits };
        count.restrict(candidates, EVERY_SLOT);
        count
    }

    /// Whether nothing is left of it that was not known already.
    pub(super) fn is_spent(&self) -> bool {
        self.open == 0
    }

    /// Drops those of the `changed` slots that are surely a hit or surely a miss.
    fn restrict(&mut self, candidates: &[Codes], changed: Slots) {
        for slot in slots(self.open & changed) {
            self.sought[slot] &= candidates[slot];
            let is_hit = self.sought[slot] == candidates[slot];
            if is_hit || self.sought[slot] == 0 {
                self.open ^= 1 << slot;
                self.hits -= i32::from(is_hit);
            }
        }
    }

    /// If the open slots must be all hits or all misses, narrows their candidates to say so, and
    /// returns those slots. An open slot could go either way, so it always keeps a candidate.
    /// `changed` must hold every slot that was narrowed since this count last looked.
    ///
    /// Fails if the open slots cannot give so many hits, or so few.
    pub(super) fn propagate(
        &mut self,
        candidates: &mut [Codes],
        changed: Slots,
    ) -> Result<Slots, Impossible> {
        self.restrict(candidates, changed);
        let most = self.open.count_ones() as i32;
        if 0 < self.hits && self.hits < most {
            return Ok(0);
        }
        let all_hit = self.hits == most;
        if !all_hit && self.hits != 0 {
            return Err(Impossible);
        }
        for slot in slots(self.open) {
            candidates[slot] &= if all_hit { self.sought[slot] } else { !self.sought[slot] };
        }
        self.hits = 0;
        Ok(std::mem::take(&mut self.open))
    }

    /// If `part` seeks the same codes in some of these slots, leaves the count of the other slots,
    /// and returns true.
    pub(super) fn subtract(&mut self, part: &Self) -> bool {
        let is_nested = !part.is_spent()
            && part.open & !self.open == 0
            && slots(part.open).all(|slot| part.sought[slot] == self.sought[slot]);
        if is_nested {
            self.open ^= part.open;
            self.hits -= part.hits;
        }
        is_nested
    }
}

fn slots(mut set: Slots) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(lowest)
    })
}
