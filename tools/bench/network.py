#!/usr/bin/env python3
"""Measures a network game's move latency and idle CPU use: python3 tools/bench/network.py

It needs a release build, Xvfb and xdotool. A host and two guests play on loopback, each in its own window.
"""

import json
import os
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from rig import Seat, write_board

MOVES = 45
IDLE_SECONDS = 20


def delays(seats: list[Seat], mover: Seat) -> list[float]:
    """Makes a move, and returns how many seconds after the mover's screen each other screen changes."""
    mover.xdotool("key", "Tab").wait()
    time.sleep(0.2)
    pictures = {seat: seat.screen[:] for seat in seats}
    changed: dict[Seat, float] = {}
    with mover.xdotool("key", "Return"):
        deadline = time.perf_counter() + 5
        while len(changed) < len(seats):
            now = time.perf_counter()
            if now > deadline:
                raise SystemExit("a move was not seen")
            changed.update({seat: now for seat in seats if seat not in changed and seat.screen[:] != pictures[seat]})
            time.sleep(0.0005)
    return [changed[seat] - changed[mover] for seat in seats if seat is not mover]


def processor_seconds(seat: Seat) -> float:
    tasks = Path(f"/proc/{seat.game.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def main() -> None:
    with ExitStack() as stack:
        os.chdir(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ["PULSE_SERVER"] = "unix:/nowhere"
        # The first field that Tab offers is the one furthest from the exit, so that nobody wins.
        write_board("1              *", "", "2              *", "", "3              *")
        players = ["--player", "human", "--player", "guest", "--player", "guest", "--pawns", "1"]
        seats = [Seat(stack, "host", "Boards", *players, "--host", "127.0.0.1:0", "--play")]
        invitation = json.loads(next(Path("host/network").iterdir()).read_text())["host"]["invitation"]
        seats += [Seat(stack, name, "--join", invitation, "--name", name) for name in ("Anna", "Ben")]
        for seat in seats:
            seat.xdotool("key", "ctrl+4", "c").wait()
        found: list[float] = []
        for move in range(MOVES):
            time.sleep(4.5 if move == 0 else 1)
            found += [1000 * delay for delay in delays(seats, seats[move % len(seats)])]
        print(f"a move is seen elsewhere: median {statistics.median(found):.0f} ms, latest {max(found):.0f} ms later")
        time.sleep(2)
        before = [processor_seconds(seat) for seat in seats]
        time.sleep(IDLE_SECONDS)
        shares = [f"{(processor_seconds(seat) - then) / IDLE_SECONDS:.2%}" for seat, then in zip(seats, before)]
        print("waiting, of a core: host {}, guests {} and {}".format(*shares))


if __name__ == "__main__":
    main()
