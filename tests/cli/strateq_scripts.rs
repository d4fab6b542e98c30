//! Tests of Strateq's user interface, driven by scripts through the real engine.

use std::fs;

use serde_json::Value;

use crate::program::{Printed, strateq};

const SAMPLE: &str = include_str!("../data/records/strateq-1.txt");
const HUMANS: &str = "--army classic --player human --player human --play";
const ORIGINAL: &str = "--player human --player human --play";

/// Waits until the first turn takes input, runs `commands` (separated by `; `), and returns each `status` output.
fn statuses(arguments: &str, commands: &str) -> Vec<Value> {
    let script = format!("wait 10\n{}", commands.replace("; ", "\n"));
    let run = strateq(&format!("{arguments} --script -")).write_stdin(script).assert().success();
    run.out().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Runs `commands` in a game with the original's rules and the given `pieces`, such as `Ee7` for Cyan's Emperor on e7.
fn from_position(arguments: &str, pieces: &str, commands: &str) -> Vec<Value> {
    let mut rows = [['.'; 12]; 12];
    for piece in pieces.split(' ') {
        let (letter, column) = (char::from(piece.as_bytes()[0]), usize::from(piece.as_bytes()[1] - b'a'));
        rows[piece[2..].parse::<usize>().unwrap() - 1][column] = letter;
    }
    let types = include_str!("../../boards/Strateq").split_once("\nmoney").unwrap().0;
    let rows: String = rows.iter().map(|row| format!("row {}\n", String::from_iter(row))).collect();
    let table = tempfile::NamedTempFile::new().unwrap();
    fs::write(&table, format!("{types}\nmoney 30\nchips\n{rows}")).unwrap();
    statuses(&format!(r#"{arguments} --table "{}""#, table.path().display()), commands)
}

fn column<'a>(statuses: &'a [Value], pointer: &str) -> Vec<&'a Value> {
    statuses.iter().map(|status| status.pointer(pointer).unwrap()).collect()
}

#[test]
fn play_starts_a_game_against_a_computer_whose_move_waits_for_a_click() {
    let seen = statuses(
        "",
        "status; click gadget Play; wait 10; click field d10; click field d9; status; click field a6; status; \
         click field a6; status",
    );
    assert_eq!(column(&seen, "/screen"), ["requester", "game", "game", "game"]);
    assert_eq!(column(&seen[1..], "/waiting_for"), ["confirm", "confirm", "move"]);
    assert_eq!(column(&seen[1..], "/turn"), [0, 1, 2]);
}

#[test]
fn the_right_button_makes_a_move_at_once_and_undo_takes_it_back() {
    let seen = statuses(HUMANS, "click field d3; click field d4 right; status; key ctrl+z; status");
    assert_eq!(column(&seen, "/turn"), [1, 0]);
    assert_eq!(seen[0]["confirm"], false);
}

#[test]
fn a_whole_game_is_played_with_the_mouse() {
    let (mut commands, mut ships) = (String::new(), Vec::new());
    let turns = || SAMPLE.lines().filter(|line| line.contains(". seat "));
    for turn in turns() {
        commands += &match turn.split(' ').skip(3).collect::<Vec<_>>()[..] {
            ["build", kind, at] => {
                ships.extend(["Battleship", "Dreadnought", "Leviathan"].contains(&kind).then_some(at));
                format!("click gadget Build; click gadget {kind}; click field {at} right; ")
            }
            [from, "to", to] if ships.contains(&from) => {
                ships.retain(|&at| at != from);
                ships.push(to);
                // To move a ship to the right, click the right-hand square of its destination.
                let column = char::from(to.as_bytes()[0] + u8::from(to[..1] > from[..1]));
                format!("click field {from}; click field {column}{} right; ", &to[1..])
            }
            [from, _, to] => format!("click field {from}; click field {to} right; "),
            _ => panic!("{turn}"),
        };
        commands += "wait 10; ";
    }
    let folder = tempfile::tempdir().unwrap();
    let (record, seed) = (folder.path().join("game"), SAMPLE.lines().find(|line| line.starts_with("seed")).unwrap());
    let seen = statuses(&format!(r#"{HUMANS} --{seed} --record "{}""#, record.display()), &(commands + "status"));
    assert_eq!(seen[0]["winner"], 2);
    assert!(fs::read_to_string(record).unwrap().lines().filter(|line| line.contains(". seat ")).eq(turns()));
}

#[test]
fn the_keyboard_alone_builds_and_moves() {
    let seen = statuses(
        HUMANS,
        "key b; status; key l; status; key escape; status; key b; key q; status; key tab; key return; status; \
         key return; wait 10; key tab; key return; key tab; key return; status",
    );
    assert_eq!(column(&seen, "/waiting_for"), ["type", "type", "move", "site", "confirm", "confirm"]);
    assert_eq!(column(&seen[4..], "/says/0"), ["Cyan buys an Equestrian on i1.", "Purple Soldier moves to c9."]);
}

#[test]
fn the_buy_panel_can_be_cancelled_and_an_enemy_shows_its_reach_but_does_not_obey() {
    let seen = statuses(
        HUMANS,
        "click field k2; click gadget Buy; status; click gadget Cancel; click field d10; status; click field d9; status",
    );
    assert_eq!(column(&seen, "/waiting_for"), ["type", "move", "move"]);
    assert_eq!(column(&seen[1..], "/says/0"), ["The enemy Soldier's reach.", "Cyan: choose a piece, or buy one."]);
}

#[test]
fn a_hint_names_an_action_and_says_why() {
    let seen = statuses(HUMANS, "click gadget Hint; status");
    assert!(seen[0]["says"][0].as_str().unwrap().starts_with("Best: "));
    assert!(seen[0]["says"][1].as_str().unwrap().starts_with("Hint: "));
    let seen = from_position(ORIGINAL, "ee1 ma2 Ee7 Ml12 le4", "click gadget Hint; status");
    let words = format!("{} {}", seen[0]["says"][0].as_str().unwrap(), seen[0]["says"][1].as_str().unwrap());
    assert!(
        words.starts_with("Best, Emperor e7 to ") && words.ends_with(": otherwise the Warlord kills your Emperor."),
        "{words}"
    );
}

#[test]
fn a_person_resigns_only_after_saying_so_twice_and_can_review_or_undo_it() {
    let seen = statuses(
        HUMANS,
        "click field d3; click field d4 right; key ctrl+w; key esc; status; key ctrl+w; click gadget Resign; status; \
         click gadget Review; status; key esc; key ctrl+z; status",
    );
    assert_eq!(column(&seen, "/over"), [false, true, true, false]);
    assert_eq!(column(&seen[1..2], "/says/0"), ["Purple resigns."]);
    assert_eq!((&seen[1]["winner"], &seen[2]["screen"]), (&1.into(), &"review".into()));
}

#[test]
fn a_lone_human_plays_from_the_bottom_and_squares_keep_their_names_and_the_arrows_their_ways() {
    let commands = "key tab; key up; key up; key right; key right; key return; key up; key return; status; \
                    key esc; click 63 187; click field d4; status";
    assert_eq!(column(&statuses("--army classic --play", commands), "/says/0"), ["Human's Soldier moves to d4."; 2]);
    for players in ["human --player 1", "1 --player human"] {
        let seen =
            statuses(&format!("--play --player {players}"), "wait 10; key shift+space; wait 100; click 63 187; status");
        assert!(seen[0]["says"][0].as_str().unwrap().starts_with("Human: move or attack"), "{}", seen[0]["says"]);
    }
    // With two human players, the board is not flipped.
    assert_eq!(column(&statuses(HUMANS, "click 63 187; status"), "/says/0"), ["The enemy Soldier's reach."]);
}

#[test]
fn the_army_is_chosen_in_the_requester_and_remembered() {
    let home = tempfile::tempdir().unwrap();
    let flags = format!(r#"--home "{}""#, home.path().display());
    let chosen = statuses(&flags, "click gadget Army; click gadget Play; status");
    assert_eq!(chosen, statuses(&flags, "click gadget Play; status"));
    assert_eq!(chosen[0]["moves"], statuses("--army raid --play", "status")[0]["moves"]);
}

#[test]
fn the_lesson_marks_each_exercise_and_leaves_a_game_to_be_resumed() {
    let seen = statuses(
        HUMANS,
        "click field d3; click field d4 right; key ctrl+n; click gadget Lesson; wait 10; status; \
         click field f7; click field f6; click field a1; status; wait 10; click field f7; click field f5 right; status; \
         key n; status; click gadget Leave; click gadget Resume; status",
    );
    assert_eq!(
        column(&seen[..4], "/lesson/0"),
        ["1/12 Moving", "1/12 Not that. Again!", "1/12 Right!", "2/12 Attacking"]
    );
    assert!(seen[1]["lesson"][1].as_str().unwrap().starts_with("A Soldier goes one or two"));
    assert_eq!(seen[1]["says"][1], "Hint: Soldier f7 to f5.");
    assert_eq!((&seen[4]["lesson"], &seen[4]["turn"]), (&Value::Null, &1.into()));
}

#[test]
fn the_end_of_the_lesson_sets_up_the_game_that_it_recommends() {
    let to_the_last = "key n; ".repeat(11);
    let script = format!(
        "click gadget Lesson; {to_the_last}wait 10; click field d3; click field e2 right; click gadget Leave; key p; status"
    );
    let recommended = statuses("--army raid --player human --player 1 --seed 1 --play", "status").remove(0);
    let set_up = statuses("", &script).remove(0);
    assert_eq!(
        [&set_up["names"], &set_up["moves"][0]["from"]],
        [&recommended["names"], &recommended["moves"][0]["from"]]
    );
}

#[test]
fn a_broken_table_cannot_be_played_but_the_built_in_one_is_a_click_away() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("table");
    fs::write(&table, "money 10").unwrap();
    let flag = format!(r#"--table "{}""#, table.display());
    let seen = statuses(&flag, "key return; status; click gadget Built-in; key return; status");
    assert_eq!(column(&seen, "/screen"), ["requester", "game"]);
    strateq(&format!("{flag} --play --script -")).assert().code(1).says("there is no line for Soldier");
}

#[test]
fn a_move_is_heard_and_listen_wants_a_wav_file() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        "wait 50\nlisten a.wav\nwait 50\nlisten b.wav\nclick field d3\nclick field d4\nwait 46\nlisten c.wav\nlisten d";
    let run = strateq(&format!("{HUMANS} --script -")).current_dir(&folder).write_stdin(script).assert();
    run.code(1).says("line 9: `listen` takes a file name that ends in .wav");
    let [waiting, moving] = ["b.wav", "c.wav"].map(|name| fs::read(folder.path().join(name)).unwrap().split_off(44));
    assert_eq!([waiting.len(), moving.len()], [44_100 * 4; 2]);
    assert!(waiting.iter().all(|&byte| byte == 0) && moving.iter().any(|&byte| byte != 0));
}

#[test]
fn a_piece_is_bought_by_the_factory_then_buy_a_type_buy_and_a_site() {
    let seen = from_position(
        ORIGINAL,
        "ea1 mb1 Ek12 Ml12 Fe9 Ff9 Fe10 Ff10",
        "click field e9; status; click gadget Buy; click gadget Warlord; click gadget Buy; status; click field d8; status",
    );
    assert_eq!(
        column(&seen, "/says/0"),
        ["Cyan: press Buy for a piece.", "Cyan: place the Warlord.", "Cyan buys a Warlord on d8."]
    );
    assert_eq!(seen[1]["windows"], serde_json::json!(["game"]));
}

#[test]
fn the_table_says_when_the_next_blow_would_kill_an_imperial() {
    let seen = from_position(ORIGINAL, "ea1 mb1 Ee7 Ml12 le4", "status; click field e7; status");
    assert_eq!(column(&seen, "/says/1"), ["The Warlord can kill your Emperor!"; 2]);
}

#[test]
fn a_computer_offers_to_resign_and_the_player_accepts_or_fights_on_to_the_end() {
    let answered = |answer| {
        let commands =
            format!("click field k12; click field k11 right; wait 60; status; click gadget {answer}; wait 200; status");
        from_position(
            "--player human --player 4 --play",
            "ea1 mb1 Ek12 Ml12 Le8 Lf9 Lg10 Lc7 Dj5 Dk5 Bj3 Bk3",
            &commands,
        )
    };
    let (accepted, declined) = (answered("Accept"), answered("Fight on"));
    assert_eq!(accepted[0]["request"], "Captain offers to resign.");
    assert_eq!((&accepted[0]["over"], &accepted[1]["winner"]), (&false.into(), &1.into()));
    assert_eq!((&declined[1]["over"], &declined[1]["turn"]), (&false.into(), &2.into()));
}

#[test]
fn help_has_a_page_for_each_piece_and_opens_on_that_of_a_selected_one() {
    let seen = statuses(
        ORIGINAL,
        "click gadget Help; click gadget Pieces; click gadget Warlord; status; click gadget OK; \
         click field a2; click gadget Help; status; key esc; status",
    );
    assert_eq!(column(&seen[..2], "/windows/1"), ["pieces"; 2]);
    assert_eq!(seen[2]["windows"], serde_json::json!(["game"]));
}

#[test]
fn the_seed_varies_a_computers_game_in_the_window_even_where_the_start_is_always_the_same() {
    let pieces = "ef1 mg1 sd3 se3 sf3 sg3 sh3 Ef12 Mg12 Sd10 Se10 Sf10 Sg10 Sh10";
    let game = |seed| {
        from_position(
            &format!("--player 4 --player 4 --seed {seed} --play"),
            pieces,
            "key shift+space; wait 300; status",
        )
    };
    assert_eq!(game(1), game(1));
    assert!((2..5).any(|seed| game(seed)[0]["moves"] != game(1)[0]["moves"]));
}
