#!/usr/bin/env python3
"""A Barricade player that looks two turns ahead: its own move, and the next seat's best answer to each roll."""
from barricade_kit import Move, Position, serve


def lead(position: Position, me: int) -> int:
    """Returns the number of steps by which seat `me` leads its best rival."""
    to_go = position.board.steps_to_exit
    longest = max(to_go.values())
    progress = {seat: (longest + 20) * home + 1000 * (seat == position.winner) for seat, home in position.home.items()}
    for field, seat in position.pawns.items():
        progress[seat] += longest - to_go.get(field, longest)
    return progress.pop(me) - max(progress.values())


def outlook(position: Position, me: int) -> float:
    """Returns the lead of `me` after the next seat's best pawn move, averaged over the six rolls."""
    return sum(min((lead(position.after(step), me) for step in position.steps(die)), default=lead(position, me))
               for die in range(1, 7)) / 6


def candidates(position: Position, step: Move) -> list[Move]:
    """Returns the moves to try for `step`. A stone can go to many fields, so only the six nearest a rival are tried."""
    fields = position.stone_fields(step)
    if not fields:
        return [step]
    rivals = position.board.steps_from(field for field, seat in position.pawns.items() if seat != position.seat)
    return [step._replace(stone=field) for field in sorted(fields, key=lambda field: rivals.get(field, 999))[:6]]


def choose(position: Position, die: int) -> tuple[Move, str]:
    moves = [move for step in position.steps(die) for move in candidates(position, step)]
    rated = {move: outlook(position.after(move), position.seat) for move in moves}
    best = max(moves, key=lambda move: rated[move])
    return best, f"I expect to lead by {rated[best]:.1f} steps."


if __name__ == "__main__":
    serve(choose)
