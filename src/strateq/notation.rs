//! Strateq's lines in a record, which holds the whole table.

use super::rules::{Action, Kind, Square, Strateq};
use super::table::{self, Draft};
use crate::game::Notation;
use crate::game::record::Lines;

impl Notation for Strateq {
    fn write_setup(&self) -> Vec<String> {
        table::write(self)
    }

    fn read_setup(lines: &mut Lines<'_>) -> Result<Strateq, String> {
        let mut draft = Draft::default();
        let types = Kind::ALL.map(Kind::name);
        for keyword in types.into_iter().chain(["money", "chips"]).chain(["row"; Square::SIDE as usize]) {
            draft.take(0, &format!("{keyword} {}", lines.expect(keyword)?)).map_err(|flaw| flaw.message)?;
        }
        draft.finish().map_err(|flaw| flaw.message)
    }

    fn write_move(action: Action) -> String {
        match action {
            Action::Move { from, to } => format!("{from} to {to}"),
            Action::Fight { from, target } => format!("{from} fights {target}"),
            Action::Build { kind, at } => format!("build {} {at}", kind.short_name()),
        }
    }

    fn read_move(text: &str) -> Result<Action, String> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [from, "to", to] => Ok(Action::Move { from: from.parse()?, to: to.parse()? }),
            [from, "fights", target] => Ok(Action::Fight { from: from.parse()?, target: target.parse()? }),
            ["build", kind, at] => Ok(Action::Build { kind: kind.parse()?, at: at.parse()? }),
            _ => Err(format!("`{text:.40}` is not an action like `d3 to d4`, `d4 fights e5` or `build Soldier j3`")),
        }
    }
}
