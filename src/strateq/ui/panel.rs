//! The panel beside the board. It shows the two sides, and a card that describes the piece or chip under the pointer.

use super::art::{self, SQUARE};
use super::choice::{Choice, Offer};
use super::words::pattern_in_brief;
use super::{board, danger};
use crate::game::Seat;
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::{self, LINE_PITCH};
use crate::play::{Mood, Names, PANEL, Scene, TableView, paint_card};
use crate::strateq::rules::{Action, Chip, Kind, Piece, Position, QUIET_LIMIT, Side, Strateq};
use crate::strateq::ruleset::built_in;

/// The panel shows a countdown when at most this many turns remain before a draw.
const DRAW_WARNING: u8 = 40;

const SIDE_HEIGHT: i32 = 28;
pub const CARD: Rect = Rect { y: PANEL.y + 2 * SIDE_HEIGHT + 2, h: 72, ..PANEL };
pub const BUY_BUTTON: Rect = Rect::new(PANEL.x, PANEL.bottom() - 14, 48, 14);
pub const MOVES_BUTTON: Rect = BUY_BUTTON.offset(Point::new(50, 0));

/// The card's last row. It shows the draw countdown or the square under the pointer, unless a piece's description needs
/// the row.
const LAST_ROW: i32 = 6;

pub fn paint_badge(canvas: &mut Canvas<'_>, centre: Point, seat: Seat) {
    art::piece(canvas, centre - Point::new(SQUARE / 2, SQUARE / 2), built_in(), Kind::Emperor, seat);
}

pub fn paint<V: TableView<Rules = Strateq>>(canvas: &mut Canvas<'_>, scene: &Scene<'_, Strateq>, choice: Choice) {
    let position = board::shown(scene);
    for (row, side) in (0..).zip(from_top(scene)) {
        paint_side::<V>(canvas, Rect { y: PANEL.y + row * SIDE_HEIGHT, h: SIDE_HEIGHT, ..PANEL }, scene, side);
    }
    let lines = card(scene, position, choice).unwrap_or_else(|| {
        paint_imperials(canvas, scene, position);
        // A position in the lesson may have no Imperials, and then the heading is left out.
        let mut pieces = Side::BOTH.into_iter().flat_map(|side| position.pieces(side));
        Vec::from_iter(pieces.any(|piece| piece.kind.is_imperial()).then(|| "Imperials".into()))
    });
    let at = |row: i32| CARD.origin() + Point::new(1, 2 + row * LINE_PITCH + row.min(1) * 2);
    for (row, line) in (0..).zip(&lines) {
        let pen = if row == 0 || row > 4 { Pen::WHITE } else { Pen::BLACK };
        canvas.text(at(row), &text::clip(line, text::columns(CARD.w)), pen);
    }
    let footnote = at(LAST_ROW) + Point::new(0, 4);
    match (QUIET_LIMIT - position.quiet, board::pointed_at(scene)) {
        _ if lines.len() > LAST_ROW as usize => {}
        (left @ 1..=DRAW_WARNING, _) => canvas.text(footnote, &format!("Draw in {left}"), Pen::WHITE),
        (_, Some(square)) => canvas.text(footnote, &format!("{:>12}", square.to_string()), Pen::BLACK),
        (_, None) => {}
    }
}

/// Returns the side whose Emperor starts higher up the board.
pub fn top_side(rules: &Strateq) -> Side {
    let row =
        |side| rules.opening.position.pieces(side).find(|piece| piece.kind == Kind::Emperor).map(|piece| piece.at.y());
    if row(Side::Cyan) < row(Side::Purple) { Side::Cyan } else { Side::Purple }
}

/// Returns the sides in the order in which the board shows them, from the top.
fn from_top(scene: &Scene<'_, Strateq>) -> [Side; 2] {
    let top = top_side(scene.rules);
    if scene.is_upside_down { [!top, top] } else { [top, !top] }
}

/// Draws each living Imperial with its remaining armour.
fn paint_imperials(canvas: &mut Canvas<'_>, scene: &Scene<'_, Strateq>, position: &Position) {
    for (row, side) in (0..).zip(from_top(scene)) {
        let dangers = danger::to_imperials(scene.rules, position, side);
        for piece in position.pieces(side).filter(|piece| piece.kind.is_imperial()) {
            let column = i32::from(piece.kind == Kind::Empress);
            let at = CARD.origin() + Point::new(4 + column * CARD.w / 2, 14 + row * (SQUARE + 5));
            let area = Rect::new(at.x, at.y, SQUARE, SQUARE);
            art::piece_in(canvas, area, scene.rules, piece.kind, side.seat(), false);
            if let Some(danger) = dangers.iter().find(|danger| danger.imperial == piece) {
                art::danger(canvas, area, danger.is_deadly);
            }
            canvas.text(at + Point::new(SQUARE + 3, 5), &piece.armour.to_string(), Pen::BLACK);
        }
    }
}

/// Draws a side's name, portrait and money. The side that is acting is highlighted in blue.
fn paint_side<V: TableView<Rules = Strateq>>(
    canvas: &mut Canvas<'_>,
    area: Rect,
    scene: &Scene<'_, Strateq>,
    side: Side,
) {
    let seat = side.seat();
    let acting = scene.moving.map(|(played, _)| played.seat).or(scene.seat) == Some(seat);
    let (face, money) = ((seat, &scene.entrants[seat], Mood::of::<V>(scene, seat)), board::shown(scene).money[side]);
    let names = Names::among::<V>(scene.rules, scene.entrants);
    paint_card::<V>(
        canvas,
        area,
        face,
        &names[seat],
        acting,
        &[text::fitting(8, format!("Chips{money:>3}"), money.to_string())],
    );
}

/// Returns the card's lines for the piece or chip under the pointer, or else for the selected piece.
fn card(scene: &Scene<'_, Strateq>, position: &Position, choice: Choice) -> Option<Vec<String>> {
    let rules = scene.rules;
    let chosen = choice.piece();
    let pointed_at = board::pointed_at(scene).and_then(|square| match choice.offer_at(rules, position, square) {
        Some(Offer { action: Action::Fight { target, .. }, .. }) => {
            position.piece_at(target).map(|victim| piece_card(rules, position, victim, chosen))
        }
        Some(Offer { action: Action::Build { .. }, piece, .. }) => Some(piece_card(rules, position, piece, None)),
        _ => {
            let piece = position.piece_at(square).map(|piece| piece_card(rules, position, piece, None));
            piece.or_else(|| position.chip(square).map(|chip| chip_card(rules, chip)))
        }
    });
    pointed_at.or_else(|| chosen.map(|piece| piece_card(rules, position, piece, None)))
}

/// Returns the lines that describe `piece`. If there is an `attacker`, they include the result of its attack.
fn piece_card(rules: &Strateq, position: &Position, piece: Piece, attacker: Option<Piece>) -> Vec<String> {
    let stats = rules.stats(piece.kind);
    let mut lines = vec![
        piece.kind.short_name().into(),
        format!("Armour {}/{}", piece.armour, stats.armour),
        format!("Strength {}", stats.strength),
        format!("Bounty {}", stats.bounty),
        if stats.makes.is_empty() { pattern_in_brief(&stats.moves) } else { "Makes pieces".into() },
    ];
    lines.extend(rules.is_held(position, piece).then(|| "Held".into()));
    lines.extend(attacker.map(|attacker| match piece.armour.saturating_sub(rules.stats(attacker.kind).strength) {
        0 => "A hit kills".into(),
        left => format!("Hit: {left} left"),
    }));
    lines
}

fn chip_card(rules: &Strateq, chip: Chip) -> Vec<String> {
    vec![format!("Chip {}", chip.number()), "Stop here to".into(), format!("earn {}.", rules.value(chip))]
}
