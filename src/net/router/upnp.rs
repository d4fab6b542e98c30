//! A UPnP client. A UDP search finds the router's description, which names a URL that accepts XML requests.
//!
//! The `igd-next` crate is not used because it fetches a description from any device that answers the search, sends its
//! requests through a proxy if the environment names one, and parses XML with unbounded recursion.

use std::io::Read;
use std::net::{Ipv4Addr, SocketAddrV4, TcpListener, UdpSocket};
use std::time::{Duration, Instant};

use quick_xml::events::Event;

use super::keeper::{Gateway, LEASE, Ports};
use super::{Obstacle, Route};

pub const SEARCH_GROUP: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::new(239, 255, 255, 250), 1900);

/// The interval at which the search is repeated until there is an answer or the deadline passes.
const SEARCH_PAUSE: Duration = Duration::from_millis(500);

/// The limits on one HTTP response: the sizes of its body and headers in bytes, and its time in seconds.
const ANSWER_SIZE: u64 = 256 << 10;
const HEADERS_SIZE: usize = 8 << 10;
const ANSWER_TIME: u64 = 2;

/// The number of outside ports to try, and the distance between them.
const PORTS_TRIED: u16 = 6;
const PORT_SPACING: u16 = 1009;

/// The maximum number of a router's mappings that are searched for stale ones left by this program.
const MOST_LISTED: usize = 128;

/// The description under which a router lists this program's mappings.
const DESCRIPTION: &str = "BarricadeWB";

const SERVICES: [&str; 3] = [
    "urn:schemas-upnp-org:service:WANIPConnection:1",
    "urn:schemas-upnp-org:service:WANIPConnection:2",
    "urn:schemas-upnp-org:service:WANPPPConnection:1",
];

const PORT_TAKEN: u16 = 718;
const ONLY_PERMANENT_LEASES: u16 = 725;

/// The reason why a request failed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Failure {
    NoAnswer,
    /// The router answered with this error code.
    Code(u16),
}

impl From<Failure> for Obstacle {
    fn from(failure: Failure) -> Obstacle {
        if failure == Failure::NoAnswer { Obstacle::Silent } else { Obstacle::Refused }
    }
}

/// The name and text of each element of an XML document that holds text, in document order.
pub struct Fields(pub Vec<(String, String)>);

impl Fields {
    /// Parses `xml` up to its end or its first error.
    pub fn of(xml: &str) -> Fields {
        let (mut reader, mut fields, mut name) = (quick_xml::Reader::from_str(xml), Vec::new(), None);
        loop {
            match reader.read_event() {
                Ok(Event::Start(element)) => name = Some(element.local_name().as_ref().to_string()),
                Ok(Event::Text(text)) => {
                    fields.extend(name.take().map(|name| (name, text.xml10_content().trim().into())));
                }
                Ok(Event::Eof) | Err(_) => return Fields(fields),
                Ok(_) => name = None,
            }
        }
    }

    fn get(&self, wanted: &str) -> &str {
        self.0.iter().find(|(name, _)| name == wanted).map_or("", |(_, text)| text)
    }

    fn number(&self, name: &str) -> Option<u16> {
        self.get(name).parse().ok()
    }
}

/// Sends an HTTP request. Returns whether the status was 200, and the fields of the response.
fn fetch(request: minreq::Request) -> Result<(bool, Fields), Failure> {
    let limited = request
        .with_header("Connection", "close")
        .with_follow_redirects(false)
        .with_timeout(ANSWER_TIME)
        .with_max_status_line_length(HEADERS_SIZE)
        .with_max_headers_size(HEADERS_SIZE);
    let (answer, mut body) = (limited.send_lazy().map_err(|_| Failure::NoAnswer)?, Vec::new());
    let has_succeeded = answer.status_code == 200;
    match Read::take(answer, ANSWER_SIZE).read_to_end(&mut body) {
        Ok(length) if (length as u64) < ANSWER_SIZE => Ok((has_succeeded, Fields::of(&String::from_utf8_lossy(&body)))),
        _ => Err(Failure::NoAnswer),
    }
}

/// A URL on the router's own web server.
#[derive(Clone)]
pub struct Url {
    pub server: SocketAddrV4,
    pub path: String,
}

impl Url {
    /// Resolves an absolute or relative URL against this one. Returns `None` if it is invalid or not on the router.
    pub fn join(&self, reference: &str) -> Option<Url> {
        let url = match reference.strip_prefix("http://") {
            Some(rest) => {
                let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
                let server = host.parse().or_else(|_| host.parse().map(|ip| SocketAddrV4::new(ip, 80))).ok()?;
                Url { server, path: format!("/{path}") }
            }
            None if reference.is_empty() || reference.contains("//") => return None,
            None if reference.starts_with('/') => Url { server: self.server, path: reference.into() },
            None => Url { server: self.server, path: format!("{}/{reference}", self.path.rsplit_once('/')?.0) },
        };
        (url.server.ip() == self.server.ip() && url.path.bytes().all(|byte| byte.is_ascii_graphic())).then_some(url)
    }

    fn text(&self) -> String {
        format!("http://{}{}", self.server, self.path)
    }
}

/// A client for a router's UPnP port-forwarding service.
pub struct Upnp {
    own: Ipv4Addr,
    service: &'static str,
    control: Url,
}

impl Upnp {
    pub fn find(route: Route, deadline: Instant) -> Result<Upnp, Obstacle> {
        let socket = UdpSocket::bind((route.own, 0)).map_err(|_| Obstacle::NoRouter)?;
        let (mut next_search, mut answer) = (Instant::now(), [0; 1500]);
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            if Instant::now() >= next_search {
                next_search += SEARCH_PAUSE;
                search(&socket, route);
            }
            if socket.set_read_timeout(Some(left.min(SEARCH_PAUSE))).is_ok()
                && let Ok((length, sender)) = socket.recv_from(&mut answer)
                && sender.ip() == route.router
                && let Some(upnp) = Upnp::described_in(&String::from_utf8_lossy(&answer[..length]), route)
            {
                return Ok(upnp);
            }
        }
        Err(Obstacle::Silent)
    }

    /// Fetches the description that a search answer points to, and returns the forwarding service that it offers.
    fn described_in(answer: &str, route: Route) -> Option<Upnp> {
        let mut headers = answer.lines().filter_map(|line| line.split_once(':'));
        let (_, location) = headers.find(|(name, _)| name.eq_ignore_ascii_case("location"))?;
        let location = Url { server: SocketAddrV4::new(route.router, 80), path: "/".into() }.join(location.trim())?;
        let (_, description) = fetch(minreq::get(location.text())).ok()?;
        let base = location.join(description.get("URLBase")).unwrap_or(location);
        let (mut service, mut offers) = (None, Vec::new());
        for (name, text) in &description.0 {
            match name.as_str() {
                "serviceType" => service = SERVICES.into_iter().find(|known| known == text),
                "controlURL" => offers.extend(service.take().zip(base.join(text))),
                _ => {}
            }
        }
        // A router with both a DSL and an Ethernet socket offers a service for each, but only one is connected.
        let mut offers = offers.into_iter().take(2).map(|(service, control)| Upnp { own: route.own, service, control });
        let first = offers.next()?;
        Some(offers.next().filter(|_| first.external_address().is_err()).unwrap_or(first))
    }

    fn call(&self, action: &str, arguments: &[(&str, &dyn std::fmt::Display)]) -> Result<Fields, Failure> {
        let arguments: String = arguments.iter().map(|(name, value)| format!("<{name}>{value}</{name}>")).collect();
        let body = format!(
            "<?xml version=\"1.0\"?>\r\n<s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\" \
             s:encodingStyle=\"http://schemas.xmlsoap.org/soap/encoding/\"><s:Body>\
             <u:{action} xmlns:u=\"{}\">{arguments}</u:{action}></s:Body></s:Envelope>\r\n",
            self.service
        );
        let request = minreq::post(self.control.text())
            .with_header("Content-Type", "text/xml; charset=\"utf-8\"")
            .with_header("SOAPAction", format!("\"{}#{action}\"", self.service));
        match fetch(request.with_body(body))? {
            (true, answer) => Ok(answer),
            (false, fault) => Err(Failure::Code(fault.number("errorCode").unwrap_or_default())),
        }
    }

    /// Calls an action on the mapping of an outside port.
    fn call_on(&self, action: &str, outside: u16, more: &[(&str, &dyn std::fmt::Display)]) -> Result<Fields, Failure> {
        let key: [(_, &dyn std::fmt::Display); 3] =
            [("NewRemoteHost", &""), ("NewExternalPort", &outside), ("NewProtocol", &"TCP")];
        self.call(action, &[&key, more].concat())
    }

    /// Returns a mapping's inside port, if this program made the mapping on this machine.
    fn our_inside_port(&self, mapping: &Fields) -> Option<u16> {
        let is_ours = mapping.get("NewPortMappingDescription") == DESCRIPTION
            && mapping.get("NewInternalClient").parse() == Ok(self.own);
        mapping.number("NewInternalPort").filter(|_| is_ours)
    }

    /// Returns whether the outside port has a mapping other than this one. The check is needed because a router would
    /// let this program replace any mapping that leads to this machine.
    fn is_taken(&self, ports: Ports) -> Result<bool, Failure> {
        match self.call_on("GetSpecificPortMappingEntry", ports.outside, &[]) {
            Ok(mapping) => Ok(self.our_inside_port(&mapping) != Some(ports.inside)),
            Err(Failure::Code(_)) => Ok(false),
            Err(Failure::NoAnswer) => Err(Failure::NoAnswer),
        }
    }

    fn add(&self, ports: Ports, lease: u32) -> Result<(), Failure> {
        let details: [(_, &dyn std::fmt::Display); 5] = [
            ("NewInternalPort", &ports.inside),
            ("NewInternalClient", &self.own),
            ("NewEnabled", &1),
            ("NewPortMappingDescription", &DESCRIPTION),
            ("NewLeaseDuration", &lease),
        ];
        match self.call_on("AddPortMapping", ports.outside, &details) {
            Err(Failure::Code(ONLY_PERMANENT_LEASES)) if lease != 0 => self.add(ports, 0),
            outcome => outcome.map(drop),
        }
    }
}

/// Sends the search both by multicast and directly to the router. Some routers answer only the first, and some networks
/// deliver only the second.
fn search(socket: &UdpSocket, route: Route) {
    let request = format!(
        "M-SEARCH * HTTP/1.1\r\nHOST: {SEARCH_GROUP}\r\nMAN: \"ssdp:discover\"\r\nMX: 1\r\n\
         ST: urn:schemas-upnp-org:device:InternetGatewayDevice:1\r\n\r\n"
    );
    for receiver in [route.search, SocketAddrV4::new(route.router, route.search.port())] {
        // A search that cannot be sent gets no answer, and is reported as a silent router.
        let _ = socket.send_to(request.as_bytes(), receiver);
    }
}

impl Gateway for Upnp {
    fn external_address(&self) -> Result<Ipv4Addr, Obstacle> {
        let answer = self.call("GetExternalIPAddress", &[])?;
        answer.get("NewExternalIPAddress").parse().map_err(|_| Obstacle::NoPublicAddress)
    }

    fn forward(&self, wanted: Ports) -> Result<u16, Obstacle> {
        for outside in (0..PORTS_TRIED).map(|nth| wanted.outside.wrapping_add(nth * PORT_SPACING).max(1024 + nth)) {
            let ports = Ports { outside, ..wanted };
            if !self.is_taken(ports)? {
                match self.add(ports, LEASE) {
                    Err(Failure::Code(PORT_TAKEN)) => {}
                    outcome => return Ok(outcome.map(|()| outside)?),
                }
            }
        }
        Err(Obstacle::Refused)
    }

    fn close(&self, ports: Ports) {
        if self.is_taken(ports) == Ok(false) {
            // If this fails, the lease expires or the next run removes the mapping.
            let _ = self.call_on("DeletePortMapping", ports.outside, &[]);
        }
    }

    fn tidy(&self, in_use: Ports) {
        let entry = |index| self.call("GetGenericPortMappingEntry", &[("NewPortMappingIndex", &index)]).ok();
        let ours = (0..MOST_LISTED).map_while(entry).filter_map(|mapping| {
            Some(Ports { inside: self.our_inside_port(&mapping)?, outside: mapping.number("NewExternalPort")? })
        });
        // If an inside port cannot be bound, its mapping belongs to another running copy of this program.
        let is_abandoned =
            |old: &Ports| old.inside == in_use.inside || TcpListener::bind((self.own, old.inside)).is_ok();
        let abandoned: Vec<Ports> = ours.filter(|old| old.outside != in_use.outside && is_abandoned(old)).collect();
        abandoned.into_iter().for_each(|old| self.close(old));
    }
}
