//! End-to-end tests of the editor, which drive the program's event loop with scripts.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::barricade::BarricadeProgram;
use crate::barricade::boards::{self, Draft};
use crate::barricade::rules::Layout;
use crate::barricade::rules::testing::{field, layout};
use crate::barricade::ui::BarricadeLobby;
use crate::engine::{Engine, Timing};
use crate::platform::script;
use crate::play::Startup;

struct User(Engine);

impl User {
    /// Starts the program on a Boards file or the built-in boards.
    fn start(file: Option<&Path>, home: Option<&Path>) -> User {
        let found = file.map_or_else(|| Ok(boards::built_in()), boards::load);
        let startup = Startup { home: home.map(Path::to_owned), ..Startup::default() };
        User(Engine::new(BarricadeProgram::new(BarricadeLobby::new(found, false), startup), Timing::Inline))
    }

    /// Runs script lines separated by `;`. A line that starts with a capital letter clicks the gadget of that name.
    fn does(&mut self, lines: &str) -> &mut User {
        let click = |line: &str| if line.starts_with(char::is_uppercase) { "click gadget " } else { "" };
        let lines: String = lines.split("; ").flat_map(|line| [click(line), line, "\n"]).collect();
        script::run(&mut self.0, lines.as_bytes(), Vec::new()).unwrap();
        self
    }

    #[track_caller]
    fn sees(&mut self, screen: &str) -> &mut User {
        let status = self.0.status();
        assert_eq!((status["screen"].as_str(), status["request"].as_str()), (Some(screen), None));
        self
    }

    #[track_caller]
    fn is_asked(&mut self, words: &str) -> &mut User {
        let request = self.0.status()["request"].take();
        assert!(request.as_str().is_some_and(|text| text.contains(words)), "`{words}` is not in {request}");
        self
    }
}

fn lane() -> String {
    format!("$Lane\n{}\n", layout(&["1  *  2"]).rows().join("\n"))
}

/// Opens the editor on a file with this text, in a temporary folder that is also the data folder.
fn editing(text: &str) -> (TempDir, PathBuf, User) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Mine");
    fs::write(&path, text).unwrap();
    let mut user = User::start(Some(&path), Some(folder.path()));
    user.does("Files; Edit").sees("editor");
    (folder, path, user)
}

fn saved(path: &Path) -> Vec<(String, Layout)> {
    boards::load(path).unwrap().boards().map(|board| (board.name().into(), board.layout().clone())).collect()
}

#[test]
fn a_new_board_is_dragged_mirrored_named_and_saved() {
    let (_folder, path, mut user) = editing(&lane());
    user.does("New; Mirror; move 10 28; press left; move 105 28; release left");
    user.does("Start 1; click field a1; key *; click field h1; Stone; click field d1");
    user.does("Rename; key ctrl+x; type Straße; key return; Save").sees("editor");
    assert_eq!(saved(&path)[1], ("Straße".into(), layout(&["1  +   **   +  2"])));
}

#[test]
fn the_right_button_puts_walls_back_and_a_whole_drag_is_undone_at_once() {
    let (_folder, path, mut user) = editing(&lane());
    user.does("move 10 41; press left; move 23 41; move 36 41; release left; click field b2 right; Save");
    assert_eq!(saved(&path)[0].1, layout(&["1  *  2", " # "]));
    user.does("Undo; Undo; Save");
    assert_eq!(fs::read_to_string(&path).unwrap(), lane());
    user.does("key ctrl+y; key ctrl+s");
    assert_eq!(saved(&path)[0].1, layout(&["1  *  2", "   "]));
}

#[test]
fn boards_are_copied_and_deleted_but_the_last_one_stays() {
    let (_folder, path, mut user) = editing(&lane());
    user.does("Copy; Rename; type !; key escape; key up; Delete; Delete; Save");
    assert_eq!(saved(&path), [("Lane 2".into(), layout(&["1  *  2"]))]);
}

#[test]
fn an_unsaved_board_is_tried_if_it_can_be_played_and_the_edit_is_still_there() {
    let (_folder, path, mut user) = editing(&lane());
    user.does("click field d1; Try").sees("editor");
    user.does("Exit; click field b1; Try").sees("game").does("Leave").sees("editor").does("Save");
    assert_eq!(saved(&path)[0].1, layout(&["1*    2"]));
}

#[test]
fn a_broken_board_is_mended_and_then_played_from_the_requester() {
    let (_folder, _, mut user) = editing(&(lane().replacen(' ', "x", 1) + &lane()));
    user.does("key up; Done; Play").sees("requester");
    user.does("Files; Edit; click field b1; Done").is_asked("not saved").does("Save").sees("requester");
    user.does("Play").sees("game");
}

#[test]
fn leaving_asks_and_discarding_leaves_no_trace() {
    let (folder, path, mut user) = editing(&lane());
    user.does("click field a2; key escape; Cancel").sees("editor").does("Done; Discard").sees("requester");
    assert!(fs::read_to_string(path).unwrap() == lane() && Draft::newest(folder.path()).is_none());
}

#[test]
fn work_survives_the_window_closing_even_in_mid_drag() {
    let (folder, path, mut user) = editing(&lane());
    user.does("click field a2; move 23 41; press left");
    user.0.finish().unwrap();
    let mut user = User::start(None, Some(folder.path()));
    user.does("wait 1").is_asked("unsaved work").does("Later; Files; Edit; Recover").sees("editor").does("Save");
    assert_eq!(saved(&path)[0].1, layout(&["1  *  2", "  "]));
    User::start(None, Some(folder.path())).does("wait 1").sees("requester");
}

#[test]
fn a_change_by_someone_else_is_asked_about() {
    let (_folder, path, mut user) = editing(&lane());
    fs::write(&path, lane().replace("Lane", "Theirs")).unwrap();
    user.does("click field a2; Done; Save").is_asked("has changed").does("Add").sees("requester");
    assert_eq!(saved(&path).iter().map(|(name, _)| name).collect::<Vec<_>>(), ["Theirs", "Lane"]);
}

#[test]
fn a_save_that_fails_keeps_the_edit_for_another_place() {
    let (folder, path, mut user) = editing(&lane());
    fs::create_dir(path.with_extension("bak")).unwrap();
    user.does("click field a2; Save").is_asked("Cannot save").does("Save as; type 2; key return").sees("editor");
    assert_eq!(fs::read_to_string(&path).unwrap(), lane());
    assert_eq!(saved(&folder.path().join("Mine2"))[0].1, layout(&["1  *  2", " "]));
}

#[test]
fn edits_of_the_built_in_boards_go_to_the_data_folder_and_without_one_the_user_is_asked() {
    let home = tempfile::tempdir().unwrap();
    User::start(None, Some(home.path())).does("Files; Edit; Stone; click field b1; Save").sees("editor");
    let boards = saved(&home.path().join("Boards"));
    assert_eq!((boards.len(), boards[0].1[field("b1")].to_char()), (boards::built_in().entries.len(), '+'));
    let status = User::start(None, None).does("Files; Edit; Stone; click field b1; Save").0.status();
    assert_eq!(status["windows"][1], "files");
}

#[test]
fn a_draft_that_cannot_be_kept_is_warned_of_once() {
    let (folder, _, mut user) = editing(&lane());
    fs::write(folder.path().join("drafts"), "").unwrap();
    user.does("click field a2").is_asked("Cannot write a draft").does("OK; click field a3").sees("editor");
}

#[test]
fn a_second_copy_is_not_offered_a_draft_that_is_being_worked_on() {
    let (folder, _, mut user) = editing(&lane());
    user.does("click field a2");
    User::start(None, Some(folder.path())).sees("requester").does("Files; Edit").sees("editor");
    user.does("key escape; Later").sees("requester");
    User::start(None, Some(folder.path())).is_asked("unsaved work");
}

#[test]
fn a_truncated_draft_says_so_and_its_good_part_never_replaces_the_file_unasked() {
    let (folder, path, mut user) = editing(&(lane() + &lane().replace("Lane", "Second")));
    user.does("click field a2");
    user.0.finish().unwrap();
    let draft = folder.path().join("drafts/boards-1.json");
    let whole = fs::read_to_string(&draft).unwrap();
    fs::write(&draft, &whole[..whole.find("$Second").unwrap() + 8]).unwrap();
    let mut user = User::start(None, Some(folder.path()));
    user.is_asked("a part can be recovered").does("Recover; Save").is_asked("has changed").does("Add");
    let boards = saved(&path);
    assert_eq!((boards.len(), &boards[2].1), (3, &layout(&["1  *  2", " "])));
}

#[test]
fn boards_are_not_saved_over_a_record_or_a_letter() {
    for text in [include_str!("../../../tests/data/records/barricade-1.txt"), "Dear Santa"] {
        let (folder, _, mut user) = editing(&lane());
        fs::write(folder.path().join("other"), text).unwrap();
        user.does("New; key ctrl+a; key ctrl+x; type other; key return").is_asked("not a Boards file");
        assert_eq!(fs::read_to_string(folder.path().join("other")).unwrap(), text);
    }
}

#[test]
fn the_centred_mirror_keeps_a_middle_column() {
    let (_folder, path, mut user) = editing(&lane());
    user.does("New; Mirror; Mirror; Mirror; move 10 28; press left; move 105 28; release left");
    user.does("Start 1; click field a1; key *; click field h1; Save");
    assert_eq!(saved(&path)[1].1, layout(&["1      *      2"]));
}

#[test]
fn a_board_is_painted_by_keyboard_alone() {
    let (_folder, path, mut user) = editing(&lane());
    user.does("move 300 250; key tab; key down; key space; key shift+right; key shift+right; key +; key down; key return; key s");
    assert_eq!(saved(&path)[0].1, layout(&["1  *  2", "  +", "##+"]));
}

#[test]
fn one_board_is_exported_under_a_harmless_name_and_imported_again() {
    let (folder, path, mut user) = editing(&(lane().replace("Lane", "../My: lane") + &lane()));
    user.does("key ctrl+e; key return").sees("editor");
    let exported = saved(&folder.path().join("Board-My-lane.txt"));
    assert_eq!(exported, [("../My: lane".into(), layout(&["1  *  2"]))]);
    user.does("Delete; key ctrl+i; type Board-My-lane.txt; key return; Save");
    assert_eq!(saved(&path)[1..], exported);
}

#[test]
fn of_a_file_with_several_boards_the_chosen_one_is_imported() {
    let (folder, path, mut user) = editing(&lane());
    fs::write(folder.path().join("Theirs"), lane().replace("Lane", "One") + &lane().replace("Lane", "Two")).unwrap();
    user.does("key ctrl+i; type Theirs; key return").does("key down; Import; Save");
    assert_eq!(saved(&path).iter().map(|(name, _)| name).collect::<Vec<_>>(), ["Lane", "Two"]);
}

#[test]
fn the_test_button_says_how_the_board_plays() {
    let (_folder, _, mut user) = editing(&lane());
    user.does("Test; wait 1").is_asked("hits a game.").does("key return").sees("editor");
    let apart = format!("$Apart\n{}\n", layout(&["1  *#*  2"]).rows().join("\n"));
    let (_folder, _, mut user) = editing(&apart);
    user.does("Test; wait 1").is_asked("Pawns never meet.");
}
