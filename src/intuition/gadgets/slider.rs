//! The slider gadget, which picks a level from 0 up. Its owner draws the value, as only the owner knows what it means.

use super::scroller::Track;
use super::{Action, Class, Gadget, Label, Memory, Place, Report, direction, stepped};
use crate::graphics::{Canvas, Pen, Rect};
use crate::intuition::bevel::face;

struct Slider {
    level: usize,
    most: usize,
}

impl<'a, M: 'a> Gadget<'a, M> {
    pub fn slider(rect: Rect, label: &str, level: usize, most: usize, on_level: impl Fn(usize) -> M + 'a) -> Self {
        Gadget::levelled(rect, Label::new(label, Place::Left), Slider { level, most }, on_level)
    }
}

impl Slider {
    fn track(&self, body: Rect) -> Track {
        Track::new(body.w - 8, 1, self.most + 1)
    }
}

impl Class for Slider {
    fn paint(&self, canvas: &mut Canvas<'_>, body: Rect, _: &Memory) {
        face(canvas, body, false);
        let track = self.track(body);
        canvas.fill(Rect::new(4 + track.knob_at(self.level), 2, track.knob, body.h - 4), Pen::BLACK);
    }

    fn react(&self, action: Action, body: Rect, memory: &mut Memory) -> Option<Report> {
        let level = match (action, memory.grip) {
            (Action::Press, Some(grip)) => self.track(body).press(grip.now.x - 4, self.level, 1, memory),
            (Action::Drag, Some(grip)) => self.track(body).drag(grip.now.x - 4, memory)?,
            (Action::Shortcut { shift }, _) => stepped(self.level, direction(shift), self.most),
            (Action::Wheel(notches), _) => stepped(self.level, -notches, self.most),
            _ => return None,
        };
        (level != self.level).then_some(Report::Level(level))
    }
}
