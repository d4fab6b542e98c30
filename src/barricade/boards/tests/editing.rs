//! Tests of editing and saving Boards files, and of recovering drafts.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::barricade::boards::document::{Document, Full};
use crate::barricade::boards::{Clash, Consent, Draft, SaveError, Workfile, built_in, latin1};
use crate::barricade::rules::Board;
use crate::files::decode;

const UNASKED: Consent = Consent { clash: None, substitute: false };

fn plain(name: &str) -> String {
    typed(name, |_| {})
}

/// Opens a Boards file with this text, and redraws its first board as `Tight`. Returns the file's temporary folder,
/// which is also the data folder, its path and the workfile.
fn edited(text: &str) -> (TempDir, PathBuf, Workfile) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Boards");
    fs::write(&path, text).unwrap();
    let mut work = Workfile::open(&Origin::File(path.clone()), Some(folder.path().into())).unwrap();
    work.document.draw(&sample("Tight"));
    (folder, path, work)
}

fn layouts(path: &Path) -> Vec<Layout> {
    load(path).unwrap().boards().map(|board| board.layout().clone()).collect()
}

#[test]
fn a_save_keeps_notes_broken_boards_and_those_past_the_64th_and_a_backup() {
    let rest = format!("$Broken\n##x\n{}$END", plain("Meadow").repeat(70));
    let file = |first: &str| format!("Title\n$Ring\nby me\n{}\n\nfor two\n{rest}", sample(first).rows().join("\n"));
    let (folder, path, mut work) = edited(&file("Ring"));
    for _ in 0..2 {
        work.save(&path, UNASKED).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), file("Tight"));
        assert_eq!(fs::read_to_string(folder.path().join("Boards.bak")).unwrap(), file("Ring"));
    }
    assert!(!work.is_modified());
}

#[test]
fn whatever_was_read_is_saved_as_latin_1_with_line_feeds() {
    let (_folder, path, _) = edited("");
    fs::remove_file(&path).unwrap();
    Workfile::open(&Origin::File(data("as-saved/utf16")), None).unwrap().save(&path, UNASKED).unwrap();
    assert_eq!(fs::read(path).unwrap(), fs::read(data("as-saved/latin1")).unwrap());
}

#[test]
fn a_broken_board_opens_as_a_guess_and_drawing_mends_it() {
    let damages: [fn(&mut Vec<String>); 4] = [
        |rows| drop(rows.pop()),
        |rows| rows[1].push('#'),
        |rows| rows.insert(3, "a word in between".into()),
        |rows| *rows = [&["note".into()], &rows[..], &rows[15..]].concat(),
    ];
    for damage in damages {
        let broken = typed("Ring", damage);
        let mut document = Document::new(broken.clone());
        let page = document.page().unwrap().clone();
        assert!(page.fault.is_some());
        assert_eq!(page.layout, sample("Ring"), "{broken}");
        document.draw(&page.layout);
        assert_eq!(names(&read(document.text())), ["Ring"]);
        assert!(broken.lines().filter(|line| line.contains('o')).all(|note| document.text().contains(note)));
    }
}

#[test]
fn a_copy_gets_a_name_of_its_own_until_there_are_64() {
    let mut document = Document::new(plain("Ring"));
    for _ in 1..64 {
        let page = document.page().unwrap().clone();
        document.add(&page.name, &page.layout).unwrap();
    }
    assert_eq!(names(&read(document.text()))[..3], ["Ring", "Ring 2", "Ring 3"]);
    assert_eq!(document.add("More", &sample("Ring")), Err(Full));
}

#[test]
fn a_change_by_someone_else_is_not_overwritten_unasked() {
    for (clash, expected) in [(Clash::Add, &["Doors", "Tight"][..]), (Clash::Replace, &["Tight", "Meadow"])] {
        let (folder, path, mut work) = edited(&(plain("Ring") + &plain("Meadow")));
        fs::write(&path, plain("Doors")).unwrap();
        assert_eq!(work.save(&path, UNASKED), Err(SaveError::Changed));
        assert_eq!(layouts(&path), [sample("Doors")]);
        work.save(&path, Consent { clash: Some(clash), ..UNASKED }).unwrap();
        assert_eq!(layouts(&path), expected.iter().map(|name| sample(name)).collect::<Vec<_>>());
        assert_eq!(layouts(&folder.path().join("Boards.bak")), [sample("Doors")]);
    }
}

#[test]
fn built_in_and_archived_boards_go_to_the_data_folder_and_spare_a_file_there() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("new");
    let open = |origin| Workfile::open(&origin, Some(folder.clone())).unwrap();
    let mut work = open(Origin::BuiltIn);
    assert_eq!(work.target(), Some(folder.join("Boards")));
    work.save(&folder.join("Boards"), UNASKED).unwrap();
    let mut work = open(Origin::Archive(data("archives/level-1.lha")));
    assert_eq!(work.save(&work.target().unwrap(), UNASKED), Err(SaveError::Taken));
    assert_eq!(load(&folder.join("Boards")).unwrap().entries, built_in().entries);
    assert_eq!(Workfile::open(&Origin::BuiltIn, None).unwrap().target(), None);
}

#[test]
fn what_latin_1_cannot_hold_is_reported_and_replaced_only_by_consent() {
    let (_folder, path, mut work) = edited(&(plain("Ring") + "5 €\n"));
    let complaint = |work: &mut Workfile| work.save(&path, UNASKED).unwrap_err().to_string();
    assert_eq!(complaint(&mut work), "Latin-1 cannot hold U+20AC, in the text of line 18");
    work.document.rename("Łódź");
    assert_eq!(complaint(&mut work), "Latin-1 cannot hold U+0141, in the name `Łódź`");
    work.save(&path, Consent { substitute: true, ..UNASKED }).unwrap();
    assert_eq!(names(&load(&path).unwrap()), ["?ód?"]);
    assert!(latin1::encode("$Ã©\n").1.is_some());
}

#[test]
fn a_save_that_fails_keeps_the_edit_and_the_backup() {
    let (_folder, path, mut work) = edited(&plain("Ring"));
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    fs::write(path.with_extension("bak"), "older").unwrap();
    assert!(work.save(&path, UNASKED).unwrap_err().to_string().ends_with("the file is write-protected"));
    assert!(work.is_modified() && fs::read(path.with_extension("bak")).unwrap() == b"older");
    assert_eq!(layouts(&path), [sample("Ring")]);
}

#[test]
fn a_stroke_on_a_board_with_a_megabyte_of_blank_lines_keeps_them() {
    let blanks = "\n".repeat(1_000_000);
    let mut document = Document::new(plain("Ring") + &blanks + "the end\n");
    document.draw(&sample("Tight"));
    assert!(document.text() == plain("Tight").replace("Tight", "Ring") + &blanks + "the end\n");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_written_reads_back_the_same(drawn in prop::collection::vec(("[!-~]{1,9}( [ßé$])?", any_layout()), 1..4)) {
        let mut document = Document::new(String::new());
        let mut expected = Vec::new();
        for (name, layout) in drawn {
            document.add("", &layout).unwrap();
            document.rename(&name);
            expected.push(Board::new(&name, layout).ok());
        }
        let (bytes, unwritable) = latin1::encode(document.text());
        prop_assert_eq!(unwritable, None);
        let boards: Vec<_> = read(&decode(&bytes)).entries.into_iter().map(|entry| entry.board).collect();
        prop_assert_eq!(boards, expected);
    }

    #[test]
    fn an_edit_leaves_every_other_board_alone_and_can_be_undone(
        text in battered_text(), index in 0..8usize, edit in 0..4, layout in any_layout(),
    ) {
        let summary = |document: &Document| -> Vec<_> {
            document.pages().iter().map(|page| (page.name.clone(), page.layout.clone())).collect()
        };
        let mut document = Document::new(text.clone());
        prop_assume!(document.page().is_some());
        document.select(index);
        let (index, mut expected) = (document.selected(), summary(&document));
        match edit {
            0 => { document.draw(&layout); expected[index].1 = layout }
            1 => { document.rename("9"); expected[index].0 = "9".into() }
            2 => { document.add("New", &layout).unwrap(); expected.insert(index + 1, ("New".into(), layout)) }
            _ => { document.delete(); expected.remove(index); }
        }
        prop_assert_eq!(&summary(&document), &expected);
        document.undo();
        prop_assert_eq!(document.text(), text);
        document.redo();
        prop_assert_eq!(summary(&document), expected);
    }
}

#[test]
fn a_saved_file_has_rows_of_16_and_the_same_boards_however_it_was_read() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["spaces-stripped", "spaces-added", "tabs", "indented", "run-together", "one-line-a-board"] {
        let path = folder.path().join(file);
        Workfile::open(&Origin::File(data("as-saved").join(file)), None).unwrap().save(&path, UNASKED).unwrap();
        let saved = decode(&fs::read(path).unwrap()).replace("\n\n", "\n");
        assert_eq!(saved, decode(&fs::read(data("as-saved/latin1")).unwrap()), "{file}");
    }
}

#[test]
fn a_draft_of_every_format_opens_whole() {
    for sample in ["drafts/boards-1.json", "drafts/boards-2.json"] {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("drafts")).unwrap();
        fs::copy(data(sample), home.path().join(sample)).unwrap();
        let draft = Draft::newest(home.path()).unwrap();
        assert_eq!((draft.contents.file.as_deref(), draft.is_damaged), (Some("/games/Boards".as_ref()), false));
        assert_eq!(Workfile::recover(&draft, None).document.page().unwrap().name, "Größer");
    }
}
