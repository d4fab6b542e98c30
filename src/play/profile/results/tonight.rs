//! Formats tonight's score as one line of text.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::game::Seat;
use crate::intuition::text;
use crate::play::profile::library::{Contender, Summary, Who};

/// Returns the identity and name under which a player scores. People who share a name in a game score by colour.
fn scorer(game: &Summary, player: &Contender, colour: fn(Seat) -> &'static str) -> (Who, String) {
    let has_namesake = game.players.iter().any(|other| other != player && other.who == player.who);
    if has_namesake && matches!(player.who, Who::Person(_)) {
        (Who::Person(colour(player.seat()).into()), colour(player.seat()).into())
    } else {
        (player.who.clone(), player.name.clone())
    }
}

/// Returns `latest` and the `games` that any person in `latest` played in, so that the score lists everyone they faced.
pub fn games_of_its_people<'a>(games: &[&'a Summary], latest: &'a Summary) -> Vec<&'a Summary> {
    let is_present = |player: &Contender| {
        matches!(player.who, Who::Person(_)) && latest.players.iter().any(|present| present.who == player.who)
    };
    games.iter().copied().filter(|game| game.players.iter().any(is_present)).chain([latest]).collect()
}

/// Formats the wins in `games` of each player who appears in `among`, highest first, in at most `columns` characters.
pub fn score(games: &[&Summary], among: &[&Summary], colour: fn(Seat) -> &'static str, columns: usize) -> String {
    let winners: Vec<Who> = games.iter().filter_map(|game| Some(scorer(game, game.winner()?, colour).0)).collect();
    let (mut listed, mut scores) = (HashSet::new(), Vec::new());
    for game in among.iter().rev() {
        for (who, name) in game.players.iter().map(|player| scorer(game, player, colour)) {
            if listed.insert(who.clone()) {
                scores.push((name, winners.iter().filter(|&winner| *winner == who).count()));
            }
        }
    }
    scores.sort_by_key(|&(_, wins)| Reverse(wins));
    let line = |least: usize, width: usize| {
        let listed = scores.iter().filter(|&&(_, wins)| wins >= least);
        let scores: Vec<String> = listed.map(|(name, wins)| format!("{} {wins}", text::clip(name, width))).collect();
        format!("Tonight: {}", scores.join(", "))
    };
    // If the line is too long, first drop the players without a win, then shorten the names.
    let least = usize::from(scores.iter().any(|&(_, wins)| wins > 0));
    let mut ever_briefer = [line(0, 10)].into_iter().chain((4..=10).rev().map(|width| line(least, width)));
    ever_briefer.find(|line| line.chars().count() <= columns).unwrap_or_else(|| text::clip(&line(least, 6), columns))
}
