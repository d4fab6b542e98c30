//! The fixed-point format of the network's inputs, and functions that scale features into it.

/// A feature or a unit's activation, in fixed point. [`ONE`] stands for 1.
pub type Signal = i16;

pub const ONE: i32 = 2048;

/// Returns `amount / unit`, clamped to ±6 so that it cannot swamp the other features.
#[inline(always)]
pub fn per(amount: i32, unit: i32) -> Signal {
    (amount * (ONE / unit)).clamp(-6 * ONE, 6 * ONE) as Signal
}

#[inline(always)]
pub fn flag(holds: bool) -> Signal {
    per(holds.into(), 1)
}

#[inline(always)]
pub fn real(number: f32) -> Signal {
    (number.clamp(-6.0, 6.0) * ONE as f32) as Signal
}

/// Returns the square root of `amount`, divided by `unit`.
#[inline(always)]
pub fn root(amount: i32, unit: f32) -> Signal {
    real((amount as f32).sqrt() * (1.0 / unit))
}

/// Returns `2 * count / (count + 4)`, which grows quickly for small counts but never reaches 2.
#[inline(always)]
pub fn few(count: usize) -> Signal {
    static FEW: [Signal; 257] = {
        let mut table = [0; 257];
        let mut count = 0;
        while count <= 256 {
            table[count as usize] = (2 * ONE * count / (count + 4)) as Signal;
            count += 1;
        }
        table
    };
    FEW[count.min(256)]
}
