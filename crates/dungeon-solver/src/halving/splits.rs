//! Where to split a set of slots, and what the worst replies then cost.

use std::sync::LazyLock;

use dungeon_model::Base;

/// At most this many slots share a digit.
const MOST_POSITIVES: usize = Base::CONTEST.radix() as usize;
const MOST_NEGATIVES: usize = Base::CONTEST.slots() - MOST_POSITIVES;

/// The best way to tell some positives from some negatives by counting the positives in subsets.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Split {
    /// How many slots the first query asks.
    pub(super) asked: u8,
    /// How many queries sort all the slots, at worst. It never falls as positives or negatives are added.
    pub(super) cost: u8,
}

type Table = [[Split; MOST_NEGATIVES + 1]; MOST_POSITIVES + 1];

impl Split {
    pub(super) fn best(positives: usize, negatives: usize) -> Self {
        static TABLE: LazyLock<Table> = LazyLock::new(tabulate);
        TABLE[positives][negatives]
    }
}

/// Dynamic programming: a reply leaves two smaller sets with known counts, sorted one by one.
fn tabulate() -> Table {
    let mut table = [[Split::default(); MOST_NEGATIVES + 1]; MOST_POSITIVES + 1];
    for positives in 1..=MOST_POSITIVES {
        for negatives in 1..=MOST_NEGATIVES {
            let split_at = |asked: usize| {
                let replies = asked.saturating_sub(negatives)..=asked.min(positives);
                let worst = replies.fold(0, |worst, found| {
                    let (inside, outside) = (asked - found, negatives + found - asked);
                    worst.max(table[found][inside].cost + table[positives - found][outside].cost)
                });
                Split { asked: asked as u8, cost: 1 + worst }
            };
            // Of equally safe splits, the most even is the cheapest on average.
            let splits = (1..=(positives + negatives) / 2).rev().map(split_at);
            table[positives][negatives] = splits.min_by_key(|split| split.cost).unwrap_or_default();
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The proof that the bound never rises rests on this.
    #[test]
    fn one_more_positive_or_negative_never_costs_less() {
        for positives in 1..=MOST_POSITIVES {
            for negatives in 1..=MOST_NEGATIVES {
                let cost = Split::best(positives, negatives).cost;
                assert!(cost >= Split::best(positives - 1, negatives).cost.max(1));
                assert!(cost >= Split::best(positives, negatives - 1).cost);
            }
        }
    }

    #[test]
    fn one_positive_costs_a_binary_search() {
        for negatives in 0..=MOST_NEGATIVES {
            let depth = (negatives + 1).next_power_of_two().ilog2();
            assert_eq!(u32::from(Split::best(1, negatives).cost), depth);
        }
    }

    #[test]
    fn the_contests_tens_digits_cost_297() {
        let costs: Vec<u8> = (1..10).rev().map(|later| Split::best(10, 10 * later).cost).collect();
        assert_eq!(costs.iter().map(|&cost| u32::from(cost)).sum::<u32>(), 297, "{costs:?}");
    }
}
