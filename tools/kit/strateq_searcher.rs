//! A Strateq player that looks two turns ahead: its own action, and the enemy's best answer.

use barricadewb::kit::strateq::{Move, Piece, Position};
use barricadewb::kit::{Player, Reply, Turn, serve};

fn is_imperial(piece: &Piece) -> bool {
    matches!(piece.kind, 6 | 7)
}

/// Scores a seat's money, its armour weighted by each piece's value, and how near its troops are to an enemy Imperial.
fn strength(position: &Position, seat: u8) -> i32 {
    let prey: Vec<Piece> = position.pieces(3 - seat).filter(is_imperial).collect();
    let worth = |piece: Piece| {
        let to_go = prey.iter().map(|prey| prey.at.0.abs_diff(piece.at.0) + prey.at.1.abs_diff(piece.at.1)).min();
        let each_point = if is_imperial(&piece) { 60 } else { 10 + 3 * i32::from(piece.price) };
        let march = if piece.price > 0 { 22 - i32::from(to_go.unwrap_or(0)) } else { 0 };
        each_point * i32::from(piece.armour) + 2 * march
    };
    15 * i32::from(position.money(seat)) + position.pieces(seat).map(worth).sum::<i32>()
}

fn score(position: &Position, me: u8) -> i32 {
    match position.winner() {
        Some(winner) if winner == me => 100_000,
        Some(_) => -100_000,
        None => strength(position, me) - strength(position, 3 - me),
    }
}

struct Searcher;

impl Player<Position> for Searcher {
    fn choose(&mut self, turn: &Turn<Position>) -> Reply<Move> {
        let me = turn.position.seat();
        let outlook = |action| {
            let next = turn.position.after(Some(action));
            let worst = next.moves().into_iter().map(|answer| score(&next.after(Some(answer)), me)).min();
            worst.unwrap_or_else(|| score(&next, me))
        };
        let rated = turn.position.moves().into_iter().map(|action| (action, outlook(action)));
        let (best, expected) =
            rated.max_by_key(|&(_, score)| score).expect("a player is asked only when it has a move");
        Reply::new(best).comment(format!("I expect {expected:+}."))
    }
}

fn main() -> std::process::ExitCode {
    serve(Searcher)
}
