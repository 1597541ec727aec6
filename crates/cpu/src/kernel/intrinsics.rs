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

/// Starts to bring a value into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every such processor has the instruction, and it changes nothing that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(std::ptr::from_ref(value).cast());
    }
    let _ = value;
}
