//! The seeded generator, and the secrets that it makes.

use dungeon_model::{Rng, Secret};

use crate::{base, every_secret};

#[test]
fn seeds_reach_every_secret_about_equally() {
    let secrets: Vec<_> = (0..24_000).map(|seed| Secret::from_seed(base(2), seed)).collect();
    for secret in every_secret() {
        // The standard deviation is 31.
        let count = secrets.iter().filter(|&other| *other == secret).count();
        assert!((880..=1120).contains(&count), "{secret:?} came {count} times");
    }
}

#[test]
fn a_fraction_is_the_top_of_the_next_number() {
    for seed in 0..100 {
        let exact = Rng::new(seed).next_u64() as f64 / 2f64.powi(64);
        assert!((Rng::new(seed).fraction() - exact).abs() < 1e-15);
    }
}

/// A seed means the same secret in every release, so these values must never change.
#[test]
fn seeds_keep_their_secrets() {
    let line = |radix, seed| Secret::from_seed(base(radix), seed).to_string();
    assert_eq!(Rng::new(0).next_u64(), 0xE220_A839_7B1D_CDAF);
    assert_eq!(line(3, u64::MAX), "20 00 12 11 10 02 01 21 22");
    assert_eq!(
        line(10, 1),
        "22 96 24 79 63 57 97 32 30 39 90 20 33 65 99 10 62 07 66 12 98 88 89 58 11 \
         84 31 93 23 04 61 45 00 01 76 25 19 28 02 75 35 60 81 91 80 18 44 49 78 15 \
         59 83 08 17 86 92 85 13 69 51 68 50 47 64 34 16 29 27 87 41 70 74 52 77 03 \
         21 09 38 06 05 71 55 67 54 14 37 46 40 53 36 94 26 48 82 72 42 43 95 73 56"
    );
}
