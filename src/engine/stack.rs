//! The screens, one behind the other: how far each is pulled down, and which has the mouse and the keys.

use super::stage::AnyStage;
use crate::graphics::{Framebuffer, HEIGHT, Mode, Point, Pointer, Raster, WIDTH};
use crate::intuition::{Button, Event, Qualifiers, Spot};

/// Rows of a screen's background above its bar, in which the Amiga changed its colours.
const GAP: i32 = 3;
/// A screen's bar cannot be pulled out of reach.
const LOWEST: i32 = HEIGHT - 11;
/// A press on the bar that wanders no further is a click.
const SLACK: i32 = 2;

pub struct Slot {
    pub stage: Box<dyn AnyStage>,
    /// It was started from its icon, so closing it leads back there.
    pub is_from_icon: bool,
    /// The row of its bar.
    top: i32,
    is_active: bool,
    frame: Framebuffer,
}

impl Slot {
    fn send(&mut self, event: Event) {
        self.stage.event(match event {
            Event::Move(point) => Event::Move(self.to_screen(point)),
            other => other,
        });
    }

    fn stretch(&self) -> i32 {
        self.stage.mode().width / WIDTH
    }

    fn to_screen(&self, point: Point) -> Point {
        Point::new(point.x.saturating_mul(self.stretch()), point.y.saturating_sub(self.top))
    }
}

/// The left button is down on the active screen's bar.
struct Pull {
    from_row: i32,
    from_top: i32,
    qualifiers: Qualifiers,
    has_slid: bool,
}

#[derive(Default)]
pub struct Stack {
    /// Back to front. One of them is active.
    pub slots: Vec<Slot>,
    pointer: Point,
    held: Vec<Button>,
    pull: Option<Pull>,
}

impl Stack {
    pub fn open(&mut self, stage: Box<dyn AnyStage>) {
        self.slots.push(Slot {
            stage,
            is_from_icon: false,
            top: 0,
            is_active: false,
            frame: Framebuffer::new(Mode::LORES),
        });
        self.activate(self.slots.len() - 1);
    }

    /// There must be another.
    pub fn close(&mut self, index: usize) -> Box<dyn AnyStage> {
        let closed = self.slots.remove(index);
        self.activate(self.slots.len() - 1);
        closed.stage
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.stage.name() == name)
    }

    fn active_index(&self) -> usize {
        self.slots.iter().position(|slot| slot.is_active).expect("one screen is active")
    }

    pub fn active(&mut self) -> &mut Slot {
        let index = self.active_index();
        &mut self.slots[index]
    }

    /// The screen that was active lets go of whatever was held on it.
    fn activate(&mut self, index: usize) {
        if !self.slots[index].is_active {
            self.slots.iter_mut().filter(|slot| slot.is_active).for_each(|slot| slot.stage.leave());
            self.slots.iter_mut().enumerate().for_each(|(nth, slot)| slot.is_active = nth == index);
            self.pull = None;
            self.slots[index].send(Event::Move(self.pointer));
        }
    }

    /// Brings a screen to the front, and all the way up.
    pub fn show(&mut self, index: usize) {
        self.slots[index].top = 0;
        self.slots[index..].rotate_left(1);
        self.activate(self.slots.len() - 1);
    }

    /// The depth gadget sends the front screen to the back, and any other to the front.
    pub fn swap(&mut self, index: usize) {
        if index + 1 == self.slots.len() {
            self.slots.rotate_right(1);
        } else {
            self.slots[index..].rotate_left(1);
        }
        self.activate(self.slots.len() - 1);
    }

    /// The screen that shows in a row.
    fn at_row(&self, row: i32) -> usize {
        self.slots.iter().rposition(|slot| row.max(0) >= slot.top - GAP).unwrap_or(0)
    }

    pub fn event(&mut self, event: Event) {
        let (pointer, is_free) = (self.pointer, self.held.is_empty() && !self.active().stage.is_locked());
        match event {
            Event::Move(point) => self.pointer = point,
            Event::Press(button, _) if !self.held.contains(&button) => self.held.push(button),
            Event::Release(button) => self.held.retain(|&held| held != button),
            Event::FocusLost if self.held.is_empty() => return,
            Event::FocusLost => self.held.clear(),
            _ => {}
        }
        if self.pull.is_some() {
            return self.go_on_pulling(event);
        }
        if is_free && matches!(event, Event::Press(..) | Event::Wheel(_)) {
            self.activate(self.at_row(pointer.y));
        }
        let slot = self.active();
        match event {
            Event::Press(..) if is_free && slot.top > pointer.y.max(0) => {}
            Event::Press(Button::Left, qualifiers)
                if is_free
                    && !qualifiers.contains(Qualifiers::AMIGA)
                    && slot.stage.has_handle_at(slot.to_screen(pointer)) =>
            {
                self.pull = Some(Pull { from_row: pointer.y, from_top: slot.top, qualifiers, has_slid: false });
            }
            _ => slot.send(event),
        }
    }

    fn go_on_pulling(&mut self, event: Event) {
        let (index, Some(pull)) = (self.active_index(), &mut self.pull) else { return };
        let slot = &mut self.slots[index];
        match event {
            Event::Move(Point { y, .. }) => {
                let way = y.saturating_sub(pull.from_row);
                pull.has_slid |= !(-SLACK..=SLACK).contains(&way);
                if pull.has_slid {
                    slot.top = pull.from_top.saturating_add(way).clamp(0, LOWEST);
                }
                slot.send(event);
            }
            Event::Release(Button::Left) => {
                if !pull.has_slid {
                    slot.send(Event::Press(Button::Left, pull.qualifiers));
                    slot.send(event);
                }
                self.pull = None;
            }
            // The release has been lost, or the user has thought better of it.
            Event::Press(..) | Event::Key(..) | Event::Foreign { .. } | Event::Pasted(_) | Event::FocusLost => {
                self.pull = None;
                slot.send(event);
            }
            Event::Release(Button::Right) | Event::Wheel(_) | Event::Leave => {}
        }
    }

    /// Draws the screens that show, and says how the pointer looks.
    pub fn compose(&mut self, raster: &mut Raster) -> Pointer {
        let rows: Vec<usize> = (0..HEIGHT).map(|row| self.at_row(row)).collect();
        let bands = || rows.chunk_by(|a, b| a == b);
        raster.begin(bands().map(|band| self.slots[band[0]].stage.mode().width).max().unwrap_or(WIDTH));
        let (mut start, mut pointer) = (0, Pointer::Arrow);
        for band in bands() {
            let (Slot { stage, frame, top, .. }, rows) = (&mut self.slots[band[0]], start..start + band.len() as i32);
            let own = stage.paint(frame);
            if rows.contains(&self.pointer.y) {
                pointer = own;
            }
            start = rows.end;
            raster.show(frame, *top, rows);
        }
        pointer
    }

    /// Where something is that shows, on the active screen if it is there. The depth gadget is the front screen's.
    pub fn locate(&mut self, spot: Spot<'_>) -> Option<Point> {
        let is_depth = matches!(spot, Spot::Gadget(name) if name.eq_ignore_ascii_case("screen-depth"));
        let first = (!is_depth).then(|| self.active_index());
        first.into_iter().chain((0..self.slots.len()).rev()).find_map(|index| {
            let slot = &mut self.slots[index];
            let Point { x, y } = slot.stage.locate(spot)?;
            let point = Point::new(x / slot.stretch(), y + slot.top);
            (point.y < HEIGHT && self.at_row(point.y) == index).then_some(point)
        })
    }
}
