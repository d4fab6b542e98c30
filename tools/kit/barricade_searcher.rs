//! A Barricade player that looks two turns ahead: its own move, and the next seat's best answer to each roll.

use std::collections::{HashMap, VecDeque};

use barricadewb::kit::barricade::{Move, Position};
use barricadewb::kit::{Player, Reply, Turn, serve};

type Steps = HashMap<(u8, u8), i32>;

/// Returns each field's distance from the nearest exit, ignoring stones and pawns.
fn steps_to_exit(position: &Position) -> Steps {
    let fields = (0..16).flat_map(|y| (0..16).map(move |x| (x, y)));
    let mut queue: VecDeque<_> = fields.filter(|&field| position.tile(field) == '*').map(|exit| (exit, 0)).collect();
    let mut steps = Steps::new();
    while let Some(((x, y), far)) = queue.pop_front() {
        if position.tile((x, y)) != '#' && !steps.contains_key(&(x, y)) {
            steps.insert((x, y), far);
            queue.extend(
                [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)].map(|near| (near, far + 1)),
            );
        }
    }
    steps
}

/// Returns the number of steps by which seat `me` leads its best rival.
fn lead(position: &Position, me: u8, steps: &Steps, longest: i32) -> i32 {
    let progress = |seat| {
        let walked: i32 = position.pawns(seat).map(|pawn| longest - steps.get(&pawn).unwrap_or(&longest)).sum();
        walked + (longest + 20) * i32::from(position.home(seat)) + 1000 * i32::from(position.winner() == Some(seat))
    };
    progress(me) - position.seats().into_iter().filter(|&seat| seat != me).map(progress).max().unwrap_or(0)
}

struct Searcher;

impl Player<Position> for Searcher {
    fn choose(&mut self, turn: &Turn<Position>) -> Reply<Move> {
        let (me, steps) = (turn.position.seat(), steps_to_exit(&turn.position));
        let longest = steps.values().copied().max().unwrap_or(0);
        let outlook = |&action: &Move| -> i32 {
            let next = turn.position.after(Some(action));
            let score = |answer| lead(&next.after(answer), me, &steps, longest);
            let worst = |roll| {
                let mut answers = next.moves(roll);
                // `lead` ignores stones, so one stone placement per pawn move is enough.
                answers.dedup_by_key(|answer| (answer.from(), answer.to()));
                answers.into_iter().map(Some).map(score).min().unwrap_or_else(|| score(None))
            };
            (1..=6).map(worst).sum()
        };
        Reply::new(turn.position.moves(turn.roll).into_iter().max_by_key(outlook).expect("it has a move when asked"))
    }
}

fn main() -> std::process::ExitCode {
    serve(Searcher)
}
