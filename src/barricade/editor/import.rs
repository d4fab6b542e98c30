//! Importing and exporting single boards.

use super::Message;
use crate::barricade::boards::{Document, Page};
use crate::barricade::ui::{art, listed_name};
use crate::graphics::Rect;
use crate::intuition::{Gadget, Key, Pick, Relief, Row, Window, WindowFlags, bevel};

const MINIATURE: Rect = Rect::new(152, 4, 100, 98);

/// The boards of a file, from which the user chooses one to import.
pub struct Import {
    /// The readable boards. There is at least one.
    pub boards: Vec<Page>,
    pub selected: usize,
}

impl Import {
    /// Collects the boards in `text` whose rows can be parsed, even if they are unplayable. Fails if there are none.
    pub fn of(text: String) -> Result<Import, String> {
        let (boards, broken): (Vec<Page>, _) =
            Document::new(text).pages().iter().cloned().partition(|page| page.fault.is_none());
        match broken.iter().find_map(|page| page.fault.as_ref()) {
            _ if !boards.is_empty() => Ok(Import { boards, selected: 0 }),
            Some(problem) => Err(format!("line {}: {}", problem.line, problem.message)),
            None => Err("the file has no boards".into()),
        }
    }

    pub fn window(&self) -> Window<'_, Message> {
        let row = |index: usize| Row::plain(listed_name(&self.boards[index].name));
        let on_pick = |pick| match pick {
            Pick::DoubleClicked(index) => Message::Take(Some(index)),
            Pick::Clicked(index) | Pick::Keyed(index) => Message::Inspect(index),
        };
        let take = Message::Take(Some(self.selected));
        Window::new("import", "Which board?", 256, 124)
            .flags(WindowFlags::MODAL)
            .on_close(Message::Take(None))
            .on_key(Key::Escape, Message::Take(None))
            .on_key(Key::Return, take.clone())
            .gadgets([
                Gadget::highlighting_list(
                    Rect::new(4, 4, 144, 98),
                    self.boards.len(),
                    row,
                    Some(self.selected),
                    on_pick,
                ),
                Gadget::button(Rect::new(4, 106, 72, 14), "_Import", take),
                Gadget::button(Rect::new(180, 106, 72, 14), "_Cancel", Message::Take(None)),
            ])
            .paint(|canvas| {
                bevel(canvas, MINIATURE, Relief::Recessed);
                art::miniature(canvas, MINIATURE.inset(2, 1).origin(), &self.boards[self.selected].layout);
            })
    }
}

/// Suggests a file name for an exported board. It keeps only letters and digits, so a name cannot alter the path.
pub fn file_name(board: &str) -> String {
    let words: Vec<&str> =
        board.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!("Board-{:.40}.txt", words.join("-"))
}
