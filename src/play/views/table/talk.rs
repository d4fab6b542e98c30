//! Decides when the opponents make remarks. This depends only on the game, so a script gets the same ones on every run.

use crate::game::{Comment, Game, Level, Outcome, Role, Rules, Seat, derive_seed};
use crate::play::look::Mood;
use crate::play::look::{Names, speaker};
use crate::play::look::{Played, TableView};

/// The minimum number of turns between the opponents' remarks during play.
const PAUSE: usize = 12;

/// The remarks that the opponents have made in this game, and the one that waits to be shown.
#[derive(Default)]
pub struct Talk {
    /// The turn of the last remark.
    spoken_at: Option<usize>,
    remark: Option<String>,
    /// The remarks already made, so that none is repeated. An opponent that has used all its remarks stays silent.
    said: Vec<&'static str>,
}

impl Talk {
    /// Discards the pending remark and resets the pause, because the game has jumped to another turn.
    pub fn interrupt(&mut self) {
        self.spoken_at = None;
        self.remark = None;
    }

    pub fn take(&mut self) -> Option<String> {
        self.remark.take()
    }

    /// Queues a computer's comment on the last turn, or else a remark on a capture between a person and an opponent.
    pub fn after_turn<V: TableView>(&mut self, game: &Game<V::Rules>) {
        let turns = game.turns().len();
        let is_computer = |comment: &&Comment| comment.seat.is_some_and(|seat| !game.entrants[seat].is_human());
        if let Some(comment) = game.comments_after(turns).iter().rfind(is_computer) {
            self.remark = Some(format!("{}: {}", speaker::<V>(game, comment), comment.text));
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

    /// Queues a final remark by the winner if that is an opponent, or else by the strongest opponent that lost.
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
        let lines = level(game, seat).map_or(&[][..], |level| V::voice(level).lines(mood));
        let fresh: Vec<_> = lines.iter().filter(|line| !self.said.contains(line)).collect();
        if let Some(&&line) = fresh.get(variant % fresh.len().max(1)) {
            self.remark = Some(format!("{}: \"{line}\"", &Names::of::<V>(game)[seat]));
            self.said.push(line);
            self.spoken_at = Some(turns);
        }
    }
}

fn level(game: &Game<impl Rules>, seat: Seat) -> Option<Level> {
    if let Role::Level(level) = game.entrants[seat].role { Some(level) } else { None }
}
