//! The parts of a game target's input. They print as the values that they stand for.

use std::fmt::{self, Debug, Formatter};

use arbitrary::{Arbitrary, Result, Unstructured};
use dungeon_model::{Base, Code, Secret};
use dungeon_solver::probe::{Budget, Settings};

use crate::{Setup, initial_bound};

/// A number from `LEAST` to `MOST`.
#[derive(Clone, Copy)]
pub(super) struct Within<const LEAST: u8, const MOST: u8>(pub(super) u8);

impl<'a, const LEAST: u8, const MOST: u8> Arbitrary<'a> for Within<LEAST, MOST> {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        input.int_in_range(LEAST..=MOST).map(Self)
    }
}

impl<const LEAST: u8, const MOST: u8> Debug for Within<LEAST, MOST> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A base from `LEAST` to `MOST`, and a secret of it.
pub(super) struct SecretWithin<const LEAST: u8, const MOST: u8>(pub(super) Secret);

impl<'a, const LEAST: u8, const MOST: u8> Arbitrary<'a> for SecretWithin<LEAST, MOST> {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        let base = base(input.int_in_range(LEAST..=MOST)?);
        let mut codes: Vec<Code> = base.codes().collect();
        for last in 1..codes.len() {
            codes.swap(last, last - input.int_in_range(0..=last)?);
        }
        Ok(Self(Secret::new(base, codes).expect("swaps keep a permutation")))
    }
}

impl<const LEAST: u8, const MOST: u8> Debug for SecretWithin<LEAST, MOST> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub(super) fn base(radix: u8) -> Base {
    Base::new(radix).expect("a radix is from 2 to 10")
}

/// Q.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub(super) enum Limit {
    AboveTheBound(Within<0, 40>),
    /// But at least 1.
    BelowTheBound(u8),
    Endless,
}

impl Limit {
    pub(super) fn in_base(self, base: Base) -> u32 {
        match self {
            Self::AboveTheBound(spare) => initial_bound(base) + u32::from(spare.0),
            Self::BelowTheBound(short) => initial_bound(base).saturating_sub(short.into()).max(1),
            Self::Endless => u32::MAX,
        }
    }
}

/// The solver.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub(super) struct Contender {
    engine: Option<Engine>,
    seed: u8,
    hand_over_after: Option<u8>,
}

impl Contender {
    pub(super) fn setup(self, base: Base, limit: u32) -> Setup {
        Setup {
            base,
            limit,
            budget: self.engine.map(Engine::budget),
            seed: self.seed.into(),
            hand_over_after: self.hand_over_after.map(u32::from),
            // In base 2 brute force is next to free.
            oracle: base.radix() == 2,
        }
    }
}

/// A [`Budget`].
#[derive(Arbitrary, Clone, Copy, Debug)]
struct Engine {
    log2_list_target: Within<0, 7>,
    log2_cap_over_target: Within<0, 5>,
    log2_work_cap: Within<14, 30>,
    turn: Option<Turn>,
}

/// [`Settings`] apart from the list's length, so that a short list can take the paths of a long one.
#[derive(Arbitrary, Clone, Copy, Debug)]
struct Turn {
    sample_size: Within<1, 130>,
    prior_interval: Within<1, 3>,
    lone_slots: Within<0, 42>,
    passes: Within<1, 5>,
    polish_passes: Within<0, 2>,
    endgame_size: Within<0, 80>,
}

impl Engine {
    fn budget(self) -> Budget {
        let list_target = 1 << self.log2_list_target.0;
        let list_cap = list_target << self.log2_cap_over_target.0;
        let settings = self.turn.map(|turn| {
            let mut settings = Settings::for_list(list_target);
            settings.sample_size = turn.sample_size.0.into();
            settings.prior_interval = turn.prior_interval.0.into();
            settings.lone_slots = turn.lone_slots.0.into();
            settings.passes = turn.passes.0.into();
            settings.polish_passes = turn.polish_passes.0.into();
            settings.endgame_size = turn.endgame_size.0.into();
            settings
        });
        Budget { settings, ..Budget::new(list_target, list_cap, 1 << self.log2_work_cap.0) }
    }
}
