//! The worlds read answers from the menus, and the instrument from the transitions that refine the
//! list. So each is a check on the other.

use dungeon_model::{Base, Rng, Secret};

use super::worlds::Worlds;
use super::{View, draft, menus};
use crate::engine::sample::Sample;
use crate::engine::{Budget, Engine, Settings, Tuning};

const DRAWS: usize = 60_000;

fn engine_after(turns: usize) -> Engine {
    let (secret, budget) =
        (Secret::from_seed(Base::CONTEST, 1), Budget::new(2048, 1 << 20, 1 << 40));
    let mut engine = Engine::new(Base::CONTEST, budget, Tuning::FITTED, 2);
    for _ in 0..turns {
        let feedback = secret.score(&engine.choose());
        engine.propose(feedback).unwrap().commit();
    }
    engine
}

#[test]
fn the_worlds_foretell_the_entropy_that_the_instrument_reads() {
    for turns in [0, 30, 70] {
        let (mut engine, rng) = (engine_after(turns), &mut Rng::new(3));
        let Engine { knowledge, priors, tuning, list, .. } = &engine;
        let sample = &Sample::draw(list, &knowledge.variables, DRAWS, rng);
        let view = View { knowledge, priors, sample, settings: Settings::for_list(2048), tuning };
        let menus = menus(&view, 14.0, rng);

        // From a query that asks nothing, each menu in turn gets an item at random.
        let mut picks: Vec<usize> = menus.menus.iter().map(|menu| menu.items.start).collect();
        let (mut worlds, mut foretold) = (Worlds::new(&menus, sample, &picks, rng), Vec::new());
        for (index, menu) in menus.menus.iter().enumerate() {
            picks[index] = menu.items.start + rng.below(menu.items.len());
            let entropy = worlds.entropy(&worlds.count(index), picks[index]);
            worlds.pick(index, picks[index], rng);
            foretold.push((f64::from(entropy), draft(knowledge, &menus, &picks)));
        }

        assert!(foretold.last().unwrap().0 > 3.0);
        for (entropy, draft) in foretold.into_iter().rev().step_by(5) {
            engine.ask(draft);
            let read = engine.reading(DRAWS, rng).unwrap().entropy();
            assert!((entropy - read).abs() < 0.04, "{entropy} and {read} after {turns} turns");
        }
    }
}
