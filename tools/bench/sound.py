#!/usr/bin/env python3
"""Measures how far sound lags the picture, and thread wake-ups during silence: python3 tools/bench/sound.py

It needs a release build, Xvfb, xdotool and PulseAudio. The game runs on a private display and sound server. Each
key press rolls the die. The picture is read from Xvfb's framebuffer, and the sound from the null sink's monitor.
"""

import os
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from rig import Seat, output_of, start, write_board

THROWS = 40


def read_waiting(pipe: int) -> bytes:
    try:
        return os.read(pipe, 1 << 20)
    except BlockingIOError:
        return b""


def delay(seat: Seat, monitor: int) -> float:
    """Rolls the die, and returns the seconds from the first changed pixel to the first non-silent sample."""
    while read_waiting(monitor):
        pass
    picture = seat.screen[:]
    seen = heard = None
    with seat.xdotool("key", "space"):
        deadline = time.perf_counter() + 5
        while seen is None or heard is None:
            now = time.perf_counter()
            if now > deadline:
                raise SystemExit("the die was not seen" if seen is None else "the die was not heard")
            if seen is None and seat.screen[:] != picture:
                seen = now
            if heard is None and any(read_waiting(monitor)):
                heard = now
            time.sleep(0.0005)
    return heard - seen


def wakings_of_other_threads(pid: int) -> int:
    statuses = [task / "status" for task in Path(f"/proc/{pid}/task").iterdir() if task.name != str(pid)]
    lines = [line for status in statuses for line in status.read_text().splitlines()]
    return sum(int(line.split()[1]) for line in lines if "ctxt_switches" in line)


def main() -> None:
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        socket = home / "socket"
        os.chdir(home)
        os.environ.update(HOME=str(home), XDG_RUNTIME_DIR=str(home), PULSE_SERVER=f"unix:{socket}")
        start(stack, "pulseaudio", "-n", "--exit-idle-time=-1", "-L", "module-null-sink norewinds=1",
              "-L", f"module-native-protocol-unix socket={socket}")
        time.sleep(2)
        monitor = output_of(start(stack, "parec", "--device=null.monitor", "--format=s16le", "--latency-msec=5"))
        os.set_blocking(monitor, False)
        # No pawn can ever move on this board, so the die is the only thing that is seen or heard.
        write_board("123333333*")
        seat = Seat(stack, "game", "Boards", "--player", "1", "--player", "1", "--play")
        delays = []
        for _ in range(THROWS):
            for _ in range(12):
                time.sleep(0.1)
                read_waiting(monitor)
            delays.append(1000 * delay(seat, monitor))
        print(f"sound after picture: median {statistics.median(delays):.0f} ms, latest {max(delays):.0f} ms")
        time.sleep(2)
        before = wakings_of_other_threads(seat.game.pid)
        time.sleep(10)
        wakings = wakings_of_other_threads(seat.game.pid) - before
        print(f"wakings of all threads but the window's in 10 s of silence: {wakings}")


if __name__ == "__main__":
    main()
