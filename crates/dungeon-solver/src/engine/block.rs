//! Blocks: several slots as one variable.

use dungeon_model::Guess;

use super::Contradiction;
use super::list::PerState;
use super::tally::{ByMatches, Tally, TallySet};
use super::variable::LoneSlot;
use crate::CodeSet;
use crate::slots::{Candidates, Slot};

/// Slots that have each been asked one guess, of which a state says only the tally. Who matched is
/// left open, so a block adds much variance to feedback for little length of list.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub(super) members: Vec<Member>,
    /// `None` for a state that is ruled out.
    pub(super) tallies: PerState<Option<Tally>>,
}

/// A slot of a block, and the one guess that it can be asked until it leaves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) slot: Slot,
    pub(super) guess: Guess,
}

impl Member {
    /// The slot's candidates, cut by its guess.
    pub(super) fn parts(self, candidates: &Candidates) -> ByMatches<CodeSet> {
        candidates[self.slot].by_matches(self.guess)
    }

    fn possible_matches(self, candidates: &Candidates) -> ByMatches<bool> {
        self.parts(candidates).map(|part| !part.is_empty())
    }
}

/// The tallies that `members` can produce.
pub(super) fn reachable(members: &[Member], candidates: &Candidates) -> TallySet {
    TallySet::reachable(members.iter().map(|member| member.possible_matches(candidates)))
}

impl Block {
    /// Makes the tallies and the members' candidates agree. A member whose number of matches is
    /// then certain leaves the block, and is added to `released`.
    pub(super) fn narrow(
        &mut self,
        candidates: &mut Candidates,
        released: &mut Vec<Slot>,
    ) -> Result<(), Contradiction> {
        self.keep_tallies(reachable(&self.members, candidates))?;
        let mut possible: Vec<_> =
            self.members.iter().map(|member| member.possible_matches(candidates)).collect();
        for index in (0..self.members.len()).rev() {
            let others = possible[..index].iter().chain(&possible[index + 1..]);
            let member = self.members[index];
            self.narrow_member(member, TallySet::reachable(others.copied()), candidates);
            possible[index] = member.possible_matches(candidates);
            if let Some(matches) = certain_matches(possible[index]) {
                self.subtract(Tally::of_slot(matches));
                possible.remove(index);
                released.push(self.members.remove(index).slot);
            }
        }
        Ok(())
    }

    /// The same variable as a lone slot, if it has just one member left.
    pub(super) fn to_lone_slot(&self, candidates: &Candidates) -> Option<LoneSlot> {
        let [last] = self.members[..] else { return None };
        let parts = last.parts(candidates);
        let piece = |tally: Tally| parts[usize::from(tally.hits + tally.exact)];
        let pieces = self.tallies.iter().map(|tally| tally.map_or(CodeSet::EMPTY, piece));
        Some(LoneSlot { slot: last.slot, pieces: pieces.collect() })
    }

    fn keep_tallies(&mut self, allowed: TallySet) -> Result<(), Contradiction> {
        for tally in self.tallies.iter_mut() {
            *tally = tally.filter(|&tally| allowed.contains(tally));
        }
        if self.tallies.iter().any(Option::is_some) { Ok(()) } else { Err(Contradiction) }
    }

    /// Rules out the member's codes with which the `others` could make up no live tally.
    fn narrow_member(&self, member: Member, others: TallySet, candidates: &mut Candidates) {
        for (matches, part) in member.parts(candidates).into_iter().enumerate() {
            let own = Tally::of_slot(matches);
            let mut rests = self.tallies.iter().flatten().filter_map(|whole| whole.without(own));
            if !part.is_empty() && !rests.any(|rest| others.contains(rest)) {
                candidates[member.slot] -= part;
            }
        }
    }

    fn subtract(&mut self, part: Tally) {
        for tally in self.tallies.iter_mut() {
            *tally = tally.and_then(|tally| tally.without(part));
        }
    }
}

/// The number of matches, if only one is possible.
fn certain_matches(possible: ByMatches<bool>) -> Option<usize> {
    match possible {
        [true, false, false] => Some(0),
        [false, true, false] => Some(1),
        [false, false, true] => Some(2),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use dungeon_model::Base;

    use super::*;

    /// A block that has asked `00` of the first slots of base 3, and the candidates before that.
    fn block(len: usize, tallies: &[Tally]) -> (Block, Candidates) {
        let base = Base::new(3).unwrap();
        let candidates = Candidates::from(vec![CodeSet::all(base); base.slots()]);
        let guess = Guess::from(base.codes().next().unwrap());
        let members = candidates.ids().take(len).map(|slot| Member { slot, guess }).collect();
        (Block { members, tallies: tallies.iter().copied().map(Some).collect() }, candidates)
    }

    #[test]
    fn members_leave_once_their_matches_are_certain() {
        for (matches, codes_left) in [(0, 4), (1, 4), (2, 1)] {
            let each = Tally::of_slot(matches);
            let (mut block, mut candidates) = block(2, &[each + each]);
            let mut released = Vec::new();
            block.narrow(&mut candidates, &mut released).unwrap();
            assert_eq!((block.members.len(), released.len()), (0, 2));
            assert!(released.iter().all(|&slot| candidates[slot].len() == codes_left));
        }
    }

    #[test]
    fn a_block_of_one_is_a_lone_slot_with_a_piece_for_each_tally() {
        let tallies = [0, 1, 2].map(Tally::of_slot);
        let (one, candidates) = block(1, &tallies);
        let pieces = one.to_lone_slot(&candidates).unwrap().pieces;
        assert_eq!(pieces.to_vec(), one.members[0].parts(&candidates));
        assert!(block(2, &tallies).0.to_lone_slot(&candidates).is_none());
    }
}
