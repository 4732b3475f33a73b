//! The contest's limits, declared once.

use std::num::NonZeroU32;
use std::time::Duration;

/// The time that the contest allows a game.
pub const TIME_LIMIT: Duration = Duration::from_secs(2);

/// The memory that the contest allows a game, in MB.
pub const MEMORY_LIMIT_MB: u64 = 512;

/// The contest's five limits, loosest first, each with its number of cases.
pub const CONTEST_CASES: [(QueryLimit, usize); 5] = [
    (QueryLimit::constant(5500), 6),
    (QueryLimit::constant(2000), 6),
    (QueryLimit::constant(750), 6),
    (QueryLimit::constant(600), 6),
    (QueryLimit::HARDEST, 12),
];

/// Q: how many queries a game allows, the winning one included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct QueryLimit(NonZeroU32);

impl QueryLimit {
    /// The contest's tightest limit, 450.
    pub const HARDEST: Self = Self::constant(450);

    /// The limit of `queries`, unless that is 0.
    pub const fn new(queries: u32) -> Option<Self> {
        match NonZeroU32::new(queries) {
            Some(queries) => Some(Self(queries)),
            None => None,
        }
    }

    /// The number of queries allowed.
    pub const fn get(self) -> u32 {
        self.0.get()
    }

    const fn constant(queries: u32) -> Self {
        Self::new(queries).expect("a limit is positive")
    }
}
