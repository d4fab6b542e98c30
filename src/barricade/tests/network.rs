//! Tests of network games between whole programs over loopback, each running its own event loop.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use super::keeping::at_home;
use super::machines::{LANES, Machine, after_first_move, play_out, seated, settle};
use super::*;
use crate::game::{Random, record};
use crate::net::tests::proxy::Proxy;
use crate::net::tests::until;
use crate::play::monkey;
use crate::workbench::{Surroundings, Workbench};

const CROSSING: &[&str] = &["1  +  2", " ## ## ", " #*+*# ", " ## ## ", "3  +  4"];

#[test]
fn four_seats_with_a_computer_end_with_one_record_and_a_rematch_needs_no_invitation() {
    let mut machines = seated("Ole=human guest 7 guest", &["Anna", "Żófia"]);
    let status = machines[2].driver.status();
    assert_eq!((&status["names"], &status["mine"]), (&json!(["Ole", "Anna", "Badger", "Żófia"]), &json!([4])));
    play_out(&mut machines, 1);
    assert!(
        machines.iter_mut().all(|machine| machine.frames(100)["says"][1].as_str().unwrap().starts_with("Tonight: "))
    );
    machines[0].driver.run("click gadget Again");
    settle(&mut machines, |_, status| status["over"] == false);
    play_out(&mut machines, 2);
    assert!(machines.iter().all(|machine| fs::read_dir(machine.home.path().join("network")).unwrap().count() == 0));
}

#[test]
fn an_invitation_is_shown_copied_and_pasted_and_a_slip_in_it_is_caught() {
    let mut driver = start(Startup::default());
    let status = driver.run("click gadget Name 2; click gadget Guest; click gadget Play");
    assert_eq!((&status["windows"][1], &status["absent"]), (&json!("invitation"), &json!([2])));
    let pasted = "click gadget Copy; click gadget Cancel; click gadget Join; key ctrl+v";
    assert_asks(&driver.run(&format!("{pasted}; key backspace; key return")), "has 27 letters");
}

#[test]
fn a_guest_is_asked_for_a_name_and_a_namesake_gets_a_number() {
    let mut machines = vec![Machine::host(LANES, "Anna=human guest")];
    let (invitation, home) = (machines[0].invitation(), TempDir::new().unwrap());
    machines.push(Machine { driver: start(at_home(home.path())), home });
    machines[1].driver.run(&format!("click gadget Join; type {invitation}; key return; type anna; key return"));
    settle(&mut machines, |_, status| status["names"][1] == "anna 2");
}

#[test]
fn a_guest_whose_seat_is_given_away_is_told_so_and_leaves_the_table() {
    let mut machines = after_first_move();
    machines[0].driver.run("key ctrl+t; click gadget Name 2; click gadget Fox; click gadget OK");
    settle(&mut machines, |nth, status| nth == 0 || status["request"].to_string().contains("given your seat"));
    assert_eq!(machines[1].driver.run("key return")["screen"], "requester");
}

#[test]
fn nobodys_unconfirmed_view_or_open_menu_holds_up_the_others() {
    let (mut machines, mut dice) = (seated("1 guest 1 guest", &["Anna", "Ben"]), Random::new(1));
    machines[0].driver.run("key f10");
    until(|| {
        machines[0].frames(1);
        machines[2].frames(1);
        machines[1].act(&mut dice)["turn"].as_u64() >= Some(3)
    });
    assert_eq!([0, 2].map(|nth| machines[nth].driver.status()["turn"].take()), [0, 0]);
}

#[test]
fn an_undo_is_refused_and_then_granted_and_the_roll_stays() {
    let mut machines = after_first_move();
    let roll = machines[1].driver.status()["die"].take();
    for (answer, bar) in [("Refuse", "Anna refuses the undo"), ("Allow", "The move has been taken back")] {
        machines[0].driver.run("key ctrl+z");
        settle(&mut machines, |nth, status| nth == 0 || status["windows"][1] == "vote");
        assert_eq!(machines[1].driver.run("key return")["windows"][1], "vote");
        machines[1].driver.run(&format!("click gadget {answer}"));
        settle(&mut machines, |_, status| status["bar"] == bar);
    }
    settle(&mut machines, |_, status| status["turn"] == 0 && status["die"] == roll);
    play_out(&mut machines, 1);
    assert!(machines[1].finished_records()[0].contains("with undo"));
}

#[test]
fn hints_are_off_until_the_host_allows_them_for_all() {
    let mut machines = after_first_move();
    machines[1].driver.run("key return");
    let hinted = |machine: &mut Machine| machine.driver.run("key h")["says"][1].as_str().unwrap().starts_with("Hint");
    settle(&mut machines, |nth, status| nth == 0 || status["waiting_for"] == "move");
    assert!(!hinted(&mut machines[1]));
    machines[0].driver.run("key ctrl+e; click gadget Hints; key escape");
    until(|| machines[1].frames(1).is_object() && hinted(&mut machines[1]));
    play_out(&mut machines, 1);
    assert!(machines[0].finished_records()[0].contains("with hints"));
}

#[test]
fn a_guest_comes_back_by_the_invitation_alone_or_its_seat_goes_to_a_computer() {
    let mut machines = after_first_move();
    let invitation = machines[0].invitation();
    for comes_back in [true, false] {
        machines.pop();
        settle(&mut machines, |_, status| status["says"][0] == "Waiting for Anna, who is away.");
        if comes_back {
            machines.push(Machine::guest(&invitation, "anna"));
            settle(&mut machines, |nth, status| {
                status["absent"] == json!([]) && (nth == 0 || status["waiting_for"] == "move")
            });
        }
    }
    machines[0].driver.run("key ctrl+t; click gadget Name 2; click gadget Fox; click gadget OK");
    play_out(&mut machines, 1);
    assert!(machines[0].finished_records()[0].contains("player 2 13\nwith substitutes"));
}

#[test]
fn resume_hosts_the_same_game_with_the_same_invitation_and_no_secret_is_in_a_record() {
    let mut machines = after_first_move();
    let invitation = machines[0].invitation();
    let ticket = fs::read_dir(machines[0].home.path().join("network")).unwrap().next().unwrap().unwrap().path();
    let secret = fs::read_to_string(ticket).unwrap().parse::<Value>().unwrap()["host"]["secret"].take();
    machines[0].restart();
    settle(&mut machines[1..], |_, status| status["bar"] == "The host is away");
    machines[0].driver.run("click gadget Resume");
    assert_eq!(machines[0].invitation(), invitation);
    play_out(&mut machines, 1);
    let record = &machines[1].finished_records()[0];
    assert!(
        !record.contains(secret.as_str().unwrap())
            && !record.contains(&invitation.to_string())
            && !record.contains("seed")
    );
}

#[test]
fn a_network_games_record_resumes_over_the_network_where_its_ticket_is_and_nowhere_else() {
    let mut machines = after_first_move();
    let autosave = fs::read_to_string(machines[0].home.path().join("autosave/barricade-01.txt")).unwrap();
    let (game, elsewhere) = (record::read::<Barricade>(&autosave).unwrap().game, TempDir::new().unwrap());
    let mut driver = open(game.clone(), at_home(elsewhere.path()));
    assert!(!driver.engine.is_real_time() && driver.status()["waiting_for"] == "move");
    machines[0].restart();
    machines[0].driver = open(game, at_home(machines[0].home.path()));
    play_out(&mut machines, 1);
}

/// Plays a game in which connections are delayed, split and cut, programs are killed, and players chat and request
/// undos. Asserts that all programs end with the same record.
fn troubled_game(seed: u64) {
    let mut dice = Random::new(seed);
    let mut machines =
        vec![Machine::host(CROSSING, ["human guest", "guest 3 guest", "guest human 9 guest"][dice.below(3)])];
    let mut proxy = Proxy::before(&machines[0].invitation());
    let guests = machines[0].driver.status()["absent"].as_array().unwrap().len();
    machines.extend(["Anna", "Ben"].iter().take(guests).map(|name| Machine::guest(&proxy.invitation, name)));
    let (mut faults, mut rounds) = (6, 0);
    until(|| {
        proxy.poll(&mut dice);
        let statuses: Vec<Value> = machines.iter_mut().map(|machine| machine.act(&mut dice)).collect();
        let (nth, is_under_way) =
            (dice.below(machines.len()), statuses.iter().all(|status| status["turn"].as_u64() > Some(0)));
        // Inject no faults once a program has finished: it would have nothing to resume, and guests may still need it.
        let is_open = machines.iter().all(|machine| machine.finished_records().is_empty());
        rounds += 1;
        if faults > 0 && is_under_way && is_open && dice.below(6) == 0 {
            faults -= 1;
            match dice.below(5) {
                0 => machines[nth].restart(),
                1 if statuses[nth]["windows"] == json!(["game"]) => drop(machines[nth].driver.run("key ctrl+z")),
                2 if statuses[nth]["windows"] == json!(["game"]) => {
                    drop(machines[nth].driver.run("key ctrl+l; type Oh; key return"));
                }
                _ => proxy.fuse = Some(dice.below(400)),
            }
        }
        assert!(rounds < 50_000, "seed {seed}: {statuses:#?}");
        machines.iter().all(|machine| !machine.finished_records().is_empty())
    });
    for guest in &machines[1..] {
        assert_eq!(guest.finished_records(), machines[0].finished_records(), "seed {seed}");
    }
}

#[test]
fn a_hundred_troubled_games_end_with_the_same_record_at_every_seat() {
    // Rayon's threads must stay free, since the programs read their libraries on them.
    std::thread::scope(|scope| {
        for first in 0..4 {
            scope.spawn(move || (first..100).step_by(4).for_each(troubled_game));
        }
    });
}

#[test]
fn either_side_can_resign_whoever_is_to_move_and_both_keep_the_same_record() {
    for loser in [0, 1] {
        let mut machines = seated("human guest", &["Ben"]);
        // The host's first move and the guest's resignation are sent at the same time.
        machines[loser].driver.run("key ctrl+w; key return");
        machines[1 - loser].driver.run("key tab; key shift+return");
        settle(&mut machines, |_, status| status["winner"] == 2 - loser && status["windows"] == json!(["game"]));
        assert_eq!(machines[0].finished_records(), machines[1].finished_records());
        assert!(machines[0].finished_records()[0].ends_with(&format!("seat {} resigned\n", loser + 1)));
    }
}

#[test]
fn a_guest_takes_its_seat_back_from_a_substitute_who_has_moved() {
    let mut machines = seated("Anna=human guest", &["Ben"]);
    let mut dice = Random::new(1);
    machines[0].driver.run("key ctrl+t; click gadget Name 2; click gadget Dodo; click gadget OK");
    settle(&mut machines, |nth, status| nth == 0 || status["screen"] == "requester");
    until(|| machines[0].act(&mut dice)["turn"].as_u64() >= Some(2));
    machines[0].driver.run("key ctrl+t; click gadget Name 2; click gadget Guest; click gadget OK");
    machines[1].driver.run("key return; key u");
    settle(&mut machines, |_, status| status["turn"].as_u64() >= Some(2) && status["request"].is_null());
}

#[test]
fn a_host_and_a_guest_with_one_data_folder_keep_their_game_once() {
    let mut machines = vec![Machine::host(LANES, "Anna=human guest")];
    let join = Some((machines[0].invitation(), Name::new("Ben").ok()));
    let driver = start(Startup { join, ..at_home(machines[0].home.path()) });
    machines.push(Machine { driver, home: TempDir::new().unwrap() });
    settle(&mut machines, |_, status| status["windows"] == json!(["game"]));
    let mut dice = Random::new(1);
    until(|| machines.iter_mut().filter_map(|one| one.act(&mut dice)["winner"].as_u64()).count() == 2);
    settle(&mut machines, |_, status| status["over"] == true);
    assert_eq!(machines[0].finished_records().len(), 1);
}

#[test]
fn a_host_and_a_guest_with_one_data_folder_both_resume_their_own_side() {
    let mut machines = vec![Machine::host(LANES, "Anna=human guest")];
    let (home, join) = (machines[0].home.path().to_owned(), Some((machines[0].invitation(), Name::new("Ben").ok())));
    machines.push(Machine { driver: start(Startup { join, ..at_home(&home) }), home: TempDir::new().unwrap() });
    settle(&mut machines, |_, status| status["windows"] == json!(["game"]));
    let mut dice = Random::new(1);
    until(|| machines[0].act(&mut dice)["turn"] == 1);
    settle(&mut machines, |nth, status| nth == 0 || status["waiting_for"] == "confirm");
    machines.iter_mut().for_each(|machine| machine.driver = start(Startup::default()));
    for machine in &mut machines {
        machine.driver = start(at_home(&home));
        assert_eq!(machine.driver.run("click gadget Resume")["request"], Value::Null);
    }
    settle(&mut machines, |nth, status| status["mine"] == json!([nth + 1]));
}

#[test]
fn the_other_players_record_of_a_network_game_does_not_turn_its_result_round() {
    let mut machines = seated("human guest", &[""]);
    play_out(&mut machines, 1);
    let before = machines[0].standings();
    let theirs = fs::read_dir(machines[1].home.path().join("games")).unwrap().next().unwrap().unwrap().path();
    for name in ["a.txt", "m.txt", "z.txt"] {
        fs::copy(&theirs, machines[0].home.path().join("games").join(name)).unwrap();
    }
    assert_eq!(machines[0].standings(), before);
}

#[test]
#[ignore = "takes minutes"]
fn monkeys_at_every_seat_break_nothing() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in 1..=60 {
        let (mut machines, mut dice) = (seated("Anna=human guest guest", &["Ben", "Cleo"]), Random::new(seed));
        for _ in 0..600 {
            let Machine { driver, home } = &mut machines[dice.below(3)];
            let status = driver.status();
            assert!(!accuses_host(&status), "an honest host is accused: {status:#}");
            let windows = monkey::windows(&status);
            match windows.last().unwrap().as_str() {
                "requester" => drop(driver.run("key u; wait 1")),
                // An invitation that is typed over might lead anywhere.
                "join" => drop(driver.run(["wait 5", "wait 5", "key esc"][dice.below(3)])),
                "game" if dice.below(12) == 0 => drop(driver.run(["key u", "key t"][dice.below(2)])),
                _ => monkey::act(driver, &mut dice, home.path()),
            }
            seen.extend(windows);
        }
    }
    println!("The monkeys saw {seen:?}.");
    assert!(["invitation", "talk", "vote"].iter().all(|window| seen.contains(*window)));
}

#[test]
fn a_cancelled_invitation_leaves_no_secret_behind_and_one_that_is_taken_up_again_is_kept() {
    let mut host = Machine::host(LANES, "human guest");
    let tickets = |host: &mut Machine| {
        host.frames(2);
        fs::read_dir(host.home.path().join("network")).unwrap().count()
    };
    assert_eq!(tickets(&mut host), 1);
    host.driver.run("key esc; click gadget Play; wait 2; key esc");
    assert_eq!(tickets(&mut host), 0);
    host.driver.run("click gadget Resume");
    assert_eq!(tickets(&mut host), 1);
}

#[test]
fn of_an_outside_player_only_the_name_reaches_a_guest() {
    let mut machines = seated("human guest exec:/private/clever.py\u{a0}--key=secret", &["Ben"]);
    machines[1].frames(2);
    let record = fs::read_to_string(machines[1].home.path().join("autosave/barricade-01.txt")).unwrap();
    assert!(record.contains("player 3 exec:clever\n") && !record.contains("secret"), "{record}");
}

#[test]
fn a_guest_who_comes_back_to_a_rematch_has_both_games_and_the_win() {
    for is_killed in [true, false] {
        let mut machines = after_first_move();
        if is_killed {
            machines[1].restart();
        } else {
            machines[1].driver.run("key ctrl+n");
        }
        machines[0].driver.run("key ctrl+w; key return; wait 200; click gadget Again");
        machines[1].driver.run("click gadget Resume");
        settle(&mut machines, |_, status| status["windows"] == json!(["game"]) && status["turn"] == 0);
        assert_eq!(machines[1].standings(), [("Anna".into(), 1), ("Ole".into(), 0)]);
        play_out(&mut machines, 2);
        assert_eq!(fs::read_dir(machines[1].home.path().join("autosave")).unwrap().count(), 0);
    }
}

#[test]
fn a_guest_who_rejoins_by_invitation_and_finishes_has_nothing_left_to_resume() {
    let mut machines = after_first_move();
    let join = Some((machines[0].invitation(), Name::new("Anna").ok()));
    machines[1].restart();
    settle(&mut machines[..1], |_, status| status["absent"] == json!([2]));
    machines[1].driver = start(Startup { join, ..at_home(machines[1].home.path()) });
    play_out(&mut machines, 1);
    machines[1].restart();
    assert_eq!(machines[1].driver.run("click gadget Resume")["windows"], json!(["requester"]));
}

#[test]
fn among_namesakes_each_machine_gives_its_own_person_the_result_of_its_own_seat() {
    let cases = [
        ("human guest", "", [("Guest", 1), ("Human", 0)], [("Host", 0), ("Human", 1)]),
        ("Anna=human guest", "Anna", [("Anna", 0), ("Anna 2", 1)], [("Anna", 1), ("Anna 1", 0)]),
    ];
    for (players, guest, at_host, at_guest) in cases {
        let mut machines = seated(players, &[guest]);
        machines[0].driver.run("key ctrl+w; key return");
        settle(&mut machines, |_, status| status["winner"] == 2);
        for (machine, expected) in machines.iter_mut().zip([at_host, at_guest]) {
            assert_eq!(machine.standings(), expected.map(|(name, wins)| (name.to_owned(), wins)));
        }
    }
}

#[test]
fn a_network_game_that_is_opened_from_the_workbench_goes_on_over_the_network() {
    let mut machines = after_first_move();
    let (invitation, home) = (machines[0].invitation(), machines[0].home.path().to_owned());
    machines[0].restart();
    let surroundings = Surroundings { home: Some(home.clone()), is_scripted: true };
    machines[0].driver = Driver::new(Workbench::new(&crate::APPLICATIONS, surroundings, &[]).unwrap());
    machines[0].driver.engine.open_file(home.join("autosave/barricade-01.txt"));
    machines[0].frames(2);
    assert_eq!(machines[0].invitation(), invitation);
    play_out(&mut machines, 1);
}
