//! The setup requester, in which the user chooses the players and the table.

use std::path::{self, Path, PathBuf};

use serde_json::{Value, json};

use super::source::{Loaded, Origin, TableSource};
use super::view::StrateqView;
use super::{art, gallery, lesson, panel, texts, words};
use crate::engine::{Outbox, Stamped};
use crate::files::file_name;
use crate::game::{Entrant, Role, Seat, key};
use crate::graphics::{Canvas, Palette, Pen, Point, Rect};
use crate::intuition::{Gadget, Key, Window, text};
use crate::play::{Lesson, Lineup, Lobby, LobbyAction, Setup, SetupFiles};
use crate::strateq::rules::{Kind, Side, Strateq};
use crate::strateq::ruleset::{self, Army};

/// The default opponent. It punishes a careless move, but falls for a beginner's traps.
pub const DEFAULT_OPPONENT: Entrant = Entrant::level(2);

const SIDE_PITCH: i32 = 27;
const TABLE_ROW: i32 = 2 + 2 * SIDE_PITCH;

/// An event in the setup requester: a user's choice, or a table file that has been loaded.
#[derive(Clone, Debug)]
pub enum Message {
    Player(Seat, Entrant),
    PickPlayer(Seat),
    Show(Kind),
    PickFile,
    Loaded(PathBuf, Box<Stamped<Loaded>>),
    BuiltIn(Army),
    Lesson,
}

/// The setup of the last game, as stored in the preferences.
pub struct Remembered {
    pub table: Origin,
    pub lineup: Lineup,
}

impl Remembered {
    pub fn read(value: Value) -> Result<Remembered, String> {
        let table = match (key(&value, "table")?, key::<Option<&str>>(&value, "army")?) {
            (Some(path), _) => Origin::File(path),
            (None, Some(army)) => Origin::BuiltIn(army.parse()?),
            // Preferences without an `army` value come from a release whose only army was Classic.
            (None, None) => Origin::BuiltIn(Army::Classic),
        };
        Ok(Remembered { table, lineup: Lineup::recall::<Strateq>(&key(&value, "players")?)? })
    }
}

/// The state of the setup requester.
pub struct StrateqLobby {
    lineup: Lineup,
    source: TableSource,
    /// The type that the gallery describes, once one has been chosen.
    shown: Option<Kind>,
}

impl StrateqLobby {
    pub fn new(table: Origin, lineup: Lineup) -> Self {
        let source = match table {
            Origin::BuiltIn(army) => TableSource::built_in(army),
            Origin::File(path) => TableSource::of_file(path.clone(), Stamped::read(&path, ruleset::load)),
        };
        StrateqLobby { lineup, source, shown: None }
    }

    /// Returns the cycle gadget that selects an army or, if a table file is loaded, a box with the file's name.
    fn table_gadget(&self, rect: Rect) -> Gadget<'_, Message> {
        match &self.source.origin {
            Origin::BuiltIn(army) => Gadget::cycle(rect, "", &Army::ALL.map(Army::name), *army as usize, |nth| {
                Message::BuiltIn(Army::ALL[nth])
            })
            .named("Army"),
            Origin::File(path) => Gadget::text_box(rect, file_name(path)),
        }
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        for (row, side) in (0..).zip(Side::BOTH) {
            let (seat, top) = (side.seat(), 2 + row * SIDE_PITCH);
            panel::paint_badge(canvas, Point::new(14, top + 7), seat);
            let role = if side == Side::Cyan { "begins" } else { "answers" };
            canvas.text(Point::new(26, top + 3), &format!("{} {role}", words::side_name(seat)), Pen::WHITE);
            canvas.text(Point::new(6, top + 17), &text::clip(&self.lineup.style::<Strateq>(seat), 37), Pen::BLACK);
        }
        match (&self.source.rules, self.shown, &self.source.warning) {
            (Err(why), ..) => gallery::paint_notice(canvas, "This table cannot be played", why),
            (Ok(rules), Some(kind), _) => gallery::paint_card(canvas, rules, kind),
            (Ok(_), None, Some(warning)) => gallery::paint_notice(canvas, "Warning", warning),
            (Ok(rules), None, None) => gallery::paint_army(canvas, rules),
        }
    }
}

impl Lobby for StrateqLobby {
    type Rules = Strateq;
    type View = StrateqView;
    type Message = Message;

    const TITLE: &'static str = "Strateq";
    const ABOUT: &'static str = texts::ABOUT;
    const ICON: &'static [u8] = include_bytes!("../../../gfx/strateq-icon.png");
    const PALETTE: Palette = art::PALETTE;
    const FILES: Option<SetupFiles<Message>> = Some(SetupFiles {
        recognises: |path| ruleset::load(path).is_ok(),
        load: |path| Message::Loaded(path.clone(), Box::new(Stamped::read(&path, ruleset::load))),
        is_worth_showing: |loaded| matches!(loaded, Message::Loaded(_, loaded) if loaded.contents.is_ok()),
        searches_volumes: false,
    });
    const LESSON: Option<fn() -> Lesson<Strateq>> = Some(lesson::lesson);

    fn explain(rules: Option<&Strateq>) -> String {
        texts::rules(rules.unwrap_or(ruleset::built_in()))
    }

    fn requester(&self) -> Window<'_, Message> {
        let cycles = (0..).zip(Side::BOTH).flat_map(|(row, side)| {
            let rect = Rect::new(168, 2 + row * SIDE_PITCH, 138, 14);
            self.lineup.gadgets::<Strateq, _>(side.seat(), rect, Message::Player, Message::PickPlayer)
        });
        let along =
            |steps| Message::Show(Kind::ALL[(self.shown.unwrap_or(Kind::Emperor).index() + steps) % Kind::COUNT]);
        let army = |steps| match self.source.origin {
            Origin::BuiltIn(army) => Message::BuiltIn(Army::ALL[(army as usize + steps) % Army::ALL.len()]),
            Origin::File(_) => Message::BuiltIn(Army::default()),
        };
        let rules = self.source.rules.as_ref().unwrap_or(ruleset::built_in());
        let place = |x, w| Rect::new(x, TABLE_ROW, w, 14);
        Window::full("requester", "Strateq: new game")
            .gadgets(cycles)
            .gadgets([
                self.table_gadget(place(6, 108)),
                Gadget::button(place(116, 52), "_Load…", Message::PickFile),
                Gadget::button(place(170, 74), "_Built-in", army(0)).enabled(self.source.path().is_some()),
                Gadget::button(place(246, 60), "L_esson", Message::Lesson),
            ])
            .gadgets(gallery::buttons(rules, gallery::AREA.y, self.shown, Message::Show))
            .on_key(Key::Down, army(1))
            .on_key(Key::Up, army(Army::ALL.len() - 1))
            .on_key(Key::Right, along(1))
            .on_key(Key::Left, along(Kind::COUNT - 1))
            .paint(|canvas| self.paint(canvas))
    }

    fn setup(&self) -> Option<Setup<Strateq>> {
        Some(Setup { rules: self.source.rules.clone().ok()?, entrants: self.lineup.entrants().clone() })
    }

    fn update(&mut self, message: Message, out: &mut Outbox<Message>) -> Option<LobbyAction<StrateqView>> {
        match message {
            Message::Player(seat, entrant) => self.seat(seat, entrant),
            Message::PickPlayer(seat) => return Some(LobbyAction::Player(seat)),
            Message::Show(kind) => self.shown = Some(kind),
            Message::Loaded(path, loaded) => match &loaded.contents {
                Ok(_) => (self.source, self.shown) = (TableSource::of_file(path, *loaded), None),
                Err(error) => out.tell("Load", format!("{}:\n{}", file_name(&path), text::sentence(&error.cause))),
            },
            Message::BuiltIn(army) => (self.source, self.shown) = (TableSource::built_in(army), None),
            Message::Lesson => return Some(LobbyAction::Lesson),
            Message::PickFile => {
                let drawer = self.source.path().and_then(Path::parent).map(PathBuf::from);
                return Some(LobbyAction::File { title: "Load a table file", drawer });
            }
        }
        None
    }

    fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    fn seat(&mut self, seat: Seat, entrant: Entrant) {
        self.lineup.set(seat, entrant);
    }

    fn set_duel(&mut self, entrants: [Entrant; 2]) {
        Side::BOTH.into_iter().zip(entrants).for_each(|(side, entrant)| self.seat(side.seat(), entrant));
    }

    fn set_first_game(&mut self) {
        (self.source, self.shown) = (TableSource::built_in(Army::Raid), None);
        let cyan = &self.lineup.entrants()[Side::Cyan.seat()];
        let learner = if cyan.role == Role::Human { cyan.clone() } else { Entrant::HUMAN };
        self.set_duel([learner, Entrant::level(1)]);
    }

    fn tick(&mut self, out: &mut Outbox<Message>) -> bool {
        self.source.tick(&out.workers)
    }

    fn remember(&self) -> Value {
        let table = self.source.path().and_then(|path| path::absolute(path).ok());
        let army = if let Origin::BuiltIn(army) = self.source.origin { Some(army.name()) } else { None };
        json!({"table": table.as_deref().and_then(Path::to_str), "army": army, "players": self.lineup.remembered()})
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::monkey;
    use crate::play::{Play, Startup};

    fn program(startup: Startup<Strateq>) -> Play<StrateqLobby> {
        Play::new(StrateqLobby::new(Origin::BuiltIn(Army::Raid), Lineup::default()), startup)
    }

    #[test]
    fn a_monkey_finds_no_panic_and_no_dead_end() {
        monkey::run(program, 1..=3, 2_000);
    }

    #[test]
    #[ignore = "takes minutes"]
    fn a_monkey_with_a_million_events() {
        monkey::run(program, 101..=200, 10_000);
    }

    #[test]
    fn loading_what_is_no_table_leaves_the_army_as_it_was() {
        let mut driver = crate::platform::driver::Driver::new(program(Startup::default()));
        let refusal = driver.run("key l; click gadget File; type LICENSE; key return");
        assert!(refusal["request"].to_string().contains("not a Strateq table"), "{refusal}");
        assert_eq!(driver.run("key return; key p")["screen"], "game");
    }

    #[test]
    fn preferences_of_format_1_open_whole() {
        let sample: Value =
            serde_json::from_str(include_str!("../../../tests/data/preferences/strateq-1.json")).unwrap();
        let Remembered { table, lineup } = Remembered::read(sample["setup"].clone()).unwrap();
        assert_eq!(table, Origin::File("/games/Strateq.txt".into()));
        assert_eq!(lineup.entrants().0[..2], [Entrant::level(5), Entrant::HUMAN]);
    }

    #[test]
    fn preferences_of_format_2_open_whole() {
        let sample: Value =
            serde_json::from_str(include_str!("../../../tests/data/preferences/strateq-2.json")).unwrap();
        let Remembered { table, lineup } = Remembered::read(sample["setup"].clone()).unwrap();
        assert_eq!(
            (table, lineup.remembered()),
            (Origin::BuiltIn(Army::Classic), ["Čeněk=human", "3", "human", "human"].map(String::from))
        );
    }
}
