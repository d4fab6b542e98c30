//! The handlers for the Workbench's menu commands.

use std::path::Path;

use super::icon::{Icon, Thing};
use super::menus::{ABOUT, Command, HELP, disk_meant};
use super::opening::on_disk;
use super::prefs::Topic;
use super::system::DiskPrefs;
use super::{Message, Out, Workbench, disks};
use crate::engine::{Prefs, Request, Task};
use crate::intuition::{FileRequest, Purpose};

/// The most selected icons that one Open command opens.
const MOST_OPENED: usize = 8;

impl Workbench {
    /// Runs a menu command. `number` identifies the window whose menu was used.
    pub(super) fn command(&mut self, number: u32, command: Command, out: &mut Out) {
        match command {
            Command::Insert => {
                let last = self.drawers[0].icons.iter().rev().find_map(|icon| icon.thing.path());
                let request =
                    FileRequest::new("Insert a disk or an archive", Purpose::Open, last.and_then(Path::parent), "");
                out.pick_file(
                    request.with_place("Game data", self.surroundings.home.as_deref()).taking_volumes(|_| true),
                    Message::Insert,
                );
            }
            Command::LastMessage => {
                out.announce(self.last_message.clone().unwrap_or("There has been no message".into()));
            }
            Command::NextScreen => out.swap_screens(),
            Command::Help => out.tell("Workbench", HELP),
            Command::About => out.tell("About", ABOUT),
            Command::Quit => out.request(Request::Quit),
            Command::Close => {
                self.drawers.retain(|drawer| drawer.number != number || drawer.lineage.is_empty());
                self.readers.retain(|reader| reader.number != number);
            }
            _ => self.command_drawer(number, command, out),
        }
    }

    fn command_drawer(&mut self, number: u32, command: Command, out: &mut Out) {
        let Some(drawer) = self.drawer(number) else { return };
        let (mut lineage, disk) = (drawer.lineage.clone(), disk_meant(drawer).cloned());
        let selected: Vec<Icon> = drawer.selected().take(MOST_OPENED).cloned().collect();
        match (command, disk) {
            (Command::OpenParent, _) => {
                lineage.pop();
                self.open_drawer(lineage, out);
            }
            (Command::Update, _) => self.list(lineage, out),
            (Command::ShowAll(shows_all), _) => {
                drawer.snapshot.shows_all = shows_all;
                self.list(lineage, out);
            }
            (Command::SelectContents, _) => drawer.select(|_, _| true),
            (Command::CleanUp, _) => drawer.clean_up(),
            (Command::Open, _) => selected.into_iter().for_each(|icon| self.open(&lineage, icon, out)),
            (Command::Information, _) => {
                if let Some(path) = selected.iter().find_map(|icon| icon.thing.path()).map(Path::to_owned) {
                    on_disk(out, move || Ok(Message::Tell("Information", disks::describe(&path)?)));
                }
            }
            (Command::PlayBoards, Some(Icon { thing: Thing::Disk(path), .. })) => {
                if let Some(application) =
                    self.applications.iter().position(|application| !application.boards.is_empty())
                {
                    self.start_application(application, Task::Open(path), out);
                }
            }
            (Command::UseColours, Some(Icon { thing: Thing::Disk(path), name, .. })) => {
                on_disk(out, move || Ok(Message::DiskPrefsRead(name, disks::taste(&path)?)));
            }
            (Command::Eject, Some(disk)) => {
                self.drawers.retain(|drawer| drawer.lineage.first().is_none_or(|top| top.thing != disk.thing));
                self.drawers[0].icons.retain(|icon| icon.thing != disk.thing);
            }
            _ => {}
        }
    }

    /// Applies a disk's colours and pointer at once, and opens the Palette editor to keep or cancel them.
    pub(super) fn offer_colours(&mut self, disk: &str, DiskPrefs { pens, pointer }: DiskPrefs, out: &mut Out) {
        if pens.is_none() && pointer.is_none() {
            let places = "A system disk keeps them in Prefs/Env-Archive/Sys or in Devs/system-configuration.";
            return out.tell("Colours", format!("{disk} has no colours of its own.\n\n{places}"));
        }
        self.open_editor(Topic::Palette);
        self.try_out(
            Topic::Palette,
            &Prefs { pens: pens.unwrap_or(self.prefs.pens), pointer, ..Prefs::default() },
            out,
        );
    }
}
