//! The `review` command, which analyses a record and prints each seat's luck, accuracy and worst moves.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::replay::open;
use super::report::rounded;
use crate::cli::outcome::{Failure, print};
use crate::files::printable_json;
use crate::game::{Game, Mistake, PerSeat, Playable, Review, Roll, Seat};

pub fn run<R: Playable>(path: &Path, json: bool) -> Result<(), Failure> {
    let game = open::<R>(path)?;
    let review = R::review(&game, &AtomicBool::new(false)).expect("nobody can withdraw this review");
    print(if json { printable_json(&to_json(&game, &review)) } else { to_text(&game, &review) })
}

fn reason<M>(mistake: &Mistake<M>) -> Option<String> {
    mistake.reason.as_ref().map(|reason| reason.tell(|seat| format!("seat {seat}")))
}

fn to_json<R: Playable>(game: &Game<R>, review: &Review<R::Move>) -> Value {
    let short = |number: f32| rounded(number.into());
    let by_turn = |figures: &[PerSeat<f32>]| figures.iter().map(|seats| json!(seats.0.map(short))).collect::<Value>();
    let mistakes = review.mistakes.iter().map(|mistake @ &Mistake { turn, seat, better, chance, steps, cost, .. }| {
        json!({
            "turn": turn + 1, "seat": seat.number(), "cost": short(cost), "chance": short(chance), "steps": short(steps),
            "played": game.turns()[turn].action.map(R::write_move), "better": R::write_move(better),
            "reason": reason(mistake),
        })
    });
    let plays = |seat: &Seat| game.rules().seats().contains(seat);
    json!({
        "chances": by_turn(&review.chances),
        "mistakes": mistakes.collect::<Value>(),
        "race": by_turn(&review.race),
        "luck": Seat::ALL.map(|seat| plays(&seat).then(|| short(review.luck[seat]))),
        "accuracy": review.accuracy.0.map(|accuracy| accuracy.map(short)),
    })
}

fn to_text<R: Playable>(game: &Game<R>, review: &Review<R::Move>) -> String {
    let luck = |words| if R::Roll::has_die() { format!("{words:<14}") } else { String::new() };
    let mut lines = vec![format!("Seat  {:<12}{}Accuracy", "Player", luck("Luck"))];
    for seat in game.rules().seats() {
        let (name, luck) = (game.entrants[seat].name::<R>(), luck(review.luck_in_words(seat)));
        let accuracy = review.accuracy[seat].map_or("-".into(), |share| format!("{:.0}%", 100.0 * share));
        lines.push(format!("{seat:>4}  {name:<12}{luck}{accuracy:>8}"));
    }
    lines.push(match review.mistakes[..] {
        [] => "\nNo serious mistakes.".into(),
        _ => format!("\n Turn  Seat  Chance  {}  {:<24}Better", R::MEASURE.unit, "Played"),
    });
    for mistake @ &Mistake { turn, seat, better, chance, steps, .. } in &review.mistakes {
        let played = game.turns()[turn].action.map(R::write_move).unwrap_or_default();
        let (turn, chance, steps, better) = (turn + 1, 0.0 - 100.0 * chance, 0.0 - steps, R::write_move(better));
        let why = reason(mistake).map(|reason| format!(": {reason}")).unwrap_or_default();
        lines.push(format!("{turn:>5}  {seat:>4}  {chance:>+5.1}%  {steps:>+5.0}  {played:<24}{better}{why}"));
    }
    lines.join("\n")
}
