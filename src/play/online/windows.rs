//! The windows for inviting, joining and talking.

use std::net::IpAddr;

use super::Online;
use crate::game::{Name, Role, Rules};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::{self, LINE_PITCH};
use crate::intuition::{Gadget, Key, Relief, Window, WindowFlags, bevel};
use crate::net::{Address, Invitation, LONGEST_TALK, own_addresses};
use crate::play::view::TableView;

const WIDTH: i32 = 304;

#[derive(Clone, Debug)]
pub enum Message {
    /// Into the window's main string gadget.
    Type(String),
    TypeName(String),
    /// Return, or the button that does the same.
    Accept,
    Listen(Address),
    Copy,
    Hints(bool),
    Vote(bool),
    Seats,
    Close,
}

fn button<'a>(x: i32, y: i32, w: i32, label: &str, message: Message) -> Gadget<'a, Message> {
    Gadget::button(Rect::new(x, y, w, 14), label, message)
}

fn modal<'a>(id: &'static str, title: &str, height: i32) -> Window<'a, Message> {
    let window = Window::new(id, title, WIDTH, height).flags(WindowFlags::MODAL).on_close(Message::Close);
    window.on_key(Key::Escape, Message::Close).on_key(Key::Return, Message::Accept)
}

/// The host's window: the invitation, and who has come.
pub struct Inviting {
    pub typed: String,
    addresses: Vec<(IpAddr, String)>,
}

impl Inviting {
    pub fn new(invitation: &Invitation) -> Inviting {
        Inviting { typed: invitation.address.to_string(), addresses: own_addresses() }
    }

    pub fn window<'a, V: TableView>(
        &'a self,
        online: &'a Online<V::Rules>,
        invitation: &'a Invitation,
    ) -> Window<'a, Message> {
        let (address, peer) = (&invitation.address, online.peer());
        let mut captions: Vec<String> =
            self.addresses.iter().map(|(ip, interface)| format!("{ip} ({interface})")).collect();
        let own = self.addresses.iter().position(|(ip, _)| ip.to_string() == address.machine);
        captions.extend(own.is_none().then(|| "As typed".into()));
        let on_choice = move |nth: usize| {
            let machine = self.addresses.get(nth).map_or(address.machine.clone(), |(ip, _)| ip.to_string());
            Message::Listen(Address { machine, port: address.port })
        };
        modal("invitation", "Invitation", 182)
            .gadgets([
                Gadget::cycle(
                    Rect::new(68, 60, 232, 14),
                    "Network",
                    &captions,
                    own.unwrap_or(self.addresses.len()),
                    on_choice,
                ),
                Gadget::string(Rect::new(68, 77, 232, 14), "_Address", &self.typed, Message::Type),
                Gadget::checkbox(Point::new(68, 95), "Allow _hints for all", peer.allows_hints(), Message::Hints)
                    .named("Hints"),
                button(4, 165, 72, "_Copy", Message::Copy),
                button(116, 165, 72, "_Seats...", Message::Seats),
                button(228, 165, 72, if online.is_gathering() { "Ca_ncel" } else { "_OK" }, Message::Close),
            ])
            .paint(move |canvas| {
                let advice = match address.machine.parse::<IpAddr>() {
                    Ok(ip) if ip.is_loopback() => "Only this machine can join with this:",
                    _ => "Guests press Join, and enter this:",
                };
                canvas.text(Point::new(4, 4), advice, Pen::BLACK);
                let frame = Rect::new(4, 16, WIDTH - 8, 38);
                canvas.fill(frame, Pen::WHITE);
                bevel(canvas, frame, Relief::Recessed);
                let lines: Vec<String> =
                    invitation.to_string().split_inclusive('/').flat_map(|part| text::wrap(part, 36, 3)).collect();
                for (row, line) in (0..).zip(&lines) {
                    let y = (2 * row + 1 - lines.len() as i32) * LINE_PITCH / 2;
                    canvas.text(text::centred(frame, line) + Point::new(0, y), line, Pen::BLACK);
                }
                paint_company::<V>(canvas, online);
            })
    }
}

fn paint_company<V: TableView>(canvas: &mut Canvas<'_>, online: &Online<V::Rules>) {
    let (game, absent) = (online.game(), online.peer().absent());
    for (row, seat) in (0..).zip(game.rules().seats()) {
        let (at, entrant) = (Point::new(8, 113 + 12 * row), &game.entrants[seat]);
        let (state, pen) = match entrant.role {
            Role::Guest if absent.contains(&seat) => ("is awaited...", Pen::WHITE),
            Role::Guest => ("has come", Pen::BLACK),
            _ => ("plays here", Pen::BLACK),
        };
        canvas.sprite(at, &V::token(seat));
        canvas.text(at + Point::new(12, 0), &format!("{} {state}", text::clip(entrant.name::<V::Rules>(), 20)), pen);
    }
}

/// A guest's window, until it has been let in.
#[derive(Default)]
pub struct Joining {
    pub typed: String,
    pub name: String,
    pub is_calling: bool,
    pub has_asked_for_name: bool,
}

impl Joining {
    /// While the host is being called.
    pub fn calling(invitation: &Invitation, name: Option<&Name>) -> Joining {
        let name = name.map(Name::as_str).unwrap_or_default().into();
        Joining { typed: invitation.to_string(), name, is_calling: true, ..Joining::default() }
    }

    /// The error is for the user.
    pub fn read(&self) -> Result<(Invitation, Option<Name>), String> {
        let name = Some(self.name.trim()).filter(|name| !name.is_empty()).map(Name::new).transpose();
        Ok((self.typed.parse()?, name.map_err(|why| format!("Sorry, {why}."))?))
    }

    pub fn window(&self) -> Window<'_, Message> {
        let (remark, pen) = match self.is_calling {
            true => ("Calling the host...", Pen::WHITE),
            false if self.has_asked_for_name => ("And your name? Without one, you are called Guest.", Pen::WHITE),
            false => ("To be the host yourself, press … beside a seat and choose Guest.", Pen::BLACK),
        };
        let gadgets = [
            Gadget::string(Rect::new(4, 16, WIDTH - 8, 14), "", &self.typed, Message::Type).named("Invitation"),
            Gadget::string(Rect::new(84, 35, 216, 14), "Your name", &self.name, Message::TypeName).named("Name"),
            button(4, 78, 72, "Join", Message::Accept),
        ];
        modal("join", "Join a game", 95)
            .flags(if self.is_calling { WindowFlags::BUSY } else { WindowFlags::empty() })
            .focus(if self.read().is_ok_and(|(_, name)| name.is_none()) { "Name" } else { "Invitation" })
            .gadgets(gadgets.map(|gadget| gadget.enabled(!self.is_calling)))
            .gadgets([button(228, 78, 72, "Cancel", Message::Close)])
            .paint(move |canvas| {
                canvas.text(Point::new(4, 4), "The invitation (Ctrl+V pastes it):", Pen::BLACK);
                text::paragraph(canvas, Rect::new(4, 55, WIDTH - 8, 18), remark, pen);
            })
    }
}

pub fn talking<'a, V: TableView>(typed: &'a str, online: &'a Online<V::Rules>) -> Window<'a, Message> {
    const LINES: usize = 8;
    let on_type = |text: String| Message::Type(text.chars().take(LONGEST_TALK).collect());
    modal("talk", "Talk: Return sends, Esc closes", 99)
        .focus("Say")
        .gadgets([Gadget::string(Rect::new(36, 82, 264, 14), "Say", typed, on_type)])
        .paint(|canvas| {
            bevel(canvas, Rect::new(4, 2, WIDTH - 8, 77), Relief::Recessed);
            let lines: Vec<String> =
                online.talk.iter().flat_map(|(name, words)| text::wrap(&format!("{name}: {words}"), 36, 4)).collect();
            for (row, line) in (0..).zip(&lines[lines.len().saturating_sub(LINES)..]) {
                canvas.text(Point::new(8, 5 + row * LINE_PITCH), line, Pen::BLACK);
            }
        })
}

/// It has no keys but its buttons' letters: a Return that was meant for a move must not answer it.
pub fn voting<'a>(name: &str) -> Window<'a, Message> {
    let question = format!("{name} asks to take back a move. The rolls stay the same.");
    Window::new("vote", "Undo", 248, 46)
        .flags(WindowFlags::MODAL)
        .on_key(Key::Escape, Message::Vote(false))
        .gadgets([
            button(4, 29, 72, "_Allow", Message::Vote(true)),
            button(172, 29, 72, "Re_fuse", Message::Vote(false)),
        ])
        .paint(move |canvas| text::paragraph(canvas, Rect::new(4, 5, 240, 18), &question, Pen::BLACK))
}
