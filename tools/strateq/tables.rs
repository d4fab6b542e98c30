//! Tables for training: the built-in armies, and random variations of them.

use barricadewb::internals::game::Random;
use barricadewb::internals::strateq::rules::{Kind, Position, Side, Square, Strateq};
use barricadewb::internals::strateq::ruleset::Army;

/// Picks a built-in table with the same rule options as `army`, most often `army` itself. Sometimes its starting
/// position is randomised, and sometimes its stats as well.
pub fn like(army: Army, dice: &mut Random) -> Strateq {
    let mut akin: Vec<Army> =
        Army::ALL.into_iter().filter(|other| other.rules().variant == army.rules().variant).collect();
    akin.extend([army; 3]);
    let mut rules = Strateq::clone(akin[dice.below(akin.len())].rules());
    if dice.below(8) == 0 {
        vary_figures(&mut rules, dice);
        muster(&mut rules, dice);
    } else if dice.below(5) == 0 {
        muster(&mut rules, dice);
    }
    rules
}

fn vary_figures(rules: &mut Strateq, dice: &mut Random) {
    let mut vary = |figure: &mut u8| {
        if *figure > 0 {
            *figure = ((usize::from(*figure) * (60 + dice.below(81)) + 50) / 100).clamp(1, 99) as u8;
        }
    };
    for stats in &mut rules.types {
        [&mut stats.armour, &mut stats.strength, &mut stats.price, &mut stats.bounty].into_iter().for_each(&mut vary);
    }
}

/// Replaces the starting position with random pieces in the outer rows. The two sides mirror each other, except that a
/// troop is occasionally left out.
fn muster(rules: &mut Strateq, dice: &mut Random) {
    let troops: Vec<Kind> =
        Kind::ALL.into_iter().filter(|&kind| !kind.is_building() && rules.stats(kind).price > 0).collect();
    let mut kinds = vec![Kind::Emperor, Kind::Empress];
    kinds.extend([Kind::Factory, Kind::Dock].into_iter().filter(|_| dice.below(3) > 0));
    kinds.extend((0..3 + dice.below(12)).map(|_| troops[dice.below(troops.len())]));
    let mut position = Position::empty();
    position.money = [dice.below(25) as u16; 2];
    for kind in kinds {
        let size = rules.stats(kind).size;
        let rows = if troops.contains(&kind) { 4 } else { 2 };
        let sites: Vec<Square> =
            Square::all().filter(|&at| at.y() + size.height() <= rows && position.is_vacant(size, at)).collect();
        let Some(&at) = sites.get(dice.below(sites.len())) else { continue };
        let opposite = size.squares(at).map(Square::mirrored).min().expect("a piece covers a square");
        for (side, at) in [(Side::Purple, at), (Side::Cyan, opposite)] {
            let is_missing = troops.contains(&kind) && dice.below(16) == 0;
            if !is_missing && position.is_vacant(size, at) {
                position.put(position.count(side) as u8, rules.new_piece(side, kind, at));
            }
        }
    }
    let opening = &mut rules.opening;
    opening.chip_squares = Square::all().filter(|square| (4..6).contains(&square.y())).collect();
    opening.chips.truncate(opening.chip_squares.len());
    opening.position = position;
}
