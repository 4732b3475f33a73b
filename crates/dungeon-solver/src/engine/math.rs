//! A logarithm from IEEE arithmetic alone. The system's `log2` may differ between machines in its
//! last bit, and one bit is enough to change a game.

/// The base-2 logarithm of a positive `x`, to within 10⁻⁴.
#[inline]
pub(super) fn log2(x: f32) -> f32 {
    let bits = x.to_bits();
    let exponent = (bits >> 23) as i32 - 127;
    let t = f32::from_bits(bits & 0x007F_FFFF | 0x3F80_0000) - 1.0;
    // A polynomial for log2(1 + t) that is exact at both ends, so that the octaves join.
    let correction = 0.441_917 + t * (-0.267_179 + t * (0.148_427 - t * 0.045_149));
    exponent as f32 + t + t * (1.0 - t) * correction
}

#[cfg(test)]
mod tests {
    #[test]
    fn log2_is_as_close_as_it_says() {
        for x in (1..4000).flat_map(|n| [1e-9, 1e-3, 1e4].map(|scale| n as f32 * scale)) {
            assert!((super::log2(x) - x.log2()).abs() < 1e-4, "log2({x})");
        }
    }
}
