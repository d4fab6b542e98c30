//! The Options dialog, whose gadgets take effect at once.

use super::stack::{AnyDialog, Context, Dialog, Opening, Step, modal};
use crate::engine::Loudness;
use crate::game::{Roll, Rules};
use crate::graphics::Rect;
use crate::intuition::layout::{Column, row};
use crate::intuition::{Gadget, Key, Window};
use crate::play::command::Command;
use crate::play::look::TableView;
use crate::play::profile::{Preferences, Profile};

const WIDTH: i32 = 232;

#[derive(Clone, Copy)]
enum Message {
    Prefer(Preferences),
    Sound(Loudness),
    Close,
}

struct OptionsDialog;

pub fn open<V: TableView>(_: &Opening<'_, V>) -> Box<dyn AnyDialog<V>> {
    Box::new(OptionsDialog)
}

impl<V: TableView> Dialog<V> for OptionsDialog {
    type Message = Message;

    fn window<'a>(&'a self, profile: &'a Profile<V::Rules>) -> Window<'a, Message> {
        let (now, sound) = (profile.preferences(), profile.prefs.sound);
        let mut column = Column::new(8, 6, WIDTH - 16);
        let first = column.take(15);
        let mut switch = |label, is_on, set: fn(Preferences, bool) -> Preferences| {
            Gadget::checkbox(column.take(15).origin(), label, is_on, move |on| Message::Prefer(set(now, on)))
        };
        let on_volume = move |volume| Message::Sound(Loudness { muted: false, volume: volume as u8 });
        let slider = Rect { x: first.right() - 72, w: 72, h: 11, ..first };
        let mut gadgets = vec![
            Gadget::checkbox(first.origin(), "_Sound", !sound.muted, move |on| {
                Message::Sound(Loudness { muted: !on, ..sound })
            }),
            Gadget::slider(
                slider,
                "_Volume",
                sound.volume.min(Loudness::MOST).into(),
                Loudness::MOST.into(),
                on_volume,
            ),
            switch("Opponents _talk", now.talk, |now, talk| Preferences { talk, ..now }).named("Talk"),
            switch("_Coordinates", now.coordinates, |now, coordinates| Preferences { coordinates, ..now }),
        ];
        if <V::Rules as Rules>::Roll::has_die() {
            let set = |now, throw_by_hand| Preferences { throw_by_hand, ..now };
            gadgets.push(switch("Roll the _die by hand", now.throw_by_hand, set).named("Throw"));
        }
        let [ok] = row(column.gap(2).gadget(), [64]);
        gadgets.push(Gadget::button(ok, "_OK", Message::Close));
        modal("options", "Options", WIDTH, column.bottom() + 4, Message::Close)
            .on_key(Key::Return, Message::Close)
            .gadgets(gadgets)
    }

    fn update(&mut self, message: Message, _: &mut Context<'_, V>) -> Step<V> {
        match message {
            Message::Prefer(preferences) => Step::Run(Command::Prefer(preferences)),
            Message::Sound(sound) => Step::Run(Command::Sound(sound)),
            Message::Close => Step::Close,
        }
    }
}
