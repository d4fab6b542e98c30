//! Implements the traits through which the shared game screen draws, narrates and takes input for Strateq.

use super::choice::{Choice, can_act};
use super::{art, board, cast, catalogue, danger, legend, miniature, panel, pieces, words};
use crate::audio::Cue;
use crate::game::{Game, Level, Seat, counted};
use crate::graphics::{Canvas, Cell, Grid, Pen, Point, Rect, Sprite};
use crate::intuition::{Gadget, Picture, Window};
use crate::play::{
    Appearance, Click, Harm, Mood, Names, Narration, PieceHelp, Played, Scene, Situation, TableView, Voice,
};
use crate::strateq::rules::{Action, Kind, Position, Strateq};
use crate::strateq::ruleset::Army;

/// Strateq's game view. Its only state is the action that the user has partly chosen.
#[derive(Clone, Default)]
pub struct StrateqView {
    choice: Choice,
}

impl Appearance for StrateqView {
    type Rules = Strateq;

    fn title(rules: &Strateq) -> String {
        match Army::of(rules) {
            Some(Army::Original) | None => "Strateq".into(),
            Some(army) => army.name().into(),
        }
    }

    fn seat_name(seat: Seat) -> &'static str {
        words::side_name(seat)
    }

    fn seat_pen(seat: Seat) -> Pen {
        art::side_pen(seat)
    }

    fn paint_badge(canvas: &mut Canvas<'_>, centre: Point, seat: Seat) {
        panel::paint_badge(canvas, centre, seat);
    }

    fn token(seat: Seat) -> Sprite {
        art::token(seat)
    }

    fn portrait(level: Level, mood: Mood) -> Sprite {
        cast::portrait(level, mood)
    }

    fn voice(level: Level) -> &'static Voice {
        cast::voice(level)
    }

    fn paint_miniature(canvas: &mut Canvas<'_>, at: Point, _: &Strateq, position: &Position) {
        miniature::paint(canvas, at, position);
    }
}

impl Narration for StrateqView {
    const FIGURES: [&'static str; 2] = ["Kills", "Bought"];

    fn steps(played: &Played<Strateq>) -> u32 {
        board::steps(played)
    }

    fn impact(played: &Played<Strateq>) -> u32 {
        board::impact(played)
    }

    fn cues(played: &Played<Strateq>) -> Vec<(u32, Cue)> {
        board::cues(played)
    }

    fn victim(played: &Played<Strateq>) -> Option<Seat> {
        words::kills(played).then(|| played.after.to_move.seat())
    }

    fn harm(_: &Strateq, played: &Played<Strateq>, _: Seat) -> Option<Harm> {
        words::harm(played)
    }

    fn count(played: &Played<Strateq>) -> [bool; 2] {
        [words::kills(played), matches!(played.action, Some(Action::Build { .. }))]
    }

    fn story(game: &Game<Strateq>, winner: Seat, names: &Names) -> String {
        let kills: Vec<Seat> = Played::all_after(game, 0).filter(words::kills).map(|played| played.seat).collect();
        let (own, name) = (kills.iter().filter(|&&seat| seat == winner).count(), &names[winner]);
        match (own, kills.len() - own) {
            (0, 0) => "It ended before a piece had fallen.".into(),
            (_, 0) => format!("{name} won without losing a piece."),
            (own, lost) if lost > own => format!("{name} lost {lost} pieces to {own}, and still won."),
            (own, lost) => format!("{name} took {} and lost {lost}.", counted(own, "piece")),
        }
    }

    fn describe(played: &Played<Strateq>, names: &Names) -> String {
        words::describe(played, names)
    }

    fn abridge(played: &Played<Strateq>) -> String {
        words::abridge(played)
    }

    fn spell(now: Situation<'_, Strateq>, action: Action) -> String {
        words::spell(now.position, action)
    }

    fn warning(now: Situation<'_, Strateq>) -> Option<String> {
        danger::warning(now.rules, now.position)
    }
}

impl TableView for StrateqView {
    type Message = Choice;

    const GRID: Grid = board::GRID;
    const TOP_SEAT: Option<fn(&Strateq) -> Seat> = Some(|rules| panel::top_side(rules).seat());
    const PIECE_HELP: Option<PieceHelp<Strateq>> = Some(pieces::window);
    const MOVES_BUTTON: Rect = panel::MOVES_BUTTON;
    const LEGEND: &'static [(Picture, &'static str)] = legend::LEGEND;

    fn list_area(_: &Strateq) -> Rect {
        panel::CARD
    }

    fn is_blank(_: &Strateq, position: &Position, cell: Cell) -> bool {
        board::square(cell).is_some_and(|square| position.piece_at(square).is_none() && position.chip(square).is_none())
    }

    fn paint(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_, Strateq>) {
        let choice = if scene.choosing { self.choice } else { Choice::Nothing };
        board::paint(canvas, scene, choice);
        panel::paint::<Self>(canvas, scene, choice);
    }

    fn prompt(&self, now: Situation<'_, Strateq>, name: &str) -> String {
        let position = now.position;
        match self.choice {
            Choice::Nothing if Kind::ALL.into_iter().any(|kind| now.rules.obstacle(position, kind).is_none()) => {
                format!("{name}: choose a piece, or buy one.")
            }
            Choice::Nothing => format!("{name}: choose a piece."),
            Choice::Piece(piece) if piece.side != position.to_move => {
                format!("The enemy {}'s reach.", piece.kind.short_name())
            }
            Choice::Piece(piece) if !can_act(now.rules, position, piece) => match now.rules.stats(piece.kind).makes[..]
            {
                [] => format!("The {} has nowhere to go.", piece.kind.short_name()),
                _ => format!("{name}: press Buy for a piece."),
            },
            Choice::Piece(piece) if now.rules.is_held(position, piece) => format!("{name}: held; it can only fight."),
            Choice::Piece(_) => format!("{name}: move or attack where?"),
            Choice::Landing { .. } => format!("{name}: where does it land?"),
            Choice::Shopping { chosen: None, .. } => format!("{name}: choose what to buy."),
            Choice::Shopping { chosen: Some(_), .. } => format!("{name}: press Buy."),
            Choice::Placing(kind) => format!("{name}: place the {}.", kind.short_name()),
        }
    }

    fn selected_type(&self) -> Option<usize> {
        self.choice.piece().map(|piece| piece.kind).or(self.choice.purchase()).map(Kind::index)
    }

    fn waiting_for(&self) -> &'static str {
        match self.choice {
            Choice::Nothing | Choice::Piece(_) => "move",
            Choice::Landing { .. } => "landing",
            Choice::Shopping { chosen: None, .. } => "type",
            Choice::Shopping { chosen: Some(_), .. } | Choice::Placing(_) => "site",
        }
    }

    fn choices(&self, now: Situation<'_, Strateq>) -> Vec<Cell> {
        self.choice.squares(now.rules, now.position).into_iter().map(board::cell).collect()
    }

    fn click(&mut self, now: Situation<'_, Strateq>, cell: Cell) -> Click<Action> {
        board::square(cell).map_or(Click::Partial, |square| self.choice.click(now.rules, now.position, square))
    }

    fn holding(&self, now: Situation<'_, Strateq>, cell: Cell) -> Option<Self> {
        Some(StrateqView { choice: self.choice.holding(now.rules, now.position, board::square(cell)?)? })
    }

    fn drop_on(&mut self, now: Situation<'_, Strateq>, cell: Cell) -> Click<Action> {
        // Dropping a ship on its own other square is not a move.
        if let (Choice::Piece(piece), Some(square)) = (self.choice, board::square(cell))
            && piece.covers(square)
        {
            return Click::Partial;
        }
        match self.click(now, cell) {
            Click::Complete { action: action @ Action::Move { .. }, .. } => Click::Complete { action, shown: u32::MAX },
            other => other,
        }
    }

    fn has_begun(&self) -> bool {
        self.choice != Choice::Nothing
    }

    fn gadgets(&self) -> Vec<Gadget<'_, Choice>> {
        vec![Gadget::button(panel::BUY_BUTTON, "_Buy", Choice::SHOPPING).named("Build")]
    }

    fn requester<'a>(&'a self, now: Situation<'a, Strateq>) -> Option<Window<'a, Choice>> {
        let Choice::Shopping { chosen, pointed_at } = self.choice else { return None };
        Some(catalogue::window(now.rules, now.position, chosen, pointed_at))
    }

    fn update(&mut self, choice: Choice) {
        self.choice = choice;
    }
}

#[test]
fn every_character_has_its_faces_and_lines() {
    crate::play::assert_cast_is_complete::<StrateqView>();
}
