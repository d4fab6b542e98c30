//! Icons: what they represent, their geometry and their drawing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::art::{Art, Face};
use super::prefs::Topic;
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{Relief, text, thin_bevel};

const LONGEST_LABEL: usize = 32;

/// The object that an icon represents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Thing {
    /// A game, by its index in the list of applications.
    Application(usize),
    Editor(usize),
    SavedGames,
    PrefsDrawer,
    Prefs(Topic),
    Disk(PathBuf),
    Drawer(PathBuf),
    File(PathBuf),
}

impl Thing {
    pub fn path(&self) -> Option<&Path> {
        if let Thing::Disk(path) | Thing::Drawer(path) | Thing::File(path) = self { Some(path) } else { None }
    }
}

/// The position, size and view settings with which a drawer's window opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// The window's rectangle, including its borders.
    pub window: Rect,
    pub scroll: Point,
    /// Whether files without a `.info` file are shown too.
    pub shows_all: bool,
}

/// A labelled icon in a drawer's window.
#[derive(Clone, Debug)]
pub struct Icon {
    pub name: String,
    pub thing: Thing,
    pub face: Arc<Face>,
    /// The top left corner of the icon's frame, or `None` if it has no position yet.
    pub corner: Option<Point>,
    pub snapshot: Option<Snapshot>,
    pub is_selected: bool,
}

impl Icon {
    /// Returns the icons of the Prefs drawer.
    pub fn of_prefs() -> Vec<Icon> {
        let all = [
            (Topic::Palette, Art::Palette),
            (Topic::Look, Art::Look),
            (Topic::Sound, Art::Sound),
            (Topic::Monitor, Art::Monitor),
        ];
        all.map(|(topic, art)| Icon::new(topic.name(), Thing::Prefs(topic), art)).into()
    }

    pub fn new(name: impl Into<String>, thing: Thing, art: Art) -> Icon {
        Icon { name: name.into(), thing, face: art.face(), corner: None, snapshot: None, is_selected: false }
    }

    pub fn opening_at(self, window: Rect) -> Icon {
        Icon { snapshot: Some(Snapshot { window, scroll: Point::default(), shows_all: false }), ..self }
    }

    /// Returns the rectangle of the raised box around the image.
    pub fn frame(&self) -> Rect {
        Rect::new(0, 0, self.face.size.x + 8, self.face.size.y + 5).offset(self.corner.unwrap_or_default())
    }

    /// Returns the rectangle that covers the frame and the label below it.
    pub fn extent(&self) -> Rect {
        let frame = self.frame();
        let w = frame.w.max(text::width(&self.name).min(LONGEST_LABEL as i32 * text::CELL));
        Rect::new(frame.x - (w - frame.w) / 2, frame.y, w, frame.h + 1 + text::CELL)
    }

    /// Moves the icon so that the top left corner of its extent is at `corner`.
    pub fn put(&mut self, corner: Point) {
        self.corner = Some(corner + self.frame().origin() - self.extent().origin());
    }

    pub fn paint(&self, canvas: &mut Canvas<'_>, offset: Point) {
        let (frame, label) = (self.frame().offset(offset), text::clip(&self.name, LONGEST_LABEL));
        canvas.fill(frame, Pen::GREY);
        thin_bevel(canvas, frame, if self.is_selected { Relief::Recessed } else { Relief::Raised });
        canvas.within(frame.inset(1, 1)).image(Point::new(3, 2), &self.face.images[usize::from(self.is_selected)]);
        canvas.text(Point::new(frame.x + (frame.w - text::width(&label)) / 2, frame.bottom() + 1), &label, Pen::BLACK);
    }
}
