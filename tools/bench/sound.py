#!/usr/bin/env python3
"""How long a sound follows its picture, and what silence costs: python3 tools/bench/sound.py

It needs a release build, Xvfb, xdotool and PulseAudio. The game runs on a display and a sound server of its own. Each
key press starts the die tumbling; the picture is watched in Xvfb's memory, and the sound at the null sink's monitor.
"""

import mmap
import os
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[2] / "target/release/barricadewb"
THROWS = 40


def start(stack: ExitStack, *command: str) -> "subprocess.Popen[bytes]":
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0)
    stack.callback(process.wait)
    stack.callback(process.terminate)
    return process


def output_of(process: "subprocess.Popen[bytes]") -> int:
    assert process.stdout
    return process.stdout.fileno()


def read_waiting(pipe: int) -> bytes:
    try:
        return os.read(pipe, 1 << 20)
    except BlockingIOError:
        return b""


def delay(screen: mmap.mmap, monitor: int) -> float:
    """Throws the die, and gives the seconds from the first changed pixel to the first sample that is not silent."""
    while read_waiting(monitor):
        pass
    picture = screen[:]
    seen = heard = None
    with subprocess.Popen(["xdotool", "key", "space"]):
        deadline = time.perf_counter() + 5
        while seen is None or heard is None:
            now = time.perf_counter()
            if now > deadline:
                raise SystemExit("the die was not seen" if seen is None else "the die was not heard")
            if seen is None and screen[:] != picture:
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
        xvfb = start(stack, "Xvfb", "-displayfd", "1", "-screen", "0", "320x256x24", "-fbdir", ".", "-nolisten", "tcp")
        os.environ["DISPLAY"] = ":" + os.read(output_of(xvfb), 10).decode().strip()
        start(stack, "pulseaudio", "-n", "--exit-idle-time=-1", "-L", "module-null-sink norewinds=1",
              "-L", f"module-native-protocol-unix socket={socket}")
        time.sleep(2)
        monitor = output_of(start(stack, "parec", "--device=null.monitor", "--format=s16le", "--latency-msec=5"))
        os.set_blocking(monitor, False)
        # Nobody can ever move on this board, so that the die is all there is to see and hear.
        Path("Boards").write_text("$Skips\n123333333*######\n" + "################\n" * 15)
        game = start(stack, str(PROGRAM), "Boards", "--home", ".", "--player", "1", "--player", "1", "--play", "--scale", "1")
        time.sleep(2)
        subprocess.run(["xdotool", "search", "--class", "barricadewb", "windowfocus"], check=True)
        with open("Xvfb_screen0", "rb") as file:
            screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        delays = []
        for _ in range(THROWS):
            for _ in range(12):
                time.sleep(0.1)
                read_waiting(monitor)
            delays.append(1000 * delay(screen, monitor))
        print(f"sound after picture, {THROWS} throws: median {statistics.median(delays):.0f} ms, latest {max(delays):.0f} ms")
        time.sleep(2)
        before = wakings_of_other_threads(game.pid)
        time.sleep(10)
        print(f"wakings of all threads but the window's in 10 s of silence: {wakings_of_other_threads(game.pid) - before}")


if __name__ == "__main__":
    main()
