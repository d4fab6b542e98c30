//! The program's scenes (the lobby, joining a network game, and playing), and the transitions between them.

use crate::engine::Workers;
use crate::game::{Game, Name, Playable, Role, Rules};
use crate::net::{Address, Invitation, Ticket};
use crate::play::command::Command;
use crate::play::lineup::Setup;
use crate::play::look::TableView;
use crate::play::modes::{Call, CallState, Context, Lesson, LessonMode, LocalMode, NetworkMode, Started, TrialMode};
use crate::play::playing::Playing;
use crate::play::profile::Profile;
use crate::play::profile::library::Checkout;

enum Scene<V: TableView> {
    Lobby,
    /// A guest is connecting to a host. The lobby stays visible behind the Join dialog.
    Joining(Box<Call<V::Rules>>),
    Playing(Box<Playing<V>>),
}

/// The current scene, and the suspended game that Resume returns to.
pub struct Scenes<V: TableView> {
    current: Scene<V>,
    suspended: Option<Box<Playing<V>>>,
    /// The address on which a hosted game listens for guests.
    address: Address,
}

impl<V: TableView> Scenes<V> {
    pub fn new(address: Address) -> Self {
        Scenes { current: Scene::Lobby, suspended: None, address }
    }

    pub fn playing(&self) -> Option<&Playing<V>> {
        if let Scene::Playing(playing) = &self.current { Some(playing) } else { None }
    }

    pub fn playing_mut(&mut self) -> Option<&mut Playing<V>> {
        if let Scene::Playing(playing) = &mut self.current { Some(playing) } else { None }
    }

    pub fn has_suspended(&self) -> bool {
        self.suspended.is_some()
    }

    /// Returns whether the program must poll the network between frames.
    pub fn is_real_time(&self) -> bool {
        match &self.current {
            Scene::Lobby => false,
            Scene::Joining(_) => true,
            Scene::Playing(playing) => playing.mode().is_real_time(),
        }
    }

    fn enter(&mut self, started: Started<V>, cx: &mut Context<'_, V>) {
        let playing = Playing::new(started);
        self.leave(cx);
        if playing.mode().is_kept() {
            self.suspended = None;
        }
        self.current = Scene::Playing(playing);
    }

    /// Returns to the lobby. An unfinished game is suspended, if its mode autosaves.
    pub fn leave(&mut self, cx: &mut Context<'_, V>) {
        cx.dialogs.clear();
        if let Scene::Playing(mut playing) = std::mem::replace(&mut self.current, Scene::Lobby)
            && playing.mode().is_kept()
            && playing.game().outcome().is_none()
        {
            playing.suspend(cx);
            self.suspended = Some(playing);
        }
    }

    pub fn resume_suspended(&mut self, cx: &mut Context<'_, V>) {
        match self.suspended.as_mut().map(|playing| playing.resume()) {
            Some(Ok(())) => {
                cx.dialogs.clear();
                self.current = self.suspended.take().map_or(Scene::Lobby, Scene::Playing);
            }
            Some(Err(why)) => cx.out.tell("Resume", why.to_string()),
            None => {}
        }
    }

    pub fn play(&mut self, setup: Setup<V::Rules>, cx: &mut Context<'_, V>) {
        let game = cx.profile.new_game(setup, None);
        meet_people_of(&game, cx.profile, &cx.out.workers);
        let has_guests = game.rules().seats().into_iter().any(|seat| game.entrants[seat].role == Role::Guest);
        let started =
            if has_guests { NetworkMode::host(game, &self.address, cx) } else { Ok(LocalMode::start(game, cx)) };
        match started {
            Ok(started) => self.enter(started, cx),
            Err(why) => cx.out.tell("Network", why.to_string()),
        }
    }

    pub fn try_out(&mut self, setup: Setup<V::Rules>, cx: &mut Context<'_, V>) {
        let started = TrialMode::start(setup, cx);
        self.enter(started, cx);
    }

    pub fn learn(&mut self, lesson: Lesson<V::Rules>, cx: &mut Context<'_, V>) {
        let started = LessonMode::start(lesson, cx);
        self.enter(started, cx);
    }

    pub fn join(&mut self, invitation: Invitation, name: Option<Name>, cx: &mut Context<'_, V>) {
        self.call(Call::join(invitation, name), cx);
    }

    fn call(&mut self, call: Call<V::Rules>, cx: &mut Context<'_, V>) {
        self.leave(cx);
        cx.dialogs.push(Box::new(call.dialog(true)));
        self.current = Scene::Joining(Box::new(call));
    }

    /// Opens a stored game. If it is already running or suspended here, the newer copy in memory is used.
    pub fn open(&mut self, checkout: Checkout<V::Rules>, cx: &mut Context<'_, V>) {
        let is_wanted = |playing: &Playing<V>| {
            let (own, wanted) = (playing.game(), &checkout.game);
            checkout.is_current
                && own.outcome().is_none()
                && (own.id(), own.guest_seat) == (wanted.id(), wanted.guest_seat)
        };
        if self.playing().is_some_and(is_wanted) {
            return cx.dialogs.clear();
        }
        if self.suspended.as_deref().is_some_and(is_wanted) {
            return self.resume_suspended(cx);
        }
        match &checkout.tickets {
            Ok(tickets) if !tickets.is_empty() => return self.reconnect(checkout, cx),
            Ok(_) => {}
            Err(error) => cx
                .out
                .tell("Resume", format!("Its invitation cannot be read, so the game goes on here alone.\n\n{error}")),
        }
        let started = LocalMode::open(checkout, cx);
        self.enter(started, cx);
    }

    /// Resumes a network game from its tickets. The data folder may hold both a host's and a guest's ticket. If that
    /// host is already running, its port is taken, so hosting fails and the guest's ticket is used.
    fn reconnect(&mut self, checkout: Checkout<V::Rules>, cx: &mut Context<'_, V>) {
        // Leave first, because the current game may be listening on the same port.
        self.leave(cx);
        let mut failure = None;
        for ticket in checkout.tickets.into_iter().flatten() {
            match ticket {
                Ticket::Host(ticket) => match NetworkMode::host_again(checkout.game.clone(), *ticket, cx) {
                    Ok(started) => return self.enter(started, cx),
                    Err(why) => failure = Some(why),
                },
                Ticket::Guest(ticket) => return self.call(Call::resume(*ticket, checkout.slot), cx),
            }
        }
        if let Some(why) = failure {
            cx.out.tell("Network", why.to_string());
        }
    }

    /// Polls the current scene. Returns whether a redraw is needed, and a command to run, if any.
    pub fn poll(&mut self, cx: &mut Context<'_, V>) -> (bool, Option<Command>) {
        let state = match &mut self.current {
            Scene::Lobby => return (false, None),
            Scene::Playing(playing) => return playing.poll(cx),
            Scene::Joining(call) => call.poll(),
        };
        match (state, std::mem::replace(&mut self.current, Scene::Lobby)) {
            (CallState::Seated, Scene::Joining(call)) => {
                let started = NetworkMode::guest(*call, cx);
                self.enter(started, cx);
                (true, self.poll(cx).1)
            }
            (CallState::Failed(why), Scene::Joining(call)) => {
                cx.dialogs.push(Box::new(call.dialog(false)));
                cx.out.tell("Network", why.to_string());
                (true, None)
            }
            (_, scene) => {
                self.current = scene;
                (false, None)
            }
        }
    }
}

fn meet_people_of<R: Playable>(game: &Game<R>, profile: &mut Profile<R>, workers: &Workers) {
    let people = game.rules().seats().into_iter().map(|seat| &game.entrants[seat]).filter(|one| one.is_human());
    profile.meet(people.filter_map(|person| person.name.clone()).collect(), workers);
}
