//! Tests of desktop integration: the window's class, losing the focus, being shrunk, and dropped files.

use std::fs;
use std::thread::sleep;

use serde_json::Value;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::desktop::{BARRICADEWB, Desktop, GUARD, eventually};
use crate::{COMPUTERS, ONLY_SKIPS};

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl and xdotool"]
fn the_window_manager_knows_the_class_when_it_takes_the_window() {
    let desktop = Desktop::new();
    let (_game, window) = desktop.launch(BARRICADEWB, &[]);
    let (x, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    // openbox stores the class that it read in this property.
    let noted = x.intern_atom(false, b"_OB_APP_CLASS").unwrap().reply().unwrap().atom;
    let class = x.get_property(false, window.parse().unwrap(), noted, AtomEnum::ANY, 0, 64).unwrap().reply().unwrap();
    assert_eq!(class.value, b"barricadewb");
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl and xdotool"]
fn a_menu_that_is_held_while_the_workspace_changes_closes() {
    let desktop = Desktop::new();
    desktop.write_board(ONLY_SKIPS);
    let (_game, window) = desktop.launch(BARRICADEWB, &[&COMPUTERS[..], &["--record", "game"]].concat());
    let switch_to = |workspace: u8| {
        eventually("the workspace", || {
            desktop.tool(&format!("wmctrl -s {workspace}"));
            let is_visible = desktop.tool("xdotool search --onlyvisible --class barricadewb").is_some();
            (is_visible == (workspace == 0)).then_some(())
        });
    };
    desktop.xdotool(&format!("mousemove --window {window} 20 8 mousedown 3 sleep 0.2"));
    switch_to(1);
    desktop.xdotool("mouseup 3");
    switch_to(0);
    desktop.xdotool(&format!("sleep 0.5 mousemove --window {window} 300 490 click 1"));
    desktop.await_turn("game", 1);
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl and xdotool"]
fn the_last_real_size_is_remembered_though_the_window_shrinks_and_the_program_is_killed() {
    let desktop = Desktop::new();
    let (game, window) = desktop.launch(BARRICADEWB, &["--scale", "2", "--home", "."]);
    desktop.xdotool(&format!("windowsize --sync {window} 960 768 sleep 0.5 windowsize --sync {window} 1 1"));
    sleep(GUARD);
    drop(game);
    let kept: Value = fs::read_to_string(desktop.path("barricade-preferences.json")).unwrap().parse().unwrap();
    assert_eq!(kept["scale"], 3);
}

/// Drops the URI `address` on the window `target`, acting as a file manager in the XDND protocol.
fn drop_on(desktop: &Desktop, target: u32, address: &str) -> Result<(), Box<dyn std::error::Error>> {
    let (x, screen) = x11rb::connect(Some(&desktop.display))?;
    let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (source, root) = (x.generate_id()?, x.setup().roots[screen].root);
    x.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new())?;
    x.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME)?;
    let word =
        |name| x.get_property(false, target, atom(name), AtomEnum::ANY, 0, 1).ok()?.reply().ok()?.value32()?.next();
    assert_eq!(word("XdndAware"), Some(5));
    let send = |kind, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, target, atom(kind), data);
        x.send_event(false, word("XdndProxy").unwrap_or(target), EventMask::NO_EVENT, message)?.check()
    };
    let next = || eventually("an answer", || x.poll_for_event().unwrap());
    let is_yes = |kind| matches!(next(), Event::ClientMessage(message) if message.type_ == atom(kind) && message.data.as_data32()[1] == 1);
    send("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0])?;
    send("XdndPosition", [source, 0, 0, 0, atom("XdndActionCopy")])?;
    assert!(is_yes("XdndStatus"));
    send("XdndDrop", [source, 0, 0, 0, 0])?;
    let Event::SelectionRequest(wish) = next() else { panic!("the files are not asked for") };
    x.change_property8(PropMode::REPLACE, wish.requestor, wish.property, wish.target, address.as_bytes())?;
    let answer = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        requestor: wish.requestor,
        selection: wish.selection,
        target: wish.target,
        property: wish.property,
        ..Default::default()
    };
    x.send_event(false, wish.requestor, EventMask::NO_EVENT, answer)?.check()?;
    assert!(is_yes("XdndFinished"));
    Ok(())
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl and xdotool"]
fn a_disk_that_is_dropped_on_the_window_opens() {
    let desktop = Desktop::new();
    fs::copy("tests/data/disks/ofs-dd.adz", desktop.path("my disk.adz")).unwrap();
    let (_game, window) = desktop.launch(BARRICADEWB, &["--player", "1", "--player", "1", "--record", "game"]);
    drop_on(&desktop, window.parse().unwrap(), &format!("file://{}\r\n", desktop.path("my%20disk.adz").display()))
        .unwrap();
    desktop.xdotool("sleep 0.5 key ctrl+b sleep 0.5 key p sleep 0.5 key space");
    let has_its_board = |record: &String| record.contains("board Pyramid");
    eventually("a game on the disk's board", || fs::read_to_string(desktop.path("game")).ok().filter(has_its_board));
}
