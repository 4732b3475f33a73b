//! Listing the secrets behind the hypotheses, by backtracking.

use dungeon_model::{Code, Guess};

use super::MAX_OPEN;
use crate::CodeSet;
use crate::engine::block::{Block, Member};
use crate::engine::knowledge::Knowledge;
use crate::engine::list::List;
use crate::engine::tally::Tally;
use crate::engine::variable::Domain;
use crate::slots::Slot;

/// Late in a game most rows hold no permutation, so this many are searched for each secret allowed.
const ROWS_A_SECRET: usize = 4;
/// The search gives up after this many steps for each secret allowed.
const STEPS_A_SECRET: usize = 32;

/// The codes at the `open` slots of every secret that fits a row, if there are at most `most`.
pub(super) fn behind(
    knowledge: &Knowledge,
    list: &List,
    open: &[Slot],
    most: usize,
) -> Option<Vec<Vec<Code>>> {
    if open.len() > MAX_OPEN || is_too_long(list, most) {
        return None;
    }
    let mut backtracker = Backtracker {
        slots: Vec::new(),
        tallies: Vec::new(),
        secret: knowledge.base.codes().take(open.len()).collect(),
        found: Vec::new(),
        most,
        steps_left: most * STEPS_A_SECRET,
    };
    for index in 0..list.len() {
        if backtracker.read(knowledge, list.row(index), open).is_some() {
            backtracker.fill(0, CodeSet::EMPTY)?;
        }
    }
    Some(backtracker.found)
}

fn is_too_long(list: &List, most_secrets: usize) -> bool {
    list.len() > most_secrets * ROWS_A_SECRET
}

/// An open slot, and what one row allows there.
#[derive(Clone, Copy)]
struct OpenSlot {
    position: usize,
    codes: CodeSet,
    membership: Option<Membership>,
}

/// A slot's place in a block.
#[derive(Clone, Copy)]
struct Membership {
    block: usize,
    guess: Guess,
    members_after: u8,
}

struct Backtracker {
    slots: Vec<OpenSlot>,
    /// For each block, the part of its tally that its unfilled members must give.
    tallies: Vec<Tally>,
    secret: Vec<Code>,
    found: Vec<Vec<Code>>,
    most: usize,
    steps_left: usize,
}

impl Backtracker {
    /// Sets out what a row allows at each open slot. `None` if it has a state that is ruled out.
    fn read(&mut self, knowledge: &Knowledge, row: &[u8], open: &[Slot]) -> Option<()> {
        self.slots.clear();
        self.tallies.clear();
        let mut add = |slot, codes, membership| {
            if let Ok(position) = open.binary_search(&slot) {
                self.slots.push(OpenSlot { position, codes, membership });
            }
        };
        for variable in knowledge.variables.iter() {
            let state = variable.field.reader()(row);
            match &variable.domain {
                Domain::Lone(lone) if lone.pieces[state].is_empty() => return None,
                Domain::Lone(lone) => add(lone.slot, lone.pieces[state], None),
                Domain::Block(Block { members, tallies }) => {
                    let block = self.tallies.len();
                    self.tallies.push(tallies[state]?);
                    for (index, &Member { slot, guess }) in members.iter().enumerate() {
                        let members_after = (members.len() - 1 - index) as u8;
                        let membership = Membership { block, guess, members_after };
                        add(slot, knowledge.candidates[slot], Some(membership));
                    }
                }
            }
        }
        // Fewest choices first. The sort is stable, so a block's members keep their order.
        self.slots.sort_by_key(|slot| slot.membership.map_or(slot.codes.len(), |_| usize::MAX));
        Some(())
    }

    /// Fills the slots from `depth` on with codes that are not `used`. `None` if it gave up.
    fn fill(&mut self, depth: usize, used: CodeSet) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let Some(&OpenSlot { position, codes, membership }) = self.slots.get(depth) else {
            self.found.push(self.secret.clone());
            return (self.found.len() <= self.most).then_some(());
        };
        for code in (codes - used).iter() {
            self.secret[position] = code;
            let used = used | CodeSet::only(code);
            let Some(Membership { block, guess, members_after }) = membership else {
                self.fill(depth + 1, used)?;
                continue;
            };
            let before = self.tallies[block];
            let rest = before.without(Tally::of_guess(guess, code));
            if let Some(rest) = rest.filter(|rest| rest.hits <= members_after) {
                self.tallies[block] = rest;
                self.fill(depth + 1, used)?;
                self.tallies[block] = before;
            }
        }
        Some(())
    }
}
