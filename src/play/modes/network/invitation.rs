//! The host's Invitation dialog, which shows the invitation to send and which guests have joined.

use std::net::IpAddr;

use super::link::{Link, SharedLink};
use crate::engine::Request;
use crate::game::{Playable, Role, Rules};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::layout::{Column, after_label, row};
use crate::intuition::text::{self, LINE_PITCH};
use crate::intuition::{Gadget, Key, Relief, Window, bevel};
use crate::net::{Address, Invitation, Obstacle, Reach, is_public, own_addresses};
use crate::play::command::{Action, Command};
use crate::play::dialogs::{Context, Dialog, Step, modal};
use crate::play::look::TableView;
use crate::play::profile::Profile;

const WIDTH: i32 = 304;
const SEAT_PITCH: i32 = 11;
const LABELS: i32 = 64;

const HELP: &str = "Send the invitation to your guests. Each starts the same game, presses Join, and enters it.\n\n\
    For a guest in another place, press Open router first. Your router then lets calls through to this game, until it ends.\n\n\
    On a VPN, choose its address under Network instead.";

/// A message from the Invitation dialog's gadgets and keys.
#[derive(Clone)]
pub enum Message {
    TypeAddress(String),
    UseTypedAddress,
    Listen(Address),
    Copy,
    OpenRouter,
    Help,
    Hints(bool),
    Seats,
    Close,
}

/// The state of the Invitation dialog.
pub struct InvitationDialog<R: Playable> {
    link: SharedLink<R>,
    invitation: Invitation,
    typed: String,
    addresses: Vec<(IpAddr, String)>,
    /// Whether the dialog opened while the host was waiting for guests. If true, it closes once they have all joined.
    is_automatic: bool,
}

impl<R: Playable> InvitationDialog<R> {
    /// Creates the dialog. Returns `None` if this program is a guest.
    pub fn new(link: &SharedLink<R>) -> Option<Self> {
        let invitation = link.borrow().host()?.invitation().clone();
        let (typed, is_automatic) = (invitation.address.to_string(), link.borrow().awaits_guests());
        Some(InvitationDialog { link: link.clone(), invitation, typed, addresses: own_addresses(), is_automatic })
    }

    fn listen<V: TableView>(&mut self, address: Address, cx: &mut Context<'_, V>) {
        let mut link = self.link.borrow_mut();
        let Some(host) = link.host_mut() else { return };
        match host.listen(address) {
            Ok(()) => self.typed = host.invitation().address.to_string(),
            Err(why) => cx.out.tell("Network", why.to_string()),
        }
    }

    fn paint_invitation(&self, canvas: &mut Canvas<'_>, heading: Rect, frame: Rect) {
        let advice = match self.invitation.address.machine.parse::<IpAddr>() {
            Ok(ip) if ip.is_loopback() => "Only this machine can join with this:",
            _ => "Guests press Join, and enter this:",
        };
        canvas.text(heading.origin(), advice, Pen::BLACK);
        canvas.fill(frame, Pen::WHITE);
        bevel(canvas, frame, Relief::Recessed);
        let whole = self.invitation.to_string();
        let (name, letters) = whole.split_at(whole.rfind('/').map_or(0, |slash| slash + 1));
        // If the code is too long for one line, break it after its fifth group.
        let (first, second) = letters.split_at(if letters.len() > 36 { 25 } else { letters.len() });
        let lines = [text::clip(name, 36).to_string(), first.into(), second.into()];
        let lines: Vec<String> = lines.into_iter().filter(|line| !line.is_empty()).collect();
        for (row, line) in (0..).zip(&lines) {
            let y = (2 * row + 1 - lines.len() as i32) * LINE_PITCH / 2;
            canvas.text(text::centred(frame, line) + Point::new(0, y), line, Pen::BLACK);
        }
    }
}

impl<V: TableView> Dialog<V> for InvitationDialog<V::Rules> {
    type Message = Message;

    fn window<'a>(&'a self, _: &'a Profile<V::Rules>) -> Window<'a, Message> {
        let (address, link) = (&self.invitation.address, self.link.borrow());
        let mut captions: Vec<String> =
            self.addresses.iter().map(|(ip, interface)| format!("{ip} ({interface})")).collect();
        let own = self.addresses.iter().position(|(ip, _)| ip.to_string() == address.machine);
        captions.extend(own.is_none().then(|| "As typed".into()));
        let on_choice = move |nth: usize| {
            let machine = self.addresses.get(nth).map_or(address.machine.clone(), |(ip, _)| ip.to_string());
            Message::Listen(Address { machine, port: address.port })
        };
        let mut column = Column::new(4, 4, WIDTH - 8);
        let heading = column.take(11);
        let frame = column.take(31);
        let advice = column.gap(3).take(5 * LINE_PITCH);
        let switches = column.gap(1).gadget();
        let network = after_label(column.gap(3).gadget(), LABELS);
        let typed = after_label(column.gap(3).gadget(), LABELS);
        let company = column.gap(4).take(SEAT_PITCH * link.game().rules().seats().len() as i32);
        let [copy, seats, help, close] = row(column.gap(2).gadget(), [70; 4]);
        let (reach, can_open) =
            link.host().map_or((Reach::Local, false), |host| (host.reach(), host.can_open_router()));
        modal("invitation", "Invitation", WIDTH, column.bottom() + 3, Message::Close)
            .on_key(Key::Return, Message::UseTypedAddress)
            .gadgets([
                Gadget::cycle(network, "Network", &captions, own.unwrap_or(self.addresses.len()), on_choice),
                Gadget::string(typed, "_Address", &self.typed, Message::TypeAddress),
                Gadget::button(Rect { w: 104, ..switches }, "Open _router", Message::OpenRouter).enabled(can_open),
                Gadget::checkbox(
                    switches.origin() + Point::new(160, 2),
                    "Allow _hints",
                    link.peer().allows_hints(),
                    Message::Hints,
                )
                .named("Hints"),
                Gadget::button(copy, "_Copy", Message::Copy),
                Gadget::button(seats, "_Seats...", Message::Seats),
                Gadget::button(help, "H_elp", Message::Help),
                Gadget::button(close, if link.is_gathering() { "Ca_ncel" } else { "_OK" }, Message::Close),
            ])
            .paint(move |canvas| {
                self.paint_invitation(canvas, heading, frame);
                let pen = if reach == Reach::Local { Pen::BLACK } else { Pen::WHITE };
                text::paragraph(canvas, advice, &explain(reach, address), pen);
                paint_company::<V>(canvas, company, &self.link.borrow());
            })
    }

    fn update(&mut self, message: Message, cx: &mut Context<'_, V>) -> Step<V> {
        match message {
            Message::TypeAddress(text) => self.typed = text,
            Message::UseTypedAddress => match self.typed.parse() {
                Ok(address) => self.listen(address, cx),
                Err(why) => cx.out.tell("Network", format!("Sorry, {why}.")),
            },
            Message::Listen(address) => self.listen(address, cx),
            Message::Copy => {
                cx.out.request(Request::Copy(self.invitation.to_string()));
                cx.out.announce("Copied: paste it into a message".into());
            }
            Message::OpenRouter => {
                if let Some(host) = self.link.borrow_mut().host_mut() {
                    host.open_router();
                }
            }
            Message::Help => cx.out.tell("Help", HELP),
            Message::Hints(hints) => {
                if let Some(host) = self.link.borrow_mut().host_mut() {
                    host.allow_hints(hints);
                }
            }
            Message::Seats => return Step::Finish(Command::Game(Action::ChooseSeats)),
            Message::Close if self.link.borrow().is_gathering() => return Step::Finish(Command::Leave),
            Message::Close => return Step::Close,
        }
        Step::Stay
    }

    fn poll(&mut self, _: &mut Context<'_, V>) -> Step<V> {
        let link = self.link.borrow();
        if let Some(host) = link.host() {
            self.invitation.clone_from(host.invitation());
        }
        if self.is_automatic && !link.awaits_guests() { Step::Close } else { Step::Stay }
    }
}

/// Returns text that explains who can join at `address`, and how the host can let others in.
fn explain(reach: Reach, address: &Address) -> String {
    let by_hand = |cause| {
        let (port, machine) = (address.port.unwrap_or_default(), &address.machine);
        let here = if machine.parse().is_ok_and(|ip| !is_public(ip)) { machine } else { "this machine" };
        format!(
            "{cause}. Switch on its UPnP, let a guest host, or use a VPN. Or have it forward TCP port {port} to {here}, \
             and type its public address below."
        )
    };
    match reach {
        Reach::Local => match address.machine.parse() {
            Ok(IpAddr::V4(ip)) if ip.is_loopback() => "For anyone else, choose another address under Network.".into(),
            Ok(IpAddr::V4(ip)) if !is_public(ip) => {
                "Only people on this network can join. For anyone else, press Open router.".into()
            }
            _ => "Guests elsewhere can join only if this port is forwarded to this machine.".into(),
        },
        Reach::Asking => "Asking the router...".into(),
        Reach::Forwarded(public) => format!(
            "The router is open at {public}. Send this longer invitation to your guests. If nobody arrives, this \
             machine's firewall is the likely cause."
        ),
        Reach::Blocked(Obstacle::Silent) => by_hand("No router answers"),
        Reach::Blocked(Obstacle::Refused) => by_hand("The router refuses"),
        Reach::Blocked(Obstacle::NoPublicAddress) => {
            "The router has no public address: it is behind another one, perhaps your provider's. Let a guest host, or \
             use a VPN."
                .into()
        }
        Reach::Blocked(Obstacle::NoRouter) => {
            "This network has no router that leads to the internet. Check this machine's connection, or let a guest host."
                .into()
        }
        Reach::Blocked(Obstacle::OtherNetwork(own)) => {
            format!("The router is on another network. Choose {own} under Network, and press Open router again.")
        }
    }
}

fn paint_company<V: TableView>(canvas: &mut Canvas<'_>, area: Rect, link: &Link<V::Rules>) {
    let (game, absent) = (link.game(), link.peer().absent());
    for (row, seat) in (0..).zip(game.rules().seats()) {
        let (at, entrant) = (area.origin() + Point::new(4, SEAT_PITCH * row), &game.entrants[seat]);
        let (state, pen) = match entrant.role {
            Role::Guest if absent.contains(&seat) => ("not here yet", Pen::WHITE),
            Role::Guest => ("has joined", Pen::BLACK),
            _ => ("plays here", Pen::BLACK),
        };
        canvas.sprite(at, &V::token(seat));
        canvas.text(at + Point::new(12, 0), &format!("{} {state}", text::clip(entrant.name::<V::Rules>(), 20)), pen);
    }
}
