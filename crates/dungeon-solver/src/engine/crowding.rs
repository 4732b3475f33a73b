//! Hard all-different inside one hypothesis: no set of codes holds more slots than it has codes.
//!
//! Each set that could be crowded gets a counter in one 64-bit word. A counter starts so high that
//! one slot too many sets its top bit. A counter that wraps has missed a crowd, and its carry can
//! only condemn a hypothesis that was wrong already.

use dungeon_model::Base;

use super::knowledge::lines;
use super::variable::Subject;
use crate::codes::CodeSet;

/// The counters for single codes and for digits, as many as fit.
#[derive(Default)]
pub(super) struct Crowding {
    /// Each watched set, with the lowest bit of its counter.
    counters: Vec<(CodeSet, u64)>,
    bits: u32,
    /// The counters before any slot is counted.
    pub(super) start: u64,
    /// Their top bits.
    pub(super) alarms: u64,
}

impl Crowding {
    pub(super) fn watch(base: Base, candidates: &[CodeSet], subjects: &[Subject]) -> Self {
        let mut holders = [0usize; 100];
        let mut confined = Vec::new();
        let mut free = CodeSet::EMPTY;
        for subject in subjects {
            match subject {
                Subject::Slot { slot, cells } => {
                    free |= candidates[*slot];
                    for code in cells.iter().filter_map(|cell| cell.sole_code()) {
                        holders[usize::from(code.number())] += 1;
                    }
                    // No line has more codes than the radix.
                    if cells.iter().any(|cell| cell.len() <= usize::from(base.radix())) {
                        confined.push(cells);
                    }
                }
                Subject::Block { members, .. } => {
                    members.iter().for_each(|member| free |= candidates[member.slot]);
                }
            }
        }

        let codes =
            free.iter().map(|code| (CodeSet::only(code), holders[usize::from(code.number())]));
        let lines = lines(base).map(|line| line & free).filter(|line| line.len() > 1).map(|line| {
            let holds = |cells: &[CodeSet]| cells.iter().any(|cell| cell.is_within(line));
            (line, confined.iter().filter(|cells| holds(cells)).count())
        });
        let mut at_risk: Vec<_> = codes.chain(lines).filter(|&(set, n)| n > set.len()).collect();
        // The most contested first, in case not all fit.
        at_risk.sort_by_key(|&(set, holders)| std::cmp::Reverse(holders * 16 / set.len()));

        let mut crowding = Self::default();
        at_risk.into_iter().for_each(|(set, _)| crowding.add_counter(set));
        crowding
    }

    /// What a state adds to the counters: one for each watched set that its slot is confined to.
    pub(super) fn load(&self, subject: &Subject, state: usize) -> u64 {
        let Subject::Slot { cells, .. } = subject else { return 0 };
        let holding = self.counters.iter().filter(|&&(set, _)| cells[state].is_within(set));
        holding.map(|&(_, unit)| unit).sum()
    }

    fn add_counter(&mut self, set: CodeSet) {
        let capacity = set.len() as u64;
        let alarm = (capacity + 1).next_power_of_two();
        let width = alarm.trailing_zeros() + 1;
        if self.bits + width <= u64::BITS {
            self.counters.push((set, 1 << self.bits));
            self.start |= (alarm - 1 - capacity) << self.bits;
            self.alarms |= alarm << self.bits;
            self.bits += width;
        }
    }
}
