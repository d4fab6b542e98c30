//! Looking back over a game.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::barricade::rules::{Barricade, Bitboard, Move, Position};
use crate::game::{Die, Game, Mistake, PerSeat, Review, Rules, Seat};

/// Winning chances as in a plain race.
fn chances(rules: &Barricade, position: &Position) -> PerSeat<f32> {
    let board = rules.board();
    let far =
        |from: Bitboard| board.exits().ripples(board.open()).position(|ring| !(ring & from).is_empty()).unwrap_or(0);
    let odds = PerSeat::from_fn(|seat: Seat| {
        let on_board: usize = position.pawns[seat].into_iter().map(|pawn| far(pawn.into())).sum();
        let steps = on_board + usize::from(position.waiting[seat]) * far(board.starts(seat));
        let out = rules.pawns()[seat] == 0 || position.winner.is_some_and(|winner| winner != seat);
        if out { 0.0 } else { (10.0 + steps as f32).powi(-2) }
    });
    PerSeat(odds.0.map(|each| each / odds.0.iter().sum::<f32>()))
}

/// Everyone's chances and luck, and the humans' worst moves. `None` if `withdrawn` is raised meanwhile.
pub fn review(game: &Game<Barricade>, withdrawn: &AtomicBool) -> Option<Review<Move>> {
    let rules = &**game.rules();
    let mut position = rules.start(game.seed());
    let mut review =
        Review { chances: vec![chances(rules, &position)], luck: PerSeat::default(), mistakes: Vec::new() };
    for (number, turn) in game.turns().iter().enumerate() {
        if withdrawn.load(Ordering::Relaxed) {
            return None;
        }
        let worth = |action| chances(rules, &rules.after(&position, action))[turn.seat];
        let best = Die::ALL.map(|die| {
            let moves = rules
                .steps(&position, die)
                .map(|step| Move { stone: rules.stone_fields(&position, step).first(), ..step });
            moves.max_by(|&a, &b| worth(Some(a)).total_cmp(&worth(Some(b))))
        });
        let better = best[turn.roll.index()];
        review.luck[turn.seat] += worth(better) - best.map(worth).iter().sum::<f32>() / 6.0;
        let cost = worth(better) - worth(turn.action);
        if let Some(better) = better.filter(|_| cost > 0.02 && game.entrants[turn.seat].is_human()) {
            review.mistakes.push(Mistake { turn: number, better, cost });
        }
        position = rules.after(&position, turn.action);
        review.chances.push(chances(rules, &position));
    }
    review.mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    review.mistakes.truncate(8);
    Some(review)
}
