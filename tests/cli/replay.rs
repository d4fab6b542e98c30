//! Tests of `replay`, on records that every release must be able to read and on damaged copies of them.

use std::fs;

use assert_cmd::assert::Assert;
use serde_json::json;

use crate::program::{Printed, barricadewb};

const SAMPLE: &str = include_str!("../data/records/barricade-1.txt");

fn replay(record: impl AsRef<[u8]>) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    fs::write(&path, record).unwrap();
    barricadewb("replay --json").arg(path).assert()
}

#[test]
fn a_record_of_format_1_replays_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        SAMPLE.into(),
        SAMPLE.replace('\n', "\r\n"),
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.trim_end().into(),
        SAMPLE.replace("a1 g1 stone a1", "A1 G1 Stone A1"),
        SAMPLE.replace('\n', "  \n\n# a note\n"),
    ];
    for record in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(replay(record).success().json(), json!({"turns": 18, "result": "won", "winner": 2}));
    }
}

#[test]
fn a_record_of_format_2_replays_from_its_start_position_with_the_rolls_that_it_states() {
    let verdict = replay(include_str!("../data/records/barricade-2.txt")).success().json();
    assert_eq!(verdict, json!({"turns": 2, "result": "won", "winner": 2, "resigned": 1}));
}

#[test]
fn an_unfinished_game_is_no_damage() {
    let record = format!("{}end after 3 turns: unfinished", &SAMPLE[..SAMPLE.find("4. seat").unwrap()]);
    assert_eq!(replay(record).success().json(), json!({"turns": 3, "result": "unfinished", "winner": null}));
}

#[test]
fn an_edited_record_is_refused_with_the_line_and_the_cause() {
    for (old, new, line, cause) in [
        ("barricade record 1", "barricade record 4", 1, "format 4 is from a newer release"),
        ("barricade record 1", "strateq record 1", 1, "this is a record of strateq"),
        ("barricade record 1", "$Ring", 1, "this is not a game record"),
        ("|  1   +  #", "|  1  +  #", 3, "a row has 16 fields, not 15"),
        ("pawns 2,2", "pawns 9,2", 20, "seat 1 has 9 pawns"),
        ("rolls 3: g1 i2", "rolls 3: g1 i1", 30, "illegal move `g1 i1`"),
        ("rolls 3: g1 i2", "rolls 3: skip", 30, "illegal move `skip`"),
        ("rolls 3: g1 i2", "rolls 2: g1 i1", 30, "expected `7. seat 1 rolls 3:`"),
        ("8. seat 2 rolls 2: f5 d5\n", "", 31, "expected `8. seat 2"),
        ("seat 2 won", "seat 1 won", 42, "the last line does not match the moves"),
    ] {
        replay(SAMPLE.replacen(old, new, 1)).code(1).stdout("").says(&format!("game.txt:{line}: error: {cause}"));
    }
}

#[test]
fn a_truncated_record_is_never_taken_for_a_whole_one() {
    for length in (20..SAMPLE.len() - 1).step_by(13).chain([SAMPLE.len() - 2]) {
        replay(&SAMPLE[..length]).code(1).says("cut short");
    }
    replay(&SAMPLE[..SAMPLE.find(" stone b1").unwrap()]).says("Good turns before line 27: 3");
}

#[test]
fn a_file_that_is_empty_missing_or_too_large_is_refused() {
    replay("").code(1).says("not a game record");
    replay(vec![b'\n'; (4 << 20) + 1]).code(1).says("the limit is 4 MiB");
    barricadewb("replay nowhere.txt").assert().code(1).says("nowhere.txt");
}

#[cfg(unix)]
#[test]
fn a_record_starts_no_program() {
    let folder = tempfile::tempdir().unwrap();
    let proof = folder.path().join("started");
    let (start, _) = SAMPLE.split_once("1. seat").unwrap();
    let record = start.replace("human", "exec:mkdir started") + "end after 0 turns: unfinished\n";
    std::fs::write(folder.path().join("game"), record).unwrap();
    let mut opened = barricadewb("game --script -");
    let status = opened.current_dir(folder.path()).write_stdin("wait 100\nstatus").assert().success().json();
    assert!(status["names"].to_string().contains("mkdir") && !proof.exists(), "{status}");
}
