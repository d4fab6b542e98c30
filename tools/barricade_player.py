#!/usr/bin/env python3
"""A Barricade player to copy and improve; docs/competition.md explains the requests.

    barricadewb match --player "exec:python3 barricade_player.py" --player 1
"""
import json
import sys

FIELDS = [column + str(row) for row in range(1, 17) for column in "abcdefghijklmnop"]


def distance(a, b):
    """Steps from one field to another if no wall were in the way. Following the paths would play better."""
    return abs(ord(a[0]) - ord(b[0])) + abs(int(a[1:]) - int(b[1:]))


def choose(request):
    tiles = dict(zip(FIELDS, "".join(request["board"])))  # "d14": " ", "+", "#", "*" or a seat's digit
    exits = [field for field in FIELDS if tiles[field] == "*"]
    pawns = {field for player in request["players"] for field in player["pawns"]}
    rivals = {field for player in request["players"] if player["seat"] != request["seat"] for field in player["pawns"]}

    def to_go(field):
        return min(distance(field, goal) for goal in exits)

    def worth(move):  # Progress is good, and so are a rival sent back and a pawn brought home.
        return to_go(move["from"]) - to_go(move["to"]) + 5 * (move["to"] in rivals) + 20 * (move["to"] in exits)

    move = max(request["moves"], key=worth)  # Every listed move is legal, and there is at least one.
    reply = {"from": move["from"], "to": move["to"]}
    if move["lifts_stone"]:  # The stone needs an empty field. The one that our pawn leaves counts.
        empty = [field for field in FIELDS if tiles[field] == " " and (field not in pawns or field == move["from"])]
        reply["stone"] = max(empty, key=to_go)  # Far from the exits. In front of a rival would be nastier.
    return reply


# One request a line, one reply a line. Anything else that you print belongs on sys.stderr.
for line in sys.stdin:
    print(json.dumps(choose(json.loads(line))), flush=True)
