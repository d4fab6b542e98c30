//! A window of icons: selecting, dragging and opening them, by mouse and by keyboard.

use super::icon::{Icon, Snapshot};
use super::{ROOT, layout};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{Button, Input, Key, Page, Qualifiers, Window};

/// The total width and height of a window's borders.
pub const BORDERS: Point = Point::new(22, 21);
/// How far the pointer may move during a click before the click becomes a drag.
const SLACK: Point = Point::new(6, 3);

enum Gesture {
    /// The button is down on an icon. `opens` is set on the second press of a double click.
    Press {
        from: Point,
        opens: bool,
    },
    Drag {
        from: Point,
        to: Point,
    },
    /// The user is dragging out a selection rectangle.
    Band {
        from: Point,
        to: Point,
    },
}

/// An action that a drawer asks the Workbench to perform.
pub enum Action {
    /// Deselect the icons in all other windows.
    SelectHere,
    Open,
    OpenParent,
    Close,
}

/// The state of a window of icons: a drawer, a disk or the Workbench's own window.
pub struct Drawer {
    pub number: u32,
    /// The icons that were opened to reach this drawer, ending with its own. Empty for the Workbench's own window.
    pub lineage: Vec<Icon>,
    pub title: String,
    pub icons: Vec<Icon>,
    pub snapshot: Snapshot,
    pub summons: u32,
    /// The inner width of the window.
    width: i32,
    gesture: Option<Gesture>,
    showing: Option<Rect>,
    /// The animation offset of the selection rectangle's dashes.
    crawl: i32,
}

fn between(a: Point, b: Point) -> Rect {
    Rect::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1)
}

impl Drawer {
    pub fn new(number: u32, lineage: Vec<Icon>, snapshot: Snapshot) -> Drawer {
        let (title, icons, width) = (String::new(), Vec::new(), snapshot.window.w - BORDERS.x);
        Drawer { number, lineage, title, icons, snapshot, summons: 0, width, gesture: None, showing: None, crawl: 0 }
    }

    pub fn fill(&mut self, title: String, icons: Vec<Icon>) {
        (self.title, self.icons, self.gesture) = (title, icons, None);
        layout::in_rows(&mut self.icons, self.width);
    }

    /// Enlarges the window to show the positioned `icons`. If none is then fully visible, scrolls to the topmost.
    pub fn make_room_for(&mut self, icons: &[Icon]) {
        const MARGIN: Point = Point::new(8, 4);
        let (Snapshot { window, scroll, .. }, extent) = (&mut self.snapshot, layout::extent(icons));
        let needed = Point::new(extent.right(), extent.bottom()) + MARGIN + BORDERS;
        (window.w, window.h) = (needed.x.clamp(window.w, ROOT.w), needed.y.clamp(window.h, ROOT.h));
        self.width = window.w - BORDERS.x;
        let view = Rect::new(0, 0, self.width, window.h - BORDERS.y);
        let placed = || icons.iter().filter(|icon| icon.corner.is_some()).map(Icon::extent);
        if placed().all(|rect| view.intersect(rect) != rect)
            && let Some(highest) = placed().min_by_key(|rect| (rect.y, rect.x))
        {
            let leftmost = placed().map(|rect| rect.x).fold(highest.x, i32::min);
            *scroll = Point::new(leftmost.max(highest.right() + 2 * MARGIN.x - view.w), highest.y) - MARGIN;
        }
    }

    pub fn clean_up(&mut self) {
        self.icons.iter_mut().for_each(|icon| icon.corner = None);
        layout::in_rows(&mut self.icons, self.width);
    }

    pub fn selected(&self) -> impl Iterator<Item = &Icon> {
        self.icons.iter().filter(|icon| icon.is_selected)
    }

    pub fn select(&mut self, is_wanted: impl Fn(usize, &Icon) -> bool) {
        self.icons.iter_mut().enumerate().for_each(|(index, icon)| icon.is_selected = is_wanted(index, icon));
    }

    /// Selects only the icon at `index`, and scrolls it into view.
    pub fn go_to(&mut self, index: usize) {
        self.select(|other, _| other == index);
        self.showing = self.icons.get(index).map(|icon| icon.extent().inset(0, -1));
    }

    /// Advances the animation by one frame, and returns whether the window must be redrawn.
    pub fn tick(&mut self) -> bool {
        let is_crawling = matches!(self.gesture, Some(Gesture::Band { .. }));
        self.crawl = (self.crawl + i32::from(is_crawling)) % 16;
        is_crawling
    }

    pub fn update(&mut self, input: Input) -> Option<Action> {
        match (input, self.gesture.take()) {
            (Input::Press(at, Button::Left, qualifiers), _) => return self.press(at, qualifiers),
            (Input::Pointer(to), Some(press @ Gesture::Press { from, .. })) => {
                let is_near = (to.x - from.x).abs() <= SLACK.x && (to.y - from.y).abs() <= SLACK.y;
                self.gesture = Some(if is_near { press } else { Gesture::Drag { from, to } });
            }
            (Input::Pointer(to), Some(Gesture::Drag { from, .. })) => self.gesture = Some(Gesture::Drag { from, to }),
            (Input::Pointer(to), Some(Gesture::Band { from, .. })) => self.gesture = Some(Gesture::Band { from, to }),
            (Input::Release, Some(Gesture::Press { opens: true, .. })) => return Some(Action::Open),
            (Input::Release, Some(Gesture::Drag { from, to })) => {
                for icon in self.icons.iter_mut().filter(|icon| icon.is_selected) {
                    icon.corner = icon.corner.map(|corner| corner + to - from);
                    self.showing = Some(icon.frame());
                }
            }
            (Input::Release, Some(Gesture::Band { from, to })) => {
                self.select(|_, icon| icon.is_selected || !icon.frame().intersect(between(from, to)).is_empty());
            }
            (Input::Sized(size), _) => self.width = size.x,
            (Input::Key(key, _), None) => return self.key(key),
            // Any other input cancels the gesture: the right button, a key, or a drop outside the window.
            _ => {}
        }
        None
    }

    fn press(&mut self, at: Point, qualifiers: Qualifiers) -> Option<Action> {
        let under = self.icons.iter().rposition(|icon| icon.frame().contains(at));
        let under = under.or_else(|| self.icons.iter().rposition(|icon| icon.extent().contains(at)));
        let was_selected = under.is_some_and(|index| self.icons[index].is_selected);
        let keeps_others =
            qualifiers.contains(Qualifiers::SHIFT) || was_selected && !qualifiers.contains(Qualifiers::DOUBLE);
        self.select(|index, icon| Some(index) == under || keeps_others && icon.is_selected);
        self.gesture = Some(match under {
            Some(_) => Gesture::Press { from: at, opens: was_selected && qualifiers.contains(Qualifiers::DOUBLE) },
            None => Gesture::Band { from: at, to: at },
        });
        Some(Action::SelectHere)
    }

    fn key(&mut self, key: Key) -> Option<Action> {
        let current = self.icons.iter().position(|icon| icon.is_selected);
        let next = match (key, current) {
            (Key::Return, _) => return Some(Action::Open),
            (Key::Backspace, _) => return Some(Action::OpenParent),
            (Key::Escape, _) if !self.lineage.is_empty() => return Some(Action::Close),
            (Key::Escape, _) => None,
            (Key::Char(letter), _) => {
                let after = current.map_or(0, |index| index + 1);
                let begins_so = |&index: &usize| {
                    self.icons[index].name.to_lowercase().starts_with(&letter.to_lowercase().to_string())
                };
                (after..self.icons.len()).chain(0..after).find(begins_so)
            }
            (_, Some(index)) => self.neighbour(index, key),
            (_, None) => Some(0),
        };
        self.go_to(next?);
        Some(Action::SelectHere)
    }

    /// Returns the nearest icon in an arrow key's direction, preferring icons in the same row or column.
    fn neighbour(&self, index: usize, key: Key) -> Option<usize> {
        let foot = |icon: &Icon| Point::new(icon.frame().centre().x / 2, icon.frame().bottom());
        let distance = |(other, icon): (usize, &Icon)| {
            let Point { x, y } = foot(icon) - foot(&self.icons[index]);
            let (along, aside) = match key {
                Key::Left => (-x, y),
                Key::Right => (x, y),
                Key::Up => (-y, x),
                _ => (y, x),
            };
            (along > 0).then_some((i64::from(along) + 4 * i64::from(aside).abs(), other))
        };
        self.icons.iter().enumerate().filter_map(distance).min().map(|(_, other)| other)
    }

    fn wants(&self, input: Input) -> bool {
        match input {
            Input::Pointer(_) | Input::Release => self.gesture.is_some(),
            Input::Stray => matches!(self.gesture, Some(Gesture::Drag { .. })),
            Input::Key(_, qualifiers) if qualifiers.contains(Qualifiers::AMIGA) => false,
            Input::Key(
                Key::Char(' ') | Key::Tab | Key::PageUp | Key::PageDown | Key::Home | Key::End | Key::Help,
                _,
            ) => false,
            Input::Key(..) | Input::Press(..) | Input::Sized(_) => true,
        }
    }

    pub fn window<'a, M: Clone + 'a>(&'a self, on_input: impl Fn(Input) -> M + 'a) -> Window<'a, M> {
        let Snapshot { window, scroll, .. } = self.snapshot;
        let icons = self.icons.iter().map(|icon| (icon.name.clone(), icon.frame())).collect();
        let id = if self.lineage.is_empty() { "workbench" } else { "drawer" };
        Window::new(id, &self.title, window.w - BORDERS.x, window.h - BORDERS.y)
            .numbered(self.number)
            .at(window.origin())
            .summoned(self.summons)
            .scrolling(Page {
                extent: layout::extent(&self.icons),
                scroll,
                showing: self.showing,
                icons,
                ..Page::default()
            })
            .listen(move |input| self.wants(input).then(|| on_input(input)))
            .paint(|canvas| self.paint(canvas))
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let visible = canvas.visible();
        for icon in self.icons.iter().filter(|icon| !icon.extent().intersect(visible).is_empty()) {
            icon.paint(canvas, Point::default());
        }
        match self.gesture {
            Some(Gesture::Drag { from, to }) => self.selected().for_each(|icon| icon.paint(canvas, to - from)),
            Some(Gesture::Band { from, to }) if from != to => {
                let (band, inner) = (between(from, to), between(from, to).inset(2, 1));
                let is_dash = |x, y| !inner.contains(Point::new(x, y)) && (x + 2 * y + self.crawl).rem_euclid(16) < 8;
                canvas.pattern(band, Pen::BLACK, is_dash);
            }
            _ => {}
        }
    }
}
