//! Assigns the players, board and dice seed to each game of a match, as a function of the game's number alone.

use crate::game::derive_seed;

/// The order of a match's games, which come in rounds. In a round, one group of players uses one board and one seed,
/// and plays one game for each rotation of the players through the seats.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// The groups of players that play together, as indices into the list of entrants. All groups have the same size.
    groups: Vec<Vec<usize>>,
    boards: usize,
    seed: u64,
}

/// The round, board, seed and players of one scheduled game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub round: u64,
    pub board: usize,
    pub seed: u64,
    /// The players' indices in the list of entrants, in order of play.
    pub players: Vec<usize>,
}

impl Schedule {
    pub fn one_table(players: usize, boards: usize, seed: u64) -> Schedule {
        Schedule { groups: vec![(0..players).collect()], boards, seed }
    }

    /// Pairs every player with every other. Neighbours in the list meet first, then players two apart, and so on, so
    /// that a match that ends early has treated all players alike.
    pub fn round_robin(players: usize, boards: usize, seed: u64) -> Schedule {
        let pairs = (1..players).flat_map(|gap| (0..players).map(move |first| vec![first, (first + gap) % players]));
        Schedule { groups: pairs.take(players * (players - 1) / 2).collect(), boards, seed }
    }

    /// Pairs the first player with each of the others in turn.
    pub fn gauntlet(players: usize, boards: usize, seed: u64) -> Schedule {
        Schedule { groups: (1..players).map(|other| vec![0, other]).collect(), boards, seed }
    }

    /// Returns the number of games in a round, which is also the number of players in a game.
    pub fn round_size(&self) -> usize {
        self.groups[0].len()
    }

    /// Returns the number of games that it takes for every group to play one round.
    pub fn cycle(&self) -> u64 {
        (self.groups.len() * self.round_size()) as u64
    }

    /// Returns the fixture for the game with this index, counted from 0.
    pub fn fixture(&self, game: u64) -> Fixture {
        let (size, groups) = (self.round_size() as u64, self.groups.len() as u64);
        let round = game / size;
        let (cycle, group) = (round / groups, round % groups);
        let mut players = self.groups[group as usize].clone();
        players.rotate_right((game % size) as usize);
        // Each group cycles through all the boards, starting at an offset that depends on the group.
        let board = ((cycle + group) % self.boards as u64) as usize;
        Fixture { round, board, seed: derive_seed(self.seed, round), players }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_round_shares_board_and_dice_and_gives_everyone_every_seat() {
        let schedule = Schedule::one_table(3, 2, 1);
        let games: Vec<Fixture> = (0..4).map(|game| schedule.fixture(game)).collect();
        assert!(games[..3].iter().all(|game| (game.board, game.seed) == (0, games[0].seed)));
        assert_eq!([&games[0].players, &games[1].players, &games[2].players], [&[0, 1, 2], &[2, 0, 1], &[1, 2, 0]]);
        assert_eq!(games[3].board, 1);
        assert_ne!(games[3].seed, games[0].seed);
    }

    #[test]
    fn a_round_robin_plays_every_pair_both_ways_on_every_board() {
        for (players, boards) in [(2, 1), (3, 3), (4, 6), (5, 4), (15, 12)] {
            let schedule = Schedule::round_robin(players, boards, 1);
            let games = (0..schedule.cycle() * boards as u64).map(|game| schedule.fixture(game));
            let different: HashSet<_> = games.map(|game| (game.board, game.players)).collect();
            assert_eq!(different.len(), players * (players - 1) * boards);
            assert!(different.iter().all(|(_, pair)| pair[0] != pair[1]));
        }
    }
}
