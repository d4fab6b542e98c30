//! Invitations: an address, a port and a secret, encoded so that they can be read out over the telephone.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Address;
use super::dice::Key;

/// Crockford's base 32, which has no I, L, O or U.
const LETTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const SECRET: usize = 10;
/// The size of an IPv4 address and a port, in bytes.
const OUTSIDE: usize = 6;

/// The checksum, which detects any one wrong letter and any two swapped letters.
const CHECK: crc::Crc<u16> = crc::Crc::<u16>::new(&crc::CRC_12_DECT);
const CHECK_BITS: usize = 12;

/// Everything that a guest needs to find a host and be admitted.
///
/// In the text form, an IPv4 address is encoded in the letters. Any other address precedes them, followed by a slash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Invitation {
    pub address: Address,
    /// The router's public address, for guests who are not on the host's network.
    pub outside: Option<SocketAddrV4>,
    secret: [u8; SECRET],
}

fn bits(value: usize, count: usize) -> impl Iterator<Item = usize> {
    (0..count).rev().map(move |bit| value >> bit & 1)
}

fn number(bits: &[usize], count: usize) -> usize {
    (0..count).fold(0, |number, bit| number << 1 | bits.get(bit).unwrap_or(&0))
}

impl Invitation {
    pub(super) fn new(address: Address) -> Invitation {
        Invitation { address, outside: None, secret: *Key::random().0.first_chunk().expect("a key is longer") }
    }

    /// Derives the link's pre-shared key from the secret.
    pub(super) fn key(&self) -> Key {
        Key::of(&[b"BarricadeWB invitation", &self.secret])
    }

    /// Returns the two parts of the text form: the address prefix, which is empty for IPv4, and the letters.
    fn spell(&self) -> (&str, Vec<u8>) {
        let ip = self.address.machine.parse::<Ipv4Addr>().ok();
        let name = if ip.is_some() { "" } else { &self.address.machine };
        let port = self.address.port.unwrap_or_default().to_be_bytes();
        let outside = self.outside.iter().flat_map(|at| at.ip().octets().into_iter().chain(at.port().to_be_bytes()));
        let bytes: Vec<u8> =
            ip.iter().flat_map(Ipv4Addr::octets).chain(port).chain(self.secret).chain(outside).collect();
        let check = CHECK.checksum(&[name.as_bytes(), &bytes].concat());
        let all: Vec<usize> =
            bytes.iter().flat_map(|&byte| bits(byte.into(), 8)).chain(bits(check.into(), CHECK_BITS)).collect();
        (name, all.chunks(5).map(|five| LETTERS[number(five, 5)]).collect())
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, letters) = self.spell();
        let groups: Vec<_> = letters.chunks(4).map(String::from_utf8_lossy).collect();
        write!(f, "{name}{}{}", if name.is_empty() { "" } else { "/" }, groups.join("-"))
    }
}

impl FromStr for Invitation {
    type Err = String;

    fn from_str(text: &str) -> Result<Invitation, String> {
        let text: String = text.split_whitespace().collect();
        let (name, code) = text.rsplit_once('/').unwrap_or(("", &text));
        let letter = |typed: char| match typed.to_ascii_uppercase() {
            'O' => Ok(b'0'),
            'I' | 'L' => Ok(b'1'),
            'U' => Ok(b'V'),
            other if other.is_ascii_alphanumeric() => Ok(other as u8),
            _ => Err("An invitation has only letters, digits and dashes. Look at it again.".to_string()),
        };
        let letters = code
            .chars()
            .filter(|typed| !matches!(typed, '-' | '‐'..='—' | '.'))
            .map(letter)
            .collect::<Result<Vec<u8>, _>>()?;
        let at_home = if name.is_empty() { 6 + SECRET } else { 2 + SECRET };
        let [short, long] = [at_home, at_home + OUTSIDE].map(|bytes| (8 * bytes + CHECK_BITS).div_ceil(5));
        let length = match letters.len() {
            count if count == short => at_home,
            count if count == long => at_home + OUTSIDE,
            count => {
                return Err(format!(
                    "The invitation has {count} letters, and should have {short} or {long}. Look at it again."
                ));
            }
        };
        let value = |letter: &u8| LETTERS.iter().position(|known| known == letter).unwrap_or_default();
        let all: Vec<usize> = letters.iter().flat_map(|letter| bits(value(letter), 5)).collect();
        let bytes: Vec<u8> = all.chunks(8).take(length).map(|eight| number(eight, 8) as u8).collect();
        let slip = || "There is a typo in the invitation. Compare it with the host's, letter by letter.".to_string();
        let (machine, port, secret) = match bytes[..at_home].split_last_chunk::<SECRET>() {
            Some((&[a, b, c, d, high, low], &secret)) => (Ipv4Addr::new(a, b, c, d).to_string(), [high, low], secret),
            Some((&[high, low], &secret)) => {
                (name.parse::<Address>().map_err(|_| slip())?.machine, [high, low], secret)
            }
            _ => return Err(slip()),
        };
        let outside = match bytes[at_home..] {
            [a, b, c, d, high, low] => Some(SocketAddrV4::new([a, b, c, d].into(), u16::from_be_bytes([high, low]))),
            _ => None,
        };
        let address = Address { machine, port: Some(u16::from_be_bytes(port)) };
        let invitation = Invitation { address, outside, secret };
        if invitation.spell().1 == letters { Ok(invitation) } else { Err(slip()) }
    }
}

impl From<Invitation> for String {
    fn from(invitation: Invitation) -> String {
        invitation.to_string()
    }
}

impl TryFrom<String> for Invitation {
    type Error = String;

    fn try_from(text: String) -> Result<Invitation, String> {
        text.parse()
    }
}
