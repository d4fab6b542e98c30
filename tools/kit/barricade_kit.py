"""Barricade's rules for players written in Python. docs/kits.md explains them.

This file needs only Python 3.9. Copy it next to your player. Fields are identified by name, such as "d14".
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

FIELDS = [column + str(row) for row in range(1, 17) for column in "abcdefghijklmnop"]


class Move(NamedTuple):
    origin: str  # The pawn's field, or a start field for a waiting pawn.
    to: str
    stone: str | None = None  # Where to put the stone, if the move lifts one.

    def reply(self) -> dict[str, Any]:
        return {"from": self.origin, "to": self.to, "stone": self.stone}


class Board:
    """The layout and house rules, which stay the same throughout a game."""

    def __init__(self, rows: list[str], rules: list[str]) -> None:
        self.rules = frozenset(rules)
        self.tiles = {field: tile.replace("+", " ") for field, tile in zip(FIELDS, "".join(rows)) if tile != "#"}
        self.neighbours = {field: [near for near in _beside(field) if near in self.tiles] for field in self.tiles}
        self.steps_to_exit = self.steps_from(field for field, tile in self.tiles.items() if tile == "*")
        starts = [field for field, tile in self.tiles.items() if tile.isdigit()]
        self.starts = {
            seat: [field for field in starts if self.tiles[field] == str(seat) and field in self.steps_to_exit]
            for seat in (1, 2, 3, 4)
        }
        near_start = self.steps_from(starts) if "safe-start" in self.rules else {}
        self.stone_ground = [
            field for field, tile in self.tiles.items() if tile == " " and near_start.get(field, 4) > 3
        ]

    def steps_from(self, fields: Iterable[str]) -> dict[str, int]:
        """Returns each field's distance from the nearest of `fields`, ignoring stones and pawns."""
        steps = dict.fromkeys(fields, 0)
        queue = list(steps)
        for field in queue:  # A breadth-first search: the queue grows during the loop.
            for near in self.neighbours[field]:
                if near not in steps:
                    steps[near] = steps[field] + 1
                    queue.append(near)
        return steps


def _beside(field: str) -> list[str]:
    column, row = ord(field[0]), int(field[1:])
    return [chr(column + right) + str(row + down) for right, down in ((0, -1), (-1, 0), (1, 0), (0, 1))]


class Position(NamedTuple):
    """The state of a game. A position is never modified: `after` returns a new one."""

    board: Board
    seat: int  # The seat to move.
    stones: frozenset[str]
    pawns: dict[str, int]  # Maps each occupied field to the seat of its pawn.
    waiting: dict[int, int]  # The number of waiting pawns of each seat that takes part.
    home: dict[int, int]
    winner: int | None = None

    @staticmethod
    def from_request(request: dict[str, Any]) -> Position:
        players = request["players"]
        return Position(
            Board(request["board"], request["rules"]),
            request["seat"],
            frozenset(field for field, tile in zip(FIELDS, "".join(request["board"])) if tile == "+"),
            {field: player["seat"] for player in players for field in player["pawns"]},
            {player["seat"]: player["waiting"] for player in players},
            {player["seat"]: player["home"] for player in players},
        )

    def steps(self, die: int) -> list[Move]:
        """Returns every legal pawn move, without stone placements. The list is empty once the game is won."""
        if self.winner is not None:
            return []
        origins = sorted(field for field, seat in self.pawns.items() if seat == self.seat)
        origins += self.board.starts[self.seat] if self.waiting[self.seat] else []
        may_hit_own = "own-hits" in self.board.rules
        return [
            Move(origin, to)
            for origin in origins
            for to in sorted(set(self._ends([origin], die)))
            if self.board.tiles[to] in " *" and (may_hit_own or self.pawns.get(to) != self.seat)
        ]

    def stone_fields(self, step: Move) -> list[str]:
        """Returns the fields for the stone that `step` lifts. The list is empty if it lifts none or none is free."""
        if step.to not in self.stones:
            return []
        return [
            field
            for field in self.board.stone_ground
            if field not in self.stones and (field not in self.pawns or field == step.origin)
        ]

    def moves(self, die: int) -> list[Move]:
        """Returns every legal move. A step that lifts a stone appears once for each field that the stone can go to."""
        return [
            move
            for step in self.steps(die)
            for move in [step._replace(stone=field) for field in self.stone_fields(step)] or [step]
        ]

    def after(self, move: Move | None) -> Position:
        """Returns the position after a legal move, or after a skip if `move` is None.

        If the move lifts a stone but does not place it, the stone leaves the board.
        """
        seats = sorted(self.waiting)
        then = self._replace(seat=seats[(seats.index(self.seat) + 1) % len(seats)])
        if move is None:
            return then
        pawns, waiting = dict(self.pawns), dict(self.waiting)
        if pawns.pop(move.origin, None) is None:
            waiting[self.seat] -= 1
        if self.board.tiles[move.to] == "*":
            has_won = "first-wins" in self.board.rules or not waiting[self.seat] and self.seat not in pawns.values()
            home = {**self.home, self.seat: self.home[self.seat] + 1}
            return then._replace(pawns=pawns, waiting=waiting, home=home, winner=self.seat if has_won else None)
        if move.to in pawns:
            waiting[pawns[move.to]] += 1
        pawns[move.to] = self.seat
        stones = self.stones - {move.to} | ({move.stone} if move.stone else set())
        return then._replace(stones=stones, pawns=pawns, waiting=waiting)

    def _ends(self, path: list[str], steps_left: int) -> Iterator[str]:
        """Yields the end of every walk that continues `path`. A walk passes no stone and visits no field twice."""
        for near in self.board.neighbours[path[-1]]:
            if near in path:
                continue
            if steps_left == 1:
                yield near
            elif near not in self.stones:
                yield from self._ends([*path, near], steps_left - 1)


def perft(position: Position, depth: int) -> int:
    """Counts the ways to play `depth` turns, as `barricadewb perft` does."""
    if depth == 0 or position.winner is not None:
        return 1
    skip: list[Move | None] = [None]
    moves = [move for die in range(1, 7) for move in position.moves(die) or skip]
    return len(moves) if depth == 1 else sum(perft(position.after(move), depth - 1) for move in moves)


def serve(choose: Callable[[Position, int], Move | tuple[Move, str]]) -> None:
    """Runs the player protocol. `choose` takes the position and the roll, and returns a move or (move, comment).

    Anything that the player prints goes to standard error, so that it is not mistaken for a reply.
    """
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    for line in sys.stdin:
        request = json.loads(line)
        answer = choose(Position.from_request(request), request["die"])
        move, comment = (answer, "") if isinstance(answer, Move) else answer
        sys.stdout.flush()
        print(json.dumps({**move.reply(), "comment": comment}), file=replies, flush=True)
