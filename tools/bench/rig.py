"""Shared helpers for the benchmarks that run the game on a private X display and watch its pixels."""

import mmap
import os
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

PROGRAM = str(Path(__file__).resolve().parents[2] / "target/release/barricadewb")


def start(stack: ExitStack, *command: str) -> "subprocess.Popen[bytes]":
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0)
    stack.callback(process.wait)
    stack.callback(process.terminate)
    return process


def output_of(process: "subprocess.Popen[bytes]") -> int:
    assert process.stdout
    return process.stdout.fileno()


def write_board(*top: str) -> None:
    rows = [row.ljust(16, "#") for row in [*top, *[""] * 16][:16]]
    Path("Boards").write_text("$Benchmark\n" + "\n".join(rows))


class Seat:
    """The game running at scale 1 on its own X server, with the data folder `name`. `screen` maps the pixels."""

    def __init__(self, stack: ExitStack, name: str, *arguments: str) -> None:
        Path(name).mkdir()
        xvfb = start(stack, "Xvfb", "-displayfd", "1", "-screen", "0", "320x256x24", "-fbdir", name, "-nolisten", "tcp")
        self.display = "DISPLAY=:" + os.read(output_of(xvfb), 10).decode().strip()
        self.game = start(stack, "env", self.display, PROGRAM, "--home", name, "--scale", "1", *arguments)
        time.sleep(1)
        self.xdotool("search", "--class", "barricadewb", "windowfocus").wait()
        with open(Path(name, "Xvfb_screen0"), "rb") as file:
            self.screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def xdotool(self, *arguments: str) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(["env", self.display, "xdotool", *arguments])
