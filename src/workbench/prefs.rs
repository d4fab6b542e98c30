//! The Prefs editors. A change takes effect at once. Use keeps it until the program ends, Save also writes it to the
//! preferences file, and Cancel reverts it.

use crate::engine::{Loudness, Prefs};
use crate::graphics::{Canvas, Colour, Monitor, Pen, Point, Rect};
use crate::intuition::{Gadget, Input, Item, Key, Look, Menu, Qualifiers, Relief, Window, WindowFlags, bevel, text};

const WIDTH: i32 = 265;
const CHANNELS: [&str; 3] = ["Red", "Green", "Blue"];

/// A group of preferences that has its own editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Palette,
    Look,
    Sound,
    Monitor,
}

impl Topic {
    pub fn name(self) -> &'static str {
        ["Palette", "Look", "Sound", "Monitor"][self as usize]
    }

    /// Copies only the settings that belong to this topic.
    pub fn copy(self, from: &Prefs, to: &mut Prefs) {
        match self {
            Topic::Palette => (to.pens, to.pointer) = (from.pens, from.pointer.clone()),
            Topic::Look => to.look = from.look,
            Topic::Sound => to.sound = from.sound,
            Topic::Monitor => to.monitor = from.monitor,
        }
    }
}

/// An event from a Prefs editor's window.
#[derive(Clone, Debug)]
pub enum Message {
    Pen(usize),
    Change(Prefs),
    Save,
    Use,
    Cancel,
}

/// The state of an open Prefs editor.
pub struct Editor {
    pub topic: Topic,
    /// The preferences when the editor was opened, which Cancel restores.
    pub before: Prefs,
    /// The pen that the Palette editor's sliders change.
    pub pen: usize,
    pub summons: u32,
}

fn changed(prefs: &Prefs, change: impl FnOnce(&mut Prefs)) -> Message {
    let mut prefs = prefs.clone();
    change(&mut prefs);
    Message::Change(prefs)
}

fn label(canvas: &mut Canvas<'_>, end: Point, words: &str, pen: Pen) {
    canvas.text(end - Point::new(text::width(words), 0), words, pen);
}

impl Editor {
    pub fn window<'a>(&'a self, now: &'a Prefs) -> Window<'a, Message> {
        let (topic, height) = (self.topic, if self.topic == Topic::Palette { 86 } else { 62 });
        let button = |x, name, message| Gadget::button(Rect::new(x, height - 14, 67, 12), name, message);
        let window = Window::new("prefs", format!("{} Preferences", topic.name()), WIDTH, height)
            .numbered(topic as u32)
            .at(Point::new(150 + 24 * topic as i32, 104 + 12 * topic as i32))
            .summoned(self.summons)
            .flags(WindowFlags::ZOOM)
            .gadgets([
                button(9, "Save", Message::Save),
                button(98, "Use", Message::Use),
                button(187, "Cancel", Message::Cancel),
            ])
            .on_key(Key::Return, Message::Use)
            .on_key(Key::Escape, Message::Cancel)
            .menu(Menu::new(
                "Project",
                [
                    Item::new("Save", 'S', Message::Save),
                    Item::new("Use", 'U', Message::Use),
                    Item::new("Cancel", 'K', Message::Cancel),
                ],
            ))
            .menu(Menu::new(
                "Edit",
                [
                    Item::new("Reset to Defaults", 'D', Message::Change(Prefs::default())),
                    Item::new("Restore", 'R', Message::Change(self.before.clone())),
                ],
            ));
        match topic {
            Topic::Palette => self.palette(window, now),
            Topic::Sound => sound(window, now),
            Topic::Look => {
                let on_choice = |nth: usize| changed(now, |prefs| prefs.look = [Look::Two, Look::Three][nth]);
                let choices = [("2.04", "A black bar and black menus"), ("3.1", "A white bar, and raised knobs")];
                choice(window, "_Workbench", choices, now.look as usize, on_choice)
            }
            Topic::Monitor => {
                let on_choice = |nth: usize| changed(now, |prefs| prefs.monitor = [Monitor::Sharp, Monitor::Pal][nth]);
                let choices = [("Sharp", "Square pixels, in whole steps"), ("PAL", "Scanlines; fills the window")];
                choice(window, "_Monitor", choices, now.monitor as usize, on_choice)
            }
        }
    }

    fn palette<'a>(&'a self, window: Window<'a, Message>, now: &'a Prefs) -> Window<'a, Message> {
        let (pen, levels) = (self.pen, now.pens.0[self.pen].levels());
        let set = move |channel: usize, level: usize| {
            let mut levels = levels;
            levels[channel] = level.min(15) as u8;
            changed(now, |prefs| prefs.pens.0[pen] = Colour::of(levels))
        };
        let swatch = |pen: usize| Rect::new(98 + 38 * pen as i32, 5, 38, 16);
        let slider = |channel: usize| Rect::new(94, 27 + 15 * channel as i32, 160, 11);
        window
            .gadgets((0..4).map(|pen| Gadget::area(swatch(pen), &format!("Pen {pen}"), Message::Pen(pen))))
            .gadgets((0..3).map(|channel| {
                Gadget::slider(slider(channel), "", levels[channel].into(), 15, move |level| set(channel, level))
                    .named(CHANNELS[channel])
            }))
            .listen(move |input| match input {
                Input::Key(_, qualifiers) if qualifiers.contains(Qualifiers::AMIGA) => None,
                Input::Key(Key::Left, _) => Some(Message::Pen((pen + 3) % 4)),
                Input::Key(Key::Right, _) => Some(Message::Pen((pen + 1) % 4)),
                Input::Key(Key::Char(letter), qualifiers) => {
                    let channel = CHANNELS.iter().position(|name| name.starts_with(letter.to_ascii_uppercase()))?;
                    let step = if qualifiers.contains(Qualifiers::SHIFT) { -1 } else { 1 };
                    Some(set(channel, usize::from(levels[channel]).saturating_add_signed(step)))
                }
                _ => None,
            })
            .paint(move |canvas| {
                let current = Rect::new(46, 3, 40, 20);
                bevel(canvas, current, Relief::Recessed);
                canvas.fill(current.inset(4, 2), Pen::numbered(pen));
                bevel(canvas, Rect::new(94, 3, 160, 20), Relief::Raised);
                (0..4).for_each(|pen| canvas.fill(swatch(pen), Pen::numbered(pen)));
                for (channel, name) in CHANNELS.iter().enumerate() {
                    let y = slider(channel).y + 2;
                    label(canvas, Point::new(62, y), &format!("{name}:"), Pen::WHITE);
                    label(canvas, Point::new(86, y), &levels[channel].to_string(), Pen::BLACK);
                }
            })
    }
}

/// Adds a cycle gadget to the window. Each choice is a caption and a line of explanation.
fn choice<'a>(
    window: Window<'a, Message>,
    label: &str,
    choices: [(&'static str, &'static str); 2],
    chosen: usize,
    on_choice: impl Fn(usize) -> Message + 'a,
) -> Window<'a, Message> {
    let (captions, remark) = (choices.map(|(caption, _)| caption), choices[chosen].1);
    window
        .gadgets([Gadget::cycle(Rect::new(98, 7, 156, 14), label, &captions, chosen, on_choice)])
        .paint(move |canvas| canvas.text(text::centred(Rect::new(0, 28, WIDTH, 9), remark), remark, Pen::WHITE))
}

fn sound<'a>(window: Window<'a, Message>, now: &'a Prefs) -> Window<'a, Message> {
    let Loudness { muted, volume } = now.sound;
    let on_volume = |volume| changed(now, |prefs| prefs.sound = Loudness { muted: false, volume: volume as u8 });
    window.gadgets([
        Gadget::checkbox(Point::new(98, 7), "_Sound", !muted, |on| changed(now, |prefs| prefs.sound.muted = !on)),
        Gadget::slider(
            Rect::new(98, 25, 156, 11),
            "_Volume",
            volume.min(Loudness::MOST).into(),
            Loudness::MOST.into(),
            on_volume,
        ),
    ])
}
