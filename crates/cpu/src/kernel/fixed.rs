//! The one instruction that the kernels need and the SIMD library lacks.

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
