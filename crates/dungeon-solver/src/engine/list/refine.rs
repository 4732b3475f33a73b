//! Refining the list: rows pass through the stages in batches that stay in the cache.

use super::List;
use super::kernels::{BATCH, Batch, note_values};
use super::layout::{Field, MAX_WIDTH};
use super::program::{Plan, Program};

/// What a refinement may still spend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    /// The most rows in the new list.
    pub(crate) rows: usize,
    /// Units of work: about one row's passage through one kernel.
    pub(crate) work: u64,
}

impl Allowance {
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Failure> {
        self.work = self.work.checked_sub(work as u64).ok_or(Failure::Overflow)?;
        Ok(())
    }
}

/// Why there is no new list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// No hypothesis gives the feedback.
    Empty,
    /// It would be too long, too wide or too much work.
    Overflow,
}

/// Which values each byte takes in some row.
pub(crate) struct Usage(Vec<[bool; 256]>);

impl Usage {
    /// The states of `field` that no row has.
    pub(crate) fn unused_states(&self, field: Field) -> impl Iterator<Item = usize> + '_ {
        let unused = move |&state: &usize| {
            let runs = self.0[field.byte].chunks(field.stride).skip(state).step_by(field.radix);
            !runs.flatten().any(|&used| used)
        };
        // A field with one state is in every row, and there are many such.
        (0..field.radix).filter(move |_| !field.is_none()).filter(unused)
    }
}

impl List {
    /// Fills `next` with every refinement of every row. After a failure it holds nothing of use.
    pub(crate) fn refine(
        &self,
        plan: &Plan,
        next: &mut Self,
        allowance: &mut Allowance,
    ) -> Result<Usage, Failure> {
        let program = Program::compile(plan, self.width, self.len).ok_or(Failure::Overflow)?;
        (next.width, next.len) = (plan.width, 0);
        let mut usage = Usage(vec![[false; 256]; plan.width]);
        let last = program.stages.len();
        // Batches are large, so they are kept from turn to turn. After a failure they may hold
        // drafts, and are not put back.
        let mut batches = std::mem::take(&mut next.batches);
        batches.resize_with(batches.len().max(last + 1), || Batch::EMPTY);

        // Depth first over batches: always advance the deepest one that has rows left.
        let mut rows = &self.bytes[..self.len * self.width];
        loop {
            match batches.iter().rposition(|batch| !batch.pending().is_empty()) {
                Some(depth) if depth == last => {
                    allowance.spend(batches[last].pending().len())?;
                    next.append(&mut batches[last], plan.alarms, &mut usage);
                    if next.len > allowance.rows {
                        return Err(Failure::Overflow);
                    }
                }
                Some(depth) => {
                    let (from, to) = batches.split_at_mut(depth + 1);
                    let work =
                        self.kernels.branch(&program.stages[depth], &mut from[depth], &mut to[0]);
                    allowance.spend(work)?;
                }
                None if rows.is_empty() => break,
                None => {
                    let (batch, rest) = rows.split_at(rows.len().min(BATCH * self.width));
                    allowance.spend(batch.len() / self.width)?;
                    self.kernels.admit(&program, batch, &mut batches[0]);
                    rows = rest;
                }
            }
        }
        next.batches = batches;
        if next.len == 0 { Err(Failure::Empty) } else { Ok(usage) }
    }

    fn append(&mut self, batch: &mut Batch, alarms: u64, usage: &mut Usage) {
        let (start, most) = (self.len, self.len + batch.pending().len());
        grow(&mut self.bytes, most * self.width + MAX_WIDTH + 2);
        grow(&mut self.costs, most);
        let width = self.width;
        let (bytes, costs) = (&mut self.bytes[start * width..], &mut self.costs[start..]);
        let mut len = 0;
        for draft in batch.take().iter().filter(|draft| !draft.word.raises(alarms)) {
            draft.word.write(&mut bytes[len * width..]);
            costs[len] = draft.word.cost();
            len += 1;
        }
        note_values(&bytes[..len * width], &mut usage.0);
        self.len += len;
    }
}

fn grow<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
}
