//! Looking after a game without being asked: autosave, `--record`, preferences, and computers that fail.

use super::{Desk, Message, Sitting};
use crate::engine::storage::{Autosaves, check_record_file, record_scribe};
use crate::engine::table::{self, Table};
use crate::engine::{Lobby, TableView};
use crate::files::FileError;
use crate::game::{Entrant, Roster, Rules};
use crate::intuition::EasyRequest;

impl<L: Lobby> Desk<L> {
    pub(super) fn autosaves(&self) -> Option<Autosaves<L::Rules>> {
        self.home.as_deref().map(Autosaves::new)
    }

    pub(super) fn find_resumable(&mut self) {
        let Some((game, scribe)) = self.autosaves().and_then(|autosaves| autosaves.resumable()) else { return };
        self.announce(format!("Resume: turn {} of {}", game.turns().len() + 1, L::View::title(game.rules())));
        self.resumable = Some(Sitting::new(Table::new(&game, self.thinking), Some(scribe)));
    }

    /// The first game to be played gets the `--record` file. Later ones must not replace it.
    pub(super) fn attach_record(&mut self, sitting: &mut Sitting<L::View>) {
        let Some(path) = self.record.take() else { return };
        match check_record_file(&path, Some(sitting.table.game())) {
            Ok(()) => sitting.record = Some(record_scribe(path)),
            Err(failure) => self.note_record_failure(failure),
        }
    }

    /// Follows up whatever has happened at the table, and says whether that opened a requester.
    pub(super) fn keep(&mut self) -> bool {
        let dialogs = self.dialogs.len();
        let Some(Sitting { table, autosave, record, .. }) = &mut self.sitting else { return false };
        let mut autosave = autosave.as_mut();
        if let Some(scribe) = &mut autosave {
            // A game that nobody has moved in must not hide a real one from `Resume`.
            if !table.game().turns().is_empty() || table.rewrites() > 0 {
                scribe.follow(table.game(), table.rewrites());
            }
        }
        let home_failure = autosave.and_then(|scribe| scribe.take_failure());
        let record_failure = record.as_mut().and_then(|scribe| {
            scribe.follow(table.game(), table.rewrites());
            scribe.take_failure()
        });
        self.offer_stand_in();
        home_failure.into_iter().for_each(|failure| self.note_home_failure(&failure));
        record_failure.into_iter().for_each(|failure| self.note_record_failure(failure));
        self.dialogs.len() != dialogs
    }

    /// Asks who is to take the seat of a computer that gave no move.
    fn offer_stand_in(&mut self) {
        let Some(Sitting { table, .. }) = &mut self.sitting else { return };
        let Some(fault) = table.take_fault() else { return };
        let (seat, middling) = (table.game().to_move(), Entrant::Level(L::Rules::top_level() / 2));
        let hand_to = |entrant| Message::Table(table::Message::Seat(seat, entrant));
        let text = format!("{}'s player {fault}.\n\nWho takes the seat?", L::View::seat_name(seat));
        let request = EasyRequest::new("No move", text)
            .answer(middling.name::<L::Rules>(), hand_to(middling.clone()))
            .answer("_Retry", hand_to(table.game().entrants[seat].clone()))
            .answer("_Human", hand_to(Entrant::Human));
        self.ask(request);
    }

    fn note_home_failure(&mut self, failure: &FileError) {
        if !std::mem::replace(&mut self.has_warned_of_home, true) {
            self.warn(format!(
                "Games and preferences cannot be kept. You can play on, and save elsewhere.\n\n{failure}"
            ));
        }
    }

    fn note_record_failure(&mut self, failure: FileError) {
        if self.record_failure.is_none() {
            self.warn(format!("The record cannot be kept.\n\n{failure}"));
            self.record_failure = Some(failure);
        }
    }

    pub(super) fn store_preferences(&mut self) {
        self.preferences.setup = self.lobby.remember();
        let Some(home) = self.home.as_deref().filter(|_| self.preferences != self.stored) else { return };
        match self.preferences.save(home, L::Rules::NAME) {
            Ok(()) => self.stored = self.preferences.clone(),
            Err(failure) => self.note_home_failure(&failure),
        }
    }

    pub fn flush(&self) {
        let scribes = self.sitting.iter().flat_map(|sitting| [&sitting.autosave, &sitting.record]);
        scribes.flatten().for_each(|scribe| scribe.flush());
    }

    pub fn finish(mut self) -> Result<(), FileError> {
        self.lobby.finish();
        self.store_preferences();
        self.flush();
        self.keep();
        self.record_failure.map_or(Ok(()), Err)
    }
}
