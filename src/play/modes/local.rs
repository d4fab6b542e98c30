//! The local mode: an autosaved game whose players are all at this machine.

use super::mode::{Context, Mode, Started, rematch_of, usual_buttons};
use crate::game::session::Event;
use crate::game::{Aids, Entrant, Game, Origin, Role, Roster};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::Gadget;
use crate::play::command::Command;
use crate::play::look::panel::PANEL;
use crate::play::look::{Mood, PORTRAIT, TableView};
use crate::play::message::Message;
use crate::play::profile::Autosaver;
use crate::play::profile::library::Checkout;
use crate::play::views::GameScreen;

/// The mode of an ordinary game, without a network.
pub struct LocalMode<V: TableView> {
    autosaver: Autosaver<V::Rules>,
}

impl<V: TableView> LocalMode<V> {
    fn new(
        game: Game<V::Rules>,
        ahead: Option<Game<V::Rules>>,
        confirm: bool,
        cx: &mut Context<'_, V>,
    ) -> (GameScreen<V>, Self) {
        let autosaver = cx.profile.autosaver(&game, &cx.out.workers);
        let mut session = GameScreen::<V>::local_session(game, cx.profile, &cx.out.workers);
        session.set_future(ahead);
        (GameScreen::new(session, confirm, cx.profile), LocalMode { autosaver })
    }

    pub fn start(game: Game<V::Rules>, cx: &mut Context<'_, V>) -> Started<V> {
        let (screen, mode) = Self::new(game, None, true, cx);
        (screen, Box::new(mode))
    }

    /// Opens a stored game. An autosave restores the last Confirm setting. Any other record starts with Confirm on.
    pub fn open(checkout: Checkout<V::Rules>, cx: &mut Context<'_, V>) -> Started<V> {
        let Checkout { mut game, ahead, has_result, is_current, slot: _lock, .. } = checkout;
        if game.commitment().is_some() && game.outcome().is_none() {
            // A network game that continues locally does so without its remote players, so they count as substituted.
            game.aids |= Aids::SUBSTITUTES;
        }
        if let Some(ahead) = &ahead {
            cx.out.announce(format!("Older save: Redo goes to turn {}", ahead.turns().len() + 1));
        } else if has_result {
            cx.out.announce("Already ended: the result stands".into());
        }
        let is_routine = |entrant: &&Entrant| matches!(entrant.role, Role::Absent(Origin::Routine(_)));
        if let Some(routine) = game.entrants.0.iter().find(is_routine).filter(|_| game.outcome().is_none()) {
            let advice =
                "A saved game never starts a routine. To choose its file again, press Ctrl+T, then …, then AMOS…";
            cx.out.tell(
                "AMOS",
                format!("For now, you make the moves of \"{}\".\n\n{advice}", routine.name::<V::Rules>()),
            );
        }
        let (screen, mode) = Self::new(game, ahead, !is_current || cx.profile.file.confirm, cx);
        (screen, Box::new(mode))
    }
}

/// Returns the button that offers the next opponent on the ladder, with that opponent's portrait.
fn next_opponent<'a, V: TableView>(duel: &[Entrant; 2]) -> Option<Gadget<'a, Message<V>>> {
    let Role::Level(level) = duel[1].role else { return None };
    let place = Rect { y: PANEL.bottom() - PORTRAIT - 4, h: PORTRAIT + 4, ..PANEL };
    let paint = move |canvas: &mut Canvas<'_>, _| {
        canvas.sprite(Point::new(3, 2), &V::portrait(level, Mood::Calm));
        canvas.text(Point::new(PORTRAIT + 6, 5), "Up next:", Pen::BLACK);
        canvas.text(Point::new(PORTRAIT + 6, 15), V::Rules::character(level).name, Pen::WHITE);
    };
    Some(Gadget::picture_button(place, "Up next", false, paint, Command::PlayDuel(duel.clone()).into()))
}

impl<V: TableView> Mode<V> for LocalMode<V> {
    fn is_kept(&self) -> bool {
        true
    }

    fn buttons<'a>(&self, screen: &GameScreen<V>) -> Vec<Gadget<'a, Message<V>>> {
        let mut buttons = usual_buttons(screen.game(), "_New", ("Help", Command::Help(0).into()));
        buttons.extend(screen.table.next_duel().and_then(next_opponent));
        buttons
    }

    fn handle_event(&mut self, event: Event, screen: &mut GameScreen<V>, cx: &mut Context<'_, V>) {
        self.autosaver.handle_event(event, screen.game());
        if event == Event::Ended {
            screen.results = Some(cx.profile.results_after(screen.game(), &cx.out.workers));
        }
    }

    fn rematch(&mut self, screen: &mut GameScreen<V>, cx: &mut Context<'_, V>) {
        let (setup, first) = rematch_of(screen.game());
        let game = cx.profile.new_game(setup.without_guests(), first);
        (*screen, *self) = Self::new(game, None, screen.table.confirm, cx);
    }
}
