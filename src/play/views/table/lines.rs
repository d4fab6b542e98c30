//! The two status lines under the board, which say what is happening and what the user can do.

use super::framing::{BUTTONS, TableOptions};
use super::state::{Table, Throw};
use crate::game::session::Awaiting;
use crate::game::{Aids, Rules, Session};
use crate::intuition::text;
use crate::play::look::Names;
use crate::play::look::panel::{self, COLUMNS};
use crate::play::look::{Harm, Situation, TableView};
use crate::play::views::history::History;

impl<V: TableView> Table<V> {
    /// Returns the two status lines, and the index of the line to emphasise, if any.
    pub fn says(&self, session: &Session<V::Rules>, framing: &TableOptions) -> ([String; 2], Option<usize>) {
        let (names, history) = (Names::of::<V>(session.game()), History::now(session));
        let [first, second] = self.lines(session, framing, &history, &names);
        let has_acted =
            self.has_move_in_hand(session) || self.now.hints.shown().is_some() || self.now.hints.are_coming();
        let is_addressed = !matches!(session.awaiting(), Awaiting::Nothing | Awaiting::Roll)
            && session.is_here(session.game().to_move());
        let is_warned = self.is_choosing(session) && self.now.hints.shown().is_none();
        let warning = if is_warned { V::warning(history.situation()) } else { None };
        match (&self.now.complaint, is_addressed && !has_acted) {
            (Some(complaint), _) => ([first, complaint.clone()], Some(1)),
            (None, true) if let Some(warning) = warning => {
                ([news::<V>(&history, &names).unwrap_or(first), warning], Some(1))
            }
            (None, false) if let Some(warning) = warning => ([first, warning], Some(1)),
            (None, true) if let Some(news) = news::<V>(&history, &names) => ([news, first], Some(0)),
            (None, _) => ([first, second], None),
        }
    }

    fn lines(
        &self,
        session: &Session<V::Rules>,
        framing: &TableOptions,
        history: &History<'_, V::Rules>,
        names: &Names,
    ) -> [String; 2] {
        let game = session.game();
        if let (Some(advice), Some(last)) = (framing.advice, history.last()) {
            return [V::describe(last, names), advice.into()];
        }
        if let Some(outcome) = game.outcome() {
            let score = self.now.ending.as_ref().and_then(|ending| ending.score.clone());
            let mut result = panel::result_line::<V>(game, outcome);
            if game.aids.intersects(Aids::UNDO | Aids::HINTS) {
                let aid = if game.aids.contains(Aids::UNDO) { "undo" } else { "hints" };
                let short = panel::short_result_line::<V>(game, outcome);
                let brief = text::fitting(COLUMNS, format!("{short} Unrated: {aid}."), result.clone());
                result = text::fitting(COLUMNS, format!("{result} Unrated: {aid}."), brief);
            }
            return [result, score.unwrap_or("Play again, or set up a new game.".into())];
        }
        let mover = &names[game.to_move()];
        let last_turn = history.last().map(|last| V::describe(last, names)).unwrap_or_default();
        let buttons = match self.confirm {
            true if session.is_here(game.to_move()) => BUTTONS,
            true => framing.buttons_for_others,
            false if session.is_here(game.to_move()) => "",
            false => "Left click: confirm each move again.",
        };
        match (&self.now.shown, session.awaiting()) {
            (None, Awaiting::Roll | Awaiting::Answer) if let Some(lines) = &framing.hold_up => lines.clone(),
            (_, Awaiting::Roll) => ["Waiting for the host...".into(), last_turn],
            _ if self.now.throw == Throw::InHand => [format!("{mover}: click to throw the die."), last_turn],
            _ if self.now.throw != Throw::Landed => [format!("{mover} rolls the die..."), last_turn],
            (Some(animation), _) => [V::describe(&animation.played, names), buttons.into()],
            (None, Awaiting::Move) => {
                self.lines_for_choosing(Situation::of(session), names, framing.aside.map_or(last_turn, String::from))
            }
            (None, Awaiting::Answer | Awaiting::Proceed(_)) => [format!("{mover} is thinking..."), last_turn],
            (None, Awaiting::Resignation(_)) => [format!("{mover} offers to resign."), last_turn],
            (None, Awaiting::StandIn(_) | Awaiting::Nothing) => [format!("{mover} gave no move."), String::new()],
        }
    }

    fn lines_for_choosing(&self, now: Situation<'_, V::Rules>, names: &Names, last_turn: String) -> [String; 2] {
        let prompt = self.now.view.prompt(now, &names[now.to_move()]);
        let Some((hint, place)) = self.now.hints.shown() else {
            return [prompt, if self.now.hints.are_coming() { "Looking for a hint...".into() } else { last_turn }];
        };
        let spelt = V::spell(now, hint.action);
        let Some(reason) = hint.reason.as_ref().filter(|_| !self.now.view.has_begun()) else {
            return [prompt, format!("Hint: {spelt}.")];
        };
        let reason = reason.tell(|seat| names[seat].into());
        let bare = format!("{place}: {reason}.");
        if bare.chars().count() <= COLUMNS {
            return [bare, format!("Hint: {spelt}.")];
        }
        // A long reason takes both lines. The move is shortened or omitted to fit, as it is also marked on the board.
        let with_move =
            [spelt, V::abridge(&now.preview(Some(hint.action)))].map(|action| format!("{place}, {action}: {reason}."));
        let fitting = with_move.into_iter().find(|words| text::wrap(words, COLUMNS, 3).len() <= 2);
        let mut lines = text::wrap(&fitting.unwrap_or(bare), COLUMNS, 2).into_iter();
        [(); 2].map(|()| lines.next().unwrap_or_default())
    }
}

/// Describes the harm that other seats have done to the seat to move since its last move. A lost piece comes first.
fn news<V: TableView>(history: &History<'_, V::Rules>, names: &Names) -> Option<String> {
    let Situation { rules, position, .. } = history.situation();
    let you = rules.to_move(position);
    let mut turns: Vec<_> = history.marked().iter().rev().filter(|played| played.seat != you).collect();
    turns.sort_by_key(|played| V::victim(played) != Some(you));
    let harms: Vec<(&str, Harm)> =
        turns.into_iter().filter_map(|played| Some((&names[played.seat], V::harm(rules, played, you)?))).collect();
    let ((by, Harm { deed, place }), others) = harms.split_first()?;
    let (full, brief) = match others {
        [] => (format!("{by} {deed} on {place}."), format!("{by} {deed}.")),
        [(also, second)] if second.deed != *deed => {
            (format!("{by} {deed}; {also} {}.", second.deed), format!("{by} {deed}, and more."))
        }
        [(also, _)] if also == by => (format!("{by} {deed} twice."), format!("{by} {deed}.")),
        [(also, _)] => (format!("{also} and {by} {deed}."), format!("{by} {deed}, and more.")),
        _ => (format!("{by} {deed} on {place}, and more."), format!("{by} {deed}, and more.")),
    };
    Some(text::fitting(COLUMNS, full, brief))
}
