//! Tests of selecting, dragging and opening icons, and of moving and scrolling windows.

use super::*;

#[test]
fn the_games_the_editor_prefs_saved_games_and_each_disk_have_an_icon() {
    let disks = ["ofs-dd.adz", "partitioned.hdf.gz", "joliet.iso.gz"].map(|name| sample("disks").join(name));
    let status = start(None, &disks).run("key ctrl+m");
    let own = ["BarricadeWB", "Strateq", "Board editor", "Saved games", "Prefs"];
    assert_eq!(names(&status, "icons"), [&own[..], &["Evening", "System", "Work", "Cover_CD"]].concat());
}

#[test]
fn a_click_selects_one_icon_a_band_several_and_the_ground_none() {
    let mut driver = at_workbench(None);
    assert_eq!(names(&driver.run("click icon Prefs; click icon Strateq"), "selected"), ["Strateq"]);
    assert_eq!(
        names(&drag(&mut driver, Point::new(200, 24), Point::new(100, 60)), "selected"),
        ["BarricadeWB", "Strateq"]
    );
    assert!(names(&driver.run("click 150 200"), "selected").is_empty());
}

#[test]
fn two_clicks_open_an_icon_only_within_a_second_and_a_half() {
    let clicks = |frames| at_workbench(None).run(&format!("click icon Prefs; wait {frames}; click icon Prefs"));
    assert_eq!([70, 80].map(|frames| names(&clicks(frames), "windows").len()), [2, 1]);
}

#[test]
fn an_icon_is_dragged_unless_the_right_button_calls_it_off_or_it_is_dropped_outside() {
    let mut driver = at_workbench(None);
    let before = place_of(&mut driver, "Prefs");
    driver.run(&format!(
        "move {} {}; press left; move 100 100; press right; release right; release left",
        before.x, before.y
    ));
    assert_eq!(place_of(&mut driver, "Prefs"), before);
    drag(&mut driver, before, Point::new(-100, 3 - before.y));
    assert_eq!(place_of(&mut driver, "Prefs"), before);
    assert_eq!(names(&drag(&mut driver, before, Point::new(-100, -50)), "windows"), ["workbench"]);
    assert_eq!(place_of(&mut driver, "Prefs"), before + Point::new(-100, -50));
}

#[test]
fn a_drawer_moves_sizes_and_zooms_by_mouse_as_by_keyboard() {
    let gadgets = |driver: &mut Driver| ["close", "size"].map(|name| driver.engine.locate(Spot::Gadget(name)).unwrap());
    let [mut by_mouse, mut by_keys] = [(); 2].map(|()| at_workbench(None));
    by_mouse.run("open icon Prefs");
    let [close, size] = gadgets(&mut by_mouse);
    drag(&mut by_mouse, size, Point::new(8, 9));
    drag(&mut by_mouse, close + Point::new(30, 0), Point::new(-8, 9));
    by_keys.run("key p; key return; key ctrl+shift+right; key ctrl+shift+down; key ctrl+left; key ctrl+down");
    let moved = [close + Point::new(-8, 9), size + Point::new(0, 18)];
    assert_eq!([gadgets(&mut by_mouse), gadgets(&mut by_keys)], [moved; 2]);
    by_mouse.run("click gadget zoom");
    assert_eq!(gadgets(&mut by_mouse), [Point::new(5, 16), Point::new(315, 251)]);
    by_mouse.run("key ctrl+return");
    assert_eq!(gadgets(&mut by_mouse), moved);
}

#[test]
fn a_text_scrolls_by_arrow_knob_track_wheel_and_key() {
    let after = |script: &str| {
        let mut driver = at_workbench(None);
        driver.run(&format!("open icon Evening; open icon ReadMe; click gadget zoom; {script}move 0 0"));
        driver.engine.frame().clone()
    };
    let (top, three_lines, end) = (after(""), after("key down; key down; key down; "), after("key end; "));
    assert!(top != three_lines && top != end && after("key end; key home; ") == top);
    assert!(after("move 100 100; wheel down; ") == three_lines && after(&"click 315 240; ".repeat(3)) == three_lines);
    assert!(
        after("move 315 30; press left; move 315 250; release left; ") == end
            && after(&"click 315 222; ".repeat(9)) == end
    );
}

#[test]
fn the_keyboard_alone_reaches_a_boards_file() {
    let mut driver = at_workbench(None);
    assert_eq!(names(&driver.run("key down; key down; key left"), "selected"), ["Evening"]);
    assert_eq!(
        names(&driver.run("key return; key g; key return; key backspace; key escape"), "windows"),
        ["workbench", "drawer"]
    );
    assert_eq!(driver.run("key b; key return; key b; key return")["screen"], "workbench");
    assert_asks(&driver.status(), "Amiga program");
    assert_eq!(driver.run("key escape; key b; key return")["screen"], "requester");
}

#[test]
fn tab_goes_round_the_windows() {
    let mut driver = at_workbench(None);
    assert_eq!(names(&driver.run("open icon Prefs; key tab; key s"), "selected"), ["Strateq"]);
    assert_eq!(names(&driver.run("key tab; key s"), "selected"), ["Sound"]);
}

#[test]
fn a_saved_game_opens_from_its_drawer() {
    let home = tempfile::tempdir().unwrap();
    start(Some(home.path()), &[]).run("key ctrl+m; open icon Strateq; key 1; key p; key space");
    let mut driver = at_workbench(Some(home.path()));
    let icon = names(&driver.run("open icon Saved games"), "icons").pop().unwrap().to_owned();
    assert!(icon.ends_with("Recruit v Corpor…"), "{icon}");
    assert_eq!(driver.run(&format!("open icon {icon}"))["turn"], 1);
}
