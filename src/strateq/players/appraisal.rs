//! What a position is worth.
//!
//! The worth of a piece on a square is settled once, from the position in which a player is asked. So what an action
//! gains is known without making it, which orders the search and lets it skip most of its leaves.

use crate::strateq::rules::{Action, Kind, Piece, Position, Side, Square, Strateq};

/// For the side to move. A fresh Warrior is worth about 150.
pub type Score = i32;

/// What a coin buys is worth more than the coin, or nothing would be built.
const COIN: Score = 20;
const COIN_SPENT: Score = 28;
/// Building takes a turn whatever is built, so cheap pieces are a poor buy.
const OVERHEAD: Score = 24;
const IMPERIAL: Score = 560;
const LAST_IMPERIAL: Score = 940;
const BUILDING: Score = 300;
/// For each step that a piece is nearer to an enemy Imperial.
const PULL: Score = 2;

pub struct Appraisal<'a> {
    rules: &'a Strateq,
    coin: [Score; 2],
    /// By type: the worth of being alive, and of each point of armour.
    worth: [[(Score, Score); Kind::COUNT]; 2],
    /// By square: how good a place it is for the rank and file.
    field: [[Score; 256]; 2],
    /// Whether the Imperials are drawn forward with the rest.
    imperials_march: [bool; 2],
}

impl<'a> Appraisal<'a> {
    pub fn new(rules: &'a Strateq, position: &Position) -> Self {
        let has_building = |side| position.pieces(side).any(|piece| piece.kind.is_building());
        let troops = |side| position.pieces(side).filter(|piece| is_troop(piece.kind)).count();
        Appraisal {
            rules,
            coin: Side::BOTH.map(|side| if has_building(side) { COIN } else { 1 }),
            worth: Side::BOTH.map(|side| Kind::ALL.map(|kind| worth(rules, kind, position.dead_imperials[side]))),
            field: Side::BOTH.map(|side| field(position, side)),
            imperials_march: Side::BOTH.map(|side| troops(side) + troops(!side) < 8 || position.quiet > 30),
        }
    }

    fn piece(&self, piece: Piece) -> Score {
        let (life, armour) = self.worth[piece.side][piece.kind.index()];
        let marches = is_troop(piece.kind) || piece.kind.is_imperial() && self.imperials_march[piece.side];
        life + armour * Score::from(piece.armour) + if marches { self.field[piece.side][piece.at.index()] } else { 0 }
    }

    pub fn score(&self, position: &Position) -> Score {
        let total = |side| {
            let pieces: Score = position.pieces(side).map(|piece| self.piece(piece)).sum();
            pieces + self.coin[side] * Score::from(position.money[side])
        };
        total(position.to_move) - total(!position.to_move)
    }

    /// What a legal action adds to the score.
    pub fn gain(&self, position: &Position, action: Action) -> Score {
        let side = position.to_move;
        let piece = |square| position.piece_at(square).expect("a legal action names pieces");
        match action {
            Action::Move { from, to } => {
                let mover = piece(from);
                let takings = self.coin[side] * Score::from(position.takings(mover.size, to));
                takings + self.piece(Piece { at: to, ..mover }) - self.piece(mover)
            }
            Action::Fight { from, target } => {
                let victim = piece(target);
                match victim.armour.saturating_sub(self.rules.stats(piece(from).kind).strength) {
                    0 => self.piece(victim) + self.coin[side] * Score::from(self.rules.stats(victim.kind).bounty),
                    armour => self.piece(victim) - self.piece(Piece { armour, ..victim }),
                }
            }
            Action::Build { kind, at } => {
                let price = self.coin[side] * Score::from(self.rules.stats(kind).price);
                self.piece(self.rules.new_piece(side, kind, at)) - price
            }
        }
    }
}

fn is_troop(kind: Kind) -> bool {
    !kind.is_imperial() && !kind.is_building()
}

/// Most of a piece's worth lies in its armour, since a search this shallow seldom sees the blow that ends it.
fn worth(rules: &Strateq, kind: Kind, dead_imperials: u8) -> (Score, Score) {
    let stats = rules.stats(kind);
    // A type that is not for sale is priced by its figures.
    let price = Score::from(if stats.price == 0 { stats.armour + stats.strength } else { stats.price });
    let (whole, percent_in_armour) = match kind {
        _ if kind.is_imperial() => (if dead_imperials == 0 { IMPERIAL } else { LAST_IMPERIAL }, 78),
        _ if kind.is_building() => (BUILDING, 90),
        _ => (COIN_SPENT * price - OVERHEAD, 88),
    };
    let per_armour = (whole * percent_in_armour / 100 / Score::from(stats.armour)).max(1);
    (whole * (100 - percent_in_armour) / 100, per_armour)
}

/// Draws a side's pieces towards the chips and the enemy's Imperials.
fn field(position: &Position, side: Side) -> [Score; 256] {
    let prey: Vec<Square> = position.pieces(!side).filter(|p| p.kind.is_imperial()).map(|p| p.at).collect();
    let chips: Vec<_> = Square::all().filter_map(|square| Some((square, position.chip(square)?))).collect();
    let mut field = [0; 256];
    for square in Square::all() {
        // In half steps, with a diagonal step counted as one and a half, so that every approach is some gain.
        let way_to = |goal: &Square| {
            let (across, down) = (square.x().abs_diff(goal.x()), square.y().abs_diff(goal.y()));
            Score::from(across + down + across.max(down))
        };
        let nearness = 24 - prey.iter().map(way_to).min().unwrap_or(0).max(4);
        let lure = chips.iter().map(|(at, chip)| COIN * Score::from(chip.pays()) / (6 + way_to(at).max(2))).max();
        field[square.index()] = PULL * nearness / 2 + lure.unwrap_or(0);
    }
    field
}
