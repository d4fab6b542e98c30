//! Explains why one action is better than another, by comparing the lines of play that the search expects after each.

use super::battle::Battle;
use super::evaluator::{Evaluator, SCORE_LIMIT, Score, score};
use super::search::Search;
use crate::game::{Reason, counted};
use crate::strateq::rules::{Action, Kind, Piece, Side, Square};

/// The minimum and maximum number of turns that an explanation looks ahead.
const DEPTHS: [u8; 2] = [4, 8];

/// A kill in the expected line of play.
#[derive(Clone, Copy)]
struct Kill {
    attacker: Kind,
    victim: Piece,
    /// The turn in which the kill happens, counting only the attacker's turns and starting from 1.
    turn: usize,
    gain: Score,
}

/// The score and the kills of the line of play that the search expects after an action.
struct Forecast {
    score: Score,
    kills: Vec<Kill>,
}

impl Forecast {
    fn of(search: &mut Search<'_>, first: Option<Action>, depth: u8) -> Forecast {
        let (total, actions) = search.forecast(first, depth);
        let (evaluator, mut battle, mut kills) = (search.evaluator, search.root().clone(), Vec::new());
        for (ply, action) in actions.into_iter().enumerate() {
            if let Some(Action::Fight { from, target, .. }) = action {
                let (attacker, victim) = parties(&battle, from, target);
                if evaluator.rules().kills(attacker, victim) {
                    let gain = score(evaluator.blow(&battle, victim.armour, victim));
                    kills.push(Kill { attacker: attacker.kind, victim, turn: ply / 2 + 1, gain });
                }
            }
            battle = after(evaluator, &battle, action);
        }
        Forecast { score: total, kills }
    }

    /// Returns the worst loss that `side` suffers in this forecast but avoids in `other`. For an Imperial, delaying the
    /// loss counts as avoiding it.
    fn worst_loss(&self, side: Side, other: &Forecast) -> Option<Kill> {
        let is_spared = |kill: &Kill| {
            let is_alike = |loss: &&Kill| match kill.victim.kind.is_imperial() {
                _ if loss.victim.side != side => false,
                true => loss.victim.kind.is_imperial() && loss.turn <= kill.turn,
                false => loss.victim.kind == kill.victim.kind,
            };
            self.kills.iter().filter(is_alike).count() > other.kills.iter().filter(is_alike).count()
        };
        let losses = self.kills.iter().copied().filter(|kill| kill.victim.side == side).filter(is_spared);
        // If both Imperials die, report the one that dies first.
        losses.clone().find(|kill| kill.victim.kind.is_imperial()).or(losses.rev().max_by_key(|kill| kill.gain))
    }

    /// Returns the kill that ends the game, if this forecast is a forced loss for `loser`.
    fn last_blow(&self, battle: &Battle, loser: Side) -> Option<Kill> {
        let imperials = self.kills.iter().filter(|kill| kill.victim.side == loser && kill.victim.kind.is_imperial());
        let is_forced = self.score.abs() > SCORE_LIMIT;
        imperials.copied().nth(1_usize.saturating_sub(battle.armies[loser].dead_imperials.into())).filter(|_| is_forced)
    }
}

fn parties(battle: &Battle, from: Square, target: Square) -> (Piece, Piece) {
    (battle.unit_at(battle.to_move, from).piece, battle.unit_at(!battle.to_move, target).piece)
}

fn after(evaluator: &Evaluator, before: &Battle, action: Option<Action>) -> Battle {
    let mut after = before.clone();
    after.follow(before, &evaluator.geometry, action);
    after
}

/// Returns a phrase like " in two turns", or an empty string for the current turn.
fn when(turn: usize) -> String {
    match ["two", "three", "four"].get(turn.wrapping_sub(2)) {
        Some(number) => format!(" in {number} turns"),
        None => String::new(),
    }
}

/// Explains why the side to move should choose `better` rather than `worse`. If `worse` is `None`, it compares with a
/// pass.
pub fn rather_than(search: &mut Search<'_>, better: Action, worse: Option<Action>) -> Reason {
    let (depth, root) = (search.depth_reached().clamp(DEPTHS[0], DEPTHS[1]), search.root().clone());
    let (good, bad) = (Forecast::of(search, Some(better), depth), Forecast::of(search, worse, depth));
    let side = root.to_move;
    if let Some(kill) = good.last_blow(&root, !side) {
        return Reason::plain(format!("wins the game{}", when(kill.turn)));
    }
    // Give a kill as the reason only if its value is roughly in line with the difference in score. The death of an
    // Imperial needs only a positive difference.
    let difference = good.score - bad.score;
    let matters = |kill: &Kill| match kill.victim.kind.is_imperial() {
        true => difference > 0,
        false => kill.gain <= 3 * difference && 5 * kill.gain >= difference,
    };
    let is_saved = good.last_blow(&root, side).is_none();
    let loss = bad.last_blow(&root, side).filter(|_| is_saved).or(bad.worst_loss(side, &good).filter(matters));
    let prize = good.worst_loss(!side, &bad).filter(matters);
    let name = |kill: Kill| kill.victim.kind.short_name();
    let attacker = |kill: Kill, article| {
        let is_on_board = root.units(!kill.victim.side).iter().any(|unit| unit.piece.kind == kill.attacker);
        format!("{} {}", if is_on_board { article } else { "a new" }, kill.attacker.short_name())
    };
    match (loss, prize) {
        (Some(loss), _) if prize.is_none_or(|prize| loss.gain > prize.gain) => {
            Reason::plain(format!("otherwise {} kills your {}{}", attacker(loss, "the"), name(loss), when(loss.turn)))
        }
        (_, Some(prize)) if prize.turn == 1 => Reason::plain(format!("kills the {}", name(prize))),
        (_, Some(prize)) => {
            Reason::plain(format!("then {} kills their {}{}", attacker(prize, "your"), name(prize), when(prize.turn)))
        }
        _ => Reason::plain(at_once(search.evaluator, &root, better, worse)),
    }
}

/// Describes the immediate effect of `action`, for when no kill distinguishes it from `other`.
pub(super) fn at_once(evaluator: &Evaluator, before: &Battle, action: Action, other: Option<Action>) -> String {
    let (side, next) = (before.to_move, after(evaluator, before, Some(action)));
    let earned = |battle: &Battle| battle.armies[side].money.saturating_sub(before.armies[side].money);
    let under_fire = |battle: &Battle, at| battle.armies[!side].fire.meets(battle.unit_at(side, at).piece.body());
    let (at, fallback) = match action {
        Action::Fight { from, target, .. } => {
            let (attacker, victim) = parties(before, from, target);
            let verb = if evaluator.rules().kills(attacker, victim) { "kills" } else { "wounds" };
            return format!("{verb} the {}", victim.kind.short_name());
        }
        Action::Move { from, to } if under_fire(before, from) && !under_fire(&next, to) => {
            return "gets out of fire".into();
        }
        Action::Move { .. } if earned(&next) > earned(&after(evaluator, before, other)) => {
            return format!("earns {}", counted(earned(&next).into(), "Chip"));
        }
        Action::Move { from, to } => (to, quiet_gain(before, &next, before.unit_at(side, from).piece, to)),
        Action::Build { at, .. } => (at, "puts your Chips to work"),
    };
    let targets: Vec<Piece> = next.units_on(!side, next.unit_at(side, at).scope.fire).map(|unit| unit.piece).collect();
    let newly_held = next.grip(&evaluator.geometry, side) - before.grip(&evaluator.geometry, side);
    let prize = targets.iter().max_by_key(|victim| score(evaluator.blow(&next, victim.armour, **victim)));
    match (next.units_on(!side, newly_held - next.armies[!side].buildings).next(), prize) {
        (_, Some(_)) if targets.len() > 1 => "threatens two at once".into(),
        (Some(held), _) if held.piece.squares().count() == 1 => format!("holds the {}", held.piece.kind.short_name()),
        (_, Some(victim)) => format!("threatens the {}", victim.kind.short_name()),
        (_, None) => fallback.into(),
    }
}

/// Describes the benefit of moving `piece` to `to` when the move makes no threat and earns no extra money.
fn quiet_gain(before: &Battle, after: &Battle, piece: Piece, to: Square) -> &'static str {
    let side = piece.side;
    let exposed = |battle: &Battle| (battle.armies[!side].fire & battle.armies[side].covered).size();
    let sites = |battle: &Battle| (battle.armies[side].makers.spread() - battle.occupied() - battle.chips).size();
    let chips = |battle: &Battle, at| (battle.unit_at(side, at).scope.steps & battle.chips).size();
    let room = |battle: &Battle| (battle.armies[side].fire - battle.occupied()).size();
    if exposed(after) < exposed(before) {
        "blocks a line of attack"
    } else if sites(before) == 0 && sites(after) > 0 {
        "makes room for a new piece"
    } else if chips(after, to) > chips(before, piece.at) {
        "gets near the chips"
    } else if Evaluator::advance(after, side).0 > Evaluator::advance(before, side).0 {
        "gains ground"
    } else if room(after) > room(before) {
        "gives your pieces room"
    } else {
        "keeps the position safe"
    }
}
