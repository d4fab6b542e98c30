//! The mix of games that each network learns from.

use barricadewb::internals::barricade::players::judge::network::Speciality;
use barricadewb::internals::barricade::rules::{Barricade, Board, HouseRules};
use barricadewb::internals::game::{PerSeat, Random, Seat};

use crate::boards::{pick, random_board};

pub struct Mix {
    pub speciality: Speciality,
    /// A board to play on besides the generated ones, and in how many games of a hundred.
    pub favourite: Option<(Board, usize)>,
}

impl Mix {
    pub fn draw(&self, dice: &mut Random) -> Barricade {
        loop {
            let favourite = self.favourite.as_ref().filter(|(_, percent)| dice.below(100) < *percent);
            let board = favourite.map_or_else(|| random_board(dice), |(board, _)| board.clone());
            let mut house = HouseRules::empty();
            house.set(HouseRules::FIRST_WINS, self.speciality.sprint);
            house.set(HouseRules::OWN_HITS, dice.below(12) == 0);
            house.set(HouseRules::SAFE_START, dice.below(if self.speciality.sprint { 2 } else { 5 }) == 0);
            match Barricade::new(board, self.pawns(dice), house) {
                Ok(rules) if Speciality::of(&rules) == self.speciality => return rules,
                _ => {}
            }
        }
    }

    /// A game in which all must get home lasts as long as there are pawns, so few are played with many.
    fn pawns(&self, dice: &mut Random) -> PerSeat<u8> {
        let counts: &[u8] = match self.speciality.sprint {
            true => &[1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 6, 8],
            false => &[2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 5, 6, 8],
        };
        let (each, uneven) = (pick(dice, counts), dice.below(12) == 0);
        let mut pawns =
            PerSeat::from_fn(|_| if uneven { 1 + dice.below(usize::from(each.max(3))) as u8 } else { each });
        let seats = if self.speciality.duel { 2 } else { pick(dice, &[3, 4, 4]) };
        while pawns.0.iter().filter(|&&count| count > 0).count() > seats {
            pawns[pick(dice, &Seat::ALL)] = 0;
        }
        pawns
    }
}
