//! Draws the board during a game: still and moving pieces, and the marks for past and possible moves.

use super::hand::Hand;
use super::{BarricadeView, FLIGHT_STEPS, cell, field_at, victim};
use crate::barricade::rules::{Barricade, Bitboard, Field, Move, Position, route};
use crate::barricade::ui::art::{self, FIELD, Landing, Mark};
use crate::game::{Die, PerSeat, Rules, Seat};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{Relief, ghost, thin_bevel};
use crate::play::{BOARD_FRAME, Played, Scene, TableView};

/// The height of a pawn's hop, in pixels. `THROW` is the height to which a moved stone or a hit pawn flies.
const HOP: f32 = 3.0;
const THROW: f32 = 18.0;

/// If there are more empty target fields than this, they get small rings.
const FEW: usize = 8;

/// The pointer's offset within a carried piece, chosen so that the pointer hides little of the piece.
const ON_POINTER: Point = Point::new(FIELD / 2 + 2, FIELD / 2 + 2);

fn corner(field: Field) -> Point {
    BarricadeView::GRID.cell_rect(cell(field)).origin()
}

/// Returns the point at fraction `part` of an arc from `from` to `to`.
fn arc(from: Field, to: Field, part: f32, height: f32) -> Point {
    let (start, way) = (corner(from), corner(to) - corner(from));
    let lift = 4.0 * height * part * (1.0 - part);
    start + Point::new((way.x as f32 * part).round() as i32, (way.y as f32 * part - lift).round() as i32)
}

pub fn paint(canvas: &mut Canvas<'_>, scene: &Scene<'_, Barricade>, hand: Hand) {
    thin_bevel(canvas, BOARD_FRAME, Relief::Recessed);
    art::ground(canvas, BarricadeView::GRID.origin, scene.rules.board().layout());
    let mut board = Board { canvas, rules: scene.rules, marked: scene.marked.clone(), waiting: PerSeat::default() };
    // Once the player has begun a move, hide the marks of earlier moves to make room for its targets.
    if scene.choosing && hand != Hand::Empty {
        board.marked.clear();
    }
    match (scene.moving, hand) {
        (Some((played, done)), _) => board.turn(played, done),
        (None, Hand::Stone { step, steps_left }) if scene.choosing => board.stone_in_hand(scene, step, steps_left),
        (None, Hand::Pawn(from)) if scene.is_dragging => {
            board.position(&without(scene.position, from));
            board.mark(from.into(), Mark::Left(scene.position.to_move));
            board.targets(scene.position, hand.offer(scene.rules, scene.position, scene.roll).fields);
        }
        (None, _) => {
            board.position(scene.position);
            if scene.choosing {
                board.offer(scene, hand);
            }
        }
    }
    if let Some(Move { from, to, stone }) = scene.hint {
        board.mark([from, to].into_iter().chain(stone).collect(), Mark::Hint);
    }
    for seat in Seat::ALL.into_iter().filter(|&seat| board.waiting[seat] > 1) {
        for field in scene.rules.board().starts(seat) {
            art::count(board.canvas, corner(field), board.waiting[seat]);
        }
    }
    if let (Some(pointer), true) = (scene.pointer, scene.is_dragging) {
        art::pawn(canvas, pointer - ON_POINTER, scene.position.to_move);
    }
}

/// Returns `position` without the pawn that is moving from `from`.
fn without(position: &Position, from: Field) -> Position {
    let (seat, mut others) = (position.to_move, *position);
    others.waiting[seat] -= u8::from(!position.pawns[seat].contains(from));
    others.pawns[seat].remove(from);
    others
}

struct Board<'a, 'c> {
    canvas: &'a mut Canvas<'c>,
    rules: &'a Barricade,
    marked: Vec<&'a Played<Barricade>>,
    /// The number of pawns waiting on each seat's start fields. It is drawn last, so that no mark hides it.
    waiting: PerSeat<u8>,
}

impl<'a> Board<'a, '_> {
    fn mark(&mut self, fields: Bitboard, mark: Mark) {
        fields.into_iter().for_each(|field| art::mark(self.canvas, corner(field), mark));
    }

    fn route(&self, before: &Position, step: Move, die: Die) -> Vec<Field> {
        route(step.from, step.to, die, self.rules.passable(before)).unwrap_or_else(|| vec![step.from, step.to])
    }

    /// Draws the pieces, with the marks of the turns in `marked` under and over them.
    fn position(&mut self, position: &Position) {
        let moves: Vec<_> = self.marked.iter().filter_map(|played| Some((*played, played.action?))).collect();
        for &(played, action) in &moves {
            let way: Bitboard = self.route(&played.before, action, played.roll).into_iter().collect();
            self.mark(way & self.rules.board().plain() & !Bitboard::from(action.from), Mark::Footstep(played.seat));
            self.mark(self.rules.board().plain() & action.from.into(), Mark::Left(played.seat));
        }
        position.stones.into_iter().for_each(|field| art::stone(self.canvas, corner(field)));
        for seat in Seat::ALL {
            for field in self.rules.origins(position, seat) {
                art::pawn(self.canvas, corner(field), seat);
            }
        }
        self.waiting = position.waiting;
        for (played, action) in moves {
            self.mark(action.to.into(), Mark::Arrived(played.seat));
            self.mark(position.stones & action.stone.into_iter().collect(), Mark::StonePut(played.seat));
            self.mark(victim(played).map(|_| action.to).into_iter().collect(), Mark::Hit);
        }
    }

    /// Draws a turn's animation after `done` steps.
    fn turn(&mut self, played: &'a Played<Barricade>, done: f32) {
        let flown = (done - f32::from(played.roll.pips())) / FLIGHT_STEPS as f32;
        let mut landed = played.after;
        match (played.action, played.action.and_then(|action| action.stone), victim(played)) {
            (Some(step), ..) if flown < 0.0 => self.walk(&played.before, step, played.roll, done),
            (Some(step), Some(field), _) if flown < 1.0 => {
                landed.stones.remove(field);
                self.position(&landed);
                art::stone(self.canvas, arc(step.to, field, flown, THROW));
            }
            (Some(step), None, Some(victim)) if flown < 1.0 => {
                landed.waiting[victim] -= 1;
                self.position(&landed);
                self.mark(step.to.into(), Mark::Hit);
                let start = self.rules.board().starts(victim).first().unwrap_or(step.to);
                art::pawn(self.canvas, arc(step.to, start, flown, THROW), victim);
            }
            _ => {
                self.marked.push(played);
                self.position(&played.after);
            }
        }
    }

    /// Draws the position with the pawn of `step` moved `done` steps along its route.
    fn walk(&mut self, before: &Position, step: Move, die: Die, done: f32) {
        self.position(&without(before, step.from));
        let way = self.route(before, step, die);
        let leg = (done as usize).min(way.len() - 2);
        art::pawn(self.canvas, arc(way[leg], way[leg + 1], done - leg as f32, HOP), before.to_move);
    }

    fn stone_in_hand(&mut self, scene: &Scene<'_, Barricade>, step: Move, steps_left: f32) {
        if steps_left > 0.0 {
            return self.walk(scene.position, step, scene.roll, f32::from(scene.roll.pips()) - steps_left);
        }
        let (after, allowed) =
            (self.rules.after(scene.position, Some(step)), self.rules.stone_fields(scene.position, step));
        self.position(&after);
        let pointer = scene.pointer.unwrap_or(corner(step.to));
        for barred in self.rules.board().plain() & !(allowed | after.stones | after.all_pawns()) {
            ghost(self.canvas, BarricadeView::GRID.cell_rect(cell(barred)), Pen::BLACK);
        }
        let place = allowed & field_at(pointer).into_iter().collect();
        self.mark(place, Mark::Target(scene.position.to_move, Landing::Plain));
        art::stone(self.canvas, pointer - ON_POINTER);
    }

    fn targets(&mut self, position: &Position, fields: Bitboard) {
        let (pawns, exits) = (position.all_pawns(), self.rules.board().exits());
        let plain = fields & !(pawns | position.stones | exits);
        let ring = if plain.len() > FEW { Landing::OneOfMany } else { Landing::Plain };
        for (kind, landing) in
            [(plain, ring), (position.stones, Landing::Stone), (exits, Landing::Exit), (pawns, Landing::Pawn)]
        {
            self.mark(fields & kind, Mark::Target(position.to_move, landing));
        }
    }

    /// Draws a line along a route, from the edge of the pawn to the middle of its target.
    fn trace(&mut self, route: &[Field]) {
        let centre = |field| corner(field) + Point::new(FIELD / 2, FIELD / 2);
        for (margin, pen) in [(-1, Pen::BLACK), (0, Pen::WHITE)] {
            for (nth, leg) in route.windows(2).enumerate() {
                let (from, to) = (centre(leg[0]), centre(leg[1]));
                let from = if nth == 0 { Point::new((from.x + to.x) / 2, (from.y + to.y) / 2) } else { from };
                let line =
                    Rect::new(from.x.min(to.x), from.y.min(to.y), (from.x - to.x).abs() + 1, (from.y - to.y).abs() + 1);
                self.canvas.fill(line.inset(margin, margin), pen);
            }
        }
    }

    fn offer(&mut self, scene: &Scene<'_, Barricade>, hand: Hand) {
        let offer = hand.offer(self.rules, scene.position, scene.roll);
        if let Some(to) = scene.pointer.and_then(field_at).filter(|&field| offer.fields.contains(field)) {
            let steps = self.rules.steps(scene.position, scene.roll);
            for step in steps.filter(|step| step.to == to && offer.pawns.contains(step.from)) {
                self.trace(&self.route(scene.position, step, scene.roll));
            }
        }
        self.targets(scene.position, offer.fields);
        self.mark(offer.pawns, Mark::Movable(scene.position.to_move));
        if let Hand::Pawn(chosen) | Hand::Target(chosen) = hand {
            self.mark(chosen.into(), Mark::Chosen);
        }
    }
}
