//! Listing the secrets behind the hypotheses, by backtracking.

use dungeon_model::{Code, Guess};

use super::MAX_OPEN;
use crate::codes::CodeSet;
use crate::engine::knowledge::Knowledge;
use crate::engine::list::List;
use crate::engine::tally::Tally;
use crate::engine::variable::Subject;

/// Late in a game most rows hold no permutation, so this many are searched for each secret allowed.
const ROWS_A_SECRET: usize = 4;
/// The search gives up after this many steps for each secret allowed.
const STEPS_A_SECRET: usize = 32;

/// The codes at the `open` slots of every secret that fits a row, if there are at most `most`.
pub(super) fn secrets(
    knowledge: &Knowledge,
    list: &List,
    open: &[usize],
    most: usize,
) -> Option<Vec<Vec<Code>>> {
    if open.len() > MAX_OPEN || list.len() > most * ROWS_A_SECRET {
        return None;
    }
    let mut census = Census {
        holes: Vec::new(),
        tallies: Vec::new(),
        secret: knowledge.base.codes().take(open.len()).collect(),
        found: Vec::new(),
        most,
        steps: most * STEPS_A_SECRET,
    };
    for index in 0..list.len() {
        if census.read(knowledge, list.row(index), open).is_some() {
            census.fill(0, CodeSet::EMPTY)?;
        }
    }
    Some(census.found)
}

/// An open slot, and what one row allows there.
#[derive(Clone, Copy)]
struct Hole {
    at: usize,
    codes: CodeSet,
    seat: Option<Seat>,
}

/// A slot's place in a block.
#[derive(Clone, Copy)]
struct Seat {
    block: usize,
    guess: Guess,
    members_after: u8,
}

struct Census {
    holes: Vec<Hole>,
    /// For each block, the part of its tally that its unfilled members must give.
    tallies: Vec<Tally>,
    secret: Vec<Code>,
    found: Vec<Vec<Code>>,
    most: usize,
    steps: usize,
}

impl Census {
    /// Sets out the holes of a row. `None` if it has a state that is ruled out.
    fn read(&mut self, knowledge: &Knowledge, row: &[u8], open: &[usize]) -> Option<()> {
        self.holes.clear();
        self.tallies.clear();
        let mut add = |slot, codes, seat| {
            self.holes.extend(open.binary_search(&slot).map(|at| Hole { at, codes, seat }));
        };
        for variable in &knowledge.variables {
            let state = variable.field.reader()(row);
            match &variable.subject {
                Subject::Slot { cells, .. } if cells[state].is_empty() => return None,
                Subject::Slot { slot, cells } => add(*slot, cells[state], None),
                Subject::Block { members, tallies } => {
                    let block = self.tallies.len();
                    self.tallies.push(tallies[state]?);
                    for (member, members_after) in
                        members.iter().zip((0..members.len() as u8).rev())
                    {
                        let seat = Seat { block, guess: member.guess, members_after };
                        add(member.slot, knowledge.candidates[member.slot], Some(seat));
                    }
                }
            }
        }
        // Fewest choices first. The sort is stable, so a block's members keep their order.
        self.holes
            .sort_by_key(|hole| if hole.seat.is_some() { usize::MAX } else { hole.codes.len() });
        Some(())
    }

    /// Fills the holes from `depth` on with codes that are not `used`. `None` if it gave up.
    fn fill(&mut self, depth: usize, used: CodeSet) -> Option<()> {
        self.steps = self.steps.checked_sub(1)?;
        let Some(&Hole { at, codes, seat }) = self.holes.get(depth) else {
            self.found.push(self.secret.clone());
            return (self.found.len() <= self.most).then_some(());
        };
        for code in (codes - used).iter() {
            self.secret[at] = code;
            let used = used | CodeSet::only(code);
            let Some(Seat { block, guess, members_after }) = seat else {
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
