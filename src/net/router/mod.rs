//! Asks the home router to forward the host's port, by UPnP or else NAT-PMP, and keeps it forwarded.

mod keeper;
mod nat_pmp;
#[cfg(test)]
mod tests;
mod upnp;

use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// The host is told within this time, whatever the router does.
const LONGEST_ASKING: Duration = Duration::from_millis(4800);

/// A program that is ending waits this long for its routers to close their ports.
const LONGEST_CLOSING: Duration = Duration::from_secs(3);

/// The threads that have been told to close their ports, and may not have done so yet.
static CLOSING: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

/// Who can reach the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The router has not been asked.
    Local,
    Asking,
    /// Anybody can, at this public address.
    Forwarded(SocketAddrV4),
    Blocked(Obstacle),
}

impl Reach {
    /// The value of `reach` in a script's `status`.
    pub fn word(self) -> &'static str {
        match self {
            Reach::Local => "local",
            Reach::Asking => "asking",
            Reach::Forwarded(_) => "forwarded",
            Reach::Blocked(_) => "blocked",
        }
    }
}

/// Why a port is not forwarded. The later ones tell the user more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    /// This machine has no default route.
    NoRouter,
    /// The host listens on another network than the router's, on which this machine has this address.
    OtherNetwork(Ipv4Addr),
    /// The router gives no answer that can be understood.
    Silent,
    Refused,
    /// The router is behind another one, or is not connected.
    NoPublicAddress,
}

/// The way to a router.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// This machine's address on the router's network.
    own: Ipv4Addr,
    router: Ipv4Addr,
    /// Where a search for UPnP devices is sent.
    search: SocketAddrV4,
    nat_pmp_port: u16,
    /// How often a lease is renewed, which is also how soon a restarted router is noticed.
    renewal: Duration,
}

impl Route {
    /// The default route, for a host that listens on this address.
    fn default_for(listening: Ipv4Addr) -> Result<Route, Obstacle> {
        let interface = netdev::get_default_interface().map_err(|_| Obstacle::NoRouter)?;
        let router = *interface.gateway.as_ref().and_then(|gateway| gateway.ipv4.first()).ok_or(Obstacle::NoRouter)?;
        let beside_router = || interface.ipv4.iter().filter(|network| network.contains(&router)).map(|own| own.addr());
        let usual = beside_router().next().ok_or(Obstacle::NoRouter)?;
        let own = beside_router().find(|&own| listening.is_unspecified() || own == listening);
        Ok(Route {
            own: own.ok_or(Obstacle::OtherNetwork(usual))?,
            router,
            search: upnp::SEARCH_GROUP,
            nat_pmp_port: nat_pmp::PORT,
            renewal: Duration::from_secs(15),
        })
    }
}

/// A wish that a port be forwarded. Dropping it closes the port.
pub struct Forwarding {
    reach: Arc<Mutex<Reach>>,
    began: Instant,
    /// The thread that keeps the port open, and a channel whose closing stops it.
    keeper: Option<(JoinHandle<()>, Sender<()>)>,
}

impl Forwarding {
    /// Asks the router on the default route to forward to `listening`, from the outside port `wanted` if that is free.
    pub fn open(listening: SocketAddrV4, wanted: u16) -> Forwarding {
        Forwarding::by(move || Route::default_for(*listening.ip()), listening.port(), wanted)
    }

    fn by(route: impl Fn() -> Result<Route, Obstacle> + Send + 'static, inside: u16, wanted: u16) -> Forwarding {
        let (reach, (stop, stopped)) = (Arc::new(Mutex::new(Reach::Asking)), mpsc::channel());
        let (shared, earlier) = (reach.clone(), std::mem::take(&mut *CLOSING.lock()));
        let keeper = thread::spawn(move || {
            // An earlier keeper may be about to close the very port that this one opens.
            earlier.into_iter().for_each(|keeper| drop(keeper.join()));
            keeper::keep(route, keeper::Ports { inside, outside: wanted }, &stopped, |reach| *shared.lock() = reach);
        });
        Forwarding { reach, began: Instant::now(), keeper: Some((keeper, stop)) }
    }

    pub fn reach(&self) -> Reach {
        match *self.reach.lock() {
            Reach::Asking if self.began.elapsed() > LONGEST_ASKING => Reach::Blocked(Obstacle::Silent),
            reach => reach,
        }
    }
}

impl Drop for Forwarding {
    fn drop(&mut self) {
        CLOSING.lock().extend(self.keeper.take().map(|(keeper, _stop)| keeper));
    }
}

/// Waits a little for the ports that are being closed. A lease that is left behind runs out by itself.
pub fn await_closed_ports() {
    let began = Instant::now();
    while !CLOSING.lock().iter().all(JoinHandle::is_finished) && began.elapsed() < LONGEST_CLOSING {
        thread::sleep(Duration::from_millis(5));
    }
}

/// Whether the internet can reach an address. Providers put their customers' routers into 100.64.0.0/10.
pub fn is_public(ip: Ipv4Addr) -> bool {
    let is_reserved = matches!(ip.octets(), [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _]);
    !(is_reserved || ip.is_private() || ip.is_loopback() || ip.is_link_local())
}
