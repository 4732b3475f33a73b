//! The list's plain algorithm, on rows that are not packed.

use dungeon_solver::probe::Tally;

use super::{Move, Recipe};

pub(super) const COUNTERS: usize = 8;
/// A rule loses its branches if they would make more refinements than this.
const MOST_REFINEMENTS: usize = 5000;
/// A little more than the 66 tallies of a new block.
const MOST_MOVES: usize = 70;

/// A rule that fits its variable, with every number in range.
pub(super) struct FittedRule {
    /// How many new states there are.
    pub(super) radix: usize,
    /// The moves of each old state.
    pub(super) moves: Vec<Vec<Move>>,
}

/// A rule for each variable, given its number of states and the rows to be refined.
pub(super) fn fit(recipe: &Recipe, radices: &[usize], rows: &[Row]) -> Vec<FittedRule> {
    let mut refinements = vec![1; rows.len()];
    let fit_rule = |(variable, &old_radix): (usize, &usize)| {
        let rule = in_turn(&recipe.rules, variable);
        let last_state = rule.map_or(0, |rule| rule.last_state);
        let in_range = |step: &Move| Move {
            to: last_state.checked_add(1).map_or(step.to, |radix| step.to % radix),
            matches: step.matches % 3,
            halvings: step.halvings % 4,
            counter: step.counter.map(|counter| counter % COUNTERS as u8),
        };
        let of_state = |state| match rule.and_then(|rule| in_turn(&rule.moves, state)) {
            Some(moves) => moves.iter().take(MOST_MOVES).map(in_range).collect(),
            None => vec![Move::default()],
        };
        let mut moves: Vec<Vec<Move>> = (0..old_radix).map(of_state).collect();

        let grown = |moves: &[Vec<Move>]| -> Vec<usize> {
            let branches = rows.iter().map(|row| moves[usize::from(row.states[variable])].len());
            branches.zip(&refinements).map(|(branches, so_far)| branches * so_far).collect()
        };
        if grown(&moves).iter().sum::<usize>() > MOST_REFINEMENTS {
            for moves in &mut moves {
                moves.truncate(1);
            }
        }
        refinements = grown(&moves);
        FittedRule { radix: usize::from(last_state) + 1, moves }
    };
    radices.iter().enumerate().map(fit_rule).collect()
}

fn in_turn<T>(items: &[T], index: usize) -> Option<&T> {
    items.get(index.checked_rem(items.len())?)
}

/// A row, and the sums over the moves that made it.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub(super) states: Vec<u8>,
    pub(super) tally: Tally,
    pub(super) halvings: i32,
    pub(super) counters: [u8; COUNTERS],
}

impl Row {
    fn make(&mut self, step: &Move) {
        self.states.push(step.to);
        self.tally = self.tally + Tally::of_slot(step.matches.into());
        self.halvings += i32::from(step.halvings);
        step.counter.inspect(|&counter| self.counters[usize::from(counter)] += 1);
    }
}

/// Every way to pick, by every rule, one move from the state of `old`.
pub(super) fn refinements(old: &Row, rules: &[FittedRule]) -> Vec<Row> {
    let choices = || rules.iter().zip(&old.states).map(|(rule, &it)| &rule.moves[usize::from(it)]);
    let refinement = |mut number: usize| {
        let mut row = Row { states: Vec::with_capacity(rules.len()), ..Row::default() };
        for moves in choices() {
            row.make(&moves[number % moves.len()]);
            number /= moves.len();
        }
        row
    };
    (0..choices().map(Vec::len).product()).map(refinement).collect()
}
