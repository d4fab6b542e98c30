//! Buttons. A button acts on release, so moving the pointer off it first cancels the click.

use super::{Action, Class, Gadget, Label, Memory, Place, Report};
use crate::graphics::{Canvas, Pen, Rect};
use crate::intuition::bevel::{Relief, face, thin_bevel};

type FacePainter<'a> = Box<dyn Fn(&mut Canvas<'_>, Rect) + 'a>;

enum Look<'a> {
    Plain,
    /// The one-pixel frame of an EasyRequest's buttons.
    Thin,
    /// An invisible button, for an area that the window draws itself.
    Bare,
    Picture {
        lit: bool,
        paint: FacePainter<'a>,
    },
}

impl<'a, M: Clone + 'a> Gadget<'a, M> {
    pub fn button(rect: Rect, label: &str, message: M) -> Self {
        Gadget::pushable(rect, label, Look::Plain, message)
    }

    /// Creates a button whose face is drawn by `paint`, which gets the face's rectangle. While `lit`, the button looks
    /// pressed, like a selected tool.
    pub fn picture_button(
        rect: Rect,
        name: &str,
        lit: bool,
        paint: impl Fn(&mut Canvas<'_>, Rect) + 'a,
        message: M,
    ) -> Self {
        Gadget::pushable(rect, "", Look::Picture { lit, paint: Box::new(paint) }, message).named(name)
    }

    pub fn area(rect: Rect, name: &str, message: M) -> Self {
        Gadget::pushable(rect, "", Look::Bare, message).named(name)
    }

    pub(in crate::intuition) fn thin_button(rect: Rect, label: &str, message: M) -> Self {
        Gadget::pushable(rect, label, Look::Thin, message)
    }

    fn pushable(rect: Rect, label: &str, look: Look<'a>, message: M) -> Self {
        Gadget::new(rect, Label::new(label, Place::Inside), look, move |_| Some(message.clone()))
    }
}

impl Class for Look<'_> {
    fn paint(&self, canvas: &mut Canvas<'_>, body: Rect, memory: &Memory) {
        let pressed = memory.is_pressing(body);
        match self {
            Look::Plain => face(canvas, body, pressed),
            Look::Bare => {}
            Look::Thin => {
                canvas.fill(body, if pressed { Pen::BLUE } else { Pen::GREY });
                thin_bevel(canvas, body, Relief::pressed_if(pressed));
            }
            Look::Picture { lit, paint } => {
                face(canvas, body, pressed || *lit);
                paint(canvas, body);
            }
        }
    }

    fn react(&self, action: Action, body: Rect, memory: &mut Memory) -> Option<Report> {
        match action {
            Action::Release { .. } if memory.is_pressing(body) => Some(Report::Pushed),
            Action::Shortcut { .. } => Some(Report::Pushed),
            _ => None,
        }
    }
}
