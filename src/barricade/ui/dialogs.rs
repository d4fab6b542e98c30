//! The dialogs that the lobby's Rules and Files buttons open.

use super::requester::Message as LobbyMessage;
use super::table::BarricadeView;
use crate::barricade::rules::{Barricade, HouseRules};
use crate::graphics::{Pen, Point, Rect};
use crate::intuition::layout::{Column, after_label, row};
use crate::intuition::{Gadget, Key, Window, text};
use crate::play::{AnyMessage, Command, Dialog, DialogContext, Profile, Step, modal};

const WIDTH: i32 = 288;

const RULES: [(HouseRules, &str, &str); 3] = [
    (HouseRules::FIRST_WINS, "_First wins", "The first pawn home wins. Otherwise all must get home."),
    (HouseRules::OWN_HITS, "Own _hits", "You may land on your own pawn, which starts again."),
    (HouseRules::SAFE_START, "_Safe start", "No stone may be put within three steps of a start field."),
];

fn tell_lobby(message: LobbyMessage) -> Command {
    Command::Lobby(AnyMessage::new(message))
}

/// The dialog for choosing house rules. Changes take effect at once.
pub struct RulesDialog(pub HouseRules);

impl Dialog<BarricadeView> for RulesDialog {
    /// A rule and whether to enable it, or `None` to close the dialog.
    type Message = Option<(HouseRules, bool)>;

    fn window<'a>(&'a self, _: &'a Profile<Barricade>) -> Window<'a, Self::Message> {
        let mut column = Column::new(6, 0, WIDTH - 12);
        let places = RULES.map(|_| (column.gap(5).take(12), after_label(column.take(18), 32)));
        let switch = |((rule, label, _), (place, _)): ((HouseRules, &str, &str), (Rect, Rect))| {
            Gadget::checkbox(place.origin(), label, self.0.contains(rule), move |is_on| Some((rule, is_on)))
        };
        let [ok] = row(column.gap(5).gadget(), [64]);
        modal("rules", "House rules", WIDTH, column.bottom() + 4, None)
            .on_key(Key::Return, None)
            .gadgets(RULES.into_iter().zip(places).map(switch))
            .gadgets([Gadget::button(ok, "_OK", None)])
            .paint(move |canvas| {
                for ((_, _, words), (_, place)) in RULES.into_iter().zip(places) {
                    text::paragraph(canvas, place, words, Pen::WHITE);
                }
            })
    }

    fn update(&mut self, message: Self::Message, _: &mut DialogContext<'_, BarricadeView>) -> Step<BarricadeView> {
        let Some((rule, is_on)) = message else { return Step::Close };
        self.0.set(rule, is_on);
        Step::Run(tell_lobby(LobbyMessage::Rule(rule, is_on)))
    }
}

/// The dialog for loading or editing boards and for opening a saved game.
pub struct FilesDialog {
    pub has_own_boards: bool,
}

impl Dialog<BarricadeView> for FilesDialog {
    /// The command to run when the dialog closes, or `None` to cancel.
    type Message = Option<Command>;

    fn window<'a>(&'a self, _: &'a Profile<Barricade>) -> Window<'a, Option<Command>> {
        let mut column = Column::new(6, 0, WIDTH - 12);
        let choices = [
            ("_Load...", "a Boards file or a disk", tell_lobby(LobbyMessage::PickFile), true),
            ("Built-_in", "boards of the game", tell_lobby(LobbyMessage::BuiltIn), self.has_own_boards),
            ("_Edit...", "the boards in use", tell_lobby(LobbyMessage::Edit), true),
            ("_Open...", "a saved game", Command::Open, true),
        ];
        let rows: Vec<_> =
            choices.into_iter().filter(|choice| choice.3).map(|choice| (column.gap(5).gadget(), choice)).collect();
        let buttons = rows.iter().map(|(place, (label, _, command, _))| {
            Gadget::button(Rect { w: 80, ..*place }, label, Some(command.clone()))
        });
        let [cancel] = row(column.gap(8).gadget(), [64]);
        modal("file-choice", "Files", WIDTH, column.bottom() + 4, None)
            .gadgets(buttons)
            .gadgets([Gadget::button(cancel, "_Cancel", None)])
            .paint(move |canvas| {
                for (place, (_, words, ..)) in &rows {
                    canvas.text(place.origin() + Point::new(88, 3), words, Pen::BLACK);
                }
            })
    }

    fn update(&mut self, command: Option<Command>, _: &mut DialogContext<'_, BarricadeView>) -> Step<BarricadeView> {
        command.map_or(Step::Close, Step::Finish)
    }
}
