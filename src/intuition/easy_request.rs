//! Intuition's EasyRequest: a modal requester with some text and a row of answer buttons.

use super::bevel::{Relief, thin_bevel};
use super::border::{BOTTOM, SIDE, TOP};
use super::text::{self, LINE_PITCH};
use super::{Gadget, Input, Key, Qualifiers, Window, WindowFlags};
use crate::graphics::{Canvas, Pen, Point, Rect, SCREEN};

/// The most columns and lines of text that fit on the screen.
const COLUMNS: usize = 31;
const LINES: usize = 23;

/// A function that draws a picture of up to 17 x 17 pixels, centred on a point.
pub type Picture = fn(&mut Canvas<'_>, Point);

/// A requester that asks a question or shows a notice. Answers run from the positive one on the left to the negative
/// one on the right.
#[derive(Clone, Debug)]
pub struct EasyRequest<M> {
    title: String,
    text: String,
    /// Pictures for the left margin, one for every two lines of text.
    pictures: Vec<Picture>,
    answers: Vec<(String, Option<M>)>,
    page: Option<usize>,
}

impl<M: Clone> EasyRequest<M> {
    /// Creates a requester with no answers yet. `text` is wrapped to fit.
    pub fn new(title: &str, text: impl Into<String>) -> Self {
        EasyRequest { title: title.into(), text: text.into(), pictures: Vec::new(), answers: Vec::new(), page: None }
    }

    /// Creates a requester that explains up to eleven pictures, each with two lines of text.
    pub fn legend(title: &str, entries: &[(Picture, &str)]) -> Self {
        let (pictures, texts): (Vec<Picture>, Vec<&str>) = entries.iter().copied().unzip();
        EasyRequest { pictures, ..EasyRequest::new(title, texts.join("\n")) }
    }

    /// Creates a requester whose only answer is OK.
    pub fn notice(title: &str, text: impl Into<String>) -> Self {
        EasyRequest::new(title, text).dismiss("OK")
    }

    pub fn answer(mut self, label: &str, message: M) -> Self {
        self.answers.push((label.into(), Some(message)));
        self
    }

    /// Adds an answer that only closes the requester.
    pub fn dismiss(mut self, label: &str) -> Self {
        self.answers.push((label.into(), None));
        self
    }

    /// Marks this as page number `page` of a multi-page requester, in which answer `n` leads to page `n` and Return to
    /// the next page. Every page fills the screen, so that the buttons stay under the pointer.
    pub fn page(self, page: usize) -> Self {
        EasyRequest { page: Some(page), ..self }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn map<N>(self, wrap: fn(M) -> N) -> EasyRequest<N> {
        let answers = self.answers.into_iter().map(|(label, message)| (label, message.map(wrap))).collect();
        EasyRequest { title: self.title, text: self.text, pictures: self.pictures, answers, page: self.page }
    }

    /// Builds the requester's window. Its message is that of the chosen answer, or `None` if the answer only closes it.
    pub fn window<'a>(&self) -> Window<'a, Option<M>>
    where
        M: 'a,
    {
        let lines = text::wrap(&self.text, COLUMNS, LINES);
        let labels: Vec<i32> = self.answers.iter().map(|(label, _)| text::width(&label.replace('_', ""))).collect();
        let (label_total, count) = (labels.iter().sum::<i32>(), labels.len() as i32);
        let for_text = lines.iter().map(|line| text::width(line)).max().unwrap_or(0) + 66;
        let for_buttons = label_total + 24 * count + 12 * (count - 1) + 16;
        let (w, h) = match self.page {
            Some(_) => (SCREEN.w, SCREEN.h),
            None => {
                let w = for_text.max(for_buttons).max(text::width(&self.title) + 24);
                (w.min(SCREEN.w), 47 + LINE_PITCH * lines.len() as i32)
            }
        };

        // Shrink the buttons' padding if they would otherwise overlap.
        let padding = ((w - 16 - label_total - 4 * (count - 1)) / count.max(1)).min(24);
        let spare = w - 16 - label_total - padding * count;
        let mut used = 0;
        let buttons = (0..).zip(self.answers.iter().zip(&labels)).map(|(nth, ((label, message), width))| {
            let x = 8 + used + if count == 1 { spare / 2 } else { spare * nth / (count - 1) };
            used += width + padding;
            Gadget::thin_button(inside(Rect::new(x, h - 18, width + padding, 14)), label, message.clone())
                .enabled(self.page != Some(nth as usize))
        });

        let by_return = self.page.map_or(0, |page| (page + 1) % (self.answers.len() - 1));
        let [first, last] =
            [self.answers.get(by_return), self.answers.last()].map(|answer| answer.map(|(_, m)| m.clone()));
        let pictures = self.pictures.clone();
        Window::new("request", self.title.as_str(), w - 2 * SIDE, h - TOP - BOTTOM)
            .flags(WindowFlags::MODAL | WindowFlags::TOP_LEFT)
            .gadgets(buttons)
            .paint(move |canvas| paint(canvas, Rect::new(0, 0, w, h), &lines, &pictures))
            .listen(move |input| match input {
                Input::Key(Key::Return, _) | Input::Key(Key::Char('v'), Qualifiers::AMIGA) => first.clone(),
                Input::Key(Key::Escape, _) | Input::Key(Key::Char('b'), Qualifiers::AMIGA) => last.clone(),
                _ => None,
            })
    }
}

/// Converts `rect` from Intuition's coordinates, which start at the window's outer corner, to those of its interior.
fn inside(rect: Rect) -> Rect {
    rect.offset(Point::new(-SIDE, -TOP))
}

fn paint(canvas: &mut Canvas<'_>, window: Rect, lines: &[String], pictures: &[Picture]) {
    canvas.pattern(inside(window), Pen::WHITE, |x, y| (x + SIDE + y + TOP) % 2 == 1);
    let text_box = inside(Rect::new(8, 13, window.w - 16, window.h - 32));
    canvas.fill(text_box, Pen::GREY);
    thin_bevel(canvas, text_box, Relief::Recessed);
    for (row, line) in (0..).zip(lines) {
        canvas.text(text_box.origin() + Point::new(25, 8 + row * LINE_PITCH), line, Pen::BLACK);
    }
    for (nth, picture) in (0..).zip(pictures) {
        picture(canvas, text_box.origin() + Point::new(13, 16 + 2 * nth * LINE_PITCH));
    }
}
