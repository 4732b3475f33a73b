//! The kernels compiled for AVX2. This file holds all of the solver's `unsafe`.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{LANES, Margins, Route, Vectors, Word};

/// Proof that the processor has AVX2, BMI and POPCNT: only [`Avx2::detect`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt"))
        .then_some(Self(()))
    }

    /// Inlines `kernel` into a function in which the compiler may use the wider instructions.
    pub(super) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        unsafe fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        // SAFETY: `self` proves that the processor has all four features.
        unsafe { with_avx2(kernel) }
    }
}

// The additions are spelled out because below `opt-level=3` the compiler does not vectorise them.
impl Vectors for Avx2 {
    #[inline(always)]
    fn add_words(self, one: Word, other: Word) -> Word {
        // SAFETY: `self` proves AVX2, and any 32 bytes are a valid value of either type.
        unsafe {
            let load = transmute::<[u64; 4], __m256i>;
            Word(transmute::<__m256i, [u64; 4]>(_mm256_add_epi64(load(one.0), load(other.0))))
        }
    }

    #[inline(always)]
    fn add_routes(self, one: Route, other: Route) -> Route {
        // SAFETY: AVX2 includes SSE2, and any 16 bytes are a valid value of either type.
        unsafe {
            let load = transmute::<[u32; 4], __m128i>;
            Route(transmute::<__m128i, [u32; 4]>(_mm_add_epi32(load(one.0), load(other.0))))
        }
    }

    #[inline(always)]
    fn viable(self, margins: Margins, used: &[Margins; LANES]) -> u8 {
        // SAFETY: `self` proves AVX2, and any 32 bytes are a valid vector. Margins have no padding.
        unsafe {
            let used = transmute::<[Margins; LANES], __m256i>(*used);
            let signs = _mm256_set1_epi32(Margins::SIGNS as i32);
            let left = _mm256_sub_epi32(_mm256_set1_epi32(margins.0 as i32), used);
            let fits = _mm256_cmpeq_epi32(_mm256_and_si256(left, signs), signs);
            _mm256_movemask_ps(_mm256_castsi256_ps(fits)) as u8
        }
    }
}
