//! A mock router on loopback, which implements as much of UPnP and NAT-PMP as the tests need.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddrV4, TcpListener, TcpStream, UdpSocket};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use crate::net::router::Route;

/// An entry in the mock router's port-forwarding table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mapping {
    pub client: String,
    pub inside: u16,
    pub description: String,
    pub lease: u32,
}

impl Mapping {
    pub fn new(client: &str, inside: u16, description: &str, lease: u32) -> Mapping {
        Mapping { client: client.into(), inside, description: description.into(), lease }
    }

    fn xml(&self, outside: u16) -> String {
        format!(
            "<NewExternalPort>{outside}</NewExternalPort><NewInternalPort>{}</NewInternalPort><NewInternalClient>{}\
             </NewInternalClient><NewPortMappingDescription>{}</NewPortMappingDescription>",
            self.inside, self.client, self.description
        )
    }
}

/// The mock router's configured behaviour and its current mappings.
#[derive(Default)]
pub struct State {
    pub external: &'static str,
    /// The mappings, keyed by outside port.
    pub mappings: BTreeMap<u16, Mapping>,
    pub additions: usize,
    pub lacks_upnp: bool,
    pub speaks_nat_pmp: bool,
    pub refuses: bool,
    pub takes_only_permanent_leases: bool,
    /// Whether other machines' mappings are hidden, so that a taken port shows only when adding a mapping fails.
    pub hides_others: bool,
    /// Overrides the URL of the router's description.
    pub location: Option<String>,
    /// Overrides the control URL of the router's service.
    pub control: Option<String>,
    /// Overrides every response of the router's web server.
    pub misbehaviour: Option<fn(&mut TcpStream) -> std::io::Result<()>>,
}

/// A running mock router and the route that leads to it.
pub struct Mock {
    pub state: Arc<Mutex<State>>,
    pub route: Route,
}

impl Mock {
    pub fn new(state: State) -> Mock {
        let state = Arc::new(Mutex::new(state));
        let web = TcpListener::bind("127.0.0.1:0").unwrap();
        let (location, shared) = (format!("http://{}/root.xml", web.local_addr().unwrap()), state.clone());
        thread::spawn(move || {
            for mut stream in web.incoming().flatten() {
                let state = shared.clone();
                thread::spawn(move || serve(&mut stream, &state));
            }
        });
        let search = answer_datagrams(&state, move |state, _| {
            let location = state.location.as_ref().unwrap_or(&location);
            (!state.lacks_upnp).then(|| format!("HTTP/1.1 200 OK\r\nLOCATION: {location}\r\n\r\n").into())
        });
        let (own, renewal) = (Ipv4Addr::LOCALHOST, Duration::from_millis(30));
        let nat_pmp_port = answer_datagrams(&state, nat_pmp);
        Mock { route: Route { own, router: own, search: SocketAddrV4::new(own, search), nat_pmp_port, renewal }, state }
    }
}

/// Starts a thread that answers UDP datagrams, and returns the port that it listens on.
fn answer_datagrams(
    state: &Arc<Mutex<State>>,
    answer: impl Fn(&mut State, &[u8]) -> Option<Vec<u8>> + Send + 'static,
) -> u16 {
    let (socket, state, mut request) = (UdpSocket::bind("127.0.0.1:0").unwrap(), state.clone(), [0; 1500]);
    let port = socket.local_addr().unwrap().port();
    thread::spawn(move || {
        loop {
            if let Ok((length, sender)) = socket.recv_from(&mut request)
                && let Some(answer) = answer(&mut state.lock(), &request[..length])
            {
                let _ = socket.send_to(&answer, sender);
            }
        }
    });
    port
}

fn nat_pmp(state: &mut State, request: &[u8]) -> Option<Vec<u8>> {
    let header = [0, 128 + request[1], 0, if state.refuses { 2 } else { 0 }, 0, 0, 0, 1];
    let body = match *request {
        _ if !state.speaks_nat_pmp => return None,
        [0, 0] => state.external.parse::<Ipv4Addr>().unwrap().octets().to_vec(),
        [0, 2, 0, 0, a, b, c, d, _, _, e, f] => {
            let (inside, lease) = (u16::from_be_bytes([a, b]), u16::from_be_bytes([e, f]));
            state.mappings.retain(|_, mapping| mapping.inside != inside);
            state
                .mappings
                .extend((lease > 0).then(|| (u16::from_be_bytes([c, d]), Mapping::new("", inside, "", lease.into()))));
            request[4..].to_vec()
        }
        _ => return None,
    };
    Some([&header[..], &body].concat())
}

fn serve(stream: &mut TcpStream, state: &Mutex<State>) -> std::io::Result<()> {
    let mut reader = BufReader::new(&*stream);
    let headers: Vec<String> =
        reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = headers.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
    let request = std::io::read_to_string(reader.take(length.unwrap_or(0)))?;
    let misbehaviour = state.lock().misbehaviour;
    if let Some(misbehave) = misbehaviour {
        return misbehave(stream);
    }
    let (status, body) = match act(&mut state.lock(), &request) {
        Ok(body) => (200, body),
        Err(code) => (500, format!("<s:Fault><errorCode>{code}</errorCode></s:Fault>")),
    };
    write!(stream, "HTTP/1.1 {status} Answer\r\nContent-Length: {}\r\n\r\n<a>{body}</a>", body.len() + 7)
}

fn act(state: &mut State, request: &str) -> Result<String, u16> {
    let after =
        |start: &str, end| request.split_once(start).and_then(|(_, rest)| rest.split(end).next()).unwrap_or_default();
    let field = |name: &str| after(&format!("<{name}>"), '<');
    let number = |name| field(name).parse::<u16>().unwrap_or_default();
    let (outside, lease) = (number("NewExternalPort"), number("NewLeaseDuration"));
    let is_anothers = state.mappings.get(&outside).is_some_and(|mapping| mapping.client != "127.0.0.1");
    match after("<u:", ' ') {
        "" => Ok(format!(
            "<serviceType>urn:schemas-upnp-org:service:WANIPConnection:1</serviceType><controlURL>{}</controlURL>",
            state.control.as_deref().unwrap_or("control")
        )),
        "GetExternalIPAddress" => Ok(format!("<NewExternalIPAddress>{}</NewExternalIPAddress>", state.external)),
        "GetSpecificPortMappingEntry" if is_anothers && state.hides_others => Err(606),
        "GetSpecificPortMappingEntry" => state.mappings.get(&outside).map(|mapping| mapping.xml(outside)).ok_or(714),
        "GetGenericPortMappingEntry" => {
            let entry = state.mappings.iter().nth(number("NewPortMappingIndex").into());
            entry.map(|(&outside, mapping)| mapping.xml(outside)).ok_or(713)
        }
        "AddPortMapping" if state.refuses => Err(606),
        "AddPortMapping" if is_anothers => Err(718),
        "AddPortMapping" if state.takes_only_permanent_leases && lease != 0 => Err(725),
        "AddPortMapping" => {
            let (client, description) = (field("NewInternalClient"), field("NewPortMappingDescription"));
            state.mappings.insert(outside, Mapping::new(client, number("NewInternalPort"), description, lease.into()));
            state.additions += 1;
            Ok(String::new())
        }
        "DeletePortMapping" => state.mappings.remove(&outside).map(|_| String::new()).ok_or(714),
        _ => Err(401),
    }
}
