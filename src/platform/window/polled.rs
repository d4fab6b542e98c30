//! Mouse input through minifb, which reports only the current state. It must be polled often to catch a quick click.

use std::time::{Duration, Instant};

use minifb::{MouseButton, MouseMode};

use super::{Keys, Platform, Report};
use crate::graphics::{Point, Rect};
use crate::intuition::{Button, Event};

/// The interval at which the picture is presented again, since minifb does not report when the window is uncovered.
const REFRESH: Duration = Duration::from_millis(250);

/// A backend that derives mouse events by comparing minifb's state from one poll to the next.
#[derive(Default)]
pub struct Polled {
    pointer: Option<Point>,
    down: [bool; 2],
    refreshed: Option<Instant>,
    wheel: Wheel,
}

/// An accumulator that converts scroll amounts, including a trackpad's many small ones, into whole notches.
#[derive(Default)]
struct Wheel {
    /// The amount accumulated towards the next notch, and the time of the last scroll.
    rest: Option<(f32, Instant)>,
}

impl Wheel {
    /// After a pause this long, any scroll counts as a notch, since macOS reports a slow wheel's notch as 0.1.
    const PAUSE: Duration = Duration::from_millis(150);

    fn turn(&mut self, amount: f32, now: Instant) -> Option<Event> {
        if amount == 0.0 {
            return None;
        }
        let goes_on = |&(_, then): &(f32, Instant)| now - then < Wheel::PAUSE;
        let sum = self.rest.filter(goes_on).map_or(amount.signum(), |(rest, _)| rest + amount);
        self.rest = Some((sum.fract(), now));
        (sum.abs() >= 1.0).then(|| Event::Wheel(-sum.signum() as i32))
    }
}

impl Platform for Polled {
    fn poll(&mut self, window: &mut minifb::Window, keys: &Keys, presented: bool) -> Vec<Report> {
        // Every update resets the scroll amount, so skip this one if presenting a frame has just updated the window.
        if !presented {
            window.update();
        }
        let (width, height) = window.get_size();
        let pointer = window.get_unscaled_mouse_pos(MouseMode::Pass).map(|(x, y)| Point::new(x as i32, y as i32));
        let pointer = pointer.filter(|&point| Rect::new(0, 0, width as i32, height as i32).contains(point));
        let mut events = Vec::new();
        if std::mem::replace(&mut self.pointer, pointer) != pointer {
            events.push(pointer.map_or(Event::Leave, Event::Move));
        }
        for (was_down, (source, button)) in
            self.down.iter_mut().zip([(MouseButton::Left, Button::Left), (MouseButton::Right, Button::Right)])
        {
            // A release outside the window may go unreported, so leaving ends a drag.
            let down = window.get_mouse_down(source) && pointer.is_some();
            if std::mem::replace(was_down, down) != down {
                events.push(if down { Event::Press(button, keys.qualifiers()) } else { Event::Release(button) });
            }
        }
        events.extend(window.get_scroll_wheel().and_then(|(_, turn)| self.wheel.turn(turn, Instant::now())));

        let refresh = self.refreshed.is_none_or(|then| then.elapsed() >= REFRESH);
        self.refreshed = if refresh { Some(Instant::now()) } else { self.refreshed };
        events.into_iter().map(Report::Input).chain(refresh.then_some(Report::Exposed)).collect()
    }

    fn needs_watching(&self) -> bool {
        self.pointer.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trackpads_small_turns_add_up_and_a_slow_wheels_each_count() {
        let notches = |amount: f32, milliseconds: u64| {
            let (mut wheel, start) = (Wheel::default(), Instant::now());
            let times = (0..17).map(|nth| start + Duration::from_millis(nth * milliseconds));
            times.filter_map(|now| wheel.turn(amount, now)).collect::<Vec<_>>()
        };
        assert_eq!(notches(0.125, 8), [Event::Wheel(-1); 3]);
        assert_eq!(notches(-0.1, 200), [Event::Wheel(1); 17]);
    }
}
