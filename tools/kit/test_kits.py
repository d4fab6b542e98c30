"""Checks the kits and their examples against the built programs. Run `cargo build --bins --examples` first."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import barricade_kit
import strateq_kit

KIT = Path(__file__).resolve().parent
ROOT = KIT.parents[1]
BUILT = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug"
BOARDS = ["--boards", ROOT / "tests/data/Boards"]


def run(program, *arguments):
    return subprocess.run([BUILT / program, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


def logged_game(program, players, *flags):
    """Plays one game, and returns its seed and a list of (turn number, request, reply)."""
    with tempfile.TemporaryDirectory() as folder:
        seats = [word for _ in range(players) for word in ("--player", "2")]
        run(program, "match", *seats, "--games", 1, "--no-resign", "--logs", folder, "--records", folder, *flags)
        record, log = (Path(folder, f"game-001.{kind}").read_text("utf-8") for kind in ("txt", "log"))
    turns = re.findall(r"^# turn (\d+).*\n> \w+: (.*)\n< \w+: (.*)", log, re.MULTILINE)
    return re.search(r"^seed (\d+)", record, re.MULTILINE)[1], [tuple(map(json.loads, turn)) for turn in turns]


class Strateq(unittest.TestCase):
    def check(self, depth, *flags):
        seed, turns = logged_game("strateq", 2, *flags)
        position = strateq_kit.Position(turns[0][1])
        self.assertEqual(
            strateq_kit.perft(position, depth), int(run("strateq", "perft", "--depth", depth, "--seed", seed, *flags))
        )
        played = 0
        for number, request, reply in turns:
            for _ in range(played + 1, number):
                position = position.after(None)
            names = ["TURN", "OWN", "NME", "OB", "SH", "XY", "ALF", "MONEY", "EMPDEAD", "quiet"]
            self.assertEqual([getattr(position, name) for name in names], [request[name] for name in names])
            self.assertCountEqual(position.moves(), map(self.move, request["moves"]))
            position, played = position.after(self.move(reply)), number
        self.assertTrue(position.is_over())

    @staticmethod
    def move(reply):
        origin, lands = (tuple(reply.get(key, ())) or None for key in ("from", "lands"))
        return strateq_kit.Move(
            reply["action"], origin, tuple(reply["to"]), reply["type"], None if lands == origin else lands
        )

    def test_every_army(self):
        for army in "original", "raid", "classic", "skirmish", "melee":
            self.check(3, "--army", army)

    def check_changed(self, army, *changes):
        text = run("strateq", "table", "--army", army)
        for old, new in changes:
            self.assertIn(old, text)
            text = text.replace(old, new)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "table").write_text(text)
            self.check(2, "--table", Path(folder, "table"))

    def test_rich_tables_of_odd_types(self):
        self.check_changed(
            "classic",
            ("money 10", "money 200"),
            ("straight 6", "line 3 through"),
            ("L       1", "L       4"),
            ("R       1", "R       2"),
            ("10      none", "10      line 1"),
            ("1x2 1x3", "2x2 0x3"),
        )
        self.check_changed("original", ("money 0", "money 200"), ("ships ram", "ships fire"), ("line 2", "walk 2x1"))

    def test_the_counts_of_another_implementation(self):
        cases, types = ROOT / "tests/data/strateq", run("strateq", "table").split("\nmoney")[0]
        for row in (cases / "perft.tsv").read_text().splitlines()[1:]:
            name, depth, count = row.split("\t")
            if depth == "2":
                with tempfile.TemporaryDirectory() as folder:
                    Path(folder, "table").write_text(f"{types}\n{(cases / name).read_text()}")
                    _, turns = logged_game("strateq", 2, "--table", Path(folder, "table"))
                self.assertEqual(strateq_kit.perft(strateq_kit.Position(turns[0][1]), 2), int(count), name)


class Barricade(unittest.TestCase):
    def test_every_count_of_perft_that_is_quick(self):
        rows = [line.split("\t") for line in (ROOT / "tests/data/perft.tsv").read_text().splitlines()[1:]]
        quick = [row for row in rows if int(row[4]) < 3_000_000]
        self.assertGreater(len(quick), 10)
        for board, pawns, rules, depth, count in quick:
            flags = [*BOARDS, "--board", board, "--pawns", pawns, *(["--rule", rules] if rules != "-" else [])]
            _, turns = logged_game("barricadewb", 4 - pawns.count("0"), *flags)
            start = barricade_kit.Position.from_request(turns[0][1])
            start = start._replace(seat=min(start.waiting))  # The first seat may have had to skip.
            self.assertEqual(barricade_kit.perft(start, int(depth)), int(count), flags)

    def test_whole_games_under_every_house_rule(self):
        for board, players, rules in [
            ("Classic", 4, "first-wins,safe-start"),
            ("Meadow", 3, "own-hits"),
            ("Doors", 2, "safe-start"),
        ]:
            _, turns = logged_game("barricadewb", players, *BOARDS, "--board", board, "--pawns", 3, "--rule", rules)
            position, played = barricade_kit.Position.from_request(turns[0][1]), turns[0][0] - 1
            for number, request, reply in turns:
                for _ in range(played + 1, number):
                    position = position.after(None)
                self.assertEqual(position[1:], barricade_kit.Position.from_request(request)[1:])
                steps = [
                    (step.origin, step.to, bool(position.stone_fields(step))) for step in position.steps(request["die"])
                ]
                self.assertCountEqual(
                    steps, [(move["from"], move["to"], move["lifts_stone"]) for move in request["moves"]]
                )
                move = barricade_kit.Move(reply["from"], reply["to"], reply["stone"])
                self.assertIn(move, position.moves(request["die"]))
                position, played = position.after(move), number
            self.assertEqual(position.winner, turns[-1][1]["seat"])


class Examples(unittest.TestCase):
    def test_each_is_short_keeps_the_rules_and_beats_level_1(self):
        for program, game, flags in [
            ("strateq", "strateq", ["--army", "raid", "--games", 6]),
            ("barricadewb", "barricade", ["--games", 40]),
        ]:
            python, rust = KIT / f"{game}_searcher.py", KIT / f"{game}_searcher.rs"
            for source, command in (
                (python, f"'{sys.executable}' -B '{python}'"),
                (rust, f"'{BUILT / 'examples' / rust.stem}'"),
            ):
                self.assertLess(len(source.read_text().splitlines()), 60)
                results = json.loads(
                    run(program, "match", "--json", "--player", f"exec:{command}", "--player", 1, *flags)
                )
                self.assertEqual(results["players"][0]["forfeits"], 0)
                self.assertGreater(results["players"][0]["score"], 0.5, source)

    def test_a_player_may_print_and_need_not_comment(self):
        for program, game, choose in [
            ("strateq", "strateq", "lambda position: print('Hm.', flush=True) or position.moves()[0]"),
            ("barricadewb", "barricade", "lambda position, die: print('Hm.') or position.moves(die)[0]"),
        ]:
            with tempfile.TemporaryDirectory() as folder:
                player = Path(folder, "player.py")
                player.write_text(
                    f"import sys\nsys.path.append({str(KIT)!r})\nfrom {game}_kit import serve\n"
                    f"print('Hello.')\nserve({choose})\n"
                )
                command = f"exec:'{sys.executable}' -BE '{player}'"
                results = run(program, "match", "--json", "--games", 2, "--logs", folder, "--player", command, "--player", 1)
                self.assertEqual(json.loads(results)["players"][0]["forfeits"], 0)
                self.assertIn("Hm.", Path(folder, "game-001.log").read_text("utf-8"))


if __name__ == "__main__":
    unittest.main()
