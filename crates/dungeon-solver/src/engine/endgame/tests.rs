//! The endgame lists nothing but secrets that fit. That it misses none is a property of whole games.

use std::collections::HashSet;

use dungeon_model::{Base, Code, History, Rng, Secret};

use super::{Endgame, MAX_OPEN};
use crate::CodeSet;
use crate::engine::knowledge::Knowledge;
use crate::engine::list::{Kernels, List};
use crate::engine::variable::Variable;
use crate::engine::{Budget, Engine, Settings, Tuning};
use crate::slots::{Candidates, PerSlot};

fn whole_secrets(endgame: &Endgame) -> Vec<Secret> {
    let whole = |listed: &Vec<Code>| {
        let mut codes: PerSlot<_> = endgame.candidates.iter().map(|it| it.sole_code()).collect();
        for (&slot, &code) in endgame.open.iter().zip(listed) {
            codes[slot] = Some(code);
        }
        Secret::new(endgame.base, codes.iter().flatten().copied().collect()).unwrap()
    };
    endgame.secrets.iter().map(whole).collect()
}

proptest::proptest! {
    #![proptest_config(crate::seeded(100))]

    /// A large endgame starts while there are still blocks.
    #[test]
    fn it_starts_with_distinct_permutations_that_fit_every_reply(
        radix in 3..=5u8,
        rows in 8..200usize,
        endgame_size in 16..2000usize,
        seed: u64,
    ) {
        let base = Base::new(radix).unwrap();
        let settings = Some(Settings { endgame_size, lone_slots: 4, ..Settings::for_list(rows) });
        let budget = Budget { list_target: rows, settings, ..Budget::CONTEST };
        let mut engine = Engine::new(base, budget, Tuning::FITTED, !seed);
        let (secret, mut history) = (Secret::from_seed(base, seed), History::default());
        while engine.endgame.is_none() {
            let query = engine.choose();
            let feedback = secret.score(&query);
            engine.propose(feedback).unwrap().commit();
            history.push(query, feedback);
        }
        // An overflow sets its reply aside.
        proptest::prop_assume!(engine.usage.overflows == 0);

        let listed = whole_secrets(&engine.endgame.unwrap());
        assert!(listed.contains(&secret) && listed.iter().all(|other| history.admits(other)));
        assert_eq!(HashSet::<_>::from_iter(&listed).len(), listed.len());
    }
}

#[test]
fn it_waits_while_too_many_slots_are_open_however_few_secrets_are_left() {
    let base = Base::CONTEST;
    let codes = Vec::from_iter(base.codes());
    for open in [MAX_OPEN, MAX_OPEN + 1, MAX_OPEN + 2] {
        // In a ring of slots, either all have their own code or all have their neighbour's.
        let neighbour = |slot| if slot < open { (slot + 1) % open } else { slot };
        let own_or_next = |slot| CodeSet::from_iter([codes[slot], codes[neighbour(slot)]]);
        let candidates: Candidates = (0..codes.len()).map(own_or_next).collect();
        let variables = candidates.entries().map(|(slot, &it)| Variable::idle(slot, it)).collect();
        let knowledge = Knowledge { base, candidates, variables };

        let endgame = Endgame::start(&knowledge, &List::new(Kernels::Portable), 128).unwrap();
        assert_eq!(endgame.is_some(), open == MAX_OPEN);
        if let Some(mut endgame) = endgame {
            let query = endgame.choose(3, &Tuning::FITTED, &mut Rng::new(0));
            assert_eq!(
                whole_secrets(&endgame).iter().filter(|it| it.score(&query).is_win()).count(),
                1
            );
        }
    }
}
