//! The whole numbers in which the network is told things.

/// A feature, or the output of one of the network's units, in parts of [`ONE`].
pub type Signal = i16;

pub const ONE: i32 = 2048;

/// `amount` in units of `unit`, kept from swamping the other features.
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

/// The square root of `amount`, in units of `unit`.
#[inline(always)]
pub fn root(amount: i32, unit: f32) -> Signal {
    real((amount as f32).sqrt() * (1.0 / unit))
}

/// Grows with `count` at first, but never reaches 2.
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
