#!/usr/bin/env python3
"""Measures how light the game is, from outside: in a real window under Xvfb, and over a 10,000-turn game.

Usage: tools/bench/window.py target/release/barricadewb     (Linux; needs Xvfb and libXtst)
"""

import ctypes as c
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

PROGRAM = os.path.abspath(sys.argv[1])
SCALE = 3

X, XTEST = c.CDLL("libX11.so.6"), c.CDLL("libXtst.so.6")
X.XOpenDisplay.restype = X.XGetImage.restype = c.c_void_p
X.XDefaultRootWindow.restype = X.XGetPixel.restype = c.c_ulong


class Display:
    """An X server with no window manager, whose size is the game's, so that the window fills it."""

    def __init__(self):
        size = f"{320 * SCALE}x{256 * SCALE}x24"
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.name = ":" + self.server.stdout.readline().strip()
        self.x = c.c_void_p(X.XOpenDisplay(self.name.encode()))

    def pixel(self, x, y):
        root = c.c_ulong(X.XDefaultRootWindow(self.x))
        image = c.c_void_p(X.XGetImage(self.x, root, x * SCALE + 1, y * SCALE + 1, 1, 1, c.c_ulong(0xFFFFFF), 2))
        colour = X.XGetPixel(image, 0, 0)
        X.XDestroyImage(image)
        return colour

    def move(self, x, y):
        XTEST.XTestFakeMotionEvent(self.x, 0, x * SCALE + 1, y * SCALE + 1, c.c_ulong(0))
        X.XFlush(self.x)

    def button(self, number, down):
        XTEST.XTestFakeButtonEvent(self.x, number, down, c.c_ulong(0))
        X.XFlush(self.x)

    def time_to_change(self, x, y, act):
        """Milliseconds from `act` until the pixel is another colour."""
        before, start = self.pixel(x, y), time.perf_counter()
        act()
        while self.pixel(x, y) == before:
            assert time.perf_counter() - start < 5, "the screen did not change"
            time.sleep(0.0005)
        return 1000 * (time.perf_counter() - start)


@contextmanager
def game(display, *flags):
    """The running program, and the milliseconds to its first frame."""
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "DISPLAY": display.name, "XDG_DATA_HOME": home}
        started = []
        launch = lambda: started.append(subprocess.Popen([PROGRAM, "--scale", str(SCALE), *flags], env=env, cwd=home))
        try:
            yield started, display.time_to_change(280, 15, launch)
        finally:
            for process in started:
                process.terminate()
                process.wait()
            time.sleep(0.1)


def cpu_seconds(pid):
    """Of the thread that draws the frames."""
    with open(f"/proc/{pid}/schedstat") as stat:
        return int(stat.read().split()[0]) / 1e9


def megabytes(pid):
    with open(f"/proc/{pid}/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmRSS")) / 1024


def report(what, samples):
    slow = sum(sample > 40 for sample in samples)
    print(f"{what}: median {statistics.median(samples):.0f} ms, worst {max(samples):.0f} ms,",
          f"{slow} of {len(samples)} over two frames")


def start_up(display):
    times = []
    for _ in range(20):
        with game(display) as (_, first_frame):
            times.append(first_frame)
    report("first frame", times)


def waiting_and_clicking(display):
    with game(display, "--play", "--seed", "1") as ([process], _):
        time.sleep(2)
        before = cpu_seconds(process.pid)
        time.sleep(10)
        print(f"waiting: {10 * (cpu_seconds(process.pid) - before):.2f}% of a core, {megabytes(process.pid):.0f} MB")
        display.move(10, 15)
        time.sleep(0.1)
        times = []
        for _ in range(50):
            # The close gadget sinks, and sliding off it cancels the click.
            times.append(display.time_to_change(2, 11, lambda: display.button(1, True)))
            display.move(100, 15)
            display.button(1, False)
            display.move(10, 15)
            time.sleep(random.uniform(0.1, 0.8))
        report("a click shows", times)


def thinking(display):
    with game(display, "--play", "--seed", "1", "--pawns", "8", *["--player", "15"] * 4):
        display.move(150, 245)
        time.sleep(1)
        display.button(3, True)
        display.button(3, False)
        times = []
        for step in range(1000):
            x = 180 + 40 * (step % 2)
            times.append(display.time_to_change(x + 2, 14, lambda: display.move(x, 12)))
            time.sleep(random.uniform(0.01, 0.03))
        report("the pointer follows while four of level 15 play", times)


def long_game():
    """Pawns circle for ever here, because no roll can carry them over the start fields to the exit."""
    rows = ["1      23333333*", " ###### ########", "        ########"] + ["#" * 16] * 13
    with tempfile.TemporaryDirectory() as folder:
        with open(f"{folder}/Boards", "w") as boards:
            boards.write("\n".join(["$Endless", *rows]))
        flags = "Boards --player 1 --player 1 --play --record game --script -".split()
        process = subprocess.Popen([PROGRAM, *flags], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        for _ in range(10):
            before = cpu_seconds(process.pid)
            print("key space\nwait 1\n" * 1000 + "status", file=process.stdin, flush=True)
            turn = json.loads(process.stdout.readline())["turn"]
            if turn in (2000, 10000):
                cost = 1000 * (cpu_seconds(process.pid) - before)
                print(f"turns {turn - 999} to {turn}: {cost:.0f} microseconds a turn, {megabytes(process.pid):.1f} MB")
        process.communicate()


if __name__ == "__main__":
    screen = Display()
    try:
        start_up(screen)
        waiting_and_clicking(screen)
        thinking(screen)
    finally:
        screen.server.terminate()
    long_game()
