//! Structured input: a game's setup, its secret, and a liar's moves.

use arbitrary::{Arbitrary, Result, Unstructured};
use dungeon_model::{Base, Code, Rng, Secret};
use dungeon_solver::probe::Budget;

use crate::{Lie, Setup, honest_game, initial_bound, lying_game};

/// Each refused lie may cost a replay of the game, so their number bounds an input's time.
const MOST_LIES: usize = 64;

/// Plays an arbitrary setup against an honest judge with an arbitrary secret. See [`honest_game`].
pub fn honest_judge(bytes: &[u8]) {
    if let Ok((setup, secret)) = game(&mut Unstructured::new(bytes)) {
        honest_game(setup, &secret);
    }
}

/// Plays an arbitrary setup against a judge that is honest for a while. See [`lying_game`].
pub fn lying_judge(bytes: &[u8]) {
    let play = |input: &mut Unstructured| -> Result<_> {
        let (setup, secret) = game(input)?;
        // Brute force would take most of the time, and lies need many games.
        let setup = Setup { oracle: setup.base.radix() == 2 || setup.seed % 8 == 0, ..setup };
        // The engine's games last about as many queries as there are slots, and halving's longer.
        let longest = if input.arbitrary()? {
            initial_bound(setup.base)
        } else {
            secret.codes().len() as u32
        };
        let honest_queries = input.int_in_range(0..=longest)?;
        let mut lies = Vec::new();
        while !input.is_empty() && lies.len() < MOST_LIES {
            lies.push(input.arbitrary()?);
        }
        Ok(lying_game(setup, &secret, honest_queries, &lies))
    };
    // Input that describes no game has no property to break.
    play(&mut Unstructured::new(bytes)).ok();
}

fn game(input: &mut Unstructured) -> Result<(Setup, Secret)> {
    let setup: Setup = input.arbitrary()?;
    let mut codes: Vec<Code> = setup.base.codes().collect();
    for last in 1..codes.len() {
        codes.swap(last, last - input.int_in_range(0..=last)?);
    }
    Ok((setup, Secret::new(setup.base, codes).expect("swaps keep a permutation")))
}

impl<'a> Arbitrary<'a> for Setup {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        let base = base_from(input.arbitrary()?);
        let bound = initial_bound(base);
        let limit = match input.int_in_range(0..=7)? {
            0..=4 => bound + input.int_in_range(0..=150)?,
            5 | 6 => input.int_in_range(1..=bound)?,
            _ => u32::MAX,
        };
        let caps = caps_from(input.arbitrary()?);
        let seed = u64::from(input.arbitrary::<u8>()?);
        let hand_over_after =
            if input.ratio(3, 4)? { None } else { Some(input.int_in_range(0..=bound / 2)?) };
        Ok(Self { base, limit, caps, seed, hand_over_after, oracle: true })
    }
}

impl<'a> Arbitrary<'a> for Lie {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        Ok(match input.int_in_range(0u8..=7)? {
            0 | 1 => Self::Truth,
            2..=4 => Self::Nudge { from: input.arbitrary()?, to: input.arbitrary()? },
            5 => Self::Swap(input.arbitrary()?, input.arbitrary()?),
            6 => Self::Counts(input.arbitrary()?, input.arbitrary()?),
            _ => Self::Win,
        })
    }
}

/// Every base, but mostly the small ones: their games reach the same code in far less time.
pub(super) fn base_from(byte: u8) -> Base {
    let radix = if byte < 240 { 2 + byte % 3 } else { 5 + byte % 6 };
    Base::new(radix).expect("from 2 to 10")
}

/// No engine one time in eight. Else a list of 1 to 64, a cap from 1 to 128 times that, and work
/// from next to none to plenty.
pub(super) fn caps_from([list, work]: [u8; 2]) -> Option<Budget> {
    let list_target = 1 << (list % 8);
    let (list_cap, work_cap) = (list_target << (list / 8 % 8), 1 << (40 - work % 41));
    (list % 8 < 7).then_some(Budget::new(list_target, list_cap, work_cap))
}

/// The first bytes that [`base_from`] turns into each base.
pub(super) fn base_bytes() -> impl Iterator<Item = u8> {
    Base::all().filter_map(|base| (0..=u8::MAX).find(|&byte| base_from(byte) == base))
}

/// Any bytes describe a game, so seeds are random ones: several for each small base, and one for
/// each of the others.
pub(super) fn seeds() -> Vec<Vec<u8>> {
    let mut rng = Rng::new(0);
    let seed = |first: u8| {
        let rest = (0..base_from(first).slots() + 40).map(|_| rng.next_u64() as u8);
        [first].into_iter().chain(rest).collect()
    };
    base_bytes().chain(0..15).map(seed).collect()
}
