//! The Workbench screen behind the games, which launches them and browses old disks. No code here is game-specific.

mod application;
mod art;
mod commands;
mod disks;
mod drawer;
mod icon;
mod info;
mod layout;
mod menus;
mod opening;
mod planes;
mod prefs;
mod reader;
mod system;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use serde_json::{Map, Value};

pub use application::{Application, SavedGame, Surroundings};
pub use art::Art;

/// The parsers that `tools/fuzz` tests.
pub mod parsers {
    pub use super::info::Info;
    pub use super::reader::Document;
    pub use super::system::{DiskPrefs, pens, pointer};
}

use crate::audio::Cue;
use crate::engine::{Attention, Outbox, Prefs, Program, Task, WORKBENCH};
use crate::files::{FileError, Stored, volume};
use crate::game::counted;
use crate::graphics::{HEIGHT, Mode, Point, Rect};
use crate::intuition::{EasyRequest, Input, Item, Key, Menu, Window};
use disks::{Contents, Opening};
use drawer::{Action, Drawer};
use icon::{Icon, Snapshot, Thing};
use menus::Command;
use prefs::{Editor, Topic};
use reader::Reader;
use system::DiskPrefs;

/// The rectangle of the Workbench's own window.
const ROOT: Rect = Rect::new(0, 11, Mode::HIRES.width, HEIGHT - 11);
const MOST_DISKS: usize = 100;

/// An event for the Workbench to handle. A `u32` is the number of a drawer's window or a text window.
#[derive(Clone, Debug)]
pub enum Message {
    Input(u32, Input),
    Command(u32, Command),
    Reader(u32, reader::Message),
    Prefs(Topic, prefs::Message),
    Insert(PathBuf),
    Start(usize, Task),
    AskToQuit,
    /// The disk thread has listed a drawer. The icons are the drawer's lineage.
    Listed(Vec<Icon>, Contents),
    Examined(PathBuf, Opening),
    DiskPrefsRead(String, DiskPrefs),
    /// Icons for the disks that a game is using.
    InUse(Vec<Icon>),
    Tell(&'static str, String),
    Done,
}

type Out = Outbox<Message>;

/// The Workbench program: its drawers, text windows and Prefs editors.
pub struct Workbench {
    applications: &'static [Application],
    surroundings: Surroundings,
    /// The open drawers. The first is the Workbench's own window.
    drawers: Vec<Drawer>,
    readers: Vec<Reader>,
    editors: Vec<Editor>,
    /// The number of the most recently opened window.
    opened: u32,
    prefs: Prefs,
    last_message: Option<String>,
}

impl Workbench {
    /// Creates the Workbench and inserts the `disks` immediately, which may block on file I/O.
    pub fn new(
        applications: &'static [Application],
        surroundings: Surroundings,
        disks: &[PathBuf],
    ) -> Result<Workbench, FileError> {
        let root = Drawer::new(0, Vec::new(), Snapshot { window: ROOT, scroll: Point::default(), shows_all: false });
        let mut workbench = Workbench {
            applications,
            surroundings,
            drawers: vec![root],
            readers: Vec::new(),
            editors: Vec::new(),
            opened: 0,
            prefs: Prefs::default(),
            last_message: None,
        };
        workbench.set_out_own_icons();
        for path in disks {
            workbench.insert(disks::insert(path)?).map_err(|cause| FileError::new(path, cause))?;
        }
        Ok(workbench)
    }

    /// Places the built-in icons down the right side, since disks are stacked down the left.
    fn set_out_own_icons(&mut self) {
        let games = self.applications.iter().enumerate();
        let editors =
            games.clone().filter_map(|(nth, game)| Some(Icon::new(game.editor?, Thing::Editor(nth), Art::Editor)));
        let mut icons: Vec<Icon> =
            games.map(|(nth, game)| Icon::new(game.name, Thing::Application(nth), game.art)).chain(editors).collect();
        icons
            .push(Icon::new("Saved games", Thing::SavedGames, Art::SavedGames).opening_at(Rect::new(70, 40, 450, 160)));
        icons.push(Icon::new("Prefs", Thing::PrefsDrawer, Art::Prefs).opening_at(Rect::new(130, 34, 346, 68)));
        for (row, icon) in (0..).zip(&mut icons) {
            icon.corner = Some(Point::new(564 - icon.frame().w / 2, 4 + 43 * row));
        }
        self.drawers[0].fill(WORKBENCH.into(), icons);
    }

    /// Adds icons for the disks, skipping any that are already inserted.
    fn insert(&mut self, disks: Vec<Icon>) -> Result<(), String> {
        let root = &mut self.drawers[0];
        for mut disk in disks {
            if root.icons.iter().all(|icon| icon.thing != disk.thing) {
                if root.icons.iter().filter(|icon| matches!(icon.thing, Thing::Disk(_))).count() == MOST_DISKS {
                    return Err(format!("the Workbench has room for {MOST_DISKS} disks"));
                }
                layout::stack(
                    &mut disk,
                    &root.icons,
                    Rect::new(0, 0, ROOT.w - drawer::BORDERS.x, ROOT.h - drawer::BORDERS.y),
                );
                root.icons.push(disk);
            }
        }
        Ok(())
    }

    fn drawer(&mut self, number: u32) -> Option<&mut Drawer> {
        self.drawers.iter_mut().find(|drawer| drawer.number == number)
    }

    fn say(&mut self, line: String, out: &mut Out) {
        self.last_message = Some(line.clone());
        out.announce(line);
    }

    fn handle_input(&mut self, number: u32, input: Input, out: &mut Out) {
        match self.drawer(number).and_then(|drawer| drawer.update(input)) {
            Some(Action::SelectHere) => {
                self.drawers
                    .iter_mut()
                    .filter(|other| other.number != number)
                    .for_each(|other| other.select(|_, _| false));
            }
            Some(Action::Open) => self.command(number, Command::Open, out),
            Some(Action::OpenParent) => self.command(number, Command::OpenParent, out),
            Some(Action::Close) => self.command(number, Command::Close, out),
            None => {}
        }
    }

    /// Applies one topic's settings from `prefs` to every screen, without saving them.
    fn try_out(&mut self, topic: Topic, prefs: &Prefs, out: &mut Out) {
        topic.copy(prefs, &mut self.prefs);
        out.use_prefs(self.prefs.clone());
        match topic {
            Topic::Sound => out.play(Cue::Step),
            Topic::Palette if !self.prefs.pens.are_legible() => {
                self.say("Too little contrast, so text is shown in black or white".into(), out);
            }
            _ => {}
        }
    }

    fn edit_prefs(&mut self, topic: Topic, message: prefs::Message, out: &mut Out) {
        let Some(index) = self.editors.iter().position(|editor| editor.topic == topic) else { return };
        match message {
            prefs::Message::Pen(pen) => self.editors[index].pen = pen,
            prefs::Message::Change(prefs) => self.try_out(topic, &prefs, out),
            prefs::Message::Use => drop(self.editors.remove(index)),
            prefs::Message::Cancel => {
                topic.copy(&self.editors.remove(index).before, &mut self.prefs);
                out.use_prefs(self.prefs.clone());
            }
            prefs::Message::Save => {
                self.editors.remove(index);
                let (Some(home), now) = (self.surroundings.home.clone(), self.prefs.clone()) else { return };
                out.wait_for(move || match Prefs::amend(&Prefs::path(&home), |stored| topic.copy(&now, stored)) {
                    Ok(()) => Message::Done,
                    Err(error) => Message::Tell("Prefs", format!("The settings apply, but were not saved.\n\n{error}")),
                });
            }
        }
    }

    fn with_menus<'a>(window: Window<'a, Message>, number: u32, drawer: Option<&Drawer>) -> Window<'a, Message> {
        let window = window.on_key(Key::Help, Message::Command(number, Command::Help));
        menus::menus(drawer)
            .into_iter()
            .fold(window, |window, menu| window.menu(menu.map(|command| Message::Command(number, command))))
    }
}

impl Program for Workbench {
    type Message = Message;

    fn mode(&self) -> Mode {
        Mode { palette: self.prefs.pens.palette(), ..Mode::HIRES }
    }

    fn name(&self) -> &'static str {
        WORKBENCH
    }

    /// Returns the text of the title bar. The memory figure is the screen's size at one byte per pixel.
    fn title(&self) -> String {
        let memory = disks::figure((Mode::HIRES.width * HEIGHT) as u64, self.prefs.look);
        let disks = self.drawers[0].icons.iter().filter(|icon| matches!(icon.thing, Thing::Disk(_))).count();
        format!("Workbench  {memory} graphics mem  {}", counted(disks, "disk"))
    }

    fn windows(&self) -> Vec<Window<'_, Message>> {
        let drawers = self.drawers.iter().map(|drawer| {
            let number = drawer.number;
            let close =
                if drawer.lineage.is_empty() { Message::AskToQuit } else { Message::Command(number, Command::Close) };
            Workbench::with_menus(
                drawer.window(move |input| Message::Input(number, input)).on_close(close),
                number,
                Some(drawer),
            )
        });
        let readers = self.readers.iter().map(|reader| {
            let number = reader.number;
            Workbench::with_menus(reader.window().map(move |message| Message::Reader(number, message)), number, None)
        });
        let editors = self.editors.iter().map(|editor| {
            let topic = editor.topic;
            let everywhere =
                [Item::new("Next Screen", 'M', Command::NextScreen), Item::new("Quit", 'Q', Command::Quit)];
            let menu = Menu::new("Workbench", everywhere).map(|command| Message::Command(0, command));
            editor.window(&self.prefs).map(move |message| Message::Prefs(topic, message)).menu(menu)
        });
        drawers.chain(readers).chain(editors).collect()
    }

    fn start(&mut self, _: &mut Out) {}

    fn update(&mut self, message: Message, out: &mut Out) {
        match message {
            Message::Input(number, input) => self.handle_input(number, input, out),
            Message::Command(number, command) => self.command(number, command, out),
            Message::Reader(number, message) => self.tell_reader(number, message, out),
            Message::Prefs(topic, message) => self.edit_prefs(topic, message, out),
            Message::Insert(path) => opening::on_disk(out, move || {
                Ok(Message::Examined(path.clone(), Opening::Disks(disks::insert(&path)?)))
            }),
            Message::Start(application, task) => self.start_application(application, task, out),
            Message::AskToQuit => {
                let request = EasyRequest::new("Workbench", "Do you really want to quit? Your games are kept.");
                out.ask(request.answer("_Quit", Message::Command(0, Command::Quit)).dismiss("_Cancel"));
            }
            Message::Listed(lineage, contents) => self.show_drawer(lineage, contents, out),
            Message::Examined(path, opening) => self.show_file(path, opening, out),
            Message::DiskPrefsRead(disk, taste) => self.offer_colours(&disk, taste, out),
            Message::Tell(title, text) => out.tell(title, text),
            // The user did not ask for these icons, so no error is shown if there is no room for them.
            Message::InUse(disks) => drop(self.insert(disks)),
            Message::Done => {}
        }
    }

    fn tick(&mut self, _: Attention, _: &mut Out) -> bool {
        self.drawers.iter_mut().fold(false, |changed, drawer| drawer.tick() | changed)
    }

    fn note_prefs(&mut self, prefs: &Prefs) {
        self.prefs = prefs.clone();
    }

    fn run_task(&mut self, task: Task, out: &mut Out) {
        match task {
            Task::Open(path) => self.open_file(path, out),
            Task::Insert(path) => out.wait_for(move || match volume::native_file(&path).map(disks::insert) {
                Some(Ok(disks)) => Message::InUse(disks),
                Some(Err(_)) | None => Message::Done,
            }),
            Task::Show | Task::Edit => {}
        }
    }

    fn status(&self) -> Map<String, Value> {
        let icons = || self.drawers.iter().flat_map(|drawer| &drawer.icons);
        let name = |icon: &Icon| Value::from(icon.name.as_str());
        Map::from_iter([
            ("icons".into(), icons().map(name).collect()),
            ("selected".into(), icons().filter(|icon| icon.is_selected).map(name).collect()),
            ("texts".into(), self.readers.iter().map(Reader::title).collect()),
        ])
    }
}
