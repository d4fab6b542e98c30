//! The die, at rest and in the air.

use crate::game::Die;
use crate::graphics::{Canvas, Point, Sheet};

static DICE: Sheet = Sheet::new(include_bytes!("../../../../gfx/dice.png"));

/// The width and height of the die.
pub const DIE: i32 = 26;

const POSES: u32 = 8;

/// Frames for which a pose is held: at 50 poses a second the eye would see only flicker.
const FRAMES_A_POSE: u32 = 2;

pub fn die(canvas: &mut Canvas, at: Point, die: Die) {
    canvas.sprite(at, &DICE.square(DIE, die.index() as i32, 0));
}

/// The die as it tumbles, for any count of 50 Hz frames.
pub fn tumbling_die(canvas: &mut Canvas, at: Point, frame: u32) {
    canvas.sprite(at, &DICE.square(DIE, (frame / FRAMES_A_POSE % POSES) as i32, 1));
}
