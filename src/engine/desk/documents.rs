//! Opening and saving records and screenshots, at the user's request.

use std::path::{Path, PathBuf};

use super::dialogs::FileUse;
use super::{Command, Desk, Message};
use crate::engine::storage::Occupant;
use crate::engine::{Lobby, Opened};
use crate::files::{BadRecord, read_record, write_atomically};
use crate::game::{Game, Rules, record};
use crate::intuition::{EasyRequest, FileRequest, Purpose};

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

impl<L: Lobby> Desk<L> {
    fn file_request(&self, title: &'static str, purpose: Purpose, file: &str) -> FileRequest {
        FileRequest::new(title, purpose, self.document.as_deref().and_then(Path::parent), file)
    }

    pub(super) fn pick_record_to_open(&mut self) {
        self.pick_file(self.file_request("Open a saved game", Purpose::Open, ""), FileUse::OpenRecord);
    }

    pub(super) fn pick_record_to_save(&mut self) {
        let name = self.document.as_deref().map(file_name).unwrap_or_default();
        self.pick_file(self.file_request("Save the game", Purpose::Save, &name), FileUse::SaveRecord);
    }

    pub fn save_picture(&mut self, png: Vec<u8>) {
        self.pick_file(self.file_request("Save a screenshot", Purpose::Save, ""), FileUse::SavePicture(png));
    }

    pub(super) fn open_file(&mut self, path: PathBuf) {
        let record = read_record(&path).map(Game::without_commands);
        self.open(path, record);
    }

    pub(super) fn open(&mut self, path: PathBuf, record: Opened<L::Rules>) {
        match record {
            Ok(game) => {
                self.begin(&game, false);
                self.document = Some(path);
            }
            Err(BadRecord::Unreadable(error)) => {
                self.ask(EasyRequest::notice("Open", format!("{}:\n{}", file_name(&path), error.cause)));
            }
            Err(BadRecord::Damaged { problem, good_part }) => {
                let text = format!("{}, line {}:\n{}.", file_name(&path), problem.line, problem.message);
                let request = match good_part.map(|game| game.turns().len()) {
                    Some(turns) => EasyRequest::new("Open", format!("{text}\n\nThe first {turns} turns are good."))
                        .answer("_Open those", Message::Command(Command::OpenGoodPart(path)))
                        .dismiss("_Cancel"),
                    None => EasyRequest::notice("Open", text),
                };
                self.ask(request);
            }
        }
    }

    pub(super) fn open_good_part(&mut self, path: &Path) {
        match read_record::<L::Rules>(path) {
            Err(BadRecord::Damaged { good_part: Some(game), .. }) => self.begin(&game.without_commands(), false),
            _ => self.open_file(path.into()),
        }
    }

    pub(super) fn save_record(&mut self, path: PathBuf) {
        let Some(game) = self.sitting.as_ref().map(|sitting| sitting.table.game()) else { return };
        let text = record::write(game).into_bytes();
        match Occupant::of(&path) {
            Occupant::Nothing => self.write(path.clone(), &text),
            Occupant::Game(held) if game.continues(&held) => self.write(path.clone(), &text),
            Occupant::Game(held) => {
                let holds = format!("holds a game of {} turns", held.turns().len());
                self.ask_to_replace(path.clone(), &holds, text);
            }
            Occupant::Other(why) => {
                let (name, game) = (file_name(&path), L::Rules::NAME);
                let text = format!(
                    "{name} is not a sound {game} record, so it will not be replaced. Save under another name.\n\n({why})"
                );
                return self.ask(EasyRequest::notice("Save", text));
            }
        }
        self.document = Some(path);
    }

    pub(super) fn save_png(&mut self, mut path: PathBuf, png: Vec<u8>) {
        // With its own extension, a picture can never replace a record or a Boards file.
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            path.add_extension("png");
        }
        if path.exists() { self.ask_to_replace(path, "exists", png) } else { self.write(path, &png) }
    }

    fn ask_to_replace(&mut self, path: PathBuf, state: &str, bytes: Vec<u8>) {
        let request = EasyRequest::new("Save", format!("{} {state} already.", file_name(&path)));
        self.ask(request.answer("_Replace", Message::Command(Command::Replace(path, bytes))).dismiss("_Cancel"));
    }

    pub(super) fn write(&mut self, path: PathBuf, bytes: &[u8]) {
        let name = file_name(&path);
        match write_atomically(&path, bytes) {
            Ok(()) => self.announce(format!("Saved {name}")),
            Err(error) => self.ask(EasyRequest::notice("Save", format!("{name} was not saved:\n{}", error.cause))),
        }
    }
}
