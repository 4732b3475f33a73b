//! The plan: which cell is weighed when, on which channel.
//!
//! The parts that a weighing leaves are known before its replies, so a plan depends on the codes of
//! its first cell alone. Its length is counted by making it.

use std::cmp::Reverse;

use super::cell::Cell;
use super::weighing::{Channel, Weighing};

/// Weighings that split a cell down to single codes.
pub(super) struct Plan {
    steps: Vec<Step>,
    /// How many queries they take.
    pub(super) length: usize,
}

/// A weighing, and its place in the plan.
pub(super) struct Step {
    pub(super) weighing: Weighing,
    /// How many of the plan's queries come before it.
    pub(super) start: usize,
}

impl Step {
    pub(super) fn end(&self) -> usize {
        self.start + self.weighing.queries()
    }
}

impl Plan {
    /// The shorter of two schedules for `cell`. The exact channel has nothing to do until a line is
    /// found, so one of them has an opening, which takes both channels.
    pub(super) fn new(cell: Cell) -> Self {
        if cell.size() < 2 {
            return Self { steps: Vec::new(), length: 0 };
        }
        let without_opening = Self::schedule(vec![cell], Vec::new());
        let opening = Step { weighing: Weighing::opening(cell), start: 0 };
        let with_opening = Self::schedule(Vec::new(), vec![opening]);
        if with_opening.length < without_opening.length { with_opening } else { without_opening }
    }

    /// The steps that share the query after the first `answered`: one on each channel at most.
    pub(super) fn steps_at(&self, answered: usize) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(move |step| (step.start..step.end()).contains(&answered))
    }

    /// Whenever a channel is free, it takes one of the cells that are `waiting`.
    fn schedule(mut waiting: Vec<Cell>, mut under_way: Vec<Step>) -> Self {
        let (mut steps, mut now) = (Vec::new(), 0);
        loop {
            for channel in [Channel::Exact, Channel::Hits] {
                if !under_way.iter().any(|step| step.weighing.reads(channel)) {
                    let weighing = take(&mut waiting, channel);
                    under_way.extend(weighing.map(|weighing| Step { weighing, start: now }));
                }
            }
            let Some(next_end) = under_way.iter().map(Step::end).min() else {
                return Self { steps, length: now };
            };
            now = next_end;
            while let Some(index) = under_way.iter().position(|step| step.end() == now) {
                let step = under_way.remove(index);
                waiting.extend(step.weighing.parts().filter(|part| part.size() > 1));
                steps.push(step);
            }
        }
    }
}

/// The next weighing for a free `channel`. Only hits can weigh a cell that is no line, so it takes
/// those first: the smallest, which is the soonest to give the other channel work. Otherwise either
/// takes the largest line, which leaves the small ones to even out the two channels' ends. Of
/// cells of one size, that which has waited longest goes first.
fn take(waiting: &mut Vec<Cell>, channel: Channel) -> Option<Weighing> {
    let cells = || waiting.iter().enumerate();
    if channel == Channel::Hits {
        let smallest = cells().filter(|(_, it)| !it.is_line()).min_by_key(|(_, it)| it.size());
        if let Some((index, _)) = smallest {
            return Some(Weighing::by_tens(waiting.remove(index)));
        }
    }
    let (index, _) =
        cells().filter(|(_, it)| it.is_line()).min_by_key(|(_, it)| Reverse(it.size()))?;
    Some(Weighing::of_line(waiting.remove(index), channel))
}
