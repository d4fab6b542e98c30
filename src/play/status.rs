//! How things stand, for a script.

use serde_json::{Map, Value, json};

use super::current::CurrentGame;
use super::history::History;
use super::view::TableView;
use crate::game::{Game, Outcome, Protocol, Roll, Roster, Seat};

pub fn of<V: TableView>(current: Option<&CurrentGame<V>>) -> Map<String, Value> {
    let history = current.map(|current| match &current.replay {
        Some(replay) => History::at(&current.session, replay.turns()),
        None => History::now(&current.session),
    });
    let outcome = history.as_ref().and_then(History::outcome);
    let open = if outcome.is_none() { history.as_ref().map(History::situation) } else { None };
    let moves = open.and_then(|now| now.rules.write_request(now.position, now.roll).remove("moves"));
    let at_table = current.filter(|current| current.replay.is_none());
    let status = json!({
        "turn": history.as_ref().map_or(0, History::turns),
        "seat": open.map(|now| now.to_move().number()),
        "die": open.and_then(|now| now.roll.die()).map(|die| die.pips()),
        "moves": moves.unwrap_or_else(|| json!([])),
        "waiting_for": at_table.and_then(|current| current.table.waiting_for(&current.session)),
        "confirm": current.is_none_or(|current| current.table.confirm),
        "winner": outcome.and_then(Outcome::winner).map(Seat::number),
        "over": outcome.is_some(),
        "says": current.map(|current| match &current.replay {
            Some(replay) => replay.says(&current.session),
            None => current.table.says(&current.session).0,
        }),
        "lesson": at_table.and_then(lesson),
        "names": current.map(|current| names(current.game())),
    });
    let Value::Object(mut status) = status else { unreachable!("it is written as one") };
    if let Some(online) = current.and_then(|current| current.online.as_ref()) {
        let numbers = |seats: Vec<Seat>| seats.into_iter().map(Seat::number).collect();
        status.extend(online.host().map(|host| ("invitation".into(), host.invitation().to_string().into())));
        status.extend([
            ("mine".into(), numbers(online.peer().mine())),
            ("absent".into(), numbers(online.peer().absent())),
        ]);
    }
    status
}

fn names<R: Roster>(game: &Game<R>) -> [Option<&str>; 4] {
    Seat::ALL.map(|seat| game.rules().seats().contains(&seat).then(|| game.entrants[seat].name::<R>()))
}

fn lesson<V: TableView>(CurrentGame { table, session, .. }: &CurrentGame<V>) -> Option<[String; 2]> {
    let (heading, words) = table.learning.as_ref()?.notice(table.has_move_in_hand(session));
    Some([heading, words.into()])
}
