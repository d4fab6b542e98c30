//! The computer players as characters: their faces, and what they say.

use super::view::{Scene, TableView};
use crate::game::{Entrant, Role, Seat};
use crate::graphics::{Canvas, Point, Rect};

/// The width and height of a portrait.
pub const PORTRAIT: i32 = 24;
/// A piece stands this far below the middle of its frame, which leaves room above it for a long name.
const BADGE_DROP: i32 = 4;

/// In the order of a portrait sheet's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Calm,
    /// It has just struck somebody.
    Smug,
    Hurt,
    Won,
    Lost,
}

impl Mood {
    /// By the end of the game, or else by the latest blow of the last round.
    pub fn of<V: TableView>(scene: &Scene<'_, V::Rules>, seat: Seat) -> Mood {
        let landed = scene.moving.filter(|&(played, done)| done >= V::impact(played) as f32).map(|(played, _)| played);
        let by_blow = scene.round.iter().chain(landed).rev().find_map(|played| match V::victim(played) {
            Some(victim) if victim == seat => Some(Mood::Hurt),
            Some(_) if played.seat == seat => Some(Mood::Smug),
            _ => None,
        });
        match scene.winner {
            Some(winner) if winner == seat => Mood::Won,
            Some(_) => Mood::Lost,
            None => by_blow.unwrap_or(Mood::Calm),
        }
    }
}

/// A character's lines, of at most 25 characters each.
pub struct Voice {
    pub smug: [&'static str; 3],
    pub hurt: [&'static str; 3],
    pub won: &'static str,
    pub lost: &'static str,
}

impl Voice {
    /// `variant` is any number.
    pub fn line(&self, mood: Mood, variant: usize) -> Option<&'static str> {
        match mood {
            Mood::Calm => None,
            Mood::Smug => Some(self.smug[variant % self.smug.len()]),
            Mood::Hurt => Some(self.hurt[variant % self.hurt.len()]),
            Mood::Won => Some(self.won),
            Mood::Lost => Some(self.lost),
        }
    }
}

/// A character's portrait on its seat's colour, or the seat's piece for anybody else. `at` is the top left.
pub fn paint_face<V: TableView>(canvas: &mut Canvas<'_>, at: Point, seat: Seat, entrant: &Entrant, mood: Mood) {
    let frame = Rect::new(at.x, at.y, PORTRAIT, PORTRAIT);
    match entrant.role {
        Role::Level(level) => {
            canvas.fill(frame, V::seat_pen(seat));
            canvas.sprite(at, &V::portrait(level, mood));
        }
        _ => V::paint_badge(canvas, frame.centre() + Point::new(0, BADGE_DROP), seat),
    }
}

/// Every character has a face of its own in every mood, and lines that fit the screen bar.
#[cfg(test)]
pub fn assert_is_complete<V: TableView>() {
    use crate::game::Roster;
    use crate::graphics::testing::{all_differ, picture};

    const MOODS: [Mood; 5] = [Mood::Calm, Mood::Smug, Mood::Hurt, Mood::Won, Mood::Lost];
    let everyone = || V::Rules::levels().flat_map(|level| MOODS.map(|mood| (level, mood)));
    let face = |(level, mood)| picture(|canvas| canvas.sprite(Point::default(), &V::portrait(level, mood)));
    assert!(all_differ(everyone().map(face).chain([picture(|_| ())])));
    let mut lines: Vec<_> =
        everyone().flat_map(|(level, mood)| (0..3).filter_map(move |nth| V::voice(level).line(mood, nth))).collect();
    lines.dedup();
    assert!(all_differ(&lines) && lines.len() == 8 * V::Rules::CHARACTERS.len());
    assert_eq!(lines.iter().find(|line| line.chars().count() > 25), None);
    assert!(V::Rules::CHARACTERS.is_sorted_by(|lower, upper| lower.rating < upper.rating && lower.level < upper.level));
}
