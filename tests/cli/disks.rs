//! Tests of `disk`, `--disk` and `--workbench`, and of loading boards from disk images.

use std::fs;
use std::io::Read;

use serde_json::json;

use crate::program::{Printed, barricadewb, strateq};

const FLOPPY: &str = "tests/data/disks/ofs-dd.adz";

#[test]
fn disk_lists_files_without_drawers() {
    let listing = barricadewb(&format!("disk {FLOPPY} --json")).assert().success().json();
    let boards = json!({"path": "Games/BarricadeWB/BOARDS", "size": fs::metadata("tests/data/Boards").unwrap().len()});
    let files = listing["files"].as_array().unwrap();
    assert!(
        listing["volume"] == "Evening" && files.contains(&boards) && files.iter().all(|file| file["path"] != "Games")
    );
    assert!(barricadewb(&format!("disk {FLOPPY}")).assert().success().out().contains("     80000  Long\n"));
}

#[test]
fn what_is_no_disk_is_refused() {
    barricadewb("disk LICENSE").assert().code(1).says("neither a disk image nor an archive");
    barricadewb("--disk missing.adf --script -").assert().code(1).says("missing.adf");
}

#[test]
fn every_command_takes_boards_and_records_from_inside_a_disk() {
    let perft =
        |file: &str| barricadewb(&format!("perft --boards {file} --pawns 2,2,0,0 --depth 2")).assert().success().out();
    for disk in [FLOPPY, "tests/data/disks/joliet.iso.gz", &format!("{FLOPPY}/games/barricadewb/boards")] {
        assert_eq!(perft(disk), perft("tests/data/Boards"));
    }
    barricadewb("replay").arg(format!("{FLOPPY}/Games/BarricadeWB/Last game")).assert().success();
}

#[test]
fn either_program_starts_on_the_workbench_and_its_picture_is_hires() {
    for program in [barricadewb, strateq] {
        let folder = tempfile::tempdir().unwrap();
        let shot = folder.path().join("a.png");
        let script = format!("shot {}\nopen icon Evening\nstatus", shot.display());
        let status =
            program(&format!("--workbench --disk {FLOPPY} --script -")).write_stdin(script).assert().success().json();
        assert!(status["screen"] == "workbench" && status["icons"].as_array().unwrap().contains(&json!("ReadMe")));
        assert_eq!(fs::read(shot).unwrap()[16..24], [0, 0, 2, 128, 0, 0, 2, 0]);
    }
}

#[test]
fn disk_tells_of_a_bad_block_in_a_file_and_of_an_image_that_is_cut_short() {
    let mut image = Vec::new();
    flate2::read::GzDecoder::new(fs::File::open(FLOPPY).unwrap()).read_to_end(&mut image).unwrap();
    let in_boards = memchr::memmem::find(&image, b"$Pyramid").unwrap();
    image[in_boards] ^= 1;
    image.truncate(image.len() - 1024);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, image).unwrap();
    barricadewb("disk").arg(file.path()).assert().success().says("BOARDS has a bad block").says("cut short");
}

#[test]
fn the_disk_whose_boards_are_played_is_on_the_workbench() {
    let mut game = barricadewb("tests/data/disks/ofs-dd.adz --play --script -");
    let played = game.write_stdin("key ctrl+m\nstatus").assert().success().json();
    let mut inserted = barricadewb("--disk tests/data/disks/ofs-dd.adz --workbench --script -");
    assert_eq!(played["icons"], inserted.write_stdin("status").assert().success().json()["icons"]);
}
