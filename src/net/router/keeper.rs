//! The body of the thread that opens, renews and closes one forwarded port.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::nat_pmp::NatPmp;
use super::upnp::Upnp;
use super::{Obstacle, Reach, Route, is_public};

/// The lease time in seconds, which limits how long the port stays open if the program is killed.
pub const LEASE: u32 = 120;

/// The timeout for finding a UPnP router. It leaves time to try NAT-PMP before the router is reported as silent.
const UPNP_TIME: Duration = Duration::from_millis(2500);

/// A port on this machine, and the router's port that is forwarded to it.
#[derive(Clone, Copy, Debug)]
pub struct Ports {
    pub inside: u16,
    pub outside: u16,
}

/// A router's port-forwarding operations, implemented once for each protocol.
pub trait Gateway {
    fn external_address(&self) -> Result<Ipv4Addr, Obstacle>;

    /// Opens a port or renews its lease. Returns the outside port, which differs from the wanted one if that is taken.
    fn forward(&self, ports: Ports) -> Result<u16, Obstacle>;

    fn close(&self, ports: Ports);

    /// Closes the ports that earlier runs of this program have left open.
    fn tidy(&self, _in_use: Ports) {}
}

fn forward(gateway: &dyn Gateway, ports: Ports) -> Result<SocketAddrV4, Obstacle> {
    let address = Some(gateway.external_address()?).filter(|&ip| is_public(ip)).ok_or(Obstacle::NoPublicAddress)?;
    Ok(SocketAddrV4::new(address, gateway.forward(ports)?))
}

/// Finds the router and asks it to forward the port, by UPnP first and then by NAT-PMP.
fn open(route: Route, ports: Ports) -> Result<(Box<dyn Gateway>, SocketAddrV4), Obstacle> {
    let through = |gateway: Box<dyn Gateway>| forward(&*gateway, ports).map(|public| (gateway, public));
    match Upnp::find(route, Instant::now() + UPNP_TIME).and_then(|upnp| through(Box::new(upnp))) {
        Err(first) if first != Obstacle::NoPublicAddress => {
            through(Box::new(NatPmp(route))).map_err(|second| first.max(second))
        }
        outcome => outcome,
    }
}

/// Keeps a port forwarded until the channel `stop` closes. Gives up only if the first attempt fails.
pub fn keep(
    route: impl Fn() -> Result<Route, Obstacle>,
    mut ports: Ports,
    stop: &Receiver<()>,
    report: impl Fn(Reach),
) {
    let first = route().and_then(|route| Ok((route.renewal, open(route, ports)?)));
    let (renewal, (mut gateway, public)) = match first {
        Ok(opened) => opened,
        Err(obstacle) => return report(Reach::Blocked(obstacle)),
    };
    ports.outside = public.port();
    report(Reach::Forwarded(public));
    gateway.tidy(ports);
    while stop.recv_timeout(renewal) == Err(RecvTimeoutError::Timeout) {
        // A router that has been restarted may have to be found again.
        let renewed = forward(&*gateway, ports).or_else(|_| {
            let (found, public) = open(route()?, ports)?;
            gateway = found;
            Ok(public)
        });
        ports.outside = renewed.map_or(ports.outside, |public| public.port());
        report(renewed.map_or_else(Reach::Blocked, Reach::Forwarded));
    }
    gateway.close(ports);
}
