//! The few instructions that the kernels need and the SIMD library lacks.

#![allow(unsafe_code, reason = "calling an intrinsic")]

use fearless_simd::prelude::*;

/// `(a * b + 16384) >> 15` in each lane. `b` is never -32,768, where processors differ.
#[inline(always)]
pub fn multiply_q15<S: Simd>(mut a: S::i16s, b: S::i16s) -> S::i16s {
    #[allow(unused_macros, reason = "some targets have no such instruction")]
    macro_rules! use_instruction {
        ($($level:ident => $intrinsic:path),*) => {
            match a.token().level() {
                // SAFETY: the level proves that the processor has the instruction, and the level's own
                // vectors are exactly the registers that the instruction takes.
                $(fearless_simd::Level::$level(_) => unsafe {
                    use std::mem::transmute_copy;
                    return transmute_copy(&$intrinsic(transmute_copy(&a), transmute_copy(&b)));
                })*
                #[allow(unreachable_patterns)]
                _ => {}
            }
        };
    }
    #[cfg(target_arch = "x86_64")]
    use_instruction!(
        Avx512 => std::arch::x86_64::_mm512_mulhrs_epi16,
        Avx2 => std::arch::x86_64::_mm256_mulhrs_epi16,
        Sse4_2 => std::arch::x86_64::_mm_mulhrs_epi16
    );
    #[cfg(target_arch = "aarch64")]
    use_instruction!(Neon => std::arch::aarch64::vqrdmulhq_s16);
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    use_instruction!(WasmSimd128 => std::arch::wasm32::i16x8_q15mulr_sat);

    for (a, &b) in a.as_mut_slice().iter_mut().zip(b.as_slice()) {
        *a = ((i32::from(*a) * i32::from(b) + (1 << 14)) >> 15) as i16;
    }
    a
}

/// One byte of each lane in all four of its bytes.
#[inline(always)]
pub fn repeated<S: Simd, const BYTE: u32>(lanes: S::u32s) -> S::u32s {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let fearless_simd::Level::Sse2(_) = lanes.token().level() {
        let byte = lanes >> (8 * BYTE) & 0xff;
        let twice = byte | byte << 8;
        return twice | twice << 16;
    }
    let order = ((super::lane_numbers(lanes.token()) & 3) * 4 + BYTE) * 0x0101_0101;
    lanes.swizzle_dyn_within_blocks(order.bitcast::<S::u8s>())
}

/// For each lane, the lane of `values` that its number names. Only the number's low bits count.
#[inline(always)]
pub fn permute<S: Simd>(values: S::u32s, numbers: S::u32s) -> S::u32s {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the level proves that the processor has the instruction, and the level's own vectors are exactly
    // the registers that it takes.
    unsafe {
        use std::arch::x86_64::{_mm256_permutevar8x32_epi32, _mm512_permutexvar_epi32};
        use std::mem::transmute_copy as cast;
        match values.token().level() {
            fearless_simd::Level::Avx512(_) => return cast(&_mm512_permutexvar_epi32(cast(&numbers), cast(&values))),
            fearless_simd::Level::Avx2(_) => return cast(&_mm256_permutevar8x32_epi32(cast(&values), cast(&numbers))),
            // It has no byte shuffle, and the library's stand-in moves 16 bytes one by one.
            fearless_simd::Level::Sse2(_) => {
                return S::u32s::from_fn(values.token(), |lane| values[numbers[lane] as usize % S::u32s::LEN]);
            }
            _ => {}
        }
    }
    values.swizzle_dyn(((numbers & (S::u32s::LEN as u32 - 1)) * 0x0404_0404 + 0x0302_0100).bitcast::<S::u8s>())
}

/// The even lanes of `a` and then of `b` within each four, and the odd ones.
#[inline(always)]
pub fn unzip_in_fours<S: Simd>(a: S::f32s, b: S::f32s) -> (S::f32s, S::f32s) {
    // The compiler makes one shuffle of each.
    let (low, high) = zip_in_fours::<S>(a, b);
    zip_in_fours::<S>(low, high)
}

/// Interleaves the lanes of `a` and `b` within each four: their first halves, and their second halves.
#[inline(always)]
pub fn zip_in_fours<S: Simd>(a: S::f32s, b: S::f32s) -> (S::f32s, S::f32s) {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    // SAFETY: the level proves that the processor has the instructions, and the level's own vectors are exactly
    // the registers that they take.
    unsafe {
        #[cfg(target_arch = "x86")]
        use std::arch::x86::*;
        #[cfg(target_arch = "x86_64")]
        use std::arch::x86_64::*;
        use std::mem::transmute_copy as cast;
        match a.token().level() {
            fearless_simd::Level::Avx512(_) => {
                let (a, b) = (cast(&a), cast(&b));
                return (cast(&_mm512_unpacklo_ps(a, b)), cast(&_mm512_unpackhi_ps(a, b)));
            }
            fearless_simd::Level::Avx2(_) => {
                let (a, b) = (cast(&a), cast(&b));
                return (cast(&_mm256_unpacklo_ps(a, b)), cast(&_mm256_unpackhi_ps(a, b)));
            }
            _ => {}
        }
    }
    assert!(S::f32s::LEN == 4);
    a.interleave(b)
}

/// Starts to bring a value into the cache. Any address will do.
#[inline(always)]
pub fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every such processor has the instruction, and it changes nothing that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(value.cast());
    }
    let _ = value;
}
