#!/usr/bin/env python3
"""A Strateq player to copy and improve; docs/strateq-players.md explains the requests.

    strateq match --player "exec:python3 strateq_player.py" --player 1
"""
import json
import sys

IMPERIALS = (6, 7)  # The Emperor and the Empress. Whoever loses both has lost.


def choose(request):
    enemy = 1 - request["TURN"]
    # SH holds a piece's type plus 1, or 0 for no piece; XY holds x + 16 * y.
    prey = [(xy[enemy] % 16, xy[enemy] // 16)
            for sh, xy in zip(request["SH"], request["XY"]) if sh[enemy] - 1 in IMPERIALS]

    def to_go(square):
        return min(abs(square[0] - x) + abs(square[1] - y) for x, y in prey)

    def worth(move):  # This looks no further than the action itself. Asking what can hit back would play better.
        if move["action"] == "fight":
            return 20 + request["BOU"][move["target_type"]] + 10 * move["kills"]
        if move["action"] == "build":
            return move["price"]
        if move["type"] in IMPERIALS:  # They stay at home while anybody else can move.
            return -20
        return 2 * move["pays"] + to_go(move["from"]) - to_go(move["to"])

    return max(request["moves"], key=worth)  # Every listed action is legal, and there is at least one.


# One request a line, one reply a line. Anything else that you print belongs on sys.stderr.
for line in sys.stdin:
    print(json.dumps(choose(json.loads(line))), flush=True)
