//! A host's address: parsing it, choosing a default, and listening on it.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;
use std::{fmt, net};

use getifs::Flags;
use serde::{Deserialize, Serialize};
use socket2::{Domain, Socket, Type};

use super::HostError;

const USUAL_PORT: u16 = 6198;
/// The number of consecutive ports to try if the user has not named one.
const USUAL_PORTS: u16 = 10;
const LONGEST_NAME: usize = 253;

/// A machine and an optional port, as the user types them or an invitation holds them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    /// An IP address or a host name, in lower case. An empty string means any address of this machine.
    pub machine: String,
    pub port: Option<u16>,
}

/// Returns this machine's addresses with their interface names. IPv4 comes before IPv6, and within each the default
/// route comes first. Loopback follows those, and unplugged adapters come last.
pub fn own_addresses() -> Vec<(IpAddr, String)> {
    let on_default_route = getifs::best_local_addrs().unwrap_or_default();
    let mut addresses = Vec::new();
    for interface in getifs::interfaces().unwrap_or_default() {
        let is_default = on_default_route.iter().any(|own| own.index() == interface.index());
        let rank = (!interface.flags().contains(Flags::UP | Flags::RUNNING), !is_default);
        let is_usable = |ip: &IpAddr| match ip {
            IpAddr::V4(ip) => !ip.is_link_local(),
            IpAddr::V6(ip) => !ip.is_unicast_link_local(),
        };
        let ips = interface.addrs().unwrap_or_default().into_iter().map(|own| own.addr());
        addresses.extend(ips.filter(is_usable).map(|ip| (rank, ip, interface.name().to_string())));
    }
    addresses.sort_by_key(|&((is_down, is_aside), ip, _)| (is_down, ip.is_loopback(), ip.is_ipv6(), is_aside));
    addresses.into_iter().map(|(_, ip, name)| (ip, name)).collect()
}

/// Listens on all IPv4 and IPv6 addresses. Windows leaves out IPv4 unless `IPV6_V6ONLY` is turned off.
fn bind_both_families(port: u16) -> io::Result<net::TcpListener> {
    let socket = Socket::new(Domain::IPV6, Type::STREAM, None)?;
    socket.set_only_v6(false)?;
    // On Windows this option would let a second program take the same port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&SocketAddr::new(Ipv6Addr::UNSPECIFIED.into(), port).into())?;
    socket.listen(128)?;
    Ok(socket.into())
}

fn likeliest_address() -> IpAddr {
    own_addresses().first().map_or(Ipv4Addr::LOCALHOST.into(), |&(ip, _)| ip)
}

impl Address {
    /// Returns an address that means any free port on loopback, which no other machine can reach.
    pub fn loopback() -> Address {
        Address { machine: Ipv4Addr::LOCALHOST.to_string(), port: Some(0) }
    }

    /// Binds to this address alone if it belongs to this machine. For a host name other than `localhost`, or a foreign
    /// address such as the router's, binds to all addresses.
    fn bind(&self, port: u16) -> io::Result<net::TcpListener> {
        let on = |ip: IpAddr| net::TcpListener::bind(SocketAddr::new(ip, port));
        match self.machine.parse::<IpAddr>() {
            Err(_) if self.machine == "localhost" => on(Ipv4Addr::LOCALHOST.into()),
            // A machine may have no IPv6 at all.
            Err(_) => bind_both_families(port).or_else(|_| on(Ipv4Addr::UNSPECIFIED.into())),
            Ok(ip) => on(ip).or_else(|error| match (error.kind(), ip) {
                (ErrorKind::AddrNotAvailable, IpAddr::V4(_)) => on(Ipv4Addr::UNSPECIFIED.into()),
                (ErrorKind::AddrNotAvailable, IpAddr::V6(_)) => on(Ipv6Addr::UNSPECIFIED.into()),
                _ => Err(error),
            }),
        }
    }

    /// Starts listening. Returns the listener and the address for the invitation, with machine and port filled in.
    pub(super) fn listen(&self) -> Result<(mio::net::TcpListener, Address), HostError> {
        let mut address = self.clone();
        if address.machine.is_empty() {
            address.machine = likeliest_address().to_string();
        }
        let first = self.port.unwrap_or(USUAL_PORT);
        let mut others = 1..if self.port.is_none() { USUAL_PORTS } else { 1 };
        let bound =
            address.bind(first).or_else(|error| others.find_map(|nth| address.bind(first + nth).ok()).ok_or(error));
        let ready = bound.and_then(|listener| {
            listener.set_nonblocking(true)?;
            address.port = Some(listener.local_addr()?.port());
            Ok(mio::net::TcpListener::from_std(listener))
        });
        if address.machine.parse().is_ok_and(|ip: IpAddr| ip.is_unspecified()) {
            address.machine = likeliest_address().to_string();
        }
        ready.map(|listener| (listener, address)).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => HostError::PortInUse(first),
            ErrorKind::PermissionDenied => HostError::PortNotAllowed(first),
            kind => HostError::CannotListen(self.to_string(), kind),
        })
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Address, String> {
        let text = text.trim().to_ascii_lowercase();
        let (machine, port) = match text.rsplit_once(':') {
            Some((machine, port)) if text.parse::<Ipv6Addr>().is_err() && !text.ends_with(']') => {
                (machine, Some(port.parse().map_err(|_| "a port is a number up to 65535")?))
            }
            _ => (&*text, None),
        };
        let machine = machine.trim_start_matches('[').trim_end_matches(']');
        let is_label =
            |label: &str| !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let is_name =
            machine.len() <= LONGEST_NAME && machine.split('.').all(is_label) && machine.contains(char::is_alphabetic);
        if machine.is_empty() || is_name || machine.parse::<IpAddr>().is_ok() {
            Ok(Address { machine: machine.into(), port })
        } else {
            Err("an address is like 192.168.0.5:6198 or example.org:6198".into())
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.port {
            Some(port) if self.machine.contains(':') => write!(f, "[{}]:{port}", self.machine),
            Some(port) => write!(f, "{}:{port}", self.machine),
            None => self.machine.fmt(f),
        }
    }
}
