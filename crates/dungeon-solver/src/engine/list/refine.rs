//! Refining the list: rows pass through the stages in batches that stay in the cache.

use super::List;
use super::batch::{BATCH, Batch};
use super::kernels::{Tests, note_values, pack};
use super::layout::{Field, State};
use super::program::Program;
use super::recipe::Recipe;

/// What a refinement may still spend.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// The most rows in the new list.
    pub rows: usize,
    /// Units of work: about one row's passage through one kernel.
    pub work: u64,
}

impl Allowance {
    fn spend(&mut self, work: usize) -> Result<(), Failure> {
        self.work = self.work.checked_sub(work as u64).ok_or(Failure::Overflow)?;
        Ok(())
    }
}

/// Why there is no new list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// No hypothesis gives the feedback.
    Empty,
    /// It would be too long, too wide or too much work.
    Overflow,
}

/// Which values each byte takes in some row.
pub struct Support(Vec<[bool; 256]>);

impl Support {
    /// The states of `field` that no row has.
    pub fn missing_states(&self, field: Field) -> impl Iterator<Item = State> + '_ {
        let missing = move |&state: &usize| {
            let runs = self.0[field.byte].chunks(field.stride).skip(state).step_by(field.radix);
            !runs.flatten().any(|&seen| seen)
        };
        // A field with one state is in every row, and there are many such.
        let in_doubt = if field.is_none() { 0..0 } else { 0..field.radix };
        in_doubt.filter(missing).map(State)
    }
}

impl List {
    /// Fills `next` with every refinement of every row. After a failure it holds nothing of use.
    pub fn refine(
        &self,
        recipe: &Recipe,
        next: &mut Self,
        allowance: &mut Allowance,
    ) -> Result<Support, Failure> {
        let program = Program::compile(recipe, self.width, self.len).ok_or(Failure::Overflow)?;
        (next.width, next.len) = (recipe.width, 0);
        let mut support = Support(vec![[false; 256]; recipe.width]);
        let last = program.stages.len();
        // Batches are large, so they are kept from turn to turn. After a failure they may hold
        // partial rows, and are not put back.
        let mut batches = std::mem::take(&mut next.batches);
        batches.resize_with(batches.len().max(last + 1), || Batch::EMPTY);
        let mut tests = Tests::NONE;

        // Depth first over batches: always advance the deepest one that has rows left.
        let mut rows = &self.bytes[..self.len * self.width];
        loop {
            match batches.iter().rposition(|batch| !batch.waiting.is_empty()) {
                Some(depth) if depth == last => {
                    allowance.spend(batches[last].waiting.len())?;
                    next.append(&mut batches[last], recipe.alarms, &mut support);
                    if next.len > allowance.rows {
                        return Err(Failure::Overflow);
                    }
                }
                Some(depth) => {
                    let (from, to) = batches.split_at_mut(depth + 1);
                    let stage = &program.stages[depth];
                    let work = self.kernels.branch(stage, &mut tests, &mut from[depth], &mut to[0]);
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
        if next.len == 0 { Err(Failure::Empty) } else { Ok(support) }
    }

    fn append(&mut self, batch: &mut Batch, alarms: u64, support: &mut Support) {
        let (start, most) = (self.len, self.len + batch.waiting.len());
        grow(&mut self.bytes, most * self.width);
        grow(&mut self.costs, most);
        let width = self.width;
        let (bytes, costs) = (&mut self.bytes[start * width..], &mut self.costs[start..]);
        let len = pack(width, batch.take(), alarms, bytes, costs);
        note_values(&bytes[..len * width], &mut support.0);
        self.len += len;
    }
}

fn grow<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
}
