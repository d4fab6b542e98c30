//! The requesters that open when a computer player fails to move or offers to resign.

use super::state::Table;
use crate::game::session::Awaiting;
use crate::game::{Entrant, Roster, Session};
use crate::intuition::EasyRequest;
use crate::play::command::Action;
use crate::play::look::{Names, TableView};

impl<V: TableView> Table<V> {
    /// Returns a requester that asks who replaces a computer that gave no move, or whether to accept its resignation.
    /// Returns at most one in each turn.
    pub fn take_question(&mut self, session: &Session<V::Rules>) -> Option<EasyRequest<Action>> {
        if self.now.has_asked || !matches!(session.awaiting(), Awaiting::StandIn(_) | Awaiting::Resignation(_)) {
            return None;
        }
        let seat = session.game().to_move();
        let entrant = &session.game().entrants[seat];
        let name = Names::of::<V>(session.game())[seat].to_owned();
        let seat_for = |entrant| Action::Reseat(vec![(seat, entrant)]);
        let request = match session.awaiting() {
            Awaiting::StandIn(fault) => {
                let middling = Entrant::built_in(V::Rules::middle_level());
                EasyRequest::new("No move", format!("{name} {fault}.\n\nWho takes the seat?"))
                    .answer(middling.name::<V::Rules>(), seat_for(middling.clone()))
                    .answer("_Retry", seat_for(entrant.clone()))
                    .answer("_Human", seat_for(Entrant::HUMAN))
            }
            // Wait for the animation of the move that led to the resignation.
            Awaiting::Resignation(_) if self.trailing.is_none() => {
                EasyRequest::new("Resignation", format!("{name} offers to resign."))
                    .answer("_Accept", Action::AnswerResignation(true))
                    .answer("_Fight on", Action::AnswerResignation(false))
            }
            _ => return None,
        };
        self.now.has_asked = true;
        Some(request)
    }
}
