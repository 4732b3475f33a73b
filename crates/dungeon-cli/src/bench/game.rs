//! One game of a benchmark, which every entrant plays.

use dungeon_judge::Referee;
use dungeon_model::{Base, QueryLimit};
use serde::{Serialize, Serializer};

use crate::options;

#[derive(Clone, Copy, Serialize)]
pub(super) struct Game {
    #[serde(skip)]
    pub(super) index: u32,
    pub(super) seed: u64,
    #[serde(serialize_with = "as_number")]
    pub(super) limit: QueryLimit,
    #[serde(skip)]
    pub(super) adversary: bool,
    #[serde(skip)]
    pub(super) base: Base,
}

impl Game {
    pub(super) fn referee(self) -> Referee {
        options::referee(self.base, self.limit, self.seed, self.adversary)
    }
}

fn as_number<S: Serializer>(limit: &QueryLimit, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u32(limit.get())
}
