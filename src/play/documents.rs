//! Opening and saving records and screenshots, at the user's request.

use std::path::{Path, PathBuf};

use super::lobby::Lobby;
use super::options::Opened;
use super::saving::{Autosaves, Provenance, RecordContents, Resumable};
use super::view::TableView;
use crate::engine::Outbox;
use crate::files::{BadRecord, FileError, Lock, file_name, holds_record, read_record, write_atomically};
use crate::game::{Game, Playable, Rules, record};
use crate::intuition::{EasyRequest, FileRequest, Purpose};
use crate::net::Ticket;

/// `M` is what the lobby makes of a file of its own kind.
#[derive(Clone)]
pub enum Message<R: Rules, M> {
    Open(PathBuf),
    OpenUnlessHeld(PathBuf),
    Held,
    Load(PathBuf),
    Loaded(M),
    Read(Provenance, Box<Opened<R>>),
    /// An autosave, with its tickets if it is a network game.
    Resumed(Provenance, Box<Game<R>>, Result<Vec<Ticket>, FileError>),
    OpenGoodPart(Box<Game<R>>),
    Resume,
    /// What there is to resume, and whether the user has asked for it.
    Sought(Box<Resumable<R>>, bool),
    SaveAs(PathBuf),
    Picture(Vec<u8>),
    SavePictureAs(PathBuf, Vec<u8>),
    /// A file is in the way, with what it does: "exists".
    InTheWay(PathBuf, String, Vec<u8>),
    Write(PathBuf, Vec<u8>),
    Written(PathBuf, Result<(), FileError>),
    Refused(String),
}

/// What the program is to do.
pub enum Action<R: Rules, M> {
    /// Play this game, which may be all that a file holds.
    Play(Box<Game<R>>, Option<Provenance>),
    Online(Box<Game<R>>, Provenance, Vec<Ticket>),
    Lobby(M),
}

type MessageOf<L> = Message<<L as Lobby>::Rules, <L as Lobby>::Message>;
type Out<L> = Outbox<MessageOf<L>>;

pub struct Documents {
    /// The user's data folder.
    home: Option<PathBuf>,
    /// The record that was last opened or saved.
    last: Option<PathBuf>,
    has_resumable: bool,
}

impl Documents {
    pub fn new(home: Option<PathBuf>) -> Documents {
        Documents { home, last: None, has_resumable: false }
    }

    pub fn home(&self) -> Option<&Path> {
        self.home.as_deref()
    }

    /// Whether an unfinished game was among the autosaves, when they were last looked through.
    pub fn has_resumable(&self) -> bool {
        self.has_resumable
    }

    fn request(&self, title: &'static str, purpose: Purpose, file: &str) -> FileRequest {
        let drawer = self.last.as_deref().and_then(Path::parent);
        FileRequest::new(title, purpose, drawer, file).with_place("Game data", self.home())
    }

    pub fn pick_to_open<L: Lobby>(&self, out: &mut Out<L>) {
        let request = self.request("Open a saved game", Purpose::Open, "");
        out.pick_file(if L::SEARCHES_VOLUMES { request.taking_volumes(L::recognises) } else { request }, Message::Open);
    }

    pub fn pick_to_load<L: Lobby>(&self, title: &'static str, drawer: Option<PathBuf>, out: &mut Out<L>) {
        let request = FileRequest::new(title, Purpose::Open, drawer.as_deref(), "");
        let request = if L::SEARCHES_VOLUMES { request.taking_volumes(|_| true) } else { request };
        out.pick_file(request.with_place("Game data", self.home()), Message::Load);
    }

    pub fn pick_to_save<L: Lobby>(&self, out: &mut Out<L>) {
        let name = self.last.as_deref().map(file_name).unwrap_or_default();
        out.pick_file(self.request("Save the game", Purpose::Save, &name), Message::SaveAs);
    }

    /// Looks for the latest unfinished game, and takes it up if the user `has_asked`.
    pub fn seek_resumable<L: Lobby>(&self, has_asked: bool, out: &mut Out<L>) {
        if let Some(autosaves) = self.home().map(Autosaves::new) {
            out.wait_for(move || Message::Sought(Box::new(autosaves.resumable()), has_asked));
        }
    }

    /// `game` is the one at the table.
    pub fn update<L: Lobby>(
        &mut self,
        message: MessageOf<L>,
        game: Option<&Game<L::Rules>>,
        out: &mut Out<L>,
    ) -> Option<Action<L::Rules, L::Message>> {
        match message {
            // A file opens as what it is. If it is neither, the complaint is the one that the user expects.
            Message::Open(path) => out.wait_for(|| read::<L>(!holds_record(&path) && L::recognises(&path), path)),
            Message::Load(path) => out.wait_for(|| read::<L>(!holds_record(&path), path)),
            Message::OpenUnlessHeld(path) => {
                let home = self.home.clone();
                out.wait_for(move || match read::<L>(false, path) {
                    Message::Read(source, _) if Lock::is_held(&source.path) => Message::Held,
                    Message::Read(source, opened) => match *opened {
                        Ok(game) => resumed(source, game, home.as_deref()),
                        damaged => Message::Read(source, Box::new(damaged)),
                    },
                    other => other,
                });
            }
            Message::Held => out.tell("Open", "Another copy of the program is playing that game."),
            Message::Loaded(message) => return Some(Action::Lobby(message)),
            Message::Read(source, opened) => match *opened {
                Ok(game) => {
                    self.last = Some(source.path.clone());
                    return Some(Action::Play(Box::new(game), Some(source)));
                }
                Err(bad) => out.ask(complaint(&source.path, bad)),
            },
            Message::Resumed(source, game, Ok(tickets)) if !tickets.is_empty() => {
                return Some(Action::Online(game, source, tickets));
            }
            Message::Resumed(source, game, tickets) => {
                if let Err(error) = tickets {
                    out.tell(
                        "Resume",
                        format!("Its invitation cannot be read, so the game goes on here alone.\n\n{error}"),
                    );
                }
                return Some(Action::Play(game, Some(source)));
            }
            Message::OpenGoodPart(game) => return Some(Action::Play(game, None)),
            Message::Resume => self.seek_resumable::<L>(true, out),
            Message::Sought(resumable, has_asked) => return self.offer::<L>(*resumable, has_asked, out),
            Message::SaveAs(path) => {
                let game = game?.clone();
                self.last = Some(path.clone());
                out.wait_for(move || save_record(path, &game));
            }
            Message::Picture(png) => {
                let request = self.request("Save a screenshot", Purpose::Save, "");
                out.pick_file(request, |path| Message::SavePictureAs(path, png));
            }
            Message::SavePictureAs(path, png) => out.wait_for(|| save_picture(path, png)),
            Message::InTheWay(path, does, bytes) => {
                let request = EasyRequest::new("Save", format!("{} {does} already.", file_name(&path)));
                out.ask(request.answer("_Replace", Message::Write(path, bytes)).dismiss("_Cancel"));
            }
            Message::Write(path, bytes) => out.wait_for(move || write(path, &bytes)),
            Message::Written(path, Ok(())) => out.announce(format!("Saved {}", file_name(&path))),
            Message::Written(path, Err(error)) => {
                out.tell("Save", format!("{} was not saved:\n{}", file_name(&path), error.cause));
            }
            Message::Refused(why) => out.tell("Save", why),
        }
        None
    }

    fn offer<L: Lobby>(
        &mut self,
        Resumable { latest, damage }: Resumable<L::Rules>,
        has_asked: bool,
        out: &mut Out<L>,
    ) -> Option<Action<L::Rules, L::Message>> {
        self.has_resumable = latest.is_some();
        match (latest, damage) {
            (Some(latest), Some(damage)) => {
                let resume = Message::Sought(Box::new(Resumable { latest: Some(latest), damage: None }), true);
                out.ask(EasyRequest::new("Resume", damage).answer("_Resume", resume).dismiss("_Later"));
            }
            (None, Some(damage)) => out.tell("Resume", damage),
            (Some((source, game)), None) if has_asked => {
                let home = self.home.clone();
                out.wait_for(move || resumed(source, game, home.as_deref()));
            }
            (Some((_, game)), None) => {
                out.announce(format!("Resume: turn {} of {}", game.turns().len() + 1, L::View::title(game.rules())));
            }
            (None, None) if has_asked => out.tell("Resume", "Another copy of the program has taken up that game."),
            (None, None) => {}
        }
        None
    }
}

fn read<L: Lobby>(is_for_lobby: bool, path: PathBuf) -> MessageOf<L> {
    if is_for_lobby {
        return Message::Loaded(L::load(path));
    }
    let source = Provenance::of(path);
    let opened = read_record(&source.path).map(|reading| reading.game);
    Message::Read(source, Box::new(opened))
}

fn resumed<R: Playable, M>(source: Provenance, game: Game<R>, home: Option<&Path>) -> Message<R, M> {
    let tickets = match home {
        Some(home) if game.outcome().is_none() => Ticket::find(home, &game),
        _ => Ok(Vec::new()),
    };
    Message::Resumed(source, Box::new(game), tickets)
}

fn complaint<R: Rules, M: Clone>(path: &Path, bad: BadRecord<R>) -> EasyRequest<Message<R, M>> {
    let (problem, good_part) = match bad {
        BadRecord::Unreadable(error) => {
            return EasyRequest::notice("Open", format!("{}:\n{}", file_name(path), error.cause));
        }
        BadRecord::Newer(problem) => (problem, None),
        BadRecord::Damaged { problem, good_part } => (problem, good_part),
    };
    let text = format!("{}, line {}:\n{}.", file_name(path), problem.line, problem.message);
    match good_part {
        Some(game) => EasyRequest::new("Open", format!("{text}\n\nThe first {} turns are good.", game.turns().len()))
            .answer("_Open those", Message::OpenGoodPart(game))
            .dismiss("_Cancel"),
        None => EasyRequest::notice("Open", text),
    }
}

fn save_record<R: Playable, M>(path: PathBuf, game: &Game<R>) -> Message<R, M> {
    let text = record::write(game).into_bytes();
    match RecordContents::of(&path) {
        _ if Lock::is_held(&path) => Message::Refused(format!(
            "{} is the autosave of a running game. Save under another name.",
            file_name(&path)
        )),
        RecordContents::Nothing => write(path, &text),
        RecordContents::Game(held) if game.continues(&held) => write(path, &text),
        RecordContents::Game(held) => {
            Message::InTheWay(path, format!("holds a game of {} turns", held.turns().len()), text)
        }
        RecordContents::Other(why) => Message::Refused(format!(
            "{} is not just a sound {} record, so it will not be replaced. Save under another name.\n\n({why})",
            file_name(&path),
            R::NAME
        )),
    }
}

fn save_picture<R: Rules, M>(mut path: PathBuf, png: Vec<u8>) -> Message<R, M> {
    // With its own extension, a picture can never replace a record or a Boards file.
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        path.add_extension("png");
    }
    if path.exists() { Message::InTheWay(path, "exists".into(), png) } else { write(path, &png) }
}

fn write<R: Rules, M>(path: PathBuf, bytes: &[u8]) -> Message<R, M> {
    let result = write_atomically(&path, bytes);
    Message::Written(path, result)
}
