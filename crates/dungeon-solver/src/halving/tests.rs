//! Each kind of weighing against brute force, and the plan against its picture.

use std::collections::HashMap;

use dungeon_model::{Base, Code, Guess};

use super::cell::Cell;
use super::plan::Plan;
use super::weighing::{Channel, Counts, Weighing};
use crate::CodeSet;
use crate::slots::Candidates;

fn cell(numbers: &[u8]) -> Cell {
    Cell { codes: numbers.iter().map(|&number| Code::from_number(number).unwrap()).collect() }
}

/// Every order of `codes`.
fn orders(codes: CodeSet) -> Vec<Vec<Code>> {
    let starting_with = |first| {
        let rests = orders(codes - CodeSet::only(first));
        rests.into_iter().map(move |rest| [vec![first], rest].concat())
    };
    if codes.is_empty() { vec![Vec::new()] } else { codes.iter().flat_map(starting_with).collect() }
}

/// The hits and the exact matches of `guesses`, as far as `weighing` reads them.
fn score(weighing: &Weighing, guesses: &[Guess], order: &[Code]) -> Counts {
    [(Channel::Hits, 1), (Channel::Exact, 2)].map(|(channel, least)| {
        let matches =
            guesses.iter().zip(order).filter(|(guess, code)| guess.matches(**code) >= least);
        if weighing.reads(channel) { matches.count() } else { 0 }
    })
}

/// Weighings of every kind, on cells that are small enough to try every run of counts.
fn small_weighings() -> Vec<(Cell, Weighing)> {
    let lines = [&[3, 7][..], &[40, 41, 45], &[2, 12, 22, 52], &[10, 11, 12, 13, 14]].map(cell);
    let others = [&[1, 10][..], &[0, 1, 10, 11], &[0, 1, 11, 22], &[0, 11, 12, 21, 33]].map(cell);
    let mut weighings = Vec::new();
    for line in lines {
        weighings
            .extend([Channel::Hits, Channel::Exact].map(|it| (line, Weighing::of_line(line, it))));
    }
    for other in others {
        weighings.extend([Weighing::by_tens, Weighing::opening].map(|it| (other, it(other))));
    }
    weighings
}

fn rows(cell: Cell, weighing: &Weighing) -> Vec<Vec<Guess>> {
    let candidates = vec![cell.codes; cell.size()].into();
    let row = |row| weighing.row(row, &candidates).into_iter().map(|(_, guess)| guess).collect();
    (1..=weighing.queries()).map(row).collect()
}

#[test]
fn a_weighing_accepts_just_the_counts_of_some_order_and_learns_all_that_they_tell() {
    for (cell, weighing) in small_weighings() {
        let rows = rows(cell, &weighing);
        let mut by_counts: HashMap<Vec<_>, Vec<CodeSet>> = HashMap::new();
        for order in orders(cell.codes) {
            let run = rows.iter().map(|row| score(&weighing, row, &order)).collect();
            let held = by_counts.entry(run).or_insert(vec![CodeSet::EMPTY; cell.size()]);
            held.iter_mut().zip(order).for_each(|(set, code)| *set |= CodeSet::only(code));
        }

        let most = |channel| if weighing.reads(channel) { cell.size() } else { 0 };
        let replies = (0..=most(Channel::Hits))
            .flat_map(|hits| (0..=most(Channel::Exact).min(2)).map(move |exact| [hits, exact]));
        let runs = rows.iter().fold(vec![Vec::new()], |runs, _| {
            let longer = |run| replies.clone().map(move |reply| [run, &[reply][..]].concat());
            runs.iter().map(Vec::as_slice).flat_map(longer).collect()
        });
        for run in runs {
            let mut candidates = Candidates::from(vec![cell.codes; cell.size()]);
            let concluded = weighing.conclude(&run, &mut candidates).map(|()| candidates.to_vec());
            assert_eq!(concluded, by_counts.remove(&run), "{:?}, {run:?}", cell.codes);
        }
        assert!(by_counts.is_empty(), "the runs leave out true counts");
    }
}

#[test]
fn a_weighing_can_give_just_the_counts_that_some_use_of_its_guesses_gets() {
    for (cell, weighing) in small_weighings() {
        let (guesses, codes) = (rows(cell, &weighing).concat(), Vec::from_iter(cell.codes));
        // Each code takes the guess that counts least for it, or most.
        let [least, most] = [usize::min, usize::max].map(|pick| {
            [0, 1].map(|channel| {
                let of = |&code| {
                    guesses.iter().map(|&it| score(&weighing, &[it], &[code])[channel]).reduce(pick)
                };
                codes.iter().filter_map(of).sum::<usize>()
            })
        });
        for (index, channel) in [Channel::Hits, Channel::Exact].into_iter().enumerate() {
            for count in 0..=cell.size() + 1 {
                let mut reply = least;
                reply[index] = count;
                let fits =
                    !weighing.reads(channel) || (least[index]..=most[index]).contains(&count);
                assert_eq!(weighing.can_give(reply), fits, "{:?}, {reply:?}", cell.codes);
            }
        }
    }
}

#[test]
fn every_line_alone_takes_the_queries_that_the_docs_say() {
    let lines =
        Base::CONTEST.digits().flat_map(|it| [CodeSet::with_tens(it), CodeSet::with_units(it)]);
    for line in lines {
        for chosen in 0..1 << line.len() {
            let codes = line.iter().enumerate().filter(|(index, _)| chosen >> index & 1 == 1);
            let cell = Cell { codes: codes.map(|(_, code)| code).collect() };
            let queries = [0, 0, 1, 2, 4, 5, 8, 9, 12, 14, 18][cell.size()];
            assert_eq!(Plan::new(cell).length, queries, "{:?}", cell.codes);
        }
    }
}

/// The picture of the plan is drawn from this table, and readers check the bound by it.
#[test]
fn the_docs_list_the_plan_of_a_contest_game() {
    let plan = Plan::new(Cell { codes: CodeSet::all(Base::CONTEST) });
    let mut table = String::from(
        "# first query, last query, channel, slots, the guesses for a 1 and a 0: the codes\n",
    );
    for answered in 0..plan.length {
        for step in plan.steps_at(answered).filter(|step| step.start == answered) {
            let Weighing { cell, guesses: [first, second], .. } = step.weighing;
            let channel = match [Channel::Hits, Channel::Exact].map(|it| step.weighing.reads(it)) {
                [true, true] => "both",
                [true, false] => "hits",
                [false, _] => "exact",
            };
            let (from, to, size) = (step.start + 1, step.end(), cell.size());
            let codes = Vec::from_iter(cell.codes.iter().map(|code| code.to_string())).join(" ");
            table += &format!("{from:3} {to:3} {channel:5} {size:3} {first} {second}: {codes}\n");
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/pictures/plan.txt");
    let stored = std::fs::read_to_string(path).unwrap();
    assert!(stored.lines().eq(table.lines()), "{path} should be:\n{table}");
}
