//! Tests of network games between real processes on loopback, including killing and restarting them.

use std::fs;

use serde_json::json;

use crate::program::{BARRICADEWB, Printed, STRATEQ, barricadewb};
use crate::running::{Running, play_to};

#[test]
fn a_guest_and_then_the_host_are_killed_and_come_back_in_either_game() {
    for (program, game) in [(BARRICADEWB, "barricade"), (STRATEQ, "strateq")] {
        let folder = tempfile::tempdir().unwrap();
        let start = |arguments: &str| Running::start(program, folder.path(), arguments);
        let mut host = start("--home host --player 1 --player guest --host 127.0.0.1:0 --play");
        let invitation = host.run("")["invitation"].take();
        let join = format!("--join {} --name Anna", invitation.as_str().unwrap());
        let mut programs = vec![host, start(&join)];
        play_to(&mut programs, 2);

        programs.pop();
        while programs[0].run("wait 1")["absent"] != json!([2]) {}
        programs.push(start(&format!("{join} --record guest")));
        play_to(&mut programs, 4);

        programs.remove(0);
        programs.insert(0, start("--home host"));
        assert_eq!(programs[0].run("click gadget Resume")["invitation"], invitation);
        play_to(&mut programs, 7);
        assert_eq!(programs[1].run("")["mine"], json!([2]));
        let [hosts, guests] = [&format!("host/autosave/{game}-01.txt"), "guest"]
            .map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
        assert!(hosts.contains("\nhere 1\n") && guests.contains("\nhere 2\n"));
        let hosts = hosts.replace("\nhere 1\n", "\nhere 2\n");
        assert_eq!(hosts.split("\n7. ").next(), guests.split("\n7. ").next());
    }
}

#[test]
fn a_mistyped_invitation_or_address_is_refused_before_anything_is_sent() {
    barricadewb("--join ABCD-EFGH --script -").assert().code(1).says("has 8 letters, and should have 28 or 38");
    barricadewb("--host 1.2.3:x --script -").assert().code(2).says("a port is a number");
}

#[test]
fn a_host_on_loopback_never_asks_a_router() {
    let script = "wait 2\nkey r\nwait 2\nstatus\n";
    let run = barricadewb("--player human --player guest --play --script -").write_stdin(script).assert().success();
    assert_eq!(run.json()["reach"], "local");
}
