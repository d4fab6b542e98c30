//! The program's side of a network game: opening one, and what its news and its windows do.

use std::path::Path;
use std::time::Instant;

use super::{Out, Play};
use crate::audio::Cue;
use crate::engine::{Request, Workers};
use crate::game::{Game, Name, Playable, Role, Rules};
use crate::net::{Guest, Host, Invitation, Occupy, Peer, PeerEvent, Ticket, commitment_of};
use crate::play::computer::occupant;
use crate::play::current::CurrentGame;
use crate::play::dialogs::Dialog;
use crate::play::lobby::Lobby;
use crate::play::names::Names;
use crate::play::online::windows::{Inviting, Joining, Message};
use crate::play::online::{LinkEnd, Online};
use crate::play::saving::Provenance;
use crate::play::table;

const TITLE: &str = "Network";

fn computers<R: Playable>(workers: &Workers) -> Occupy<R> {
    let workers = workers.clone();
    Box::new(move |role| occupant(role, &workers))
}

impl<L: Lobby> Play<L> {
    pub(super) fn online(&mut self) -> Option<&mut Online<L::Rules>> {
        self.current.as_mut()?.online.as_mut()
    }

    pub(super) fn hosting(&mut self) -> Option<&mut Host<L::Rules>> {
        if let LinkEnd::Host(host) = &mut self.online()?.side { Some(host) } else { None }
    }

    pub(super) fn host(&mut self, game: Game<L::Rules>, out: &mut Out<L>) {
        match Host::open(game, &self.listen, computers(&out.workers)) {
            Ok(host) => self.sit_online(LinkEnd::Host(host.into()), None, out),
            Err(why) => out.tell(TITLE, why),
        }
    }

    /// With a host's and a guest's ticket for one game, the port is taken if the host is running.
    pub(super) fn resume_online(
        &mut self,
        game: Game<L::Rules>,
        source: Provenance,
        tickets: Vec<Ticket>,
        out: &mut Out<L>,
    ) {
        let mut failure = None;
        for ticket in tickets {
            match ticket {
                Ticket::Host(ticket) => match Host::resume(game.clone(), *ticket, computers(&out.workers)) {
                    Ok(host) => return self.sit_online(LinkEnd::Host(host.into()), Some(source), out),
                    Err(why) => failure = Some(why),
                },
                Ticket::Guest(ticket) => {
                    self.dialog = Some(Dialog::Join(Joining::calling(&ticket.invitation, ticket.name.as_ref())));
                    self.calling =
                        Some((Guest::resume(*ticket), commitment_of(&game).map(|commitment| (source, commitment))));
                    return;
                }
            }
        }
        failure.into_iter().for_each(|why| out.tell(TITLE, why));
    }

    fn sit_online(&mut self, side: LinkEnd<L::Rules>, source: Option<Provenance>, out: &mut Out<L>) {
        let online = Online::new(side);
        let autosaver = self.autosaver(online.game(), source, &out.workers);
        self.adjourned = None;
        self.sit_down(CurrentGame::online(online, autosaver, &out.workers));
        self.poll_network(out);
    }

    pub(super) fn open_join(&mut self) {
        let people = self.lobby.lineup().entrants().0.iter().filter(|entrant| entrant.role == Role::Human);
        let name = people.filter_map(|person| person.name.as_ref()).next().map(Name::as_str).unwrap_or_default();
        self.dialog = Some(Dialog::Join(Joining { name: name.into(), ..Joining::default() }));
    }

    pub(super) fn join(&mut self, invitation: Invitation, name: Option<Name>) {
        self.dialog = Some(Dialog::Join(Joining::calling(&invitation, name.as_ref())));
        self.calling = Some((Guest::join(invitation, name), None));
    }

    pub(super) fn open_invitation(&mut self) {
        self.dialog = self.hosting().map(|host| Dialog::Invite(Inviting::new(host.invitation())));
    }

    pub(super) fn tell_network(&mut self, message: Message, out: &mut Out<L>) {
        let online = self.current.as_mut().and_then(|current| current.online.as_mut());
        match (message, &mut self.dialog, online) {
            (Message::Vote(agrees), _, Some(online)) => {
                self.question = None;
                online.peer_mut().vote(agrees);
            }
            (
                Message::Type(text),
                Some(
                    Dialog::Join(Joining { typed, .. }) | Dialog::Invite(Inviting { typed, .. }) | Dialog::Talk(typed),
                ),
                _,
            ) => {
                *typed = text;
            }
            (Message::TypeName(name), Some(Dialog::Join(joining)), _) => joining.name = name,
            (Message::Accept, Some(Dialog::Join(joining)), _) if !joining.is_calling => match joining.read() {
                Ok((_, None)) if !joining.has_asked_for_name => joining.has_asked_for_name = true,
                Ok((invitation, name)) => self.join(invitation, name),
                Err(why) => out.tell(TITLE, why),
            },
            (Message::Accept, Some(Dialog::Talk(_)), Some(online)) if !online.peer().is_linked() => {
                out.announce("Not sent: the host is away".into());
            }
            (Message::Accept, Some(Dialog::Talk(typed)), Some(online)) => {
                online.peer_mut().talk(typed);
                self.dialog = None;
            }
            (Message::Accept, Some(Dialog::Invite(inviting)), _) => match inviting.typed.parse() {
                Ok(address) => self.tell_network(Message::Listen(address), out),
                Err(why) => out.tell(TITLE, format!("Sorry, {why}.")),
            },
            (Message::Listen(address), _, Some(Online { side: LinkEnd::Host(host), .. })) => match host.listen(address)
            {
                Ok(()) => self.open_invitation(),
                Err(why) => out.tell(TITLE, why),
            },
            (Message::Copy, _, Some(Online { side: LinkEnd::Host(host), .. })) => {
                out.request(Request::Copy(host.invitation().to_string()));
                out.announce("Copied: paste it into a message".into());
            }
            (Message::Hints(hints), _, Some(Online { side: LinkEnd::Host(host), .. })) => host.allow_hints(hints),
            (Message::Seats, ..) => {
                self.dialog = None;
                self.current
                    .iter_mut()
                    .for_each(|current| current.table.update(table::Message::ShowSeats, &mut current.session));
            }
            (Message::Close, Some(Dialog::Invite(_)), Some(online)) if online.is_gathering() => self.leave_table(out),
            (Message::Close, ..) => (self.dialog, self.calling) = (None, None),
            _ => {}
        }
    }

    /// Deals with what only the true game can do, and gives any other message back.
    pub(super) fn divert<M>(&mut self, message: table::Message<M>, out: &mut Out<L>) -> Option<table::Message<M>> {
        let Some(CurrentGame { online: Some(online), table, session, .. }) = &mut self.current else {
            return Some(message);
        };
        match (&message, &mut online.side) {
            (table::Message::Undo, _) if !table.has_move_in_hand(session) => {
                out.announce("The others are being asked".into());
                online.peer_mut().ask_undo();
                None
            }
            (table::Message::CloseSeats(true), LinkEnd::Host(host)) => {
                let proposed = table.proposed().map(|lineup| lineup.entrants().clone())?;
                for seat in session
                    .game()
                    .rules()
                    .seats()
                    .into_iter()
                    .filter(|&seat| proposed[seat] != session.game().entrants[seat])
                {
                    host.reseat(seat, proposed[seat].clone());
                }
                Some(table::Message::CloseSeats(false))
            }
            _ => Some(message),
        }
    }

    /// Says whether anything has come of it.
    pub(super) fn poll_network(&mut self, out: &mut Out<L>) -> bool {
        let news = match (&mut self.calling, self.current.as_mut().and_then(|current| current.online.as_mut())) {
            (Some((guest, _)), _) => guest.pump(Instant::now()),
            (None, Some(online)) => online.peer_mut().pump(Instant::now()),
            (None, None) => return false,
        };
        if let Some((guest, source)) = self.calling.take_if(|(guest, _)| guest.game().is_some()) {
            // The host may have begun a rematch meanwhile, which must not take the old game's file.
            let source = source.filter(|&(_, commitment)| guest.game().and_then(commitment_of) == Some(commitment));
            self.sit_online(LinkEnd::Guest(guest.into()), source.map(|(source, _)| source), out);
        }
        let has_news = !news.is_empty();
        news.into_iter().for_each(|news| self.hear(news, out));
        if has_news && let Some(current) = &mut self.current {
            current.keep_up();
        }
        self.show_who_is_awaited();
        has_news
    }

    /// The host sees the invitation for as long as the first guests are awaited.
    fn show_who_is_awaited(&mut self) {
        let Some(CurrentGame { online: Some(online), table, .. }) = &self.current else { return };
        let is_awaiting = online.host().is_some() && online.is_gathering() && !online.peer().absent().is_empty();
        match (&self.dialog, is_awaiting) {
            (None, true) if table.proposed().is_none() => {
                self.open_invitation();
                self.was_awaiting = true;
            }
            (Some(Dialog::Invite(_)), false) if std::mem::take(&mut self.was_awaiting) => self.dialog = None,
            _ => {}
        }
    }

    fn hear(&mut self, news: PeerEvent, out: &mut Out<L>) {
        if let PeerEvent::Failed(why) = news {
            if self.calling.take().is_none() {
                self.leave_table(out);
            }
            if let Some(Dialog::Join(joining)) = &mut self.dialog {
                joining.is_calling = false;
            }
            return out.tell(TITLE, why);
        }
        let home = self.documents.home().map(Path::to_owned);
        let Some(current) = &mut self.current else { return };
        let Some(online) = &mut current.online else { return };
        let (ticket, names) = (online.peer().ticket(), Names::of::<L::View>(online.game()));
        let ticket_path = home.and_then(|home| ticket.path(&home, online.game()));
        match news {
            PeerEvent::NewGame
                if current.session.game().comments_after(0).first() != online.game().comments_after(0).first() =>
            {
                let game = online.game().clone();
                let autosaver = self.autosaver(&game, None, &out.workers);
                if let Some(current) = &mut self.current {
                    current.autosaver = Some(autosaver);
                    current.catch_up();
                    current.keep_whole();
                }
                out.announce("A rematch begins".into());
            }
            PeerEvent::NewGame | PeerEvent::Revised => current.keep_whole(),
            PeerEvent::Grown => current.keep_growth(),
            PeerEvent::Undone => {
                current.keep_whole();
                current.catch_up();
                out.announce("The move has been taken back".into());
            }
            PeerEvent::Ticket
                if online.game().outcome().is_none()
                    && let Some(path) = ticket_path =>
            {
                self.data_folder.replace(path, &out.workers, move |path| ticket.save(path));
            }
            PeerEvent::Ended if let Some(path) = ticket_path => {
                self.data_folder.replace(path, &out.workers, Ticket::discard);
            }
            PeerEvent::Talk(seat, text) => {
                out.announce(format!("{}: {text}", &names[seat]));
                out.play(Cue::Coin);
                online.remember_talk(names[seat].into(), text);
            }
            PeerEvent::UndoAsked(seat) => {
                self.question = Some(names[seat].into());
                out.play(Cue::YourTurn);
            }
            PeerEvent::UndoSettled => self.question = None,
            PeerEvent::Notice(line) => out.announce(line),
            PeerEvent::Ticket | PeerEvent::Ended | PeerEvent::Company | PeerEvent::Failed(_) => {}
        }
    }
}
