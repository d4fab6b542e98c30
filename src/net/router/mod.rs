//! Asks the home router to forward the host's port, by UPnP or else NAT-PMP, and keeps the port forwarded.

mod keeper;
pub mod nat_pmp;
#[cfg(test)]
mod tests;
pub mod upnp;

use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// The time after which a router that has not answered is reported as silent.
const LONGEST_ASKING: Duration = Duration::from_millis(4800);

/// How long an exiting program waits for its forwarded ports to be closed.
const LONGEST_CLOSING: Duration = Duration::from_secs(3);

/// The threads that have been told to close their ports and may not have finished yet.
static CLOSING: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

/// Whether the host can be reached from the internet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The router has not been asked.
    Local,
    Asking,
    /// The port is forwarded, so anybody can reach the host at this public address.
    Forwarded(SocketAddrV4),
    Blocked(Obstacle),
}

impl Reach {
    /// Returns the value of `reach` in the output of a script's `status` command.
    pub fn word(self) -> &'static str {
        match self {
            Reach::Local => "local",
            Reach::Asking => "asking",
            Reach::Forwarded(_) => "forwarded",
            Reach::Blocked(_) => "blocked",
        }
    }
}

/// The reason why a port is not forwarded. Variants are ordered from least to most informative for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    /// This machine has no default route.
    NoRouter,
    /// The host does not listen on the router's network. The value is this machine's address on that network.
    OtherNetwork(Ipv4Addr),
    /// The router does not answer, or its answer cannot be understood.
    Silent,
    Refused,
    /// The router is behind another router, or is not connected to the internet.
    NoPublicAddress,
}

/// The addresses and timing used to talk to a router.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// This machine's address on the router's network.
    own: Ipv4Addr,
    router: Ipv4Addr,
    /// The address to which the search for UPnP devices is sent.
    search: SocketAddrV4,
    nat_pmp_port: u16,
    /// The interval between lease renewals, which is also how soon a restarted router is noticed.
    renewal: Duration,
}

impl Route {
    /// Returns the default route for a host that listens on `listening`.
    fn default_for(listening: Ipv4Addr) -> Result<Route, Obstacle> {
        let addresses = getifs::best_local_ipv4_addrs().map_err(|_| Obstacle::NoRouter)?;
        let interface = addresses.first().ok_or(Obstacle::NoRouter)?.index();
        let routes = getifs::route_ipv4_table_by_filter(|route| route.is_default() && route.index() == interface);
        let router = routes.unwrap_or_default().iter().find_map(|route| route.gateway()).ok_or(Obstacle::NoRouter)?;
        let beside_router = || addresses.iter().filter(|own| own.net().contains(&router)).map(|own| own.addr());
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

/// A port forwarding that a background thread requests and renews. Dropping it closes the port.
pub struct Forwarding {
    reach: Arc<Mutex<Reach>>,
    began: Instant,
    /// The thread that keeps the port open, and a sender that stops the thread when dropped.
    keeper: Option<(JoinHandle<()>, Sender<()>)>,
}

impl Forwarding {
    /// Asks the router on the default route to forward a port to `listening`, preferably the outside port `wanted`.
    pub fn open(listening: SocketAddrV4, wanted: u16) -> Forwarding {
        Forwarding::by(move || Route::default_for(*listening.ip()), listening.port(), wanted)
    }

    fn by(route: impl Fn() -> Result<Route, Obstacle> + Send + 'static, inside: u16, wanted: u16) -> Forwarding {
        let (reach, (stop, stopped)) = (Arc::new(Mutex::new(Reach::Asking)), mpsc::channel());
        let (shared, earlier) = (reach.clone(), std::mem::take(&mut *CLOSING.lock()));
        let keeper = thread::spawn(move || {
            // Wait for earlier threads first: one may be about to close the same port that this one opens.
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

/// Waits briefly for forwarded ports to be closed. A lease that is left behind expires by itself.
pub fn await_closed_ports() {
    let began = Instant::now();
    while !CLOSING.lock().iter().all(JoinHandle::is_finished) && began.elapsed() < LONGEST_CLOSING {
        thread::sleep(Duration::from_millis(5));
    }
}

/// Returns whether `ip` is reachable from the internet. 100.64.0.0/10 is not: providers use it for carrier-grade NAT.
pub fn is_public(ip: Ipv4Addr) -> bool {
    let is_reserved = matches!(ip.octets(), [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _]);
    !(is_reserved || ip.is_private() || ip.is_loopback() || ip.is_link_local())
}
