//! Draws the die, at rest or tumbling.

use crate::game::Die;
use crate::graphics::{Canvas, Point, Sheet};

static DICE: Sheet = Sheet::new(include_bytes!("../../../../gfx/dice.png"));

/// The width and height of the die, in pixels.
pub const DIE: i32 = 26;

const POSES: u32 = 8;

/// The number of frames for which each pose is shown. At 50 poses a second, the die would only flicker.
const FRAMES_A_POSE: u32 = 2;

pub fn die(canvas: &mut Canvas, at: Point, die: Die) {
    canvas.sprite(at, &DICE.square(DIE, die.index() as i32, 0));
}

/// Draws the tumbling die. `frame` counts 50 Hz frames and may have any value.
pub fn tumbling_die(canvas: &mut Canvas, at: Point, frame: u32) {
    canvas.sprite(at, &DICE.square(DIE, (frame / FRAMES_A_POSE % POSES) as i32, 1));
}
