//! Draws the board: the position, the marks on it, and the animation of a turn.

use super::art::{self, BLAST_FRAMES, Mark, SQUARE};
use super::choice::Choice;
use super::danger;
use crate::audio::Cue;
use crate::graphics::{Canvas, Cell, Grid, Pen, Point, Rect};
use crate::intuition::{Relief, bevel};
use crate::play::{BOARD_FRAME, Played, Scene};
use crate::strateq::rules::{Action, Piece, Position, Side, Square, Strateq};

pub const GRID: Grid = Grid::new(Point::new(BOARD_FRAME.x + 3, BOARD_FRAME.y + 3), SQUARE, Square::SIDE as i32);

/// The number of animation steps for which a shot is in flight.
const FLIGHT: u32 = 3;
/// The number of animation steps for the explosion that follows a shot.
const BURST: u32 = 4;

pub fn cell(square: Square) -> Cell {
    Cell { column: square.x().into(), row: square.y().into() }
}

pub fn square(cell: Cell) -> Option<Square> {
    Square::new(cell.column.try_into().ok()?, cell.row.try_into().ok()?)
}

fn grid(scene: &Scene<'_, Strateq>) -> Grid {
    Grid { is_upside_down: scene.is_upside_down, ..GRID }
}

/// Returns the square under the pointer.
pub fn pointed_at(scene: &Scene<'_, Strateq>) -> Option<Square> {
    square(grid(scene).cell_at(scene.pointer?)?)
}

fn area(grid: Grid, piece: Piece) -> Rect {
    let Rect { w, h, .. } = art::footprint(piece.size);
    let first = grid.cell_rect(cell(piece.at));
    Rect::new(first.x, if grid.is_upside_down { first.bottom() - h } else { first.y }, w, h)
}

pub fn steps(played: &Played<Strateq>) -> u32 {
    match played.action {
        Some(Action::Move { from, to }) => 1 + u32::from(from.distance(to)).min(4),
        Some(Action::Fight { .. }) => FLIGHT + BURST,
        Some(Action::Build { .. }) => 4,
        None => 0,
    }
}

/// Returns the animation step at which a turn's effects appear: halfway through the explosion for an attack, and at the
/// end for any other action.
pub fn impact(played: &Played<Strateq>) -> u32 {
    if let Some(Action::Fight { .. }) = played.action { FLIGHT + BURST / 2 } else { steps(played) }
}

pub fn cues(played: &Played<Strateq>) -> Vec<(u32, Cue)> {
    let mut cues = match played.action {
        Some(Action::Move { .. }) => vec![(steps(played), Cue::Step)],
        Some(Action::Fight { .. }) => vec![(0, Cue::Shot), (FLIGHT, Cue::Blow)],
        Some(Action::Build { .. }) => vec![(0, Cue::Build)],
        None => Vec::new(),
    };
    let side = played.before.to_move;
    if played.after.money[side] > played.before.money[side] {
        cues.push((impact(played), Cue::Coin));
    }
    cues
}

/// Returns the position to draw. During an animation, this is the position before the turn until its impact.
pub fn shown<'a>(scene: &Scene<'a, Strateq>) -> &'a Position {
    let Some((played, done)) = scene.moving else { return scene.position };
    if done < impact(played) as f32 { &played.before } else { &played.after }
}

pub fn paint(canvas: &mut Canvas<'_>, scene: &Scene<'_, Strateq>, choice: Choice) {
    let (rules, position, grid) = (scene.rules, shown(scene), grid(scene));
    let under_way = scene.moving.filter(|&(played, done)| done < steps(played) as f32);
    let lifted = match under_way.and_then(|(played, _)| played.action) {
        Some(Action::Move { from, .. }) => Some(from),
        Some(Action::Fight { from, lands, .. }) if lands != from => Some(from),
        _ => None,
    };

    bevel(canvas, BOARD_FRAME, Relief::Recessed);
    canvas.outline(grid.rect().inset(-1, -1), Pen::BLACK);
    art::ground(canvas, grid.origin);
    for (square, chip) in Square::all().filter_map(|square| Some((square, position.chip(square)?))) {
        art::chip(canvas, grid.cell_rect(cell(square)).origin(), chip.number());
    }
    for piece in Side::BOTH.into_iter().flat_map(|side| position.pieces(side)).filter(|p| Some(p.at) != lifted) {
        paint_piece(canvas, rules, piece, area(grid, piece), choice.piece() == Some(piece));
        if rules.is_held(position, piece) {
            art::padlock(canvas, area(grid, piece).origin());
        }
    }

    match (under_way, scene.moving) {
        (Some((played, done)), _) => paint_motion(canvas, grid, rules, played, done),
        (None, Some((played, _))) => mark_turn(canvas, grid, played),
        // The last turn's marks are hidden while the user is choosing an action.
        _ if choice == Choice::Nothing => scene.marked.iter().for_each(|played| mark_turn(canvas, grid, played)),
        _ => mark_offers(canvas, scene, choice),
    }
    if under_way.is_none() {
        for danger in Side::BOTH.into_iter().flat_map(|side| danger::to_imperials(rules, position, side)) {
            art::danger(canvas, area(grid, danger.imperial), danger.is_deadly);
        }
    }
    let before = scene.moving.map_or(position, |(played, _)| &played.before);
    for piece in scene.hint.into_iter().flat_map(|action| parties(rules, before, action)) {
        if matches!(scene.hint, Some(Action::Build { .. })) {
            paint_piece(canvas, rules, piece, area(grid, piece), false);
        }
        art::mark(canvas, area(grid, piece), Mark::Hint);
    }
    if let (Choice::Piece(piece), Some(pointer), true) = (choice, scene.pointer, scene.is_dragging) {
        let carried = area(grid, piece).offset(pointer - area(grid, piece).centre() - Point::new(2, 2));
        paint_piece(canvas, rules, piece, carried, false);
    }
}

/// Draws a piece. Only a damaged piece gets an armour bar, so that damage stands out.
fn paint_piece(canvas: &mut Canvas<'_>, rules: &Strateq, piece: Piece, area: Rect, selected: bool) {
    art::piece_in(canvas, area, rules, piece.kind, piece.side.seat(), selected);
    let full = rules.stats(piece.kind).armour;
    if piece.armour < full {
        art::armour(canvas, area, piece.armour, full);
    }
}

/// Returns the piece that acts, followed by the same piece at its destination or by its target. For a purchase, returns
/// only the new piece.
fn parties(rules: &Strateq, position: &Position, action: Action) -> Vec<Piece> {
    let found = match action {
        Action::Move { from, to } => [position.piece_at(from), position.piece_at(from).map(|p| Piece { at: to, ..p })],
        Action::Fight { from, target, .. } => [position.piece_at(from), position.piece_at(target)],
        Action::Build { kind, at } => [Some(rules.new_piece(position.to_move, kind, at)), None],
    };
    found.into_iter().flatten().collect()
}

fn mark_turn(canvas: &mut Canvas<'_>, grid: Grid, played: &Played<Strateq>) {
    let (before, after) = (|square| played.before.piece_at(square), |square| played.after.piece_at(square));
    let marks = match played.action {
        Some(Action::Move { from, to }) => [(before(from), Mark::Left), (after(to), Mark::Arrived)],
        Some(Action::Fight { from, lands, .. }) if lands != from => {
            if let Some(attacker) = after(lands) {
                art::mark(canvas, area(grid, attacker), Mark::Struck);
            }
            [(before(from), Mark::Left), (after(lands), Mark::Arrived)]
        }
        Some(Action::Fight { from, target, .. }) => [(before(from), Mark::Arrived), (before(target), Mark::Struck)],
        Some(Action::Build { at, .. }) => [(None, Mark::Left), (after(at), Mark::Arrived)],
        None => return,
    };
    if let [(Some(attacker), _), (Some(target), Mark::Struck)] = marks {
        paint_trail(canvas, grid, attacker, target);
        if after(target.at).is_none() {
            art::mark(canvas, area(grid, target), Mark::Left);
        }
    }
    for (piece, mark) in marks.into_iter().filter_map(|(piece, mark)| Some((piece?, mark))) {
        art::mark(canvas, area(grid, piece), mark);
    }
}

/// Returns the start and end points of a shot. For large pieces, it prefers the closest pair of squares that share a
/// row, column or diagonal.
fn line_of_fire(grid: Grid, attacker: Piece, target: Piece) -> (Point, Point) {
    let is_askew = |(from, to): (Square, Square)| {
        let (across, down) = (from.x().abs_diff(to.x()), from.y().abs_diff(to.y()));
        across != down && across * down > 0
    };
    let lines = attacker.squares().flat_map(|from| target.squares().map(move |to| (from, to)));
    let best = lines.min_by_key(|&(from, to)| (is_askew((from, to)), from.distance(to)));
    let (from, to) = best.unwrap_or((attacker.at, target.at));
    (grid.cell_rect(cell(from)).centre(), grid.cell_rect(cell(to)).centre())
}

/// Draws dots along the path of a shot, since the attacker may be far across the board.
fn paint_trail(canvas: &mut Canvas<'_>, grid: Grid, attacker: Piece, target: Piece) {
    let (from, to) = line_of_fire(grid, attacker, target);
    let dots = (to.x - from.x).abs().max((to.y - from.y).abs()) / 5;
    for dot in (1..dots).map(|nth| between(from, to, nth as f32 / dots as f32)) {
        if !area(grid, attacker).contains(dot) && !area(grid, target).contains(dot) {
            canvas.fill(Rect::new(dot.x, dot.y, 2, 2), Pen::BLACK);
            canvas.fill(Rect::new(dot.x - 1, dot.y - 1, 2, 2), Pen::WHITE);
        }
    }
}

fn mark_offers(canvas: &mut Canvas<'_>, scene: &Scene<'_, Strateq>, choice: Choice) {
    let grid = grid(scene);
    for offer in choice.offers(scene.rules, scene.position) {
        let handle = grid.cell_rect(cell(offer.handle));
        match offer.action {
            Action::Move { .. } => art::mark(canvas, handle, Mark::Available),
            Action::Fight { .. } if matches!(choice, Choice::Landing { .. }) => {
                art::mark(canvas, handle, Mark::Available);
            }
            Action::Fight { .. } => art::mark(canvas, area(grid, offer.piece), Mark::Target),
            Action::Build { .. } => art::mark(canvas, handle, Mark::Build),
        }
    }
    // Preview the action under the pointer. This matters most for a ship, to show which two squares it would cover.
    if let Some(offer) = pointed_at(scene).and_then(|square| choice.offer_at(scene.rules, scene.position, square)) {
        match offer.action {
            Action::Build { .. } => paint_piece(canvas, scene.rules, offer.piece, area(grid, offer.piece), true),
            Action::Move { .. } | Action::Fight { .. } => art::mark(canvas, area(grid, offer.piece), Mark::Arrived),
        }
    }
}

fn paint_motion(canvas: &mut Canvas<'_>, grid: Grid, rules: &Strateq, played: &Played<Strateq>, done: f32) {
    let Some(action) = played.action else { return };
    let progress = done / steps(played) as f32;
    match (action, &parties(rules, &played.before, action)[..]) {
        (Action::Move { .. }, &[from, to]) => {
            let way = between(area(grid, from).origin(), area(grid, to).origin(), progress) - area(grid, from).origin();
            paint_piece(canvas, rules, from, area(grid, from).offset(way), false);
        }
        // An attacker that advances slides to its new square, and then the explosion is drawn on the victim.
        (Action::Fight { from, lands, .. }, &[attacker, target]) if lands != from => {
            let (start, end) = (area(grid, attacker), area(grid, Piece { at: lands, ..attacker }));
            let way = between(start.origin(), end.origin(), (done / FLIGHT as f32).min(1.0)) - start.origin();
            paint_piece(canvas, rules, attacker, start.offset(way), false);
            if done >= FLIGHT as f32 {
                paint_burst(canvas, grid, target, done);
            }
        }
        (Action::Fight { .. }, &[attacker, target]) if done < FLIGHT as f32 => {
            paint_piece(canvas, rules, attacker, area(grid, attacker), true);
            let (from, to) = line_of_fire(grid, attacker, target);
            let shot = between(from, to, done / FLIGHT as f32);
            art::blast(canvas, shot - Point::new(SQUARE / 2, SQUARE / 2), 0);
        }
        (Action::Fight { .. }, &[_, target]) => paint_burst(canvas, grid, target, done),
        // A new piece rises out of the ground.
        (_, &[piece]) => {
            let plot = area(grid, piece);
            let sunk = Point::new(0, (plot.h as f32 * (1.0 - progress)) as i32);
            paint_piece(&mut canvas.within(plot), rules, piece, plot.size().offset(sunk), false);
        }
        _ => {}
    }
}

fn paint_burst(canvas: &mut Canvas<'_>, grid: Grid, target: Piece, done: f32) {
    let frame = ((done - FLIGHT as f32) / BURST as f32 * BLAST_FRAMES as f32) as u32;
    for square in target.squares() {
        art::blast(canvas, grid.cell_rect(cell(square)).origin(), frame);
    }
}

fn between(from: Point, to: Point, progress: f32) -> Point {
    let part = |length: i32| (length as f32 * progress).round() as i32;
    from + Point::new(part(to.x - from.x), part(to.y - from.y))
}
