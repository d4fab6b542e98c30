//! The Games window, which lists all finished and unfinished games and previews the selected one.

use std::cmp::Reverse;
use std::path::PathBuf;

use chrono::{Datelike, Local, NaiveDateTime};

use super::stack::{Context, Dialog, Opener, Opening, Step};
use crate::engine::{Job, Workers};
use crate::files::read_record;
use crate::game::{Game, counted};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::{self, LINE_PITCH};
use crate::intuition::{Gadget, Key, Pick, Relief, Row, Window, WindowFlags, bevel, layout};
use crate::play::command::Command;
use crate::play::look::TableView;
use crate::play::profile::Profile;
use crate::play::profile::library::{End, Entry, Summary, Unreadable};
use crate::play::profile::results::{Ledger, tonight};

const LIST: Rect = Rect::new(4, 12, 304, 102);
const MINIATURE: Rect = Rect::new(4, 116, 100, 98);
const DETAILS: Rect = Rect::new(108, 118, 200, 96);
pub const BUTTONS: Rect = Rect::new(4, 216, 304, layout::GADGET_HEIGHT);
const ROW_COLUMNS: usize = 34;

/// The sort order of the list of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Date,
    Board,
    Players,
    Result,
}

const ORDERS: [(Order, &str); 4] = [
    (Order::Date, "By date"),
    (Order::Board, "By board"),
    (Order::Players, "By players"),
    (Order::Result, "By result"),
];

/// A message from the Games window's gadgets and keys.
#[derive(Clone, Debug)]
pub enum Message {
    Select(usize),
    Sort(Order),
    Open(PathBuf),
    Ladder,
    Close,
}

/// The state of the Games window.
pub struct GamesDialog<V: TableView> {
    /// The ledger, or `None` while it is being read.
    ledger: Option<Ledger>,
    coming_ledger: Option<Job<Ledger>>,
    now: NaiveDateTime,
    tonight: String,
    order: Order,
    /// The indices of the ledger's entries, in display order.
    rows: Vec<usize>,
    selected: usize,
    /// The selected game, which is loaded to draw its miniature board.
    game: Option<Game<V::Rules>>,
    coming_game: Option<Job<Option<Game<V::Rules>>>>,
    /// Opens the Ladder window, which has a button that leads back to this one.
    ladder: Opener<V>,
}

impl<V: TableView> GamesDialog<V> {
    pub fn new(opening: &Opening<'_, V>, ladder: Opener<V>) -> Self {
        GamesDialog {
            ledger: None,
            coming_ledger: Some(opening.profile.results(opening.workers)),
            now: Local::now().naive_local(),
            tonight: String::new(),
            order: Order::Date,
            rows: Vec::new(),
            selected: 0,
            game: None,
            coming_game: None,
            ladder,
        }
    }

    fn show(&mut self, ledger: Ledger, workers: &Workers) {
        let games = ledger.tonight(Local::now().fixed_offset());
        self.tonight = match (games.is_empty(), ledger.entries.is_empty()) {
            (false, _) => tonight::score(&games, &games, V::seat_name, text::columns(LIST.w)),
            (true, false) => "No game has been finished tonight.".into(),
            (true, true) => "Every game that you play is kept here.".into(),
        };
        self.ledger = Some(ledger);
        self.sort(self.order, workers);
    }

    fn entry(&self, row: usize) -> Option<&Entry> {
        self.ledger.as_ref()?.entries.get(*self.rows.get(row)?)
    }

    fn sort(&mut self, order: Order, workers: &Workers) {
        self.order = order;
        self.rows = self.ledger.as_ref().map(|ledger| sorted(ledger, order)).unwrap_or_default();
        self.select(0, workers);
    }

    fn select(&mut self, row: usize, workers: &Workers) {
        self.selected = row;
        self.game = None;
        let path = self.entry(row).and_then(|entry| entry.path.clone());
        self.coming_game = path.map(|path| workers.think(move |_| read_record(&path).ok().map(|reading| reading.game)));
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let heading = if self.ledger.is_some() { &self.tonight } else { "Reading the records..." };
        canvas.text(Point::new(LIST.x, 2), heading, Pen::WHITE);
        bevel(canvas, MINIATURE, Relief::Recessed);
        if let Some(game) = &self.game {
            V::paint_miniature(canvas, MINIATURE.inset(2, 1).origin(), game.rules(), game.position());
        }
        match self.entry(self.selected) {
            Some(Entry { summary: Ok(game), date, .. }) => paint_details::<V>(canvas, game, *date),
            Some(entry @ Entry { summary: Err(cause), .. }) => {
                text::paragraph(canvas, DETAILS, &format!("{} {cause}.", file_name(entry)), Pen::BLACK);
            }
            None => {}
        }
    }
}

impl<V: TableView> Dialog<V> for GamesDialog<V> {
    type Message = Message;

    const FILLS_SCREEN: bool = true;

    fn window<'a>(&'a self, _: &'a Profile<V::Rules>) -> Window<'a, Message> {
        let open = |row| self.entry(row).and_then(|entry| entry.path.clone()).map(Message::Open);
        let on_pick = move |pick| match pick {
            Pick::DoubleClicked(row) => open(row).unwrap_or(Message::Select(row)),
            Pick::Clicked(row) | Pick::Keyed(row) => Message::Select(row),
        };
        let row = |row| self.entry(row).map(|entry| list_row(entry, self.now)).unwrap_or_default();
        let (chosen, selected) = (open(self.selected), self.entry(self.selected).map(|_| self.selected));
        let [open_place, order, ladder, close] = layout::row(BUTTONS, [56, 112, 66, 58]);
        let (captions, on_order) = (ORDERS.map(|(_, caption)| caption), |nth: usize| Message::Sort(ORDERS[nth].0));
        let title = match self.rows.len() {
            0 => "Games".into(),
            count => format!("Games: {count}"),
        };
        Window::full("games", title)
            .flags(if self.ledger.is_none() { WindowFlags::BUSY } else { WindowFlags::empty() })
            .on_close(Message::Close)
            .on_key(Key::Escape, Message::Close)
            .on_key(Key::Return, chosen.clone().unwrap_or(Message::Select(self.selected)))
            .gadgets([
                Gadget::highlighting_list(LIST, self.rows.len(), row, selected, on_pick),
                Gadget::button(open_place, "_Open", chosen.clone().unwrap_or(Message::Close)).enabled(chosen.is_some()),
                Gadget::cycle(order, "", &captions, self.order as usize, on_order).named("Order"),
                Gadget::button(ladder, "_Ladder", Message::Ladder),
                Gadget::button(close, "_Close", Message::Close),
            ])
            .on_key(Key::Char('b'), on_order((self.order as usize + 1) % ORDERS.len()))
            .paint(|canvas| self.paint(canvas))
    }

    fn update(&mut self, message: Message, cx: &mut Context<'_, V>) -> Step<V> {
        match message {
            Message::Select(row) => self.select(row, &cx.out.workers),
            Message::Sort(order) => self.sort(order, &cx.out.workers),
            Message::Open(path) => return Step::Run(Command::OpenRecord(path)),
            Message::Ladder => return Step::Replace(self.ladder),
            Message::Close => return Step::Close,
        }
        Step::Stay
    }

    fn poll(&mut self, cx: &mut Context<'_, V>) -> Step<V> {
        let mut step = Step::Redraw;
        match Job::collect(&mut self.coming_ledger) {
            Some(Ok(ledger)) => self.show(ledger, &cx.out.workers),
            Some(Err(_)) => {
                cx.out.warn(Ledger::FAULT.into());
                return Step::Close;
            }
            None => step = Step::Stay,
        }
        let Some(game) = Job::collect(&mut self.coming_game) else { return step };
        self.game = game.unwrap_or_default();
        Step::Redraw
    }
}

/// Returns the indices of the ledger's entries, sorted by `order`. Among equals, the latest game comes first.
fn sorted(ledger: &Ledger, order: Order) -> Vec<usize> {
    let mut rows: Vec<usize> = (0..ledger.entries.len()).rev().collect();
    let key = |game: &Summary| match order {
        Order::Date => String::new(),
        Order::Board => game.board.to_lowercase(),
        Order::Players => game.players.iter().map(|player| player.name.to_lowercase() + "\n").collect(),
        Order::Result if game.end == End::Unfinished => String::new(),
        Order::Result => game.winner().map_or(char::MAX.into(), |winner| winner.name.to_lowercase()),
    };
    if order != Order::Date {
        rows.sort_by_cached_key(|&row| ledger.entries[row].summary.as_ref().map(key).map_err(|_| Reverse(row)));
    }
    rows
}

fn file_name(entry: &Entry) -> String {
    entry.path.as_ref().and_then(|path| path.file_name()).unwrap_or_default().to_string_lossy().into()
}

/// Formats a row of the list. An unfinished game is emphasised, and a game with a reason not to be rated has a star.
fn list_row(entry: &Entry, now: NaiveDateTime) -> Row {
    let date = entry.date.format(match entry.date {
        date if date.date() == now.date() => "%H:%M",
        date if date.year() == now.year() => "%d %b",
        _ => "%b'%y",
    });
    let game = match &entry.summary {
        Ok(game) => game,
        Err(Unreadable::Damaged(_)) => return Row::plain(format!("{date:<6} (damaged)")),
        Err(Unreadable::Newer) => return Row::plain(format!("{date:<6} (of a newer release)")),
    };
    let first = game.winner().or(game.players.first());
    let others: Vec<&str> =
        game.players.iter().filter(|&player| Some(player) != first).map(|player| player.name.as_str()).collect();
    let link = match game.end {
        End::Won(_) => "beat",
        End::Drawn => "drew",
        End::Unfinished | End::Abandoned => "v",
    };
    let (first, star) = (first.map_or("", |player| &player.name), if game.marks.is_empty() { "" } else { "*" });
    let start = format!("{date:<6} {:<7} {} {link}", text::clip(&game.board, 7), text::clip(first, 8));
    let text = match others[..] {
        [only] => format!("{start} {only}"),
        _ => text::fitting(ROW_COLUMNS - 2 * star.len(), format!("{start} {} others", others.len()), start + " all"),
    };
    Row { emphasised: game.end == End::Unfinished, note: star.into(), ..Row::plain(text) }
}

fn paint_details<V: TableView>(canvas: &mut Canvas<'_>, game: &Summary, date: NaiveDateTime) {
    let at = |row: i32| DETAILS.origin() + Point::new(0, row * (LINE_PITCH + 1));
    let columns = text::columns(DETAILS.w);
    canvas.text(at(0), &text::clip(&game.board, columns), Pen::WHITE);
    canvas.text(at(1), &date.format("%a %-d %b %Y, %H:%M").to_string(), Pen::BLACK);
    for (row, player) in (2..).zip(&game.players) {
        let has_won = game.winner() == Some(player);
        canvas.sprite(at(row) + Point::new(1, 0), &V::token(player.seat()));
        let line = text::clip(&player.name, columns - 6) + if has_won { " won" } else { "" };
        canvas.text(at(row) + Point::new(10, 0), &line, if has_won { Pen::WHITE } else { Pen::BLACK });
    }
    let state = match game.end {
        End::Unfinished => "Unfinished, ",
        End::Won(_) => "",
        End::Drawn => "Drawn, ",
        End::Abandoned => "Abandoned, ",
    };
    let marks: Vec<&str> = game.marks.iter().map(|mark| mark.words()).collect();
    let marks = if marks.is_empty() { String::new() } else { format!("* Not rated: {}", marks.join(", ")) };
    let words = format!("{state}{}\n{marks}", counted(game.turns, "turn"));
    let top = at(6).y + 2;
    text::paragraph(canvas, Rect { y: top, h: DETAILS.bottom() - top, ..DETAILS }, &words, Pen::BLACK);
}
