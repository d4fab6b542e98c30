//! Barricade's requests and replies in the player protocol.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::rules::{Barricade, Bitboard, Board, Field, HouseRules, Layout, MAX_PAWNS, Move, Position, Tile};
use crate::game::{Die, PerSeat, Protocol, Rules, Seat, key};

#[derive(Deserialize)]
struct SeatEntry {
    seat: u64,
    waiting: u8,
    pawns: Vec<String>,
    home: u8,
}

fn seat(number: u64) -> Result<Seat, String> {
    Seat::from_number(number).ok_or_else(|| format!("there is no seat {number}"))
}

impl Protocol for Barricade {
    fn write_request(&self, position: &Position, die: Die) -> Map<String, Value> {
        let mut layout = self.board().layout().clone();
        for field in self.board().plain() {
            layout[field] = if position.stones.contains(field) { Tile::Stone } else { Tile::Empty };
        }
        let players = self.seats().into_iter().map(|seat| {
            let pawns: Vec<String> = position.pawns[seat].into_iter().map(|field| field.to_string()).collect();
            json!({"seat": seat.number(), "waiting": position.waiting[seat], "pawns": pawns, "home": position.home[seat]})
        });
        let moves = self.steps(position, die).map(|step| {
            let lifts_stone = !self.stone_fields(position, step).is_empty();
            json!({"from": step.from.to_string(), "to": step.to.to_string(), "lifts_stone": lifts_stone})
        });
        Map::from_iter([
            ("rules".into(), self.house().names().into()),
            ("die".into(), die.pips().into()),
            ("board".into(), layout.rows().into()),
            ("players".into(), players.collect()),
            ("moves".into(), moves.collect()),
        ])
    }

    fn read_request(request: &Value) -> Result<(Barricade, Position, Die), String> {
        let layout = Layout::from_rows(&key::<Vec<String>>(request, "board")?).map_err(|e| format!("`board`: {e}"))?;
        let board = Board::new("", layout).map_err(|why| format!("`board`: {why}"))?;
        let names: Vec<String> = key::<Option<_>>(request, "rules")?.unwrap_or_default();
        let house = names.iter().map(|name| name.parse()).collect::<Result<HouseRules, _>>()?;
        let die = Die::new(key(request, "die")?).ok_or("`die` must be from 1 to 6")?;
        let mut position = Position {
            stones: board.layout().fields(Tile::Stone),
            pawns: PerSeat::default(),
            waiting: PerSeat::default(),
            home: PerSeat::default(),
            to_move: seat(key(request, "seat")?)?,
            winner: None,
        };
        let mut totals = PerSeat::<u8>::default();
        for entry in key::<Vec<SeatEntry>>(request, "players")? {
            let seat = seat(entry.seat)?;
            let total = entry.pawns.len() + usize::from(entry.waiting) + usize::from(entry.home);
            if totals[seat] > 0 || total > MAX_PAWNS.into() {
                return Err(format!("`players`: seat {seat} is listed twice, or has more than {MAX_PAWNS} pawns"));
            }
            (totals[seat], position.waiting[seat], position.home[seat]) = (total as u8, entry.waiting, entry.home);
            for name in entry.pawns {
                let empty: Bitboard = board.plain() & !position.stones & !position.all_pawns();
                let field = Some(name.parse()?).filter(|&field| empty.contains(field));
                position.pawns[seat].insert(field.ok_or_else(|| format!("`players`: no pawn can stand on {name}"))?);
            }
        }
        let rules = Barricade::new(board, totals, house)?;
        if totals[position.to_move] == 0 {
            return Err(format!("`seat`: seat {} has no pawns", position.to_move));
        }
        position.winner = rules.seats().into_iter().find(|&seat| position.home[seat] >= rules.goal(seat));
        Ok((rules, position, die))
    }

    fn write_reply(&self, _: &Position, Move { from, to, stone }: Move) -> Value {
        json!({"from": from.to_string(), "to": to.to_string(), "stone": stone.map(|field| field.to_string())})
    }

    fn read_reply(&self, _: &Position, reply: &Value) -> Result<Move, String> {
        let field = |name| key::<&str>(reply, name)?.parse::<Field>();
        let stone = key::<Option<&str>>(reply, "stone")?.map(str::parse).transpose()?;
        Ok(Move { from: field("from")?, to: field("to")?, stone })
    }
}
