//! Wider instructions where the processor has them.

/// Runs `work`, compiled for AVX2 if this processor has it. Only what is inlined into `work` gains.
///
/// The result is the same to the last bit either way: Rust neither reorders nor fuses floating-point operations.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        #[target_feature(enable = "avx2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[allow(unsafe_code)]
        // SAFETY: the processor has both features that `with_avx2` is compiled for.
        return unsafe { with_avx2(work) };
    }
    work()
}
