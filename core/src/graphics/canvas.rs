//! Drawing operations, with a movable origin and clipping.

use super::{HEIGHT, Image, Pen, Point, Rect, Sprite, font};

/// A drawable region of a framebuffer. Drawing outside the region is clipped.
pub struct Canvas<'a> {
    pens: &'a mut [Pen],
    /// The screen's width, which is the row stride of `pens`.
    width: i32,
    /// The screen position of the canvas's origin.
    origin: Point,
    /// The drawable area, in screen coordinates.
    clip: Rect,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(pens: &'a mut [Pen], width: i32) -> Canvas<'a> {
        Canvas { pens, width, origin: Point::default(), clip: Rect::new(0, 0, width, HEIGHT) }
    }

    /// Returns a canvas that is clipped to `area` and has its origin at the top left of `area`.
    pub fn within(&mut self, area: Rect) -> Canvas<'_> {
        Canvas { origin: self.origin + area.origin(), clip: self.on_screen(area), width: self.width, pens: self.pens }
    }

    /// Returns a canvas for the same area, on which drawing is shifted up and to the left by `by`.
    pub fn scrolled(self, by: Point) -> Canvas<'a> {
        Canvas { origin: self.origin - by, ..self }
    }

    /// Returns the drawable area, in the canvas's coordinates.
    pub fn visible(&self) -> Rect {
        self.clip.offset(Point::default() - self.origin)
    }

    pub fn plot(&mut self, at: Point, pen: Pen) {
        self.fill(Rect::new(at.x, at.y, 1, 1), pen);
    }

    pub fn fill(&mut self, area: Rect, pen: Pen) {
        self.rows(area).for_each(|row| row.fill(pen));
    }

    /// Draws the outermost pixels of `area`.
    pub fn outline(&mut self, area: Rect, pen: Pen) {
        if area.is_empty() {
            return;
        }
        self.fill(Rect { h: 1, ..area }, pen);
        self.fill(Rect { w: 1, ..area }, pen);
        self.fill(Rect { y: area.bottom() - 1, h: 1, ..area }, pen);
        self.fill(Rect { x: area.right() - 1, w: 1, ..area }, pen);
    }

    /// Draws the pixels of `area` for which `is_set(x, y)` is true. `x` and `y` are in the canvas's coordinates.
    pub fn pattern(&mut self, area: Rect, pen: Pen, is_set: impl Fn(i32, i32) -> bool) {
        let corner = self.on_screen(area).origin() - self.origin;
        for (down, row) in (0..).zip(self.rows(area)) {
            for (across, pixel) in (0..).zip(row) {
                let at = corner + Point::new(across, down);
                *pixel = if is_set(at.x, at.y) { pen } else { *pixel };
            }
        }
    }

    /// Draws like [`Canvas::pattern`], but skips a pixel if one of its four neighbours in `area` already has `pen`.
    pub fn pattern_around(&mut self, area: Rect, pen: Pen, is_set: impl Fn(i32, i32) -> bool) {
        let visible = self.on_screen(area);
        for y in visible.y..visible.bottom() {
            for x in (visible.x..visible.right()).filter(|x| is_set(x - self.origin.x, y - self.origin.y)) {
                let touches = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().any(|(x, y)| {
                    visible.contains(Point::new(x, y)) && self.pens[(y * self.width + x) as usize] == pen
                });
                if !touches {
                    self.pens[(y * self.width + x) as usize] = pen;
                }
            }
        }
    }

    /// Swaps grey with blue and black with white. Doing it again restores the picture.
    pub fn complement(&mut self, area: Rect) {
        self.rows(area).flatten().for_each(|pixel| *pixel = pixel.complement());
    }

    /// Draws one line of text in cells of 8 x 8 pixels. A character that the font lacks is drawn as a box.
    pub fn text(&mut self, mut at: Point, text: &str, pen: Pen) {
        for character in text.chars() {
            if (self.origin + at).x >= self.clip.right() {
                break;
            }
            if character != ' ' {
                self.stencil(at - Point::new(0, font::rise(character)), &font::glyph(character), pen);
            }
            at = at + Point::new(font::SIDE, 0);
        }
    }

    pub fn sprite(&mut self, at: Point, sprite: &Sprite) {
        self.blit(Rect::new(at.x, at.y, sprite.width(), sprite.height()), |corner| sprite.rows_from(corner), |own| own);
    }

    /// Draws the sprite's shape in one pen.
    pub fn stencil(&mut self, at: Point, sprite: &Sprite, pen: Pen) {
        self.blit(Rect::new(at.x, at.y, sprite.width(), sprite.height()), |corner| sprite.rows_from(corner), |_| pen);
    }

    pub fn image(&mut self, at: Point, image: &Image) {
        self.blit(image.bounds().offset(at), |corner| image.rows_from(corner), |own| own);
    }

    fn blit<'s, Rows: Iterator<Item = &'s [Pen]>>(
        &mut self,
        area: Rect,
        rows_from: impl Fn(Point) -> Rows,
        ink: impl Fn(Pen) -> Pen,
    ) {
        let visible = self.on_screen(area);
        if visible.is_empty() {
            return;
        }
        let sources = rows_from(visible.origin() - (self.origin + area.origin()));
        for (row, source) in self.rows(area).zip(sources) {
            // Writing every pixel, changed or not, keeps the loop free of branches.
            for (pixel, &pen) in row.iter_mut().zip(source) {
                *pixel = if pen == Pen::CLEAR { *pixel } else { ink(pen) };
            }
        }
    }

    /// Returns the visible part of `area`, in screen coordinates.
    fn on_screen(&self, area: Rect) -> Rect {
        area.offset(self.origin).intersect(self.clip)
    }

    /// Returns the pixel rows of the visible part of `area`.
    fn rows(&mut self, area: Rect) -> impl Iterator<Item = &mut [Pen]> {
        let visible = self.on_screen(area);
        let Rect { x, y, w, h } = if visible.is_empty() { Rect::default() } else { visible };
        let lines =
            self.pens[(y * self.width) as usize..((y + h) * self.width) as usize].chunks_exact_mut(self.width as usize);
        lines.map(move |line| &mut line[x as usize..(x + w) as usize])
    }
}
