//! A fixed series of queries that splits a cell.
//!
//! Its [`Matrix`] has a column for each of the cell's slots, and a row for each query. The query puts
//! the *first* guess in the slots that have a 1, and the *second* in those that have a 0. A code's *value*
//! is what the first guess adds to the count, less what the second adds: -1, 0 or +1. The count of a row
//! of 0s follows from the cell's codes, and each 1 adds its slot's value to that. So the counts give the
//! matrix's sums, and those give every slot's value. The codes of one value are a *part*, which is a
//! cell again.

use dungeon_model::{Code, Guess};

use super::cell::Cell;
use super::matrix::{Family, Matrix, Values};
use crate::CodeSet;
use crate::slots::{Candidates, Slot};

/// One of a reply's two counts. Each can serve a weighing of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Channel {
    /// `p1 + p2`: the slots at which at least one digit matches.
    Hits,
    /// `p2`: the slots at which both do.
    Exact,
}

/// What a reply counts on each [`Channel`], for the weighing that reads it.
pub(super) type Counts = [usize; 2];

/// How a cell is to be weighed. It holds no reply.
pub(super) struct Weighing {
    pub(super) cell: Cell,
    /// The first guess, for a 1, and the second, for a 0. If the second is blank, no value is -1.
    pub(super) guesses: [Guess; 2],
    matrix: Matrix,
    /// The channels that it reads. Each gives the slots values of its own.
    channels: &'static [Channel],
}

impl Weighing {
    /// Finds the first two codes of a line, or just the first if its size is even. Odd sizes suit the
    /// matrix for two codes, so a line of 8 then takes 12 queries in all, and not 13.
    pub(super) fn of_line(cell: Cell, channel: Channel) -> Self {
        let mut codes = cell.codes.iter();
        let [first, second] = [(); 2].map(|()| codes.next().expect("one code needs no weighing"));
        // On hits a whole code would match at every slot of the line.
        let guess = |code: Code| match channel {
            Channel::Exact => Guess::from(code),
            Channel::Hits if first.tens() == second.tens() => Guess { tens: None, ..code.into() },
            Channel::Hits => Guess { units: None, ..code.into() },
        };
        let guesses =
            [guess(first), if cell.size() % 2 == 1 { guess(second) } else { Guess::BLANK }];
        let channels = if channel == Channel::Hits { &[Channel::Hits] } else { &[Channel::Exact] };
        Self::new(cell, guesses, Family::Line, channels)
    }

    /// Parts the two commonest tens digits from the rest, or just one if that leaves a line.
    pub(super) fn by_tens(cell: Cell) -> Self {
        let [first, second] = cell.commonest(CodeSet::with_tens);
        let rest = Cell { codes: cell.codes - CodeSet::with_tens(first) };
        let digits = [Some(first), (!rest.is_line()).then_some(second)];
        let guesses = digits.map(|tens| Guess { tens, units: None });
        Self::new(cell, guesses, Family::Detecting, &[Channel::Hits])
    }

    /// Guesses the two commonest digits of both places. That hits nearly twice as many codes, but
    /// leaves no channel for another weighing.
    pub(super) fn opening(cell: Cell) -> Self {
        let [tens, units] = [CodeSet::with_tens, CodeSet::with_units].map(|it| cell.commonest(it));
        let guesses = [0, 1].map(|rank| Code::new(tens[rank], units[rank]).into());
        Self::new(cell, guesses, Family::Detecting, &[Channel::Hits, Channel::Exact])
    }

    fn new(cell: Cell, guesses: [Guess; 2], family: Family, channels: &'static [Channel]) -> Self {
        let allowed = if guesses[1] == Guess::BLANK { Values::NoMinus } else { Values::WithMinus };
        Self { cell, guesses, matrix: Matrix { family, slots: cell.size(), allowed }, channels }
    }

    /// One for each row but row 0, which is all ones, and so has a count that is known.
    pub(super) fn queries(&self) -> usize {
        self.matrix.last_row()
    }

    pub(super) fn reads(&self, channel: Channel) -> bool {
        self.channels.contains(&channel)
    }

    /// The cells that it leaves, by their value on hits from -1 up. A channel that it does not read
    /// parts nothing.
    pub(super) fn parts(&self) -> impl Iterator<Item = Cell> {
        let [hits, exact] = [Channel::Hits, Channel::Exact].map(|channel| self.by_value(channel));
        let parts = hits.into_iter().flat_map(move |hits| exact.map(|exact| hits & exact));
        parts.filter(|codes| !codes.is_empty()).map(|codes| Cell { codes })
    }

    /// Each slot's guess in `row`.
    pub(super) fn row(&self, row: usize, candidates: &Candidates) -> Vec<(Slot, Guess)> {
        let [first, second] = self.guesses;
        let guesses = self.matrix.row(row).map(|is_one| if is_one { first } else { second });
        self.cell.slots(candidates).iter().zip(guesses).collect()
    }

    /// Whether a row could give `counts`: at least the codes that both guesses count, and at most
    /// those that either does.
    pub(super) fn can_give(&self, counts: Counts) -> bool {
        self.channels.iter().all(|&channel| {
            let [by_first, by_second] = self.counted(channel);
            let (both, either) = (by_first & by_second, by_first | by_second);
            (both.len()..=either.len()).contains(&counts[channel as usize])
        })
    }

    /// Narrows each slot's candidates to its part, given the `counts` of all its queries. `None`
    /// means that no order of the cell's codes gives them.
    pub(super) fn conclude(&self, counts: &[Counts], candidates: &mut Candidates) -> Option<()> {
        let slots = self.cell.slots(candidates);
        for &channel in self.channels {
            let [all_ones, all_zeros] = self.counted(channel).map(CodeSet::len);
            let rows = [all_ones].into_iter().chain(counts.iter().map(|it| it[channel as usize]));
            let sums: Vec<i32> = rows.map(|count| count as i32 - all_zeros as i32).collect();
            let by_value = self.by_value(channel);
            for (slot, value) in slots.iter().zip(self.matrix.decode(&sums)?) {
                candidates[slot] &= by_value[(value + 1) as usize];
            }
        }
        // The rest of the plan counts on this, even if the judge has lied.
        let are_filled = self.parts().all(|part| part.is_filled(candidates));
        (are_filled && !candidates.contains(&CodeSet::EMPTY)).then_some(())
    }

    /// The cell's codes that `channel` counts under the first guess, and under the second.
    fn counted(&self, channel: Channel) -> [CodeSet; 2] {
        let by_matches = self.guesses.map(|guess| self.cell.codes.by_matches(guess));
        by_matches.map(|[_, one, two]| if channel == Channel::Hits { one | two } else { two })
    }

    /// The cell's codes of the values -1, 0 and +1.
    fn by_value(&self, channel: Channel) -> [CodeSet; 3] {
        let [by_first, by_second] = self.counted(channel);
        let (minus, plus) = (by_second - by_first, by_first - by_second);
        [minus, self.cell.codes - minus - plus, plus]
    }
}
