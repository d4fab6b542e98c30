//! Tests of finding Boards files, and of loading them from archives and quoted mail.

use std::fs;

use super::*;
use crate::barricade::boards::source;

fn refusal(bytes: &[u8]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    load(file.path()).unwrap_err().cause
}

#[test]
fn what_is_no_boards_file_is_refused_with_the_reason() {
    assert!(refusal(b"").starts_with("the file is empty"));
    assert!(refusal(b"Dear Santa,\n$END\n").starts_with("no board in this file"));
    assert!(refusal(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").starts_with("this is a binary file"));
    assert_eq!(refusal(&vec![b' '; (1 << 20) + 1]), "too large: the limit is 1 MiB");
}

#[cfg(unix)]
#[test]
fn endless_input_is_refused() {
    assert_eq!(load(Path::new("/dev/zero")).unwrap_err().cause, "too large: the limit is 1 MiB");
}

#[test]
fn the_file_is_found_in_any_letter_case_and_a_folder_is_not_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("boards")).unwrap();
    assert_eq!(source::file_in(folder.path()), None);
    fs::write(folder.path().join("BOARDS.TXT"), "").unwrap();
    assert_eq!(source::file_in(folder.path()), Some(folder.path().join("BOARDS.TXT")));
}

#[test]
fn boards_are_found_in_any_folder_and_case_of_an_archive() {
    for name in ["archives/level-0.lha", "archives/level-1.lha", "archives/level-2.lha"] {
        let collection = load(&data(name)).unwrap();
        assert_eq!(collection.origin, Origin::Archive(data(name)));
        assert_eq!(collection.entries, load(&data("Boards")).unwrap().entries[..5]);
    }
}

#[test]
fn an_archive_may_be_larger_than_a_text_but_not_the_text_in_it() {
    let mut archive = fs::read(data("archives/level-1.lha")).unwrap();
    archive.resize(16 << 20, 0);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &archive).unwrap();
    assert_eq!(load(file.path()).unwrap().entries.len(), 5);
    assert!(load(&data("archives/swollen.lha")).unwrap_err().cause.ends_with("too large: the limit is 1 MiB"));
}

#[test]
fn an_archive_without_the_file_says_so() {
    assert_eq!(
        load(&data("archives/no-boards.lha")).unwrap_err().cause,
        "the archive holds no file named Boards; it has Games/"
    );
}

#[test]
fn a_damaged_archive_says_so_and_never_gives_other_boards() {
    let whole = fs::read(data("archives/level-1.lha")).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    let extract = |bytes: &[u8]| {
        fs::write(&file, bytes).unwrap();
        load(file.path()).map(|collection| collection.entries).map_err(|error| error.cause)
    };
    let boards = extract(&whole).unwrap();
    assert!(refusal(&whole[..whole.len() - 20]).starts_with("the archive is damaged: it is cut short"));
    let mut causes = Vec::new();
    for index in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[index] ^= 0x10;
        match extract(&damaged) {
            Ok(unpacked) => assert_eq!(unpacked, boards),
            Err(cause) => causes.push(cause),
        }
    }
    assert!(causes.iter().any(|cause| cause == "the archive is damaged: BOARDS fails its CRC check"));
}

#[test]
fn boards_that_went_through_mail_or_a_chat_are_the_same_boards() {
    let text = typed("Ring", |_| {}) + &typed("Meadow", |_| {});
    let each_line = |change: &dyn Fn(&str) -> String| text.lines().map(|line| change(line) + "\n").collect::<String>();
    let file = tempfile::NamedTempFile::new().unwrap();
    for (sent, warnings) in [
        (format!("\u{200b}{text}"), 0),
        (format!("Here:\n```text\n{text}```\n"), 0),
        (format!("```{}```", text.trim_end_matches('\n')), 0),
        (format!("You wrote:\n{}", each_line(&|line| format!("> {line}"))), 0),
        (each_line(&|line| format!(">> {line}")), 0),
        (each_line(&|line| if line.starts_with(' ') { format!(" {line}") } else { line.into() }), 2),
    ] {
        fs::write(&file, &sent).unwrap();
        let collection = load(file.path()).unwrap();
        assert!(collection.boards().eq(read(&text).boards()), "{sent}");
        assert_eq!(collection.problems.len(), warnings, "{sent}");
    }
}
