//! Micro-benchmarks of the list's kernels, in their portable build and in the one that this
//! processor runs, on a list about as long and as wide as in the middle of a contest game.
//! Throughput is in rows of the list, or for `overlap` in sampled hypotheses.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use dungeon_model::Rng;
use dungeon_solver::probe::{
    Allowance, Field, Kernels, Layout, List, Move, Recipe, Rule, State, Tally, Word,
};

const BUILDS: [&str; 2] = ["portable", "detected"];
const VARIABLES: usize = 40;
const STATES: usize = 4;

fn main() {
    divan::main();
}

fn kernels(build: &str) -> Kernels {
    if build == "portable" { Kernels::Portable } else { Kernels::detect() }
}

/// A recipe in which `moves(variable, state)` gives a state's next states, each with its matches.
fn recipe(
    fields: &[Field],
    hits: u8,
    moves: impl Fn(usize, usize) -> Vec<(usize, usize)>,
) -> Recipe {
    let Layout { fields: next, width } = layout();
    let rule = |(variable, &field): (usize, &Field)| {
        let states = 0..field.radix;
        let moves =
            states.flat_map(|from| moves(variable, from).into_iter().map(move |m| (from, m)));
        let moves = moves.map(|(from, (to, matches))| {
            let word = Word::state(next[variable], State(to)) + Word::weight(0.1 * (1 + to) as f32);
            Move { from: State(from), tally: Tally::of_slot(matches), word }
        });
        Rule { field, moves: moves.collect() }
    };
    let rules = fields.iter().enumerate().map(rule).collect();
    Recipe { rules, feedback: Tally { hits, exact: 0 }, start: Word::ZERO, alarms: 0, width }
}

fn layout() -> Layout {
    Layout::pack(&[STATES; VARIABLES]).expect("the variables fit a row")
}

fn refine(list: &List, recipe: &Recipe, next: &mut List) {
    let mut allowance = Allowance { rows: usize::MAX, work: u64::MAX };
    assert!(list.refine(recipe, next, &mut allowance).is_ok());
}

/// The 184,756 ways in which 10 of every other variable hit.
fn list(build: &str) -> List {
    let recipe = recipe(&[Field::NONE; VARIABLES], 10, |variable, _| match variable % 2 {
        0 => vec![(0, 0), (1, 1)],
        _ => vec![(0, 0)],
    });
    let mut list = List::new(kernels(build));
    refine(&List::new(kernels(build)), &recipe, &mut list);
    list
}

fn bench_refining(bencher: Bencher, build: &str, recipe: &Recipe) {
    let (list, mut next) = (list(build), List::new(kernels(build)));
    bencher.counter(ItemsCount::new(list.len())).bench_local(|| refine(&list, recipe, &mut next));
}

/// No state branches, and about a third of the rows give the feedback.
#[divan::bench(args = BUILDS)]
fn filter(bencher: Bencher, build: &str) {
    let moves = |variable, state| vec![(state, usize::from(variable % 4 == 0 && state == 1))];
    bench_refining(bencher, build, &recipe(&layout().fields, 5, moves));
}

/// Ten variables branch in one of their states, and the list grows to 756,756 rows.
#[divan::bench(args = BUILDS)]
fn branch(bencher: Bencher, build: &str) {
    let moves = |variable, state| match (variable % 4, state) {
        (0, 1) => vec![(1, 0), (2, 1)],
        _ => vec![(state, 0)],
    };
    bench_refining(bencher, build, &recipe(&layout().fields, 5, moves));
}

#[divan::bench]
fn draw(bencher: Bencher) {
    let (list, mut rng) = (list("portable"), Rng::new(1));
    bencher.counter(ItemsCount::new(list.len())).bench_local(|| list.draw(2048, &mut rng).len());
}

#[divan::bench(args = BUILDS)]
fn overlap(bencher: Bencher, build: &str) {
    let (kernels, mut rng) = (kernels(build), Rng::new(1));
    let [one, other] = [(); 2].map(|()| [(); 32].map(|()| rng.next_u64()));
    let overlap = || kernels.overlap(black_box(&one), black_box(&other));
    bencher.counter(ItemsCount::new(2048usize)).bench_local(overlap);
}
