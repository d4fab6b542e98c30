//! Opening icons: starting games, listing drawers and showing files.

use std::path::PathBuf;

use super::disks::{self, Contents, Opening};
use super::drawer::Drawer;
use super::icon::{Icon, Snapshot, Thing};
use super::menus::Command;
use super::prefs::{Editor, Topic};
use super::reader::{self, Document, Reader};
use super::{Message, Out, Workbench};
use crate::engine::Task;
use crate::files::{FileError, file_name};
use crate::graphics::{Point, Rect};
use crate::intuition::EasyRequest;

const MOST_WINDOWS: usize = 32;

/// Runs `work` on the disk thread, and shows any error in a requester.
pub fn on_disk(out: &mut Out, work: impl FnOnce() -> Result<Message, FileError> + Send + 'static) {
    let tell = |FileError { path, cause }| Message::Tell("Workbench", format!("{}:\n{cause}.", file_name(&path)));
    out.wait_for(move || work().unwrap_or_else(tell));
}

impl Workbench {
    /// Opens an icon. `lineage` is the lineage of the drawer that contains it.
    pub(super) fn open(&mut self, lineage: &[Icon], icon: Icon, out: &mut Out) {
        match icon.thing {
            Thing::Application(nth) => self.start_application(nth, Task::Show, out),
            Thing::Editor(nth) => self.start_application(nth, Task::Edit, out),
            Thing::Prefs(topic) => self.open_editor(topic),
            Thing::File(path) => self.open_file(path, out),
            Thing::SavedGames => self.list(vec![icon], out),
            Thing::PrefsDrawer | Thing::Disk(_) | Thing::Drawer(_) => {
                self.open_drawer([lineage, &[icon]].concat(), out);
            }
        }
    }

    pub(super) fn open_file(&self, path: PathBuf, out: &mut Out) {
        let applications = self.applications;
        on_disk(out, move || Ok(Message::Examined(path.clone(), disks::examine(&path, applications)?)));
    }

    pub(super) fn tell_reader(&mut self, number: u32, message: reader::Message, out: &mut Out) {
        let reader = self.readers.iter_mut().find(|reader| reader.number == number);
        match reader.and_then(|reader| reader.update(message)) {
            Some(reader::Action::Close) => self.command(number, Command::Close, out),
            Some(reader::Action::Say(line)) => self.say(line, out),
            Some(reader::Action::Read { from, link, page, line }) => on_disk(out, move || {
                Ok(Message::Reader(number, reader::Message::Read(Document::linked(&from, &link)?.into(), page, line)))
            }),
            None => {}
        }
    }

    pub(super) fn start_application(&self, nth: usize, task: Task, out: &mut Out) {
        let (application, surroundings) = (&self.applications[nth], self.surroundings.clone());
        out.start(application.name, task, move || (application.prepare)(surroundings));
    }

    pub(super) fn open_editor(&mut self, topic: Topic) {
        match self.editors.iter_mut().find(|editor| editor.topic == topic) {
            Some(editor) => editor.summons += 1,
            None => self.editors.push(Editor { topic, before: self.prefs.clone(), pen: 0, summons: 0 }),
        }
    }

    fn window_of(&mut self, lineage: &[Icon]) -> Option<&mut Drawer> {
        let thing = lineage.last().map(|icon| &icon.thing);
        self.drawers.iter_mut().find(|drawer| drawer.lineage.last().map(|icon| &icon.thing) == thing)
    }

    pub(super) fn open_drawer(&mut self, lineage: Vec<Icon>, out: &mut Out) {
        match self.window_of(&lineage) {
            Some(drawer) => drawer.summons += 1,
            None => self.list(lineage, out),
        }
    }

    /// Reads a drawer's contents on the disk thread, then opens or refreshes its window.
    pub(super) fn list(&mut self, lineage: Vec<Icon>, out: &mut Out) {
        let Some(Icon { thing, snapshot, .. }) = lineage.last().cloned() else { return };
        let shows_all = self
            .window_of(&lineage)
            .map(|drawer| drawer.snapshot)
            .or(snapshot)
            .is_some_and(|snapshot| snapshot.shows_all);
        let (applications, look, home) = (self.applications, self.prefs.look, self.surroundings.home.clone());
        on_disk(out, move || {
            let contents = match thing {
                Thing::PrefsDrawer => Contents { title: "Prefs".into(), icons: Icon::of_prefs(), remark: None },
                Thing::SavedGames => disks::saved_games(home.as_deref(), applications),
                _ => disks::contents(&thing, shows_all, look, applications)?,
            };
            Ok(Message::Listed(lineage, contents))
        });
    }

    /// Allocates a number for a new window. If too many are open, tells the user and returns `None`.
    fn next_number(&mut self, out: &mut Out) -> Option<u32> {
        if self.drawers.len() + self.readers.len() >= MOST_WINDOWS {
            self.say(format!("{MOST_WINDOWS} windows are open: close one first"), out);
            return None;
        }
        self.opened += 1;
        Some(self.opened)
    }

    pub(super) fn show_drawer(
        &mut self,
        lineage: Vec<Icon>,
        Contents { title, icons, remark }: Contents,
        out: &mut Out,
    ) {
        if let Some(drawer) = self.window_of(&lineage) {
            drawer.summons += 1;
            drawer.fill(title, icons);
        } else if let Some(number) = self.next_number(out) {
            let nth = (self.drawers.len() as i32 - 1) % 8;
            let window = Rect::new(104 + 16 * nth, 26 + 12 * nth, 410, 120);
            let snapshot = lineage.last().and_then(|icon| icon.snapshot);
            let mut drawer = Drawer::new(
                number,
                lineage,
                snapshot.unwrap_or(Snapshot { window, scroll: Point::default(), shows_all: false }),
            );
            if snapshot.is_none() {
                drawer.make_room_for(&icons);
            }
            drawer.fill(title, icons);
            self.drawers.push(drawer);
        }
        if let Some(remark) = remark {
            self.say(remark, out);
        }
    }

    pub(super) fn show_file(&mut self, path: PathBuf, opening: Opening, out: &mut Out) {
        let name = file_name(&path);
        match opening {
            Opening::Disks(disks) => match (disks.first().cloned(), self.insert(disks)) {
                (_, Err(cause)) => out.tell("Workbench", format!("{name} was not inserted: {cause}.")),
                (first, Ok(())) => first.into_iter().for_each(|disk| self.open(&[], disk, out)),
            },
            Opening::Play(application) => self.start_application(application, Task::Open(path), out),
            Opening::Text(_) if let Some(reader) = self.readers.iter_mut().find(|reader| reader.path() == path) => {
                reader.summons += 1;
            }
            Opening::Text(document) => {
                if let Some(number) = self.next_number(out) {
                    self.readers.push(Reader::new(number, document));
                }
            }
            Opening::Program(application) => {
                let text = format!("{name} is an Amiga program, and nothing from a disk is ever run.");
                match (application, path.parent()) {
                    (Some(application), Some(drawer)) => {
                        let request = EasyRequest::new("Workbench", text + "\n\nPlay this drawer's boards?");
                        out.ask(
                            request
                                .answer("_Play", Message::Start(application, Task::Open(drawer.into())))
                                .dismiss("_Cancel"),
                        );
                    }
                    _ => out.tell("Workbench", text),
                }
            }
            Opening::Unknown => {
                out.tell("Workbench", format!("{name} is neither a text, nor a game's file, nor a disk."));
            }
        }
    }
}
