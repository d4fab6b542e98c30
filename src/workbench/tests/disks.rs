//! Tests of browsing disk images, on the Workbench and in the file requesters.

use std::fs;

use super::*;
use crate::files::volume;
use crate::files::volume::testing::{file, image, zip};

/// Clicks `Play`, saves the game, and returns the name of the board in its record.
fn board(driver: &mut Driver) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    driver.run(&format!("click gadget Play; key ctrl+s; key ctrl+x; type {}; key return; key ctrl+n", path.display()));
    fs::read_to_string(path).unwrap().lines().find_map(|line| line.strip_prefix("board ")).unwrap().into()
}

fn load(driver: &mut Driver, path: &Path) -> Value {
    driver.run(&format!("click gadget Files; click gadget Load; type {}; key return", path.display()))
}

#[test]
fn a_disk_opens_as_its_owner_left_it() {
    let mut driver = at_workbench(None);
    let status = driver.run("open icon Evening");
    assert_eq!(names(&status, "icons")[6..], ["Games", "ReadMe"]);
    assert!(status["bar"].as_str().unwrap().contains("more without an icon"));
    // The window is at (100, 40), and the 32 x 16 icon is at (150, 30) inside it.
    assert_eq!(driver.engine.locate(Spot::Gadget("close")), Some(Point::new(55, 45)));
    assert_eq!(place_of(&mut driver, "Games"), Point::new((104 + 150 + 20) / 2, 51 + 30 + 10));
    assert!(names(&driver.run("key ctrl+f"), "icons").contains(&"Größe"));
}

#[test]
fn a_double_click_plays_boards_and_records_shows_a_text_and_runs_nothing() {
    let mut driver = at_workbench(None);
    assert_eq!(names(&driver.run("open icon Evening; open icon ReadMe"), "windows"), ["workbench", "drawer", "text"]);
    assert_asks(&driver.run("key escape; key ctrl+f; open icon Long"), "neither a text");
    assert_asks(
        &driver.run("key return; open icon Games; open icon BarricadeWB; open icon BarricadeWB"),
        "is ever run",
    );
    driver.run("click gadget Play");
    assert_eq!(board(&mut driver), "Pyramid");
    assert_eq!(driver.run("key ctrl+m; open icon Last game")["winner"], 2);
}

#[test]
fn an_archive_on_a_cd_is_inserted_by_a_double_click_and_ejected_again() {
    let mut driver = start(None, &[sample("disks/rock-ridge.iso.gz")]);
    let status =
        driver.run("key ctrl+m; open icon Cover_CD; open icon game; open icon board; open icon BarricadeWB.lha");
    assert_eq!(names(&status, "windows").len(), 5);
    assert_eq!(names(&driver.run("key ctrl+e"), "icons")[5..7], ["Cover_CD", "game"]);
}

#[test]
fn a_file_that_is_no_disk_is_not_inserted() {
    let mut driver = at_workbench(None);
    assert_asks(
        &driver.run(&format!("key ctrl+d; type {}; key return", sample("Boards").display())),
        "neither a disk image",
    );
}

#[test]
fn load_takes_a_whole_disk_or_walks_into_it() {
    let (folder, path) = file("disks.zip", &zip(&[("Evening.adf", &image("ofs-dd.adz"))]));
    let mut driver = start(None, &[]);
    load(&mut driver, &path);
    assert_eq!(board(&mut driver), "Pyramid");
    driver.run("click gadget Files; click gadget Built-in");
    load(&mut driver, folder.path());
    // Open in turn the archive, the disk, Games, BarricadeWB and the Boards file.
    for row in [1, 1, 2, 1, 2] {
        driver.run(&format!("{}key return", "key down; ".repeat(row)));
    }
    assert_eq!(board(&mut driver), "Pyramid");
}

#[test]
fn of_several_boards_files_the_user_chooses_and_copies_count_as_one() {
    let [ours, theirs] = [include_bytes!("../../../boards/Boards").to_vec(), fs::read(sample("Boards")).unwrap()];
    let (_folder, path) =
        file("a.zip", &zip(&[("a/Boards", &ours), ("b/Boards", &ours), ("c/boards", &theirs), ("d/Boards", b"\0")]));
    let mut driver = start(None, &[]);
    assert_eq!(load(&mut driver, &path)["windows"][1], "files");
    driver.run("key down; key return");
    assert_eq!(board(&mut driver), "Pyramid");
}

#[test]
fn a_disk_without_boards_says_what_it_holds() {
    let (_folder, path) = file("Music.zip", &zip(&[("mods/one", b""), ("Player", b""), ("Player.info", b"")]));
    assert_asks(&load(&mut start(None, &[]), &path), "the archive holds no file named Boards; it has Player, mods/");
}

#[test]
fn nothing_is_saved_into_an_image() {
    let (_folder, path) = file("disk.adf", &image("ofs-dd.adz"));
    let mut driver = start(None, &[]);
    for target in [path.join("game"), path.clone()] {
        driver.run(&format!(
            "click gadget Play; key ctrl+s; key ctrl+x; type {}; key return; key escape; key ctrl+n",
            target.display()
        ));
    }
    assert_eq!(fs::read(path).unwrap(), image("ofs-dd.adz"));
}

#[test]
fn a_disk_without_boards_leaves_the_game_at_the_table() {
    let (_folder, path) = file("Letters.zip", &zip(&[("Letter", b"Dear Anna")]));
    let mut driver = start(None, &[path]);
    assert_asks(&driver.run("key 1; key p; key space; key ctrl+m; key l; key ctrl+b"), "Letter");
    assert_eq!(driver.run("key return")["screen"], "game");
}

#[test]
fn a_window_without_a_stored_place_shows_its_icons_wherever_they_lie() {
    let info = volume::read(&sample("disks/ofs-dd.adz/ReadMe.info"), 1 << 20).unwrap();
    for (x, y) in [(420_i32, 130_i32), (3000, 2000), (-500, -300)] {
        let info = [&info[..58], &x.to_be_bytes(), &y.to_be_bytes(), &info[66..]].concat();
        let (_folder, path) = file("Far.zip", &zip(&[("Notes", b"Tea"), ("Notes.info", &info)]));
        let mut driver = start(None, &[path]);
        driver.run("key ctrl+m; open icon Far");
        let before = driver.engine.frame().clone();
        // Locating an icon scrolls it into view, so an unchanged frame shows that it was already visible.
        place_of(&mut driver, "Notes");
        assert!(*driver.engine.frame() == before, "{x}, {y}");
    }
}
