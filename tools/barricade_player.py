#!/usr/bin/env python3
"""A Barricade player to copy and improve; docs/competition.md explains the requests."""
import json
import sys

FIELDS = [column + str(row) for row in range(1, 17) for column in "abcdefghijklmnop"]


def steps_to_exit(tiles):
    """How far each field is from the nearest exit, if only walls were in the way."""
    queue = [field for field in FIELDS if tiles[field] == "*"]
    steps = dict.fromkeys(queue, 0)
    for field in queue:  # It grows as we go: a breadth-first search.
        for across, down in (0, -1), (1, 0), (0, 1), (-1, 0):
            near = chr(ord(field[0]) + across) + str(int(field[1:]) + down)
            if tiles.get(near, "#") != "#" and near not in steps:
                steps[near] = steps[field] + 1
                queue.append(near)
    return steps


def choose(request):
    tiles = dict(zip(FIELDS, "".join(request["board"])))  # "d14": " ", "+", "#", "*" or a seat's digit
    pawns = {field: player["seat"] for player in request["players"] for field in player["pawns"]}
    rivals = [field for field in pawns if pawns[field] != request["seat"]]
    to_go = steps_to_exit(tiles)

    def worth(move):  # Progress is good, and so are a rival sent back and a pawn brought home.
        return to_go[move["from"]] - to_go[move["to"]] + 5 * (move["to"] in rivals) + 20 * (tiles[move["to"]] == "*")

    move = max(request["moves"], key=worth)  # Every listed move is legal, and there is at least one.
    reply = {"from": move["from"], "to": move["to"]}
    if move["lifts_stone"]:  # The stone needs an empty field. The one that our pawn leaves counts.
        empty = [field for field in FIELDS if tiles[field] == " " and (field not in pawns or field == move["from"])]
        reply["stone"] = max(empty, key=lambda field: to_go.get(field, 0))  # In front of a rival would be nastier.
    return reply


# One request a line, one reply a line. Anything else that you print belongs on sys.stderr.
for line in sys.stdin:
    print(json.dumps(choose(json.loads(line))), flush=True)
