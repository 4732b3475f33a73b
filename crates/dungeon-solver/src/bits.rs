//! Iteration over bit sets.

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(bits: impl Into<u128>) -> Ones {
    let bits = bits.into();
    Ones { half: bits as u64, next_half: (bits >> 64) as u64, offset: 0 }
}

/// It takes half of the bits at a time, since arithmetic on 64 is much faster than on 128.
#[derive(Clone, Debug)]
pub(crate) struct Ones {
    half: u64,
    next_half: u64,
    offset: usize,
}

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.half == 0 {
            if self.next_half == 0 {
                return None;
            }
            *self = Self { half: self.next_half, next_half: 0, offset: 64 };
        }
        let position = self.offset + self.half.trailing_zeros() as usize % 64;
        self.half &= self.half - 1;
        Some(position)
    }
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn ones_are_the_set_bits_in_order(bits: u128, shift in 0..128u32) {
            for bits in [bits >> shift, bits << shift] {
                assert!(super::ones(bits).eq((0..128usize).filter(|&bit| bits >> bit & 1 == 1)));
            }
        }
    }
}
