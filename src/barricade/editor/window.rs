//! The editor's window: the board, the tools beside it, and two lines of advice below.

use super::advice::advice;
use super::easel::GRID;
use super::{Editor, Message, Mirror, Then};
use crate::barricade::boards::Page;
use crate::barricade::rules::Tile;
use crate::barricade::ui::{art, listed_name};
use crate::game::Seat;
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{Gadget, Item, Key, Menu, Row, Window, WindowFlags, text};

const TOOLS_X: i32 = 214;
const TOOLS_WIDTH: i32 = 96;
const ADVICE: Point = Point::new(4, 212);
const DISTANCES: Point = Point::new(4, 222);
const ADVICE_COLUMNS: usize = 38;

const BRUSHES: [(&str, Tile); 8] = [
    ("Path", Tile::Empty),
    ("Wall", Tile::Wall),
    ("Stone", Tile::Stone),
    ("Exit", Tile::Exit),
    ("Start 1", Tile::Start(Seat::ALL[0])),
    ("Start 2", Tile::Start(Seat::ALL[1])),
    ("Start 3", Tile::Start(Seat::ALL[2])),
    ("Start 4", Tile::Start(Seat::ALL[3])),
];

impl Editor {
    pub fn windows(&self) -> Vec<Window<'_, Message>> {
        [self.window()].into_iter().chain(self.import.as_ref().map(|import| import.window())).collect()
    }

    fn window(&self) -> Window<'_, Message> {
        let frame = |id| Window::full(id, self.title()).grid(GRID).paint(|canvas| self.paint_board(canvas));
        let Some(name) = &self.name else {
            let next_mirror = Message::Mirror(Mirror::ALL[(self.mirror as usize + 1) % Mirror::ALL.len()]);
            return frame("editor")
                .flags(WindowFlags::RMB_TRAP)
                .on_close(Message::Leave(Then::Close))
                .gadgets(self.tools())
                .menu(self.project_menu())
                .menu(self.edit_menu())
                .paint(|canvas| self.paint_advice(canvas))
                .on_key(Key::Help, Message::Help)
                .on_key(Key::Escape, Message::Leave(Then::Close))
                .on_key(Key::Char('m'), next_mirror.clone())
                .on_key(Key::Char('M'), next_mirror)
                .listen(|input| self.handle_on_board(input));
        };
        // A different id makes the window open afresh, which gives the string gadget the keyboard focus.
        frame("editor-name")
            .on_close(Message::Named(false))
            .gadgets(self.tools().into_iter().map(|tool| tool.enabled(false)))
            .gadgets([
                Gadget::string(Rect::new(44, 214, 168, 14), "Name", name, Message::Name),
                Gadget::button(Rect::new(TOOLS_X, 214, 38, 14), "OK", Message::Named(true)),
                Gadget::button(Rect::new(TOOLS_X + 40, 214, 56, 14), "Cancel", Message::Named(false)),
            ])
            .focus("Name")
            .on_key(Key::Return, Message::Named(true))
            .on_key(Key::Escape, Message::Named(false))
    }

    fn title(&self) -> String {
        let target = self.work.target().map_or("boards".into(), |path| text::clip_start(&path.to_string_lossy(), 22));
        let state = match self.saved_as {
            _ if self.work.is_modified() => "Changed:",
            Some(_) => "Saved:",
            None => "Editing",
        };
        format!("{state} {target}")
    }

    fn tools(&self) -> Vec<Gadget<'_, Message>> {
        let document = &self.work.document;
        let (pages, has_page) = (document.pages(), document.page().is_some());
        let place = |x, y, width| Rect::new(TOOLS_X + x, y, width, 14);
        let list = Rect::new(TOOLS_X, 0, TOOLS_WIDTH, 70);
        let row = |index: usize| Row::plain(listed_name(&pages[index].name));
        let mirrors = Mirror::ALL.map(Mirror::name);
        let on_mirror = |index| Message::Mirror(Mirror::ALL[index]);
        let mut tools = vec![
            Gadget::listview(list, pages.len(), row, has_page.then(|| document.selected()), Message::Select)
                .keyed(self.cursor.is_none()),
            Gadget::button(place(0, 72, 40), "_New", Message::New),
            Gadget::button(place(42, 72, 54), "_Rename", Message::Rename).enabled(has_page),
            Gadget::button(place(0, 88, 40), "_Copy", Message::Copy).enabled(has_page),
            Gadget::button(place(42, 88, 54), "Delete", Message::Delete).enabled(pages.len() > 1),
            Gadget::cycle(place(0, 145, TOOLS_WIDTH), "", &mirrors, self.mirror as usize, on_mirror).named("Mirror"),
            Gadget::button(place(0, 161, 47), "_Undo", Message::Undo).enabled(document.can_undo()),
            Gadget::button(place(49, 161, 47), "Red_o", Message::Redo).enabled(document.can_redo()),
            Gadget::button(place(0, 180, 47), "Tr_y", Message::Try).enabled(self.playable().is_some()),
            Gadget::button(place(49, 180, 47), "_Test", Message::Test).enabled(self.playable().is_some()),
            Gadget::button(place(0, 196, 47), "_Save", Message::Save(Then::Stay)),
            Gadget::button(place(49, 196, 47), "_Done", Message::Leave(Then::Close)),
        ];
        tools.extend((0..).zip(BRUSHES).map(|(nth, (name, tile))| {
            let rect = Rect::new(TOOLS_X + nth % 4 * 24, 105 + nth / 4 * 19, 24, 19);
            let paint = move |canvas: &mut Canvas<'_>, _| art::tile(canvas, Point::new(5, 3), tile);
            Gadget::picture_button(rect, name, self.brush == tile, paint, Message::Brush(tile))
        }));
        tools
    }

    fn project_menu(&self) -> Menu<Message> {
        let items = [
            Item::new("Save", 'S', Message::Save(Then::Stay)),
            Item::new("Save as...", 'A', Message::SaveAs(Then::Stay)),
            Item::new("Try", 'T', Message::Try).enabled(self.playable().is_some()),
            Item::separator(),
            Item::new("Import board...", 'I', Message::Import),
            Item::new("Export board...", 'E', Message::Export).enabled(self.work.document.page().is_some()),
            Item::separator(),
            Item::new("Help...", 'H', Message::Help),
            Item::new("Workbench", 'M', Message::Workbench),
            Item::new("Done", 'W', Message::Leave(Then::Close)),
            Item::new("Quit", 'Q', Message::Leave(Then::Quit)),
        ];
        Menu::new("Project", items)
    }

    fn edit_menu(&self) -> Menu<Message> {
        let document = &self.work.document;
        let items = [
            Item::new("Undo", 'Z', Message::Undo).enabled(document.can_undo()),
            Item::new("Redo", 'Y', Message::Redo).enabled(document.can_redo()),
            Item::separator(),
            Item::new("New board", 'N', Message::New),
            Item::new("Copy board", 'C', Message::Copy),
            Item::new("Rename board", 'R', Message::Rename),
            Item::new("Delete board", 'D', Message::Delete).enabled(document.pages().len() > 1),
        ];
        Menu::new("Edit", items)
    }

    fn paint_advice(&self, canvas: &mut Canvas<'_>) {
        let mut line = |at, words: &str| canvas.text(at, &text::clip(words, ADVICE_COLUMNS), Pen::BLACK);
        let Some((page, layout)) = self.work.document.page().zip(self.layout()) else {
            return line(ADVICE, "There is no board: press New.");
        };
        if let Page { fault: Some(fault), .. } = page {
            line(ADVICE, &format!("Line {}: {}", fault.line, fault.message));
            return line(DISTANCES, "Layout guessed. Paint to fix it.");
        }
        let aim = self.aim().map(|field| field.to_string()).unwrap_or_default();
        let advice = match self.test.as_ref().map(|test| test.trial.is_some()) {
            Some(true) => "Red: hits. Blue: stones put down.".into(),
            Some(false) => "Playing test games...".into(),
            None => advice(layout),
        };
        line(ADVICE, &format!("{advice:<35}{aim:>3}"));
        let label = "Steps to exit:";
        line(DISTANCES, label);
        for (nth, seat) in (0..).zip(Seat::ALL) {
            let at = DISTANCES + Point::new(text::width(label) + 8 + nth * 44, 0);
            canvas.sprite(at, &art::token(seat));
            let steps = layout.distance(seat).map_or("-".into(), |steps| steps.to_string());
            canvas.text(at + Point::new(8, 0), &steps, Pen::BLACK);
        }
    }
}
