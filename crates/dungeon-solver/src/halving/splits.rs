//! Where to split a set of slots, and what the worst replies then cost.

use std::sync::LazyLock;

use dungeon_model::Base;

/// At most this many slots share a digit.
const MOST_HITS: usize = Base::CONTEST.radix() as usize;
const MOST_MISSES: usize = Base::CONTEST.slots() - MOST_HITS;

/// The best way to tell some hits from some misses by counting the hits in subsets.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Split {
    /// How many slots the first query asks.
    pub(super) asked: u8,
    /// How many queries sort all the slots, at worst. It never falls as hits or misses are added.
    pub(super) cost: u8,
}

type Table = [[Split; MOST_MISSES + 1]; MOST_HITS + 1];

impl Split {
    pub(super) fn best(hits: usize, misses: usize) -> Self {
        static TABLE: LazyLock<Table> = LazyLock::new(tabulate);
        TABLE[hits][misses]
    }
}

/// Dynamic programming: a reply leaves two smaller sets with known counts, sorted one by one.
fn tabulate() -> Table {
    let mut table = [[Split::default(); MOST_MISSES + 1]; MOST_HITS + 1];
    for hits in 1..=MOST_HITS {
        for misses in 1..=MOST_MISSES {
            let split_at = |asked: usize| {
                let replies = asked.saturating_sub(misses)..=asked.min(hits);
                let worst = replies.fold(0, |worst, found| {
                    let (inside, outside) = (asked - found, misses + found - asked);
                    worst.max(table[found][inside].cost + table[hits - found][outside].cost)
                });
                Split { asked: asked as u8, cost: 1 + worst }
            };
            // Of equally safe splits, the most even is the cheapest on average.
            let splits = (1..=(hits + misses) / 2).rev().map(split_at);
            table[hits][misses] = splits.min_by_key(|split| split.cost).unwrap_or_default();
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The proof that the bound never rises rests on this.
    #[test]
    fn one_more_hit_or_miss_never_costs_less() {
        for hits in 1..=MOST_HITS {
            for misses in 1..=MOST_MISSES {
                let cost = Split::best(hits, misses).cost;
                assert!(cost >= Split::best(hits - 1, misses).cost.max(1));
                assert!(cost >= Split::best(hits, misses - 1).cost);
            }
        }
    }

    #[test]
    fn one_hit_costs_a_binary_search() {
        for misses in 0..=MOST_MISSES {
            let depth = (misses + 1).next_power_of_two().ilog2();
            assert_eq!(u32::from(Split::best(1, misses).cost), depth);
        }
    }

    #[test]
    fn the_contests_tens_digits_cost_297() {
        let costs: Vec<u8> = (1..10).rev().map(|later| Split::best(10, 10 * later).cost).collect();
        assert_eq!(costs.iter().map(|&cost| u32::from(cost)).sum::<u32>(), 297, "{costs:?}");
    }
}
