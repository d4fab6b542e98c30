#!/usr/bin/env python3
"""Makes the pictures in docs/pictures by playing the two games through --script.

Usage: cargo build --release && tools/pictures.py [FOLDER OF THE PROGRAMS]     (needs Pillow)
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "target/release"
PICTURES = ROOT / "docs/pictures"
SCALE = 2
FRAMES_A_SHOT = 2


class Game:
    """A running program, and the film that is being made of it."""

    def __init__(self, command):
        program, *flags = command.split()
        self.process = subprocess.Popen(
            [PROGRAMS / program, *flags, "--script", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.folder = tempfile.TemporaryDirectory()
        self.film = None
        self.pointer = (200, 150)

    def do(self, *lines):
        """Runs script lines, and returns the status after them."""
        print(*lines, "status", sep="\n", file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def shot(self):
        path = Path(self.folder.name, "shot.png")
        self.do(f"shot {path}")
        return Image.open(path).convert("RGB").resize((320 * SCALE, 256 * SCALE), Image.NEAREST)

    def save(self, name):
        self.shot().quantize(32, dither=Image.Dither.NONE).save(PICTURES / name, optimize=True)

    def wait(self, frames):
        if self.film is None:
            return self.do(f"wait {frames}")
        for _ in range(frames // FRAMES_A_SHOT):
            self.do(f"wait {FRAMES_A_SHOT}")
            self.film.append(self.shot())
        return self.do()

    def click(self, field, button="left"):
        """Glides to a Barricade field as a hand would, and clicks it."""
        (x, y), goal = self.pointer, (12 + 13 * (ord(field[0]) - ord("a")), 17 + 13 * int(field[1:]))
        for step in range(1, 9):
            part = 1 - (1 - step / 8) ** 2
            self.do(f"move {round(x + (goal[0] - x) * part)} {round(y + (goal[1] - y) * part)}")
            self.wait(FRAMES_A_SHOT)
        self.pointer = goal
        self.wait(8)
        return self.do(f"click field {field} {button}")

    def hint(self):
        """The fields that the hint names."""
        return re.findall(r"\b[a-p]\d+\b", self.do("key h")["says"][1])

    def until_my_move(self):
        while (status := self.wait(10))["waiting_for"] != "move" and not status["over"]:
            pass
        return status


def film():
    """A human who takes every hint plays three computers. A twin game gives the hints, to keep them off the film."""
    command = "barricadewb --player human --player 8 --player 11 --player 15 --pawns 2 --seed 5 --play"
    game, twin = Game(command), Game(command)
    for both in (game, twin):
        both.do("click gadget Confirm", "key ctrl+3")
    for own_turn in range(9):
        if own_turn == 4:
            game.film = []
        for both in (game, twin):
            both.until_my_move()
            both.wait(24)
        if own_turn == 6:
            game.save("table.png")
        origin, target, *stone = twin.hint()
        twin.do(*(f"click field {field}" for field in [origin, target, *stone]))
        if game.click(target)["waiting_for"] == "pawn":
            game.click(origin)
        for field in stone:
            game.wait(14)
            game.click(field)
    first, *rest = game.film
    first.save(PICTURES / "play.gif", save_all=True, append_images=rest, duration=20 * FRAMES_A_SHOT, loop=0)


def review():
    """The human takes the first move on offer now and then, so that there is something to criticise."""
    game = Game("barricadewb --player human --player 7 --seed 3 --play")
    game.do("click gadget Confirm")
    while not (status := game.until_my_move())["over"]:
        game.wait(10)
        first = status["moves"][0]
        slips = status["turn"] % 6 == 4 and not first["lifts_stone"]
        game.do(*(f"click field {field}" for field in ([first["from"], first["to"]] if slips else game.hint())))
    game.do("wait 60", "click gadget Review", "move 280 200")
    game.save("review.png")


def evening():
    """Two people who always climb play three games against two computers."""
    with tempfile.TemporaryDirectory() as home:
        players = "--player Żófia=human --player Anna=human --player 1 --player 3"
        game = Game(f"barricadewb --home {home} --board Orchard {players} --seed 6 --play")
        game.do("click gadget Confirm")
        for nth in range(3):
            while not (status := game.until_my_move())["over"]:
                game.wait(10)
                move = min(status["moves"], key=lambda m: int(m["to"][1:]) - int(m["from"][1:]))
                if game.do(f"click field {move['from']}", f"click field {move['to']}")["waiting_for"] == "stone":
                    game.do("key tab", "key return")
            game.do("move 319 255", "wait 80")
            if status["winner"] <= 2:
                game.save("ending.png")
            game.do("wait 200", "click gadget Again" if nth < 2 else "click gadget New")
        for name, lines in [("games", ["key ctrl+g"]), ("ladder", ["key esc", "key ctrl+d"]),
                            ("player", ["key esc", "click gadget Name 2", "move 215 135"])]:
            game.do(*lines, "wait 2")
            game.save(f"{name}.png")


def still(name, command, *lines):
    game = Game(command)
    game.do(*lines)
    game.save(name)


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    film()
    review()
    evening()
    still("workbench.png", f"barricadewb --play --disk {ROOT}/tests/data/disks/partitioned.hdf.gz", "key ctrl+m",
          "open icon Prefs", "open icon Palette", "key ctrl+up", "key ctrl+m", "move 150 4", "press left", "move 150 204")
    still("invitation.png", "barricadewb --player Anna=human --player guest --player 7 --play", "wait 1")
    still("requester.png", "barricadewb", "move 30 250")
    still("editor.png", "barricadewb --board Ziggurat", "key ctrl+e", "move 150 120")
    still("strateq.png", "strateq --player 4 --player 4+ --play", *["key space"] * 27, "wait 50")
