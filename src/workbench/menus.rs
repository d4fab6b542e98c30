//! The Workbench's menus, and the texts of its About and Help requesters. The menus list only implemented commands.

use super::drawer::Drawer;
use super::icon::{Icon, Thing};
use crate::intuition::{Item, Menu};

pub const ABOUT: &str = "After Commodore's Workbench 2.04. The icons and the font are our own.

It starts the games and looks into disk images. It copies, renames and deletes nothing.";

pub const HELP: &str = "Double-click an icon to open it. The right button has the menus.

Insert Disk takes an ADF, ADZ, HDF, DMS, ISO, zip or LhA file.

Arrows  choose an icon
Return  opens it
Esc     closes the window
Tab     the next window
Ctrl+Return  zooms it
Ctrl+arrows  move it; with
        Shift, resize it
Ctrl+M  back to the game";

/// A command in the Workbench's menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Insert,
    LastMessage,
    NextScreen,
    Help,
    About,
    Quit,
    OpenParent,
    Close,
    Update,
    SelectContents,
    CleanUp,
    ShowAll(bool),
    Open,
    Information,
    PlayBoards,
    UseColours,
    Eject,
}

/// Returns the disk that menu commands apply to: the one selected in `drawer`, or else the one that contains `drawer`.
pub fn disk_meant(drawer: &Drawer) -> Option<&Icon> {
    drawer.selected().chain(drawer.lineage.first()).find(|icon| matches!(icon.thing, Thing::Disk(_)))
}

/// Builds the menus for a window. `drawer` is `None` for a text window.
pub fn menus(drawer: Option<&Drawer>) -> [Menu<Command>; 3] {
    let is = |test: fn(&Drawer) -> bool| drawer.is_some_and(test);
    let (is_root, has_disk) = (is(|drawer| drawer.lineage.is_empty()), is(|drawer| disk_meant(drawer).is_some()));
    let is_on_disk = is(|drawer| drawer.lineage.first().is_some_and(|top| matches!(top.thing, Thing::Disk(_))));
    let has_file = is(|drawer| drawer.selected().any(|icon| icon.thing.path().is_some()));
    let shows_all = is(|drawer| drawer.snapshot.shows_all);
    let workbench = [
        Item::new("Insert Disk...", 'D', Command::Insert),
        Item::plain("Last Message", Command::LastMessage),
        Item::new("Next Screen", 'M', Command::NextScreen),
        Item::new("Help...", 'H', Command::Help),
        Item::plain("About...", Command::About),
        Item::new("Quit", 'Q', Command::Quit),
    ];
    let window = [
        Item::new("Open Parent", 'P', Command::OpenParent).enabled(drawer.is_some() && !is_root),
        Item::new("Close", 'K', Command::Close).enabled(!is_root),
        Item::plain("Update", Command::Update).enabled(drawer.is_some() && !is_root),
        Item::new("Select Contents", 'A', Command::SelectContents).enabled(drawer.is_some()),
        Item::plain("Clean Up", Command::CleanUp).enabled(drawer.is_some()),
        Item::new("Show All Files", 'F', Command::ShowAll(!shows_all)).checked(shows_all).enabled(is_on_disk),
    ];
    let icons = [
        Item::new("Open", 'O', Command::Open).enabled(is(|drawer| drawer.selected().next().is_some())),
        Item::new("Information...", 'I', Command::Information).enabled(has_file),
        Item::separator(),
        Item::new("Play this disk's boards", 'B', Command::PlayBoards).enabled(has_disk),
        Item::new("Use this disk's colours", 'U', Command::UseColours).enabled(has_disk),
        Item::new("Eject", 'E', Command::Eject).enabled(has_disk),
    ];
    [Menu::new("Workbench", workbench), Menu::new("Window", window), Menu::new("Icons", icons)]
}
