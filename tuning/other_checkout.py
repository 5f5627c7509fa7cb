"""Lets another checkout of the project play in a duel, so that changes to the code can be tested.

It runs this file in a process of its own, with its own `tictacflow`, and answers a line at a time.
"""

import json
import os
import subprocess
import sys
from dataclasses import astuple
from pathlib import Path

from tictacflow import Position
from tictacflow.engine import Limits, Line, Request, Searcher
from tictacflow.support.deadline import Deadline


class OtherCheckout:
    """Searches as a `Searcher` does."""

    def __init__(self, folder: Path, weights: Path | None) -> None:
        self._process = subprocess.Popen(
            [sys.executable, __file__, *filter(None, [weights])],
            env={**os.environ, "PYTHONPATH": str(folder / "src")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._process.stdout.readline()  # It has loaded.

    def search(self, request: Request) -> Line:
        positions = [each.notation for each in (request.position, *request.drawn)]
        question = positions, request.limits.nodes, request.deadline.left, request.seed
        print(json.dumps(question), file=self._process.stdin, flush=True)
        return Line(*json.loads(self._process.stdout.readline()))


def main() -> None:
    searcher = Searcher(*map(Path, sys.argv[1:]))
    print(flush=True)
    for question in sys.stdin:
        positions, nodes, seconds, seed = json.loads(question)
        position, *drawn = map(Position.parse, positions)
        limits, deadline = Limits(nodes=nodes), Deadline.after(seconds)
        request = Request(position, limits, deadline, seed, hurry=True, drawn=drawn)
        print(json.dumps(astuple(searcher.search(request))), flush=True)


if __name__ == "__main__":
    main()
