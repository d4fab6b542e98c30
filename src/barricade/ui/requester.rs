//! The lobby's window: the requester for choosing the players and the board, which the program shows first.

use super::art;
use super::choices::{Choices, PRINTED_RULES};
use super::shelf::{BoardList, Found};
use super::texts::listed_name;
use crate::barricade::boards::{Entry, Origin};
use crate::barricade::rules::{Barricade, Board, HouseRules, MAX_PAWNS, Tile};
use crate::engine::Stamped;
use crate::files::{Problem, Severity};
use crate::game::{Entrant, Seat, counted};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::layout::Column;
use crate::intuition::{Gadget, Item, Key, Menu, Relief, Row, Window, bevel, text};

const HEADINGS: i32 = 1;
const SLIDERS: Rect = Rect::new(92, 0, 64, 12);
const PLAYERS: Rect = Rect::new(178, 0, 130, 14);
const STYLE: Point = Point::new(4, 73);
const MINIATURE: Rect = Rect::new(4, 85, 100, 98);
const BUTTONS: Rect = Rect::new(108, MINIATURE.y, 72, MINIATURE.h);
pub const LADDER: Rect = Rect { y: BUTTONS.bottom() - 32, h: 32, ..BUTTONS };
const LIST: Rect = Rect::new(184, MINIATURE.y, 124, MINIATURE.h);
const REMARK: Rect = Rect::new(4, 187, 304, 27);

fn row_top(seat: Seat) -> i32 {
    11 + 15 * seat.index() as i32
}

/// A message for the lobby from its gadgets, its dialogs or a file operation.
#[derive(Clone, Debug)]
pub enum Message {
    Pawns(Seat, u8),
    Player(Seat, Entrant),
    PickPlayer(Seat),
    Rule(HouseRules, bool),
    Board(usize),
    PickFile,
    /// The user has picked one of several Boards files on a disk.
    Choose(std::path::PathBuf),
    Loaded(Stamped<Found>),
    BuiltIn,
    PrintedGame,
    ShowRules,
    ShowFiles,
    Lesson,
    Edit,
    /// The editor has closed. Holds the file that it saved, if any, and the index of its selected board.
    Edited(Option<Stamped<Found>>, usize),
}

/// The state that the requester displays.
#[derive(Clone, Copy)]
pub struct Requester<'a> {
    pub shelf: &'a BoardList,
    pub choices: &'a Choices,
    /// The seat that was changed last. The requester describes that seat's player.
    pub introduced: Option<Seat>,
    /// Whether the Malefiz button is on, so that pressing it again restores the previous setup.
    pub is_printed_game: bool,
}

pub fn window(shown: Requester<'_>) -> Window<'_, Message> {
    let (shelf, choices) = (shown.shelf, shown.choices);
    let (entries, from_file) = (&shelf.collection.entries, shelf.collection.origin != Origin::BuiltIn);
    let pawns = choices.pawns_on(shelf.board());
    let seat_rows = Seat::ALL.into_iter().flat_map(|seat| {
        let label = format!("_{:<7}{}", art::seat_name(seat), pawns[seat]);
        let on_level = move |count| Message::Pawns(seat, count as u8);
        let slider = Rect { y: row_top(seat) + 1, ..SLIDERS };
        let slider = Gadget::slider(slider, &label, pawns[seat].into(), MAX_PAWNS.into(), on_level)
            .named(format!("Pawns {seat}"))
            .enabled(shelf.board().is_some_and(|board| !board.starts(seat).is_empty()));
        let player = Rect { y: row_top(seat), ..PLAYERS };
        let player = choices.lineup.gadgets::<Barricade, _>(seat, player, Message::Player, Message::PickPlayer);
        [slider].into_iter().chain(player.into_iter().filter(move |_| pawns[seat] > 0))
    });
    let row = |index: usize| {
        let note = if entries[index].problems.is_empty() { "" } else { "!" };
        Row {
            note: note.into(),
            emphasised: entries[index].board.is_none(),
            ..Row::plain(listed_name(&entries[index].name))
        }
    };
    let mut column = Column::new(BUTTONS.x, BUTTONS.y, BUTTONS.w);
    let malefiz = |canvas: &mut Canvas<'_>, face| canvas.text(text::centred(face, "Malefiz"), "Malefiz", Pen::BLACK);
    let title = match shelf.collection.origin.path() {
        Some(path) => format!("Boards: {}", text::clip_start(&path.to_string_lossy(), 27)),
        None => "Boards: built in".into(),
    };
    Window::full("requester", title)
        .gadgets(seat_rows)
        .gadgets([
            Gadget::highlighting_list(LIST, entries.len(), row, Some(shelf.selected), |pick| {
                Message::Board(pick.row())
            }),
            Gadget::button(column.gadget(), "Lesso_n", Message::Lesson),
            Gadget::picture_button(
                column.gap(2).gadget(),
                "Malefiz",
                shown.is_printed_game,
                malefiz,
                Message::PrintedGame,
            ),
            Gadget::button(column.gap(2).gadget(), "Rule_s…", Message::ShowRules),
            Gadget::button(column.gap(2).gadget(), "_Files…", Message::ShowFiles),
        ])
        .on_key(Key::Char('m'), Message::PrintedGame)
        .menu(Menu::new(
            "Boards",
            [
                Item::new("Load...", 'L', Message::PickFile),
                Item::new("Built-in", 'B', Message::BuiltIn).enabled(from_file),
                Item::new("Edit...", 'E', Message::Edit),
                Item::new("Printed Malefiz", 'T', Message::PrintedGame),
            ],
        ))
        .paint(move |canvas| paint(shown, canvas))
}

fn paint(shown: Requester<'_>, canvas: &mut Canvas<'_>) {
    let (choices, pawns) = (shown.choices, shown.choices.pawns_on(shown.shelf.board()));
    for (place, heading) in [(SLIDERS, "Pawns"), (PLAYERS, "Player")] {
        canvas.text(text::centred(Rect { y: HEADINGS, h: 8, ..place }, heading), heading, Pen::WHITE);
    }
    for seat in Seat::ALL {
        art::pawn(canvas, Point::new(4, row_top(seat)), seat);
        if pawns[seat] == 0 {
            canvas.text(text::centred(Rect { y: row_top(seat), ..PLAYERS }, "Nobody"), "Nobody", Pen::BLACK);
        }
    }
    let mut playing = Seat::ALL.into_iter().filter(|&seat| pawns[seat] > 0);
    let introduced = shown.introduced.or_else(|| playing.find(|&seat| !choices.lineup.entrants()[seat].is_human()));
    if let Some(seat) = introduced.filter(|&seat| pawns[seat] > 0) {
        canvas.text(STYLE, &text::clip(&choices.lineup.style::<Barricade>(seat), 38), Pen::WHITE);
    }
    bevel(canvas, MINIATURE, Relief::Recessed);
    match shown.shelf.board() {
        Some(board) => art::miniature(canvas, MINIATURE.inset(2, 1).origin(), board.layout()),
        None => canvas.text(text::centred(MINIATURE, "Broken"), "Broken", Pen::BLACK),
    }
    match complaint(shown) {
        Some(complaint) => text::paragraph(canvas, REMARK, &complaint, Pen::WHITE),
        None => text::paragraph(
            canvas,
            REMARK,
            &shown.shelf.board().map(|board| summary(shown, board)).unwrap_or_default(),
            Pen::BLACK,
        ),
    }
}

/// Returns the reason why `Play` is ghosted, or else a problem with the selected board or its file.
fn complaint(shown: Requester<'_>) -> Option<String> {
    let shelf = shown.shelf;
    let players = shown.choices.pawns_on(shelf.board()).0.iter().filter(|&&count| count > 0).count();
    if let Some(cause) = &shelf.error {
        return Some(format!("The file cannot be read again: {cause}."));
    }
    if shelf.board().is_some() && players < 2 {
        return Some("A game needs two players. Give another seat some pawns with its slider.".into());
    }
    let is_nobodys =
        |problem: &&Problem| !shelf.collection.entries.iter().any(|entry| entry.problems.contains(problem));
    match worst_problem(shelf.entry()) {
        None if shelf.selected == 0 => {
            shelf.collection.problems.iter().rfind(is_nobodys).map(|problem| tell(problem, 0))
        }
        of_the_board => of_the_board,
    }
}

pub fn worst_problem(entry: &Entry) -> Option<String> {
    let worst = entry.problems.iter().find(|problem| problem.severity == Severity::Error).or(entry.problems.first())?;
    Some(tell(worst, entry.problems.len() - 1))
}

fn tell(problem: &Problem, others: usize) -> String {
    let column = problem.column.map(|column| format!(", column {column}")).unwrap_or_default();
    let more = if others > 0 { format!(" (+{others} more)") } else { String::new() };
    format!("Line {}{column}{more}: {}", problem.line, problem.message)
}

fn summary(shown: Requester<'_>, board: &Board) -> String {
    let steps = match board.ways(&board.seats()).into_inner() {
        (shortest, longest) if shortest == longest => counted(shortest, "step"),
        (shortest, longest) => format!("{shortest}-{longest} steps"),
    };
    let seated: Vec<Seat> =
        Seat::ALL.into_iter().filter(|&seat| shown.choices.pawns_on(Some(board))[seat] > 0).collect();
    let (seats, stones) =
        (counted(board.seats().len(), "seat"), counted(board.layout().fields(Tile::Stone).len(), "stone"));
    let house = shown.choices.house;
    let goal = if house.contains(HouseRules::FIRST_WINS) {
        "The first pawn home wins."
    } else {
        "Bring all your pawns home to win."
    };
    let hits = match (house.contains(HouseRules::OWN_HITS), house.contains(HouseRules::SAFE_START)) {
        _ if board.is_lopsided(&seated) => "Unfair: a seat starts too near.",
        _ if shown.is_printed_game && house == PRINTED_RULES => "Press Malefiz again to go back.",
        (true, true) => "Own hits count; no stones near starts.",
        (true, false) => "You may hit your own pawns.",
        (false, true) => "No stone may be put near a start.",
        (false, false) => "",
    };
    format!("{seats}, {stones}, {steps}.\n{goal}\n{hits}")
}
