//! The player and board requester, on which the program opens.

use super::art;
use super::choices::Choices;
use super::shelf::{Found, Shelf};
use super::texts::listed_name;
use crate::barricade::boards::{Entry, Origin};
use crate::barricade::rules::{Barricade, Board, HouseRules, MAX_PAWNS, Tile};
use crate::engine::Stamped;
use crate::files::{Problem, Severity};
use crate::game::{Entrant, Seat, counted};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{Gadget, Item, Menu, Relief, Row, Window, bevel, text};

const STYLE: Rect = Rect::new(4, 62, 304, 12);
const LIST: Rect = Rect::new(4, 76, 124, 87);
const MINIATURE: Rect = Rect::new(208, 76, 100, 98);
const RULES_Y: i32 = 176;
const REMARK: Rect = Rect::new(4, 189, 304, 26);

fn row_top(seat: Seat) -> i32 {
    1 + 15 * seat.index() as i32
}

#[derive(Clone, Debug)]
pub enum Message {
    Pawns(Seat, u8),
    Player(Seat, Entrant),
    PickPlayer(Seat),
    Rule(HouseRules, bool),
    Board(usize),
    PickFile,
    /// One of the several Boards files of a disk.
    Choose(std::path::PathBuf),
    Loaded(Stamped<Found>),
    BuiltIn,
    PrintedGame,
    /// The program hears this, and opens its editor.
    Edit,
    /// The editor has closed on this board, perhaps having saved a file.
    Edited(Option<Stamped<Found>>, usize),
}

/// All that the requester shows.
#[derive(Clone, Copy)]
pub struct Requester<'a> {
    pub shelf: &'a Shelf,
    pub choices: &'a Choices,
    /// The seat that was last changed, whose player is introduced.
    pub introduced: Option<Seat>,
}

pub fn window(shown: Requester<'_>) -> Window<'_, Message> {
    let (shelf, choices) = (shown.shelf, shown.choices);
    let (entries, from_file) = (&shelf.collection.entries, shelf.collection.origin != Origin::BuiltIn);
    let pawns = choices.pawns_on(shelf.board());
    let seat_rows = Seat::ALL.into_iter().flat_map(|seat| {
        let label = format!("_{:<7}{}", art::seat_name(seat), pawns[seat]);
        let on_level = move |count| Message::Pawns(seat, count as u8);
        let slider = Rect::new(92, row_top(seat) + 1, 64, 12);
        let slider = Gadget::slider(slider, &label, pawns[seat].into(), MAX_PAWNS.into(), on_level)
            .named(format!("Pawns {seat}"))
            .enabled(shelf.board().is_some_and(|board| !board.starts(seat).is_empty()));
        let player = Rect::new(178, row_top(seat), 130, 14);
        let player = choices.lineup.gadgets::<Barricade, _>(seat, player, Message::Player, Message::PickPlayer);
        [slider].into_iter().chain(player.map(|gadget| gadget.enabled(pawns[seat] > 0)))
    });
    let mut playing = Seat::ALL.into_iter().filter(|&seat| pawns[seat] > 0);
    let introduced = shown.introduced.or_else(|| playing.find(|&seat| !choices.lineup.entrants()[seat].is_human()));
    let row = |index: usize| {
        let note = if entries[index].problems.is_empty() { "" } else { "!" };
        Row {
            note: note.into(),
            emphasised: entries[index].board.is_none(),
            ..Row::plain(listed_name(&entries[index].name))
        }
    };
    let rule = |x, y, label, rule| {
        Gadget::checkbox(Point::new(x, y), label, choices.house.contains(rule), move |on| Message::Rule(rule, on))
    };
    let button = |nth: i32, label, message| Gadget::button(Rect::new(132, LIST.y + 18 * nth, 72, 14), label, message);
    let title = match shelf.collection.origin.path() {
        Some(path) => format!("Boards: {}", text::clip_start(&path.to_string_lossy(), 27)),
        None => "Boards: built in".into(),
    };
    Window::full("requester", title)
        .gadgets(seat_rows)
        .gadgets([
            Gadget::text_box(STYLE, introduced.map(|seat| choices.lineup.style::<Barricade>(seat)).unwrap_or_default()),
            Gadget::listview(LIST, entries.len(), row, Some(shelf.selected), Message::Board),
            button(0, "_Load...", Message::PickFile),
            button(1, "Built-_in", Message::BuiltIn).enabled(from_file),
            button(2, "_Edit...", Message::Edit),
            button(4, "_Malefiz", Message::PrintedGame),
            rule(4, RULES_Y - 12, "_Safe start", HouseRules::SAFE_START),
            rule(4, RULES_Y, "_First wins", HouseRules::FIRST_WINS),
            rule(MINIATURE.x, RULES_Y, "Own _hits", HouseRules::OWN_HITS),
        ])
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
    for seat in Seat::ALL {
        art::pawn(canvas, Point::new(4, row_top(seat)), seat);
    }
    bevel(canvas, MINIATURE, Relief::Recessed);
    match shown.shelf.board() {
        Some(board) => art::miniature(canvas, MINIATURE.inset(2, 1).origin(), board.layout()),
        None => canvas.text(text::centred(MINIATURE, "JobError"), "JobError", Pen::BLACK),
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

/// Why `Play` is ghosted, or else what is amiss with the board or its file.
fn complaint(shown: Requester<'_>) -> Option<String> {
    let shelf = shown.shelf;
    let players = shown.choices.pawns_on(shelf.board()).0.iter().filter(|&&count| count > 0).count();
    if let Some(cause) = &shelf.trouble {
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
    let steps = board.seats().into_iter().filter_map(|seat| board.layout().distance(seat)).min().unwrap_or(0);
    let (seats, stones) =
        (counted(board.seats().len(), "seat"), counted(board.layout().fields(Tile::Stone).len(), "stone"));
    let house = shown.choices.house;
    let goal = if house.contains(HouseRules::FIRST_WINS) {
        "The first pawn home wins."
    } else {
        "Bring all your pawns home to win."
    };
    let hits = match (house.contains(HouseRules::OWN_HITS), house.contains(HouseRules::SAFE_START)) {
        (true, true) => "Own hits count; no stones near starts.",
        (true, false) => "You may hit your own pawns.",
        (false, true) => "No stone may be put near a start.",
        (false, false) => "",
    };
    format!("{seats}, {stones}, {} to go.\n{goal}\n{hits}", counted(steps, "step"))
}
