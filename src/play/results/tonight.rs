//! Tonight's score, in a line.

use std::cmp::Reverse;

use super::summary::{Contender, Summary, Who};
use crate::game::Seat;
use crate::intuition::text;

/// People who cannot be told apart by name go by their colour.
fn label(game: &Summary, player: &Contender, colour: fn(Seat) -> &'static str) -> String {
    let has_namesake = game.players.iter().any(|other| other != player && other.who == player.who);
    if has_namesake && matches!(player.who, Who::Person(_)) {
        colour(player.seat()).into()
    } else {
        player.name.clone()
    }
}

/// The wins in `games` of those who play in `among`, the most first, in at most so many `columns`.
pub fn score(games: &[&Summary], among: &[&Summary], colour: fn(Seat) -> &'static str, columns: usize) -> String {
    let winners: Vec<String> =
        games.iter().filter_map(|game| Some(label(game, game.winner()?, colour).to_lowercase())).collect();
    let mut scores: Vec<(String, usize)> = Vec::new();
    for name in among.iter().flat_map(|game| game.players.iter().map(move |player| label(game, player, colour))) {
        let key = name.to_lowercase();
        if scores.iter().all(|(known, _)| known.to_lowercase() != key) {
            scores.push((name, winners.iter().filter(|&winner| *winner == key).count()));
        }
    }
    scores.sort_by_key(|&(_, wins)| Reverse(wins));
    let line = |least: usize, width: usize| {
        let listed = scores.iter().filter(|&&(_, wins)| wins >= least);
        let scores: Vec<String> = listed.map(|(name, wins)| format!("{name:.width$} {wins}")).collect();
        format!("Tonight: {}", scores.join(", "))
    };
    // Those without a win go first, and only then the ends of the names.
    let least = usize::from(scores.iter().any(|&(_, wins)| wins > 0));
    let mut ever_briefer = [line(0, 10)].into_iter().chain((3..=10).rev().map(|width| line(least, width)));
    ever_briefer.find(|line| line.chars().count() <= columns).unwrap_or_else(|| text::clip(&line(least, 6), columns))
}
