//! The mouse as minifb offers it: levels to be polled, often enough to catch a quick click.

use std::time::{Duration, Instant};

use minifb::{MouseButton, MouseMode};

use super::{Keys, Platform, Report};
use crate::graphics::{Point, Rect};
use crate::intuition::{Button, Event};

/// minifb does not say when the window has been uncovered.
const REFRESH: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Polled {
    pointer: Option<Point>,
    down: [bool; 2],
    refreshed: Option<Instant>,
}

impl Platform for Polled {
    fn poll(&mut self, window: &mut minifb::Window, keys: &Keys, presented: bool) -> Vec<Report> {
        // Every update resets the wheel, so one that a presented frame has just made must not be repeated.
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
        // The size of a notch differs by platform.
        let turns = window.get_scroll_wheel().filter(|&(_, turn)| turn != 0.0);
        events.extend(turns.map(|(_, turn)| Event::Wheel(if turn > 0.0 { -1 } else { 1 })));

        let refresh = self.refreshed.is_none_or(|then| then.elapsed() >= REFRESH);
        self.refreshed = if refresh { Some(Instant::now()) } else { self.refreshed };
        events.into_iter().map(Report::Input).chain(refresh.then_some(Report::Exposed)).collect()
    }

    fn needs_watching(&self) -> bool {
        self.pointer.is_some()
    }
}
