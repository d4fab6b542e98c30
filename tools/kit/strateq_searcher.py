#!/usr/bin/env python3
"""A Strateq player that looks two turns ahead: its own action, and the enemy's best answer."""
from strateq_kit import IMPERIALS, Move, Position, serve

WIN = 100_000


def score(position: Position, me: int) -> int:
    """Returns the lead of `me` in money, armour weighted by piece value, and nearness to an enemy Imperial."""
    if position.winner() is not None:
        return WIN if position.winner() == me else -WIN
    armies = [position.pieces(0), position.pieces(1)]
    totals = [15 * money for money in position.MONEY]
    for player in 0, 1:
        prey = [piece.at for piece in armies[1 - player] if piece.type in IMPERIALS]
        for _, kind, (x, y), armour in armies[player]:
            totals[player] += armour * (60 if kind in IMPERIALS else 10 + 3 * position.PRI[kind])
            if position.PRI[kind]:
                totals[player] += 2 * (22 - min(abs(x - px) + abs(y - py) for px, py in prey))
    return totals[me] - totals[1 - me]


def choose(position: Position) -> tuple[Move, str]:
    me = position.TURN
    # Trying the most promising actions first lets the search cut the others off early.
    moves = sorted(position.moves(), key=lambda move: -score(position.after(move), me))
    best, expected = moves[0], -2 * WIN
    for move in moves:
        then = position.after(move)
        worst = score(then, me)
        for answer in then.moves() if worst > expected else []:
            worst = min(worst, score(then.after(answer), me))
            if worst <= expected:
                break
        if worst > expected:
            best, expected = move, worst
    return best, f"I expect {expected:+}."


if __name__ == "__main__":
    serve(choose)
