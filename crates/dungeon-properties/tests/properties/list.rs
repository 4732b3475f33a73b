//! Both builds of the list's kernels against a naive refinement. `check_kernels` compares them.

use dungeon_solver::probe::Failure;
use dungeon_testkit::recipes::{Move, Recipe, Recipes, Rule, check_kernels};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::hard_case::HardCase;
use crate::strategies::seeded;

fn any_move() -> impl Strategy<Value = Move> {
    (any::<u8>(), 0..3u8, 0..4u8, prop::option::of(0..8u8))
        .prop_map(|(to, matches, halvings, counter)| Move { to, matches, halvings, counter })
}

/// As in a game, most states have one move, and a few have none or dozens.
fn any_rule() -> impl Strategy<Value = Rule> {
    let moves = prop_oneof![
        40 => vec(any_move(), 1),
        24 => vec(any_move(), 1..=4),
        1 => vec(any_move(), 0..=70),
        2 => Just(Vec::new()),
    ];
    let last_state = prop_oneof![3 => 0..6u8, 1 => any::<u8>()];
    (last_state, vec(moves, 1..6)).prop_map(|(last_state, moves)| Rule { last_state, moves })
}

fn any_recipe() -> impl Strategy<Value = Recipe> {
    (any::<u16>(), prop::bool::weighted(0.1), 1..16u8, vec(any_rule(), 1..6))
        .prop_map(|(witness, lie, capacity, rules)| Recipe { witness, lie, capacity, rules })
}

#[test]
fn refining_agrees_with_the_plain_algorithm() {
    let [batches, wide, branching, alarm, empty] =
        ["several batches", "the widest row", "many stages", "an alarm", "no row"]
            .map(HardCase::new);
    proptest!(seeded(200), |(variables in 1..=48u8, recipes in vec(any_recipe(), 1..=4))| {
        let reached = check_kernels(&Recipes { variables, recipes });
        batches.met_if(reached.rows > 300);
        wide.met_if(reached.width == 22);
        branching.met_if(reached.branching_rules > 11);
        alarm.met_if(reached.alarm);
        empty.met_if(reached.failure == Some(Failure::Empty));
    });
}

/// Variables with 17 states that all branch: too many keys for two to share a stage.
fn stages(variables: u8) -> Recipes {
    let recipe = |moves| {
        let rules = vec![Rule { last_state: 16, moves: vec![moves] }];
        Recipe { witness: 5, lie: false, capacity: 0, rules }
    };
    let step = |to| Move { to, matches: to, ..Move::default() };
    Recipes { variables, recipes: vec![recipe(vec![step(16)]), recipe(vec![step(0), step(1)])] }
}

#[test]
fn eleven_stages_fit_a_route_and_twelve_overflow() {
    assert_eq!(check_kernels(&stages(11)).branching_rules, 11);
    assert_eq!(check_kernels(&stages(12)).failure, Some(Failure::Overflow));
}
