//! A game in progress, which routes the actions of its screen's views to its mode.

use serde_json::{Map, Value, json};

use super::any_message::AnyMessage;
use super::command::{Action, Command};
use super::dialogs::seats::SeatsDialog;
use super::look::{Names, TableView};
use super::message::Message;
use super::modes::{Context, Mode, PracticeMode, Started};
use super::profile::results::Ledger;
use super::views::{self, GameScreen, TableOptions};
use crate::engine::{Attention, Job};
use crate::game::{Game, Outcome, Protocol, Roll, Rules, Seat};
use crate::intuition::{EasyRequest, Item, Key, Menu, Window};
use crate::net::HostError;

/// A game in progress: its screen, and the mode in which it is played.
pub struct Playing<V: TableView> {
    screen: GameScreen<V>,
    mode: Box<dyn Mode<V>>,
    /// A practice run of this game's mistakes. While it exists, it receives all input.
    practice: Option<Box<Playing<V>>>,
}

impl<V: TableView> Playing<V> {
    pub fn new((screen, mode): Started<V>) -> Box<Self> {
        Box::new(Playing { screen, mode, practice: None })
    }

    pub fn game(&self) -> &Game<V::Rules> {
        self.screen.game()
    }

    pub fn mode(&self) -> &dyn Mode<V> {
        &*self.mode
    }

    /// Returns the help page for the piece that is selected on the board.
    pub fn selected_type(&self) -> Option<usize> {
        self.front().screen.table.selected_type()
    }

    fn front(&self) -> &Playing<V> {
        self.practice.as_deref().unwrap_or(self)
    }

    fn front_mut(&mut self) -> &mut Playing<V> {
        match self.practice {
            Some(ref mut practice) => practice,
            None => self,
        }
    }

    pub fn suspend(&mut self, cx: &mut Context<'_, V>) {
        self.mode.suspend(cx);
        self.screen.suspend();
    }

    pub fn resume(&mut self) -> Result<(), HostError> {
        self.mode.resume()?;
        self.screen.resume();
        Ok(())
    }

    pub fn update_view(&mut self, message: views::Message<V::Message>, cx: &mut Context<'_, V>) {
        if let Some(action) = self.front_mut().screen.update(message) {
            self.perform(action, cx);
        }
    }

    pub fn update_mode(&mut self, message: &AnyMessage, cx: &mut Context<'_, V>) {
        let Playing { screen, mode, .. } = self.front_mut();
        mode.update(message, screen, cx);
    }

    pub fn perform(&mut self, action: Action, cx: &mut Context<'_, V>) {
        let Playing { screen, mode, .. } = self.front_mut();
        match action {
            Action::Undo => mode.undo(screen, cx),
            Action::Hint => mode.hint(screen, &cx.out.workers),
            Action::ChooseSeats => {
                let dialog =
                    SeatsDialog::new(screen.game().rules().seats(), screen.lineup.clone(), mode.takes_guests());
                cx.dialogs.push(Box::new(dialog));
            }
            Action::Reseat(changes) => {
                for (seat, entrant) in changes {
                    mode.reseat(seat, entrant, screen, &cx.out.workers);
                }
            }
            Action::AskToResign(seat) => {
                let text = format!("Does {} give up this game?", &Names::of::<V>(screen.game())[seat]);
                cx.out.ask(
                    EasyRequest::new("Resign", text).answer("_Resign", Action::Resign(seat).into()).dismiss("_Play on"),
                );
            }
            Action::Resign(seat) => mode.resign(seat, screen),
            Action::AnswerResignation(is_accepted) => screen.session.answer_resignation(is_accepted),
            Action::Rematch => mode.rematch(screen, cx),
            Action::ToggleMoveList => cx.profile.file.preferences.move_list ^= true,
            Action::Replay(turns) => screen.open_replay(turns),
            Action::Review => screen.open_review(&cx.out.workers),
            Action::Practise => {
                self.practice = PracticeMode::start(screen.game(), screen.mistakes(), cx).map(Playing::new);
            }
            Action::EndPractice => self.practice = None,
        }
    }

    /// Advances one frame. Returns whether a redraw is needed.
    pub fn tick(&mut self, attention: Attention) -> bool {
        self.front_mut().screen.tick(attention)
    }

    /// Polls the mode and dispatches the session's events. Returns whether to redraw, and the mode's command, if any.
    pub fn poll(&mut self, cx: &mut Context<'_, V>) -> (bool, Option<Command>) {
        self.screen.table.preferences = cx.profile.preferences();
        let (mut has_changed, mut command) = (false, None);
        // Loop until no events remain, so that the mode gets a move and its response is shown in the same frame.
        loop {
            let (is_new, asked) = self.mode.poll(&mut self.screen, cx);
            has_changed |= is_new;
            command = command.or(asked);
            let events = self.screen.session.take_events();
            if events.is_empty() {
                break;
            }
            for event in events {
                self.screen.handle_event(event);
                self.mode.handle_event(event, &mut self.screen, cx);
            }
        }
        if self.mode.is_kept() {
            cx.profile.file.confirm = self.screen.table.confirm;
        }
        // End the practice if the table has come to the front, as it does when the host starts a rematch.
        self.practice.take_if(|_| self.screen.is_table_in_front());
        has_changed |= self.practice.as_mut().is_some_and(|practice| practice.poll(cx).0);
        (has_changed | self.poll_table(cx), command)
    }

    /// Forwards the table's sounds, remarks and questions, and gives it the results. Returns whether they just arrived.
    fn poll_table(&mut self, cx: &mut Context<'_, V>) -> bool {
        let GameScreen { table, session, results, .. } = &mut self.screen;
        table.show_what_waits(session);
        for cue in table.cues.drain(..) {
            cx.out.play(cue);
        }
        if let Some(remark) = table.take_remark() {
            cx.out.announce(remark);
        }
        if let Some(question) = table.take_question(session) {
            cx.out.ask(question.map(Message::from));
        }
        match Job::collect(results) {
            Some(Ok(ledger)) => table.show_results(&ledger, session),
            Some(Err(_)) => cx.out.warn(Ledger::FAULT.into()),
            None => return false,
        }
        true
    }

    /// Returns the window of the front view, and the game's own requester if one is open over it.
    pub fn windows(&self) -> (Window<'_, Message<V>>, Option<Window<'_, Message<V>>>) {
        if let Some(practice) = &self.practice {
            let (view, requester) = practice.windows();
            return (view.on_close(Action::EndPractice.into()), requester);
        }
        let (screen, framing) = (&self.screen, self.mode.framing(&self.screen));
        let view = screen.window(framing.clone()).map(Message::View);
        if !screen.is_table_in_front() {
            return (view, None);
        }
        let table = view
            .on_close(Command::Leave.into())
            .on_key(Key::Help, Command::Help(0).into())
            .gadgets(self.mode.buttons(screen))
            .menu(self.game_menu(&framing));
        let requester = screen.table.requester(&screen.session);
        (table, requester.map(|window| window.map(|message| Message::View(views::Message::Table(message)))))
    }

    fn game_menu(&self, framing: &TableOptions) -> Menu<Message<V>> {
        let (game, session) = (self.game(), &self.screen.session);
        // Resign applies to the seat to move if it is played here, or else to the first seat that is.
        let resigner = [game.to_move()].into_iter().chain(game.rules().seats()).find(|&seat| session.is_here(seat));
        let resigner = resigner.filter(|_| game.can_resign() && framing.can_resign);
        let own = self.screen.table.menu_items(session, framing);
        let mut items = Vec::from(own.map(|item| item.map(|message| Message::View(views::Message::Table(message)))));
        items.extend([
            Item::new("Resign...", 'W', Action::AskToResign(resigner.unwrap_or(game.to_move())).into())
                .enabled(resigner.is_some()),
            Item::separator(),
            Item::new("Replay", 'R', Action::Replay(0).into()).enabled(!game.turns().is_empty()),
            Item::new("Review", 'V', Action::Review.into()).enabled(game.outcome().is_some()),
        ]);
        items.extend(self.mode.menu_items());
        Menu::new("Game", items)
    }

    /// Returns the state of the game for a script's `status` command.
    pub fn status(&self) -> Map<String, Value> {
        if let Some(practice) = &self.practice {
            return practice.status();
        }
        let GameScreen { table, session, .. } = &self.screen;
        let (game, history, replay) = (self.game(), self.screen.history(), self.screen.replay());
        let (outcome, framing) = (history.outcome(), self.mode.framing(&self.screen));
        let open = outcome.is_none().then(|| history.situation());
        let moves = open.and_then(|now| now.rules.write_request(now.position, now.roll).remove("moves"));
        let name = |seat| game.rules().seats().contains(&seat).then(|| game.entrants[seat].name::<V::Rules>());
        let mut status = object(json!({
            "turn": history.turns(),
            "seat": open.map(|now| now.to_move().number()),
            "die": open.and_then(|now| now.roll.die()).map(|die| die.pips()),
            "moves": moves.unwrap_or_else(|| json!([])),
            "waiting_for": table.waiting_for(session).filter(|_| replay.is_none()),
            "confirm": table.confirm,
            "winner": outcome.and_then(Outcome::winner).map(Seat::number),
            "over": outcome.is_some(),
            "says": replay.map_or_else(|| table.says(session, &framing).0, |replay| replay.says(session)),
            "lesson": framing.notice.filter(|_| replay.is_none()),
            "story": table.story(),
            "names": Seat::ALL.map(name),
        }));
        status.extend(self.mode.status());
        status
    }
}

/// Returns the same keys as [`Playing::status`], with the values for when no game is in progress.
pub fn idle_status() -> Map<String, Value> {
    object(json!({
        "turn": 0, "seat": null, "die": null, "moves": [], "waiting_for": null, "confirm": true, "winner": null,
        "over": false, "says": null, "lesson": null, "story": null, "names": null,
    }))
}

fn object(value: Value) -> Map<String, Value> {
    let Value::Object(map) = value else { unreachable!("it is written as an object") };
    map
}
