//! Uses AVX2 or AVX-512 for the evaluator if the processor supports them.

/// The instruction set that the evaluator uses. Evaluations are bit-identical with every set, because the network adds
/// integers, and Rust neither reorders nor fuses floating-point operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions {
    /// Set only if the processor has AVX2, POPCNT and BMI1.
    avx2: bool,
    /// Set only if the processor also has AVX-512 with VL, BW, VNNI and VPOPCNTDQ.
    avx512: bool,
}

impl Instructions {
    /// The baseline instruction set, which every processor has.
    pub const PORTABLE: Instructions = Instructions { avx2: false, avx512: false };

    pub fn widest() -> Instructions {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi1") {
            let avx512 = is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vnni")
                && is_x86_feature_detected!("avx512vpopcntdq");
            return Instructions { avx2: true, avx512 };
        }
        Instructions::PORTABLE
    }

    /// Returns the instruction sets that this processor can run, widest first. Some may be equal.
    #[cfg(test)]
    pub fn available() -> [Instructions; 3] {
        [Instructions::widest(), Instructions { avx512: false, ..Instructions::widest() }, Instructions::PORTABLE]
    }

    /// Runs `work`, compiled for this instruction set. Only code that is inlined into `work` benefits.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx512 {
            #[target_feature(enable = "avx512vl,avx512bw,avx512vnni,avx512vpopcntdq,popcnt,bmi1")]
            fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            #[allow(unsafe_code)]
            // SAFETY: `widest` sets `avx512` only after detecting these features.
            return unsafe { with_avx512(work) };
        }
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[target_feature(enable = "avx2,popcnt,bmi1")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            #[allow(unsafe_code)]
            // SAFETY: `widest` sets `avx2` only after detecting these features.
            return unsafe { with_avx2(work) };
        }
        work()
    }

    /// For each of two rows of inputs, adds every input times its weight to the sums.
    ///
    /// Two rows are processed at once because loading a weight takes longer than using it.
    #[inline(always)]
    pub fn accumulate(self, sums: &mut [Sums; 2], weights: &[PairWeights], inputs: [&[[i16; 2]]; 2]) {
        #[cfg(target_arch = "x86_64")]
        if self.avx512 {
            #[allow(unsafe_code)]
            // SAFETY: `widest` sets `avx512` only after detecting AVX-512 with VNNI.
            return unsafe { accumulate_with_vnni(sums, weights, inputs) };
        }
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[allow(unsafe_code)]
            // SAFETY: `widest` sets `avx2` only after detecting AVX2.
            return unsafe { accumulate_with_avx2(sums, weights, inputs) };
        }
        for (sums, inputs) in sums.iter_mut().zip(inputs) {
            for (PairWeights(weights), &[a, b]) in weights.iter().zip(inputs) {
                for (sum, &[of_a, of_b]) in sums.iter_mut().zip(weights) {
                    let products = (i32::from(a) * i32::from(of_a)).wrapping_add(i32::from(b) * i32::from(of_b));
                    *sum = sum.wrapping_add(products);
                }
            }
        }
    }
}

/// The number of outputs that are computed together. Their sums for two rows fit in the registers.
pub const STRIP: usize = 32;

/// The accumulators for one strip of outputs.
pub type Sums = [i32; STRIP];

/// The weights of two adjacent inputs for one strip of outputs, in the layout that `vpmaddwd` takes.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct PairWeights(pub [[i16; 2]; STRIP]);

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn accumulate_with_avx2(sums: &mut [Sums; 2], weights: &[PairWeights], [first, second]: [&[[i16; 2]]; 2]) {
    use std::arch::x86_64::{__m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32};

    use bytemuck::cast;

    let mut lanes: [[__m256i; 4]; 2] = cast(*sums);
    for ((weights, &first), &second) in weights.iter().zip(first).zip(second) {
        let weights: [__m256i; 4] = cast(weights.0);
        for (lanes, pair) in lanes.iter_mut().zip([first, second]) {
            let pair = _mm256_set1_epi32(cast(pair));
            for (lane, weights) in lanes.iter_mut().zip(weights) {
                *lane = _mm256_add_epi32(*lane, _mm256_madd_epi16(pair, weights));
            }
        }
    }
    *sums = cast(lanes);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512vnni")]
#[inline]
fn accumulate_with_vnni(sums: &mut [Sums; 2], weights: &[PairWeights], [first, second]: [&[[i16; 2]]; 2]) {
    use std::arch::x86_64::{__m512i, _mm512_add_epi32, _mm512_dpwssd_epi32, _mm512_set1_epi32};

    use bytemuck::cast;

    let add = |lanes: &mut [[__m512i; 2]; 2], weights: &PairWeights, pairs: [[i16; 2]; 2]| {
        let weights: [__m512i; 2] = cast(weights.0);
        for (lanes, pair) in lanes.iter_mut().zip(pairs) {
            let pair = _mm512_set1_epi32(cast(pair));
            for (lane, weights) in lanes.iter_mut().zip(weights) {
                *lane = _mm512_dpwssd_epi32(*lane, pair, weights);
            }
        }
    };
    // Even and odd pairs have separate accumulators, so that no instruction waits for the result of the one before.
    let (mut even, mut odd) = (cast(*sums), bytemuck::Zeroable::zeroed());
    let (couples, last) = weights.as_chunks::<2>();
    for ((weights, first), second) in couples.iter().zip(first.as_chunks::<2>().0).zip(second.as_chunks::<2>().0) {
        add(&mut even, &weights[0], [first[0], second[0]]);
        add(&mut odd, &weights[1], [first[1], second[1]]);
    }
    if let [last] = last {
        add(&mut even, last, [first[weights.len() - 1], second[weights.len() - 1]]);
    }
    for (even, &odd) in even.as_flattened_mut().iter_mut().zip(odd.as_flattened()) {
        *even = _mm512_add_epi32(*even, odd);
    }
    *sums = cast(even);
}
