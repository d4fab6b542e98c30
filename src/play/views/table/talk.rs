//! When the characters speak. It follows from the game alone, so a script hears the same on every run.

use crate::game::{Comment, Game, Level, Outcome, Role, Roster, Rules, Seat, derive_seed};
use crate::play::look::Mood;
use crate::play::look::speaker;
use crate::play::look::{Played, TableView};

/// After a line, nobody speaks for so many turns.
const PAUSE: usize = 12;

#[derive(Default)]
pub struct Talk {
    /// The turn of the last line.
    spoken_at: Option<usize>,
    remark: Option<String>,
}

impl Talk {
    pub fn take(&mut self) -> Option<String> {
        self.remark.take()
    }

    /// An outside player's comment is passed on, and a blow between a person and a character is worth a remark.
    pub fn after_turn<V: TableView>(&mut self, game: &Game<V::Rules>) {
        let turns = game.turns().len();
        let is_computer = |comment: &&Comment| comment.seat.is_some_and(|seat| !game.entrants[seat].is_human());
        if let Some(comment) = game.comments_after(turns).iter().rfind(is_computer) {
            self.remark = Some(format!("{}: {}", speaker(game, comment), comment.text));
        } else if self.spoken_at.is_none_or(|spoken_at| turns >= spoken_at + PAUSE)
            && let Some(played) = Played::all_after(game, turns.saturating_sub(1)).next()
            && let Some(victim) = V::victim(&played)
        {
            if game.entrants[victim].is_human() {
                self.say::<V>(game, played.seat, Mood::Smug);
            } else if game.entrants[played.seat].is_human() {
                self.say::<V>(game, victim, Mood::Hurt);
            }
        }
    }

    /// The winner has the last word, or else the strongest of the characters who have lost.
    pub fn at_end<V: TableView>(&mut self, game: &Game<V::Rules>) {
        let Some(Outcome::Won(winner)) = game.outcome() else { return };
        let strongest = game.rules().seats().into_iter().max_by_key(|&seat| level(game, seat));
        match (level(game, winner), strongest) {
            (None, Some(loser)) => self.say::<V>(game, loser, Mood::Lost),
            _ => self.say::<V>(game, winner, Mood::Won),
        }
    }

    fn say<V: TableView>(&mut self, game: &Game<V::Rules>, seat: Seat, mood: Mood) {
        let turns = game.turns().len();
        let variant = derive_seed(game.seed().unwrap_or_default(), turns as u64) as usize;
        if let Some(level) = level(game, seat)
            && let Some(line) = V::voice(level).line(mood, variant)
        {
            self.remark = Some(format!("{}: \"{line}\"", V::Rules::character(level).name));
            self.spoken_at = Some(turns);
        }
    }
}

fn level(game: &Game<impl Rules>, seat: Seat) -> Option<Level> {
    if let Role::Level(level) = game.entrants[seat].role { Some(level) } else { None }
}
