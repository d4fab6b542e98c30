//! Chooses random boards, pawn counts and house rules for training games.

use barricadewb::internals::barricade::players::evaluator::network::GameKind;
use barricadewb::internals::barricade::rules::{Barricade, Board, HouseRules};
use barricadewb::internals::game::{PerSeat, Random, Rules, Seat};

use crate::boards::{pick, random_board, small_board};
use crate::solution::Solution;

/// The most positions that a game may have to be solved during training.
const MOST_POSITIONS: usize = 400_000;

/// The distribution of games that one network is trained on.
pub struct Mix {
    pub kind: GameKind,
    /// A board to use besides the generated ones, and the percentage of games played on it.
    pub favourite: Option<(Board, usize)>,
}

impl Mix {
    pub fn draw(&self, dice: &mut Random) -> Barricade {
        loop {
            let favourite = self.favourite.as_ref().filter(|(_, percent)| dice.below(100) < *percent);
            let is_small = favourite.is_none() && self.kind.duel && dice.below(3) == 0;
            let board = match favourite {
                Some((board, _)) => board.clone(),
                None if is_small => small_board(dice),
                None => random_board(dice),
            };
            let pawns = match (is_small && dice.below(4) > 0, favourite) {
                (true, _) => self.pawns(if self.kind.sprint { &[1, 1, 2] } else { &[2] }, dice),
                (false, Some(_)) if self.kind.sprint => self.pawns(&[2, 3, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5], dice),
                (false, _) => self.pawns(self.usual_pawns(), dice),
            };
            let mut house = HouseRules::empty();
            house.set(HouseRules::FIRST_WINS, self.kind.sprint);
            house.set(HouseRules::OWN_HITS, dice.below(12) == 0);
            house.set(
                HouseRules::SAFE_START,
                dice.below(5) < if self.kind.sprint && favourite.is_some() { 4 } else { 1 },
            );
            match Barricade::new(board, pawns, house) {
                Ok(rules) if GameKind::of(&rules) == self.kind => return rules,
                _ => {}
            }
        }
    }

    /// Draws a game of two seats that has stones and is small enough to solve, and solves it.
    pub fn draw_solved(&self, dice: &mut Random) -> (Barricade, Solution) {
        loop {
            let rules = self.draw(dice);
            if !rules.start(0).stones.is_empty()
                && estimated_positions(&rules) <= MOST_POSITIONS as f64
                && let Some(solution) = Solution::of(&rules, MOST_POSITIONS)
            {
                return (rules, solution);
            }
        }
    }

    /// Returns the pawn counts to draw from. If all pawns must get home, more pawns make a longer game, so high counts
    /// are rare.
    fn usual_pawns(&self) -> &'static [u8] {
        match self.kind.sprint {
            true => &[1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 6, 8],
            false => &[2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 5, 5, 5, 6, 8],
        }
    }

    /// Chooses the seats and their pawns. Nearly always, every seat gets the same number, drawn from `counts`.
    fn pawns(&self, counts: &[u8], dice: &mut Random) -> PerSeat<u8> {
        let (each, uneven) = (pick(dice, counts), dice.below(12) == 0);
        let mut pawns =
            PerSeat::from_fn(|_| if uneven { 1 + dice.below(usize::from(each.max(3))) as u8 } else { each });
        let seats = if self.kind.duel { 2 } else { pick(dice, &[3, 4, 4]) };
        while pawns.0.iter().filter(|&&count| count > 0).count() > seats {
            pawns[pick(dice, &Seat::ALL)] = 0;
        }
        pawns
    }
}

/// Estimates a game's size from the ways to place its stones and pawns. That is far quicker than failing to solve it.
fn estimated_positions(rules: &Barricade) -> f64 {
    let fields = rules.board().plain().len() as f64;
    let placements = |count: usize| (1..=count).map(|nth| fields / nth as f64).product::<f64>();
    let of_pawns: f64 = rules.pawns().0.map(|count| placements(count.into())).iter().product();
    2.0 * of_pawns * placements(rules.start(0).stones.len())
}
