//! The stack of screens: their order, how far each is pulled down, and which one receives input.

use super::stage::AnyStage;
use crate::graphics::{Framebuffer, HEIGHT, Mode, Point, Pointer, Raster, WIDTH};
use crate::intuition::{Button, Event, Qualifiers, Spot};

/// The number of background rows above a screen's bar, during which the Amiga switched palettes.
const GAP: i32 = 3;
/// The lowest row to which a screen can be pulled, which keeps its bar within reach.
const LOWEST: i32 = HEIGHT - 11;
/// The most rows that the pointer may move during a press on the bar for it to count as a click.
const SLACK: i32 = 2;

/// One screen in the stack, with its position and its framebuffer.
pub struct Slot {
    pub stage: Box<dyn AnyStage>,
    /// Whether the program was started from an icon, in which case closing it returns to the Workbench.
    pub is_from_icon: bool,
    /// The display row at which the screen's bar starts.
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

/// The state of a left-button press on the active screen's bar, which may drag the screen or turn out to be a click.
struct Pull {
    from_row: i32,
    from_top: i32,
    qualifiers: Qualifiers,
    has_slid: bool,
}

/// The open screens. It routes input to the active one and composes the visible ones into a picture.
#[derive(Default)]
pub struct Stack {
    /// The screens, from back to front. Exactly one is active.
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

    /// Removes the screen at `index` and activates the front one. Panics if it is the only screen.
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

    /// Activates the screen at `index`, and cancels any interaction on the screen that was active.
    fn activate(&mut self, index: usize) {
        if !self.slots[index].is_active {
            self.slots.iter_mut().filter(|slot| slot.is_active).for_each(|slot| slot.stage.leave());
            self.slots.iter_mut().enumerate().for_each(|(nth, slot)| slot.is_active = nth == index);
            self.pull = None;
            self.slots[index].send(Event::Move(self.pointer));
        }
    }

    /// Brings a screen to the front and moves it to the top of the display.
    pub fn show(&mut self, index: usize) {
        self.slots[index].top = 0;
        self.slots[index..].rotate_left(1);
        self.activate(self.slots.len() - 1);
    }

    /// Handles a screen's depth gadget, which sends the front screen to the back and any other screen to the front.
    pub fn swap(&mut self, index: usize) {
        if index + 1 == self.slots.len() {
            self.slots.rotate_right(1);
        } else {
            self.slots[index..].rotate_left(1);
        }
        self.activate(self.slots.len() - 1);
    }

    /// Returns the index of the screen that is visible at a display row.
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
            // End the drag, because the release was lost or the user is cancelling.
            Event::Press(..) | Event::Key(..) | Event::Foreign { .. } | Event::Pasted(_) | Event::FocusLost => {
                self.pull = None;
                slot.send(event);
            }
            Event::Release(Button::Right) | Event::Wheel(_) | Event::Leave => {}
        }
    }

    /// Draws the visible screens into `raster`, and returns the pointer's shape.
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

    /// Returns the display position of `spot` if it is visible, searching the active screen first. For the screen depth
    /// gadget, the search starts at the front screen.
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
