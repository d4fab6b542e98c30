//! The review's two charts, one above the other, with the turns running from left to right.

use crate::game::{Coach, PerSeat, Review, Seat};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{Relief, bevel, text};
use crate::play::look::TableView;

const HEADING: i32 = 12;

/// The layout of the two charts: the chances of winning, and the race, which plots the game's own measure of progress.
#[derive(Clone, Copy)]
pub struct Charts {
    chances: Rect,
    race: Rect,
    turns: usize,
}

impl Charts {
    /// Lays out the charts for a game of `turns` turns, between the top of the window and `bottom`.
    pub fn above(bottom: i32, turns: usize) -> Charts {
        let height = (bottom - 2 * HEADING - 3) / 2;
        let chances = Rect::new(22, HEADING, 284, height);
        Charts { chances, race: Rect { y: chances.bottom() + HEADING + 2, ..chances }, turns }
    }

    /// Returns the number of turns played at `point`, or `None` if it is outside both charts.
    pub fn turn_at(self, point: Point) -> Option<usize> {
        let inside = self.chances.contains(point) || self.race.contains(point);
        inside.then(|| self.turn_of(point.x - self.chances.x).round() as usize)
    }

    fn turn_of(self, column: i32) -> f32 {
        column as f32 * self.turns as f32 / (self.chances.w - 1) as f32
    }

    /// Returns a seat's value at a pixel column, interpolated between the two nearest turns.
    fn value(self, figures: &[PerSeat<f32>], column: i32, seat: Seat) -> f32 {
        let turn = self.turn_of(column);
        let [before, after] = [turn.floor(), turn.ceil()].map(|turn| figures[self.turns.min(turn as usize)][seat]);
        before + (after - before) * turn.fract()
    }

    /// Draws both charts, with a vertical line at the turn `marked`.
    pub fn paint<V: TableView>(
        self,
        canvas: &mut Canvas<'_>,
        review: &Review<impl Sized>,
        seats: &[Seat],
        marked: Option<usize>,
    ) {
        for (chart, heading) in [(self.chances, "Chances of winning"), (self.race, V::Rules::MEASURE.heading)] {
            canvas.text(Point::new(chart.x - 2, chart.y - 10), heading, Pen::WHITE);
            bevel(canvas, chart.inset(-2, -1), Relief::Recessed);
        }
        self.paint_chances::<V>(canvas, &review.chances, seats);
        self.paint_race::<V>(&mut canvas.within(self.race), &review.race, seats);
        let Some(turn) = marked else { return };
        let label = format!("Turn {turn}");
        canvas.text(Point::new(self.chances.right() - text::width(&label), self.chances.y - 10), &label, Pen::BLACK);
        for chart in [self.chances, self.race] {
            let x = chart.x + (turn * (chart.w - 1) as usize / self.turns.max(1)) as i32;
            canvas.fill(Rect { x, w: 1, ..chart }, Pen::WHITE);
        }
    }

    /// Draws the chances as bands. They are stacked in seat order, so that they can be told apart without colour.
    fn paint_chances<V: TableView>(self, canvas: &mut Canvas<'_>, chances: &[PerSeat<f32>], seats: &[Seat]) {
        let chart = self.chances;
        for column in 0..chart.w {
            let mut above = 0.0;
            for &seat in seats {
                let top = (above * chart.h as f32).round() as i32;
                canvas.fill(Rect::new(chart.x + column, chart.y + top, 1, chart.h - top), V::seat_pen(seat));
                if (1..chart.h).contains(&top) {
                    canvas.plot(Point::new(chart.x + column, chart.y + top), Pen::BLACK);
                }
                above += self.value(chances, column, seat);
            }
        }
        let pitch = (chart.h / seats.len() as i32).max(12);
        for (nth, &seat) in (0..).zip(seats) {
            let y = chart.centre().y + pitch * (2 * nth + 1 - seats.len() as i32) / 2;
            V::paint_badge(canvas, Point::new(10, y), seat);
        }
    }

    /// Draws the race chart: one line for each seat, where higher is better.
    fn paint_race<V: TableView>(self, canvas: &mut Canvas<'_>, race: &[PerSeat<f32>], seats: &[Seat]) {
        canvas.fill(self.race.size(), Pen::BLACK);
        let most = race.iter().flat_map(|figures| figures.0).fold(1.0, f32::max);
        for &seat in seats {
            let share = |column| self.value(race, column, seat) / most;
            let depth = |column| if V::Rules::MEASURE.counts_down { share(column) } else { 1.0 - share(column) };
            let y = |column| (depth(column) * (self.race.h - 2) as f32).round() as i32;
            for column in 0..self.race.w {
                let (from, to) = (y((column - 1).max(0)), y(column));
                stroke::<V>(canvas, Rect::new(column, from.min(to), 1, (from - to).abs() + 2), seat);
            }
        }
    }
}

/// Draws a sample of a seat's line in the race chart, for the legend.
pub fn paint_key<V: TableView>(canvas: &mut Canvas<'_>, area: Rect, seat: Seat) {
    canvas.fill(area.inset(-1, -1), Pen::BLACK);
    stroke::<V>(canvas, area, seat);
}

/// Fills `area` with a seat's colour, in a dash pattern that is unique to that seat.
fn stroke<V: TableView>(canvas: &mut Canvas<'_>, area: Rect, seat: Seat) {
    const DASHES: PerSeat<u8> = PerSeat([0b1111_1111, 0b0111_1111, 0b0111_0111, 0b0101_0101]);
    canvas.pattern(area, V::seat_pen(seat), |x, _| DASHES[seat] >> (x & 7) & 1 != 0);
}
