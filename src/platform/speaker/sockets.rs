//! Finding the PulseAudio server in the places where its own clients look. Only local sockets are considered.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::files::{decode, read_limited};

const SETTINGS_LIMIT: u64 = 64 << 10;
const OF_THE_SYSTEM: &str = "/var/run/pulse/native";

/// Returns the sockets to try, in order. `variable` looks up an environment variable.
pub fn candidates(variable: impl Fn(&str) -> Option<OsString>) -> Vec<PathBuf> {
    let path = |name, within| Some(Path::new(&variable(name).filter(|value| !value.is_empty())?).join(within));
    let configured = || {
        let own = path("XDG_CONFIG_HOME", "pulse/client.conf").or_else(|| path("HOME", ".config/pulse/client.conf"));
        let files = [variable("PULSE_CLIENTCONFIG").map(PathBuf::from), own, Some("/etc/pulse/client.conf".into())];
        let settings = decode(&files.into_iter().flatten().find_map(|file| read_limited(&file, SETTINGS_LIMIT).ok())?);
        let mut pairs = settings.lines().filter_map(|line| line.split_once('='));
        pairs.rfind(|(key, _)| key.trim() == "default-server").map(|(_, servers)| servers.to_owned())
    };
    let is_given = |servers: &String| !servers.trim().is_empty();
    let named = variable("PULSE_SERVER").map(|servers| servers.to_string_lossy().into_owned()).filter(is_given);
    match named.or_else(configured).filter(is_given) {
        Some(servers) => servers.split_whitespace().filter_map(socket).collect(),
        None => {
            let own = path("PULSE_RUNTIME_PATH", "native").or_else(|| path("XDG_RUNTIME_DIR", "pulse/native"));
            own.into_iter().chain([OF_THE_SYSTEM.into()]).collect()
        }
    }
}

/// Returns the path in a server address, or `None` for a network address. A leading `{machine}` is ignored.
fn socket(address: &str) -> Option<PathBuf> {
    let address = address.strip_prefix('{').and_then(|rest| rest.split_once('}')).map_or(address, |(_, rest)| rest);
    address.strip_prefix("unix:").or(address.starts_with('/').then_some(address)).map(PathBuf::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(settings: &str, variables: &[(&str, &str)]) -> Vec<PathBuf> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, settings).unwrap();
        candidates(|name| match name {
            "PULSE_CLIENTCONFIG" => Some(file.path().into()),
            _ => variables.iter().find(|(known, _)| *known == name).map(|(_, value)| value.into()),
        })
    }

    #[test]
    fn every_local_server_of_a_list_is_tried_and_none_on_the_network() {
        let servers = ("PULSE_SERVER", "/a tcp:example.org:4713 {machine}unix:/b example.org unix:/c");
        assert_eq!(found("", &[servers, ("XDG_RUNTIME_DIR", "/run")]), ["/a", "/b", "/c"].map(PathBuf::from));
        assert_eq!(found("; default-server = /a\ndefault-server = unix:/b", &[]), [PathBuf::from("/b")]);
    }

    #[test]
    fn without_a_named_server_the_runtime_folder_has_it() {
        let runtime = ("XDG_RUNTIME_DIR", "/run");
        assert_eq!(found("", &[runtime, ("PULSE_SERVER", "")])[0], Path::new("/run/pulse/native"));
        assert_eq!(found("", &[runtime, ("PULSE_RUNTIME_PATH", "/own")])[0], Path::new("/own/native"));
    }
}
