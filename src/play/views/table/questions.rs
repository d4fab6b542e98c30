//! The questions that a computer player's answer can raise.

use super::state::Table;
use crate::game::session::Awaiting;
use crate::game::{Entrant, Roster, Session};
use crate::intuition::EasyRequest;
use crate::play::command::Action;
use crate::play::look::TableView;

impl<V: TableView> Table<V> {
    /// Asks, once in a turn, who is to take the seat of a computer that gave no move, or whether one may resign.
    pub fn take_question(&mut self, session: &Session<V::Rules>) -> Option<EasyRequest<Action>> {
        let seat = session.game().to_move();
        let entrant = &session.game().entrants[seat];
        let seat_for = |entrant| Action::Reseat(vec![(seat, entrant)]);
        let request = match session.awaiting() {
            _ if self.now.has_asked => return None,
            Awaiting::StandIn(fault) => {
                let middling = Entrant::built_in(V::Rules::middle_level());
                EasyRequest::new("No move", format!("{}'s player {fault}.\n\nWho takes the seat?", V::seat_name(seat)))
                    .answer(middling.name::<V::Rules>(), seat_for(middling.clone()))
                    .answer("_Retry", seat_for(entrant.clone()))
                    .answer("_Human", seat_for(Entrant::HUMAN))
            }
            // The blow that has brought this about is seen first.
            Awaiting::Resignation(_) if self.trailing.is_none() => {
                EasyRequest::new("Resignation", format!("{} offers to resign.", entrant.name::<V::Rules>()))
                    .answer("_Accept", Action::AnswerResignation(true))
                    .answer("_Fight on", Action::AnswerResignation(false))
            }
            _ => return None,
        };
        self.now.has_asked = true;
        Some(request)
    }
}
