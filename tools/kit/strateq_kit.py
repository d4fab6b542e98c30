"""Strateq's rules for players written in Python, using the names in JIPsoft's notes. See docs/kits.md.

This file needs only Python 3.9. Copy it next to your player.
"""
from __future__ import annotations

import copy
import functools
import json
import os
import stat
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

Square = tuple[int, int]

EMPEROR, EMPRESS, DOCK, FACTORY = 6, 7, 13, 14
IMPERIALS = (EMPEROR, EMPRESS)
BUILDINGS = (DOCK, FACTORY)
EMPTY = 8  # An empty square in OB. Chips 1 to 4 are 9 to 12, and any value below 8 is a piece.
QUIET_LIMIT = 100
MONEY_LIMIT = 9999

# Maps a piece's size in squares to its parts, each as (x offset, y offset, FnWH value) from the top left square.
_PARTS = {1: [(0, 0, 0)], 2: [(0, 0, 1), (1, 0, 2)], 4: [(0, 0, 3), (1, 0, 3), (0, 1, 3), (1, 1, 3)]}


class Move(NamedTuple):
    """An action. A large piece is identified by its top left square."""

    action: str  # "move", "fight" or "build"
    origin: Square | None  # The square of the piece that acts; None for a build.
    to: Square  # The destination, the piece attacked, or the square of the new piece.
    type: int  # The type of the piece that acts or is bought.
    lands: Square | None = None  # Where an attacker advances to; None if it stays, and for the other actions.

    def reply(self) -> dict[str, Any]:
        return {"action": self.action, "from": self.origin, "to": self.to, "type": self.type, "lands": self.lands}


class Piece(NamedTuple):
    number: int
    type: int
    at: Square
    armour: int


class _Pattern(NamedTuple):
    lines: list[tuple[Square, list[Square]]]  # Each step's offset, with the offsets on its way that must be free.
    reach: int
    through: bool

    @staticmethod
    @functools.cache
    def read(text: str, player: int) -> _Pattern:
        style, *words = text.split()
        reach = int(words[0]) if words and words[0].isdigit() else 11
        paths = {"straight": [[(0, 1)]], "vertical": [[(0, 1)]], "diagonal": [[(1, 1)]],
                 "line": [[(0, 1)], [(1, 1)]]}.get(style, [])
        if style == "leap":
            paths, reach = [[(int(word[0]), int(word[2]))] for word in words], 1
        elif style == "walk":
            first, second = int(words[0][0]), int(words[0][2])
            paths, reach = [[(a + 1, 0) for a in range(first)] + [(first, b + 1) for b in range(second)]], 1
        turned = {tuple((p * (b if swap else a), q * (a if swap else b)) for a, b in path)
                  for path in paths for swap in (False, True) for p in (1, -1) for q in (1, -1)}
        lines = sorted((path[-1], list(path[:-1])) for path in turned
                       if (style != "vertical" or path[-1][0] == 0)
                       and ("forward" not in words or path[-1][1] == 2 * player - 1))
        return _Pattern(lines, reach, "through" in words)


class Position:
    """A request's variables as attributes. `after` returns a copy; MOVE, FIGHT and NEWPIECE work in place."""

    def __init__(self, request: dict[str, Any]) -> None:
        self.TURN: int = request["TURN"]
        self.OB: list[list[int]] = [list(column) for column in request["OB"]]
        self.SH: list[list[int]] = list(request["SH"])
        self.XY: list[list[int]] = list(request["XY"])
        self.ALF: list[list[int]] = list(request["ALF"])
        self.MONEY: list[int] = list(request["MONEY"])
        self.EMPDEAD: list[int] = list(request["EMPDEAD"])
        self.PRI: list[int] = request["PRI"]
        self.BOU: list[int] = request["BOU"]
        self.ARM: list[int] = request["ARM"]
        self.STR: list[int] = request["STR"]
        self.quiet: int = request["quiet"]
        self.time_ms: int | None = request.get("time_ms")
        self._parts = [_PARTS[squares] for squares in request["squares"]]
        # A missing key gets the same default as in a table file that omits that setting.
        attacks = request.get("attacks", request["patterns"])
        self._moves = [[_Pattern.read(text, player) for text in request["patterns"]] for player in (0, 1)]
        self._attacks = [[_Pattern.read(text, player) for text in attacks] for player in (0, 1)]
        self._makes: list[list[int]] = request.get("makes", [[]] * DOCK + [[2], [1, 4]])
        self._bonuses: list[int] = request.get("bonuses", [0] * 15)
        self._values: list[int] = [0, *request.get("values", [2, 4, 6, 8])]
        self._holding: bool = request.get("holding", True)
        self._advancing: bool = request.get("advancing", False)
        self._ships_ram: bool = request.get("ships") == "ram"

    # Methods for writing a search.

    def moves(self) -> list[Move]:
        """Returns every legal action: fights, then moves, then builds. The list is empty once the game is over."""
        if self.is_over():
            return []
        actions = [action for piece in self.pieces(self.TURN) for action in self.MOVEMENT(*piece.at)]
        return sorted(actions, key=lambda action: action.action != "fight") + list(self._builds())

    def after(self, move: Move | None) -> Position:
        """Returns the position after a legal action, or after a pass if `move` is None."""
        then = self.copy()
        then.quiet += 1
        if move is not None:
            if move.origin is None:
                then.MONEY[then.TURN] -= then.PRI[move.type]
                then.NEWPIECE(move.type, *move.to)
            elif move.action == "fight":
                then.FIGHT(*move.origin, *move.to, move.lands)
            else:
                then.MOVE(*move.origin, *move.to)
        then.TURN = 1 - then.TURN
        return then

    def copy(self) -> Position:
        twin = copy.copy(self)
        # The copies share the pairs inside SH, XY and ALF, so `_set` replaces a pair rather than changing it.
        twin.SH, twin.XY, twin.ALF = self.SH[:], self.XY[:], self.ALF[:]
        twin.OB, twin.MONEY, twin.EMPDEAD = [column[:] for column in self.OB], self.MONEY[:], self.EMPDEAD[:]
        return twin

    def winner(self) -> int | None:
        """Returns the player who has won, 0 or 1, or None if neither has."""
        return next((1 - player for player in (0, 1) if self.EMPDEAD[player] >= 2), None)

    def is_over(self) -> bool:
        return max(self.EMPDEAD) >= 2 or self.quiet >= QUIET_LIMIT

    def pieces(self, player: int) -> list[Piece]:
        return [Piece(n, sh[player] - 1, (xy[player] % 16, xy[player] // 16), self.ALF[n][player])
                for n, (sh, xy) in enumerate(zip(self.SH, self.XY)) if sh[player]]

    # The values, functions, procedures and routines named in JIPsoft's notes.

    @property
    def OWN(self) -> int:
        return 4 * self.TURN

    @property
    def NME(self) -> int:
        return 4 - self.OWN

    def FnIS(self, x: int, y: int) -> int:
        return self.OB[x][y] & 12

    def FnWH(self, x: int, y: int) -> int:
        return self.OB[x][y] & 3

    def WHATPIECE(self, x: int, y: int) -> int:
        """Returns the number of the piece that covers a square."""
        player = self.FnIS(x, y) // 4
        if player < 2:
            for n, (sh, xy) in enumerate(zip(self.SH, self.XY)):
                offset = x + 16 * y - xy[player]
                if sh[player] and offset in (0, 1, 16, 17)[:len(self._parts[sh[player] - 1])]:
                    return n
        raise ValueError(f"there is no piece on ({x}, {y})")

    def MOVEMENT(self, px: int, py: int) -> list[Move]:
        """Returns the fights and moves of the piece on a square, which may belong to either player."""
        player, piece = self._piece_on(px, py)
        fights = [Move("fight", piece.at, victim.at, piece.type, lands)
                  for victim, places in self._contacts(player, piece).items()
                  for lands in self._landings(piece, victim, places)]
        return fights + [Move("move", piece.at, to, piece.type) for to in self._destinations(player, piece)]

    def MOVE(self, px: int, py: int, qx: int, qy: int) -> None:
        """Moves a piece's top left square to (qx, qy), and collects chips and any bonus. The turn does not pass."""
        player, piece = self._piece_on(px, py)
        self._lift(player, piece)
        body = self._body(piece.type, qx, qy)
        self._earn(player, sum(self._values[self.OB[x][y] - EMPTY] for x, y in body))
        far_row = 11 * player
        if any(y == far_row for _, y in body) and all(y != far_row for _, y in self._body(piece.type, *piece.at)):
            self._earn(player, self._bonuses[piece.type])
        self._put(player, piece._replace(at=(qx, qy)))

    def FIGHT(self, px: int, py: int, ex: int, ey: int, lands: Square | None = None) -> None:
        """Makes the piece on (px, py) attack the one on (ex, ey). The turn does not pass.

        An attacker that kills and advances moves to `lands`, or to the first possible square if `lands` is None.
        """
        (player, attacker), (enemy, victim) = self._piece_on(px, py), self._piece_on(ex, ey)
        if lands is None and self._advancing and self.STR[attacker.type] >= victim.armour:
            lands = self._landings(attacker, victim, self._contacts(player, attacker).get(victim, []))[0]
        self.quiet = 0
        self._lift(enemy, victim)
        if victim.armour > self.STR[attacker.type]:
            self._put(enemy, victim._replace(armour=victim.armour - self.STR[attacker.type]))
        else:
            self._earn(player, self.BOU[victim.type])
            self.EMPDEAD[enemy] += victim.type in IMPERIALS
            if lands is not None:
                self.MOVE(px, py, *lands)

    def NEWPIECE(self, num: int, x: int, y: int) -> None:
        """Gives the player to move a piece of type `num`, without charging for it."""
        number = [pair[self.TURN] for pair in self.SH].index(0)
        self._put(self.TURN, Piece(number, num, (x, y), self.ARM[num]))

    # Private helpers that implement the rules.

    def _piece_on(self, x: int, y: int) -> tuple[int, Piece]:
        n, player = self.WHATPIECE(x, y), self.FnIS(x, y) // 4
        xy = self.XY[n][player]
        return player, Piece(n, self.SH[n][player] - 1, (xy % 16, xy // 16), self.ALF[n][player])

    def _body(self, num: int, x: int, y: int) -> list[Square]:
        return [(x + right, y + down) for right, down, _ in self._parts[num]]

    def _set(self, player: int, number: int, sh: int, xy: int, alf: int) -> None:
        for array, value in (self.SH, sh), (self.XY, xy), (self.ALF, alf):
            array[number] = [array[number][0], value] if player else [value, array[number][1]]

    def _put(self, player: int, piece: Piece) -> None:
        x, y = piece.at
        self._set(player, piece.number, piece.type + 1, x + 16 * y, piece.armour)
        for right, down, part in self._parts[piece.type]:
            self.OB[x + right][y + down] = 4 * player + part

    def _lift(self, player: int, piece: Piece) -> None:
        self._set(player, piece.number, 0, 0, 0)
        for x, y in self._body(piece.type, *piece.at):
            self.OB[x][y] = EMPTY

    def _earn(self, player: int, money: int) -> None:
        self.MONEY[player] = min(self.MONEY[player] + money, MONEY_LIMIT)

    def _is_held(self, player: int, piece: Piece) -> bool:
        return self._holding and len(self._parts[piece.type]) == 1 and any(
            self.FnIS(x, y) == 4 - 4 * player and self._piece_on(x, y)[1].type not in BUILDINGS
            for x, y in _around([piece.at]))

    def _trace(self, pattern: _Pattern, squares: list[Square],
               own: list[Square]) -> Iterator[tuple[Square, list[Square]]]:
        """Slides `squares` along each line of `pattern`. Yields every offset that stays on the board, with the
        occupied squares that they would cover there. The squares in `own` count as free."""
        def in_the_way(right: int, down: int) -> list[Square] | None:
            found = []
            for x, y in squares:
                x, y = x + right, y + down
                if not (0 <= x < 12 and 0 <= y < 12):
                    return None
                if self.OB[x][y] < EMPTY and (x, y) not in own:
                    found.append((x, y))
            return found

        for (right, down), via in pattern.lines:
            for far in range(1, pattern.reach + 1) if all(in_the_way(*place) == [] for place in via) else ():
                met = in_the_way(far * right, far * down)
                if met is None:
                    break
                yield (far * right, far * down), met
                if met and not pattern.through:
                    break

    def _destinations(self, player: int, piece: Piece) -> list[Square]:
        (x, y), body = piece.at, self._body(piece.type, *piece.at)
        shifts = () if self._is_held(player, piece) else self._trace(self._moves[player][piece.type], body, body)
        return list(dict.fromkeys((x + right, y + down) for (right, down), met in shifts if not met))

    def _contacts(self, player: int, piece: Piece) -> dict[Piece, list[Square]]:
        """Maps each enemy that `piece` can attack to the squares where its lines of attack would take `piece`."""
        (x, y), body = piece.at, self._body(piece.type, *piece.at)
        parts = [(body, body)] if self._ships_ram else [([square], []) for square in body]
        contacts: dict[Piece, list[Square]] = {}
        for squares, own in parts if self.STR[piece.type] else ():
            for (right, down), met in self._trace(self._attacks[player][piece.type], squares, own):
                if met and all(self.FnIS(*square) == 4 - 4 * player for square in met):
                    for square in met:
                        contacts.setdefault(self._piece_on(*square)[1], []).append((x + right, y + down))
        return contacts

    def _landings(self, attacker: Piece, victim: Piece, places: list[Square]) -> list[Square | None]:
        if not self._advancing or self.STR[attacker.type] < victim.armour:
            return [None]
        cleared = self._body(attacker.type, *attacker.at) + self._body(victim.type, *victim.at)
        free = [place for place in sorted(set(places), key=lambda place: place[::-1])
                if all(0 <= x < 12 and 0 <= y < 12 and (self.OB[x][y] >= EMPTY or (x, y) in cleared)
                       for x, y in self._body(attacker.type, *place))]
        return [*free] or [None]

    def _builds(self) -> Iterator[Move]:
        pieces = self.pieces(self.TURN)
        yards = {size: _around([square for piece in pieces if size in self._makes[piece.type]
                                for square in self._body(piece.type, *piece.at)]) for size in _PARTS}
        for num, parts in enumerate(self._parts):
            if 0 < self.PRI[num] <= self.MONEY[self.TURN] and len(pieces) < len(self.SH):
                for at in sorted({(x - right, y - down) for x, y in yards[len(parts)] for right, down, _ in parts}):
                    if all(0 <= x < 12 and 0 <= y < 12 and self.OB[x][y] == EMPTY for x, y in self._body(num, *at)):
                        yield Move("build", None, at, num)


def _around(squares: list[Square]) -> set[Square]:
    return {(x + right, y + down) for x, y in squares for right in (-1, 0, 1) for down in (-1, 0, 1)
            if 0 <= x + right < 12 and 0 <= y + down < 12}


def perft(position: Position, depth: int) -> int:
    """Counts the ways to play `depth` turns, as `strateq perft` does."""
    if depth == 0 or position.is_over():
        return 1
    moves: list[Move | None] = [*position.moves()] or [None]
    return len(moves) if depth == 1 else sum(perft(position.after(move), depth - 1) for move in moves)


def serve(choose: Callable[[Position], Move | tuple[Move, str]]) -> None:
    """Runs the player protocol. `choose` takes the position, and returns a move or (move, comment).

    Anything that the player prints goes to standard error, so that it is not mistaken for a reply.
    """
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    for line in sys.stdin:
        answer = choose(Position(json.loads(line)))
        if not isinstance(answer, tuple):
            raise TypeError(f"choose must return a move, or a move and a comment, but returned {answer!r}")
        move, comment = (answer, "") if isinstance(answer, Move) else answer
        sys.stdout.flush()
        print(json.dumps({**move.reply(), "comment": comment}), file=replies, flush=True)


def _is_pipe(descriptor: int) -> bool:
    return stat.S_IFMT(os.fstat(descriptor).st_mode) in (stat.S_IFIFO, stat.S_IFSOCK)


# If both streams are pipes, the game has probably started this player. Redirect `print` at import, so that output from
# before `serve` is not mistaken for a reply either.
if _is_pipe(0) and _is_pipe(1):
    sys.stdout = sys.stderr
