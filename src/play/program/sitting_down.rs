//! Beginning a game, leaving it, and coming back to it.

use std::sync::Arc;

use super::{Out, Play};
use crate::engine::Workers;
use crate::game::{Date, Game, Roll, Rules, Seat, Series, derive_seed};
use crate::net::{Peer, Ticket};
use crate::play::current::CurrentGame;
use crate::play::lobby::{Lobby, Setup};
use crate::play::message::Message;
use crate::play::online::LinkEnd;
use crate::play::saving::{Autosaver, Autosaves, Provenance};
use crate::play::{documents, online};

impl<L: Lobby> Play<L> {
    /// Plays a game that is neither kept nor resumable.
    pub fn try_out(&mut self, mut setup: Setup<L::Rules>, workers: &Workers) {
        setup.seat_guests_here();
        let game = self.new_game(setup, None);
        self.sit_down(CurrentGame::new(game, self.next_seed, None, workers));
    }

    /// The lowest seat begins, unless another is to be `first`.
    fn new_game(&mut self, Setup { rules, entrants }: Setup<L::Rules>, first: Option<Seat>) -> Game<L::Rules> {
        let start = rules.start(self.next_seed);
        let start = if let Some(seat) = first { rules.begun_by(start, seat) } else { start };
        let mut game = Game::from_position(Arc::new(rules), entrants, start, Some(self.next_seed));
        // Guests have a share in the dice, so no seed gives their rolls.
        if (online::has_guests(&game) || self.hosting().is_some()) && <L::Rules as Rules>::Roll::has_die() {
            game = Game::from_position(game.rules().clone(), game.entrants.clone(), game.start().clone(), None);
        }
        self.next_seed = derive_seed(self.next_seed, 1);
        game.date = Some(if self.documents.home().is_some() { Date::now() } else { Date::today() });
        game
    }

    /// The first game to be played gets the `--record` file. Later ones must not replace it.
    pub(super) fn autosaver(
        &mut self,
        game: &Game<L::Rules>,
        source: Option<Provenance>,
        workers: &Workers,
    ) -> Autosaver {
        let autosaves = self.documents.home().map(Autosaves::new);
        Autosaver::new(
            game,
            autosaves.map(|autosaves| autosaves.slot(source, online::has_guests(game))),
            self.record.take(),
            &self.data_folder,
            workers,
        )
    }

    pub(super) fn begin(&mut self, game: Game<L::Rules>, source: Option<Provenance>, confirm: bool, workers: &Workers) {
        let autosaver = self.autosaver(&game, source, workers);
        let mut current = CurrentGame::new(game, self.next_seed, Some(autosaver), workers);
        (self.adjourned, current.table.confirm) = (None, confirm);
        self.sit_down(current);
    }

    pub(super) fn sit_down(&mut self, mut current: CurrentGame<L::View>) {
        current.resume(self.preferences.now.habits);
        current.keep_up();
        (self.current, self.dialog, self.calling, self.question) = (Some(current), None, None, None);
    }

    pub(super) fn resume(&mut self, out: &mut Out<L>) {
        let Some(mut current) = self.adjourned.take() else {
            return self.handle_document(documents::Message::Resume, out);
        };
        match current.online.as_mut().map_or(Ok(()), |online| online.peer_mut().take_up()) {
            Ok(()) => self.sit_down(current),
            Err(why) => {
                out.tell("Resume", why);
                self.adjourned = Some(current);
            }
        }
    }

    pub(super) fn leave_table(&mut self, out: &mut Out<L>) {
        (self.dialog, self.calling, self.question) = (None, None, None);
        match self.current.take() {
            Some(current) if current.is_trial() => {}
            Some(mut current) if current.game().outcome().is_none() => {
                self.discard_unused_ticket(&current, &out.workers);
                current.adjourn();
                self.adjourned = Some(current);
            }
            Some(finished) => {
                drop(finished);
                out.within(Message::Document, |out| self.documents.seek_resumable::<L>(false, out));
            }
            None => {}
        }
    }

    /// A network game that has not begun is resumed from memory or not at all, and resuming writes its ticket again.
    fn discard_unused_ticket(&self, current: &CurrentGame<L::View>, workers: &Workers) {
        if let (Some(online), Some(home)) = (&current.online, self.documents.home())
            && online.is_gathering()
            && let Some(path) = online.peer().ticket().path(home, online.game())
        {
            self.data_folder.replace(path, workers, Ticket::discard);
        }
    }

    pub(super) fn play(&mut self, out: &mut Out<L>) {
        if let Some(setup) = self.lobby.setup() {
            let game = self.new_game(setup, None);
            self.meet_people_of(&game, &out.workers);
            if online::has_guests(&game) {
                self.host(game, out);
            } else {
                self.begin(game, None, true, &out.workers);
            }
            self.store_preferences(&out.workers);
        }
    }

    /// A rematch, which the next seat begins.
    pub(super) fn play_again(&mut self, workers: &Workers) {
        let Some(last) = &self.current else { return };
        let (rules, entrants) = (L::Rules::clone(last.game().rules()), last.game().entrants.clone());
        let began = rules.to_move(last.game().start());
        let first = rules.seats().into_iter().find(|&seat| seat > began);
        let mut setup = Setup { rules, entrants };
        if last.online.is_none() {
            setup.seat_guests_here();
        }
        let game = self.new_game(setup, first);
        match self.online().map(|online| &mut online.side) {
            Some(LinkEnd::Host(host)) => return host.rematch(game),
            Some(LinkEnd::Guest(guest)) => return guest.talk("Shall we play again?"),
            None => {}
        }
        let Some(last) = self.current.take() else { return };
        if last.is_trial() {
            let mut trial = CurrentGame::new(game, self.next_seed, None, workers);
            trial.table.confirm = last.table.confirm;
            self.sit_down(trial);
        } else {
            self.begin(game, None, last.table.confirm, workers);
        }
    }
}
