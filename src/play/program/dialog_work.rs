//! The program's side of the dialogs: choosing people, and looking at their results.

use std::path::PathBuf;

use super::{Out, Play};
use crate::engine::Workers;
use crate::files::Stored;
use crate::game::{Entrant, Game, Name, Role, Rules, Seat};
use crate::play::current::CurrentGame;
use crate::play::dialogs::{self, Dialog};
use crate::play::lobby::Lobby;
use crate::play::message::{Command, Message};
use crate::play::picker::{self, Picker};
use crate::play::results::{GamesMessage, GamesWindow, LadderMessage, LadderWindow};
use crate::play::saving::People;
use crate::play::{documents, habits, table};

impl<L: Lobby> Play<L> {
    pub(super) fn tell_dialog(&mut self, message: dialogs::Message, out: &mut Out<L>) {
        use dialogs::Message::{Games, Ladder, Options, Picker};
        match message {
            dialogs::Message::People(seat, read) => {
                match read {
                    Ok(people) => self.people = people,
                    Err(note) => out.tell(L::TITLE, note),
                }
                self.open_picker(seat);
            }
            dialogs::Message::Network(message) => self.tell_network(message, out),
            Picker(picker::Message::Choose(entrant)) => self.seat_choice(entrant, &out.workers),
            Picker(picker::Message::Forget(name)) => self.forget(name, &out.workers),
            Options(habits::Message::Habits(habits)) => self.set_habits(habits, &out.workers),
            Options(habits::Message::Sound(sound)) => self.set_sound(sound, out),
            Games(GamesMessage::Open(path)) => self.open_listed(path, out),
            Games(GamesMessage::Ladder) => self.open_ladder(&out.workers),
            Ladder(LadderMessage::Games) => self.open_games(&out.workers),
            Ladder(LadderMessage::Play(entrants)) => {
                self.leave_table(out);
                self.lobby.set_duel(entrants);
                self.play(out);
            }
            Picker(picker::Message::Cancel)
            | dialogs::Message::Pieces(None)
            | Options(habits::Message::Close)
            | Games(GamesMessage::Close)
            | Ladder(LadderMessage::Close) => self.dialog = None,
            message => {
                if let Some(dialog) = &mut self.dialog {
                    dialog.update(message, &out.workers);
                }
            }
        }
    }

    /// The other game, or another copy of this one, may have met somebody since the list was last read.
    pub(super) fn seek_people(&mut self, seat: Seat, out: &mut Out<L>) {
        match self.documents.home().map(People::path) {
            Some(path) => out.wait_for(move || Message::Dialog(dialogs::Message::People(seat, People::load(&path)))),
            None => self.open_picker(seat),
        }
    }

    fn open_picker(&mut self, seat: Seat) {
        let takes_guest = self.current.is_none() || self.hosting().is_some();
        let lineup = self.current.as_ref().and_then(|current| current.table.proposed()).unwrap_or(self.lobby.lineup());
        self.dialog = Some(Dialog::Picker(Picker::new(
            seat,
            lineup.entrants()[seat].clone(),
            self.people.by_alphabet(),
            takes_guest,
        )));
    }

    fn seat_choice(&mut self, entrant: Entrant, workers: &Workers) {
        let Some(Dialog::Picker(Picker { seat, .. })) = self.dialog.take() else { return };
        self.meet(entrant.name.iter().cloned().collect(), workers);
        match &mut self.current {
            Some(current) => current.table.update(table::Message::Propose(seat, entrant), &mut current.session),
            None => self.lobby.seat(seat, entrant),
        }
    }

    pub(super) fn meet_people_of(&mut self, game: &Game<L::Rules>, workers: &Workers) {
        let people = game.rules().seats().into_iter().map(|seat| &game.entrants[seat]).filter(|one| one.is_human());
        self.meet(people.filter_map(|person| person.name.clone()).collect(), workers);
    }

    fn meet(&mut self, names: Vec<Name>, workers: &Workers) {
        if !names.is_empty() {
            self.change_people(workers, move |people| names.iter().for_each(|name| people.meet(name)));
        }
    }

    /// Whoever is forgotten also gives up their seats in the requester, or the next game would bring them back.
    fn forget(&mut self, name: Name, workers: &Workers) {
        for seat in Seat::ALL {
            if self.lobby.lineup().entrants()[seat].name.as_ref().is_some_and(|seated| seated.is_like(&name)) {
                self.lobby.seat(seat, Entrant::HUMAN);
            }
        }
        self.change_people(workers, move |people| people.forget(&name));
        if let Some(Dialog::Picker(Picker { seat, .. })) = self.dialog {
            self.open_picker(seat);
        }
    }

    fn change_people(&mut self, workers: &Workers, change: impl Fn(&mut People) + Send + 'static) {
        change(&mut self.people);
        self.data_folder.amend(workers, move |home| People::amend(&People::path(home), &change));
    }

    /// A game is played in one place at a time, or it would have two results.
    fn open_listed(&mut self, path: PathBuf, out: &mut Out<L>) {
        let Some(Dialog::Games(games)) = &self.dialog else { return };
        let is_listed = |game: &Option<CurrentGame<L::View>>| {
            game.as_ref().is_some_and(|game| game.game().outcome().is_none() && games.is_record_of(&path, game.game()))
        };
        if is_listed(&self.current) {
            self.dialog = None;
        } else if is_listed(&self.adjourned) {
            self.command(Command::Resume, out);
        } else {
            self.handle_document(documents::Message::OpenUnlessHeld(path), out);
        }
    }

    pub(super) fn open_games(&mut self, workers: &Workers) {
        self.dialog = Some(Dialog::Games(Box::new(GamesWindow::new())));
        self.results.refresh::<L::Rules>(workers);
    }

    pub(super) fn open_ladder(&mut self, workers: &Workers) {
        let (entrants, seats) = match &self.current {
            Some(current) => (&current.game().entrants, current.game().rules().seats()),
            None => (
                self.lobby.lineup().entrants(),
                self.lobby.setup().map(|setup| setup.rules.seats()).unwrap_or_default(),
            ),
        };
        let people = seats.into_iter().map(|seat| &entrants[seat]).filter(|entrant| entrant.role == Role::Human);
        self.dialog = Some(Dialog::Ladder(LadderWindow::new(people.map(Entrant::name::<L::Rules>))));
        self.results.refresh::<L::Rules>(workers);
    }
}
