//! How a game's seats, opponents and boards look in any window.

use super::cast::{Mood, Voice};
use crate::game::{Level, Playable, Rules, Seat};
use crate::graphics::{Canvas, Pen, Point, Sprite};

/// The names, colours and small pictures that a game supplies for the shared windows.
pub trait Appearance: 'static {
    type Rules: Playable;

    fn title(rules: &Self::Rules) -> String;

    /// Returns a seat's name, in at most 6 characters.
    fn seat_name(seat: Seat) -> &'static str;

    fn seat_pen(seat: Seat) -> Pen;

    /// Draws the piece that represents a seat, about 13 pixels square.
    fn paint_badge(canvas: &mut Canvas<'_>, centre: Point, seat: Seat);

    /// Returns the 5 x 7 pixel sprite that represents a seat in a list.
    fn token(seat: Seat) -> Sprite;

    fn portrait(level: Level, mood: Mood) -> Sprite;

    fn voice(level: Level) -> &'static Voice;

    /// Draws a position in 96 x 96 pixels.
    fn paint_miniature(canvas: &mut Canvas<'_>, at: Point, rules: &Self::Rules, position: &Position<Self>);
}

/// The move type of the game that `V` shows.
pub type Move<V> = <<V as Appearance>::Rules as Rules>::Move;
/// The position type of the game that `V` shows.
pub type Position<V> = <<V as Appearance>::Rules as Rules>::Position;

/// Asserts that all portraits differ, for every opponent and mood, and that the remarks are unique and fit the screen
/// bar. Also asserts that the opponents are sorted by level and rating.
#[cfg(test)]
pub fn assert_cast_is_complete<V: Appearance>() {
    use crate::game::Roster;
    use crate::graphics::testing::{all_differ, picture};

    const MOODS: [Mood; 5] = [Mood::Calm, Mood::Smug, Mood::Hurt, Mood::Won, Mood::Lost];
    let everyone = || V::Rules::levels().flat_map(|level| MOODS.map(|mood| (level, mood)));
    let face = |(level, mood)| picture(|canvas| canvas.sprite(Point::default(), &V::portrait(level, mood)));
    assert!(all_differ(everyone().map(face).chain([picture(|_| ())])));
    let lines: Vec<_> = everyone().flat_map(|(level, mood)| V::voice(level).lines(mood)).collect();
    assert!(all_differ(&lines) && lines.len() >= 8 * V::Rules::CHARACTERS.len());
    assert_eq!(lines.iter().find(|line| line.chars().count() > 25), None);
    assert!(V::Rules::CHARACTERS.is_sorted_by(|lower, upper| lower.rating < upper.rating && lower.level < upper.level));
}
