//! Tests of the text forms of invitations and addresses, and of the ticket file format.

use super::*;

fn invitation(address: &str) -> Invitation {
    Invitation::new(address.parse().unwrap())
}

#[test]
fn an_invitation_reads_back_whatever_the_address() {
    for address in ["192.168.0.5:6198", "Example.ORG:80", "[fe80::1]:65535", "localhost:1"] {
        let invitation = invitation(address);
        assert_eq!(invitation.to_string().parse(), Ok(invitation));
    }
    assert_eq!(invitation("10.0.0.1:6198").to_string().len(), 34);
}

#[test]
fn the_routers_address_adds_ten_letters() {
    for (address, letters) in [("192.168.0.5:6198", 38), ("example.org:80", 32)] {
        let mut invitation = invitation(address);
        invitation.outside = "11.0.0.1:7207".parse().ok();
        let text = invitation.to_string();
        assert_eq!(text.rsplit('/').next().unwrap().replace('-', "").len(), letters);
        assert_eq!(text.parse(), Ok(invitation));
    }
}

#[test]
fn case_spaces_and_look_alikes_do_not_matter() {
    let invitation = invitation("10.0.1.1:6198");
    let heard =
        invitation.to_string().replace('0', "O").replace('1', "l").replace('V', "u").replace('-', " – ").to_lowercase();
    assert_eq!(format!("  {heard}\n").parse(), Ok(invitation));
}

#[test]
fn every_wrong_letter_every_swap_and_every_loss_is_caught() {
    for address in ["192.168.0.5:6198", "example.org:6198"] {
        let text = invitation(address).to_string().replace('-', "").into_bytes();
        let is_caught = |typed: Vec<u8>| {
            typed.eq_ignore_ascii_case(&text) || String::from_utf8(typed).unwrap().parse::<Invitation>().is_err()
        };
        for place in 0..text.len() {
            for &letter in b"0123456789ABCDEFGHJKMNPQRSTVWXYZ" {
                assert!(is_caught([&text[..place], &[letter], &text[place + 1..]].concat()));
            }
        }
        for place in text.len() - 22..text.len() - 1 {
            let mut swapped = text.clone();
            swapped.swap(place, place + 1);
            assert!(is_caught(swapped) && is_caught([&text[..place], &text[place + 1..]].concat()));
        }
    }
}

#[test]
fn what_is_no_address_is_refused() {
    for text in ["1.2.3:5", "a b:5", "host:port", "host:70000", "../etc:1", "a;b", &"a".repeat(300)] {
        assert!(text.parse::<Address>().is_err(), "{text}");
    }
}

#[test]
fn tickets_of_format_1_open_whole() {
    for name in ["host-1.json", "guest-1.json"] {
        let (sample, folder) =
            (crate::files::volume::testing::sample("tickets").join(name), tempfile::tempdir().unwrap());
        let copy = folder.path().join("network").join(name);
        Ticket::read(&sample).unwrap().save(&copy).unwrap();
        let [sample, kept] =
            [&sample, &copy].map(|path| std::fs::read_to_string(path).unwrap().parse::<serde_json::Value>().unwrap());
        assert_eq!(sample, kept);
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&copy.metadata().unwrap()) & 0o077, 0);
    }
}
