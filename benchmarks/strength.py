"""Matches in the arena: `best` against other engines, and each level against the one below."""

import argparse
import os
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from tictacflow import Cell, Mark, Rules
from tictacflow.arena.standings import Standings
from tictacflow.arena.tournament import Result, Tournament
from tictacflow.core.levels import LEVELS
from tictacflow.grading.entrants import find_bots
from tictacflow.records import read_openings

GOMOKU = Rules.parse("gomoku")
MCTS = str(Path(__file__).with_name("openspiel_mcts.py"))


def report(
    rules: Rules,
    pair: Sequence[str],
    openings: Sequence[Sequence[Cell]],
    options: argparse.Namespace,
) -> None:
    """Play a match, and print a row of the table from the first bot's side."""
    ours, theirs = bots = find_bots(pair, rules)
    standings, lost_as_first = Standings(bots), 0

    def count(result: Result) -> None:
        nonlocal lost_as_first
        standings.add(result)
        lost_as_first += result.bots[Mark.X] == ours and result.record.result == "O"

    Tournament(rules, bots, options.games, options.time, options.seed, openings).play(
        options.jobs, count
    )
    rows = {standing.bot: standing for standing in standings.ranked()}
    row = rows[ours.name]
    print(
        f"| `{rules.name}` | `{ours.name}` | {theirs.name} | {row.wins}, {row.draws}, {row.losses} "
        f"| {row.score:.1%} ± {row.margin:.1%} | lost as X: {lost_as_first}; "
        f"forfeits: {row.forfeits} and {rows[theirs.name].forfeits}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", type=Path)
    parser.add_argument("engines", nargs="*", help="Gomocup executables")
    parser.add_argument("--mcts", action="store_true", help="also play OpenSpiel's MCTS")
    parser.add_argument("--levels", action="store_true", help="also play the levels")
    parser.add_argument("--games", type=int, default=96)
    parser.add_argument("--time", type=float, default=0.1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    openings = read_openings(options.openings, GOMOKU)
    for engine in options.engines:
        report(GOMOKU, ("best", engine), openings, options)
    if options.mcts:
        os.environ["MCTS_SECONDS"] = str(options.time)
        report(GOMOKU, ("best", MCTS), openings, options)
        report(Rules.parse("7x7k4"), ("best", MCTS), [()], options)
    for lower, higher in pairwise(LEVELS if options.levels else ()):
        report(GOMOKU, (higher, lower), openings, options)


if __name__ == "__main__":
    main()
