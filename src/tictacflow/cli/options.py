"""The arguments that several commands share, and how they become rules and positions."""

import math
import re
from dataclasses import replace
from typing import Annotated

import typer

from tictacflow.core import Game, Labels, Position, Rules
from tictacflow.core.position import is_position, parse_start
from tictacflow.support.errors import RulesError, TicTacFlowError
from tictacflow.support.text import quoted

GAME_HELP = (
    "classic, flow, vanish, gomoku, standard, renju, a name such as 5x5k4 or 4x4k3-flow3, "
    'or a position in quotes, such as "classic X1O/1X1/3 O".'
)

GameName = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP, show_default=False)]
Moves = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[MOVE]...", help="The moves so far, such as b2 a1.", show_default=False
    ),
]
Size = Annotated[str | None, typer.Option("--size", metavar="N|WxH", help="Board size.")]
Line = Annotated[int | None, typer.Option("--line", metavar="K", help="Marks in a row that win.")]
Marks = Annotated[
    int | None, typer.Option("--marks", metavar="N", help="Marks that each player keeps.")
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="Repeat the same games.")]
Plain = Annotated[
    bool,
    typer.Option(
        "--plain", envvar="TICTACFLOW_PLAIN", help="Talk line by line, as suits a screen reader."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")]
Rows = Annotated[
    bool | None,
    typer.Option(
        "--rows-from-bottom/--rows-from-top",
        help="Where row 1 is; at the bottom in standard and renju.",
        show_default=False,
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The file's encoding, such as gbk, if odd."),
]
FileRules = Annotated[
    str | None,
    typer.Option("--rules", metavar="GAME", help="The rules of a file that doesn't state its own."),
]

_SIZE = re.compile(r"\s*([0-9]{1,6})(?:\s*[x\N{MULTIPLICATION SIGN}]\s*([0-9]{1,6}))?\s*", re.I)


def positive_seconds(seconds: float | None) -> float | None:
    """Check the value of a `--time` option."""
    if seconds is not None and not 0 < seconds < math.inf:
        raise TicTacFlowError(f"--time must be a number of seconds above 0, not {seconds:g}")
    return seconds


Seconds = Annotated[
    float,
    typer.Option("--time", metavar="S", help="Seconds for each move.", callback=positive_seconds),
]


def rules_from(game: str, size: str | None, line: int | None, marks: int | None) -> Rules:
    """Return the rules of `game`, adjusted by `--size`, `--line` and `--marks`."""
    start = start_from(game, size, line, marks)
    if start != start.rules.start():
        raise RulesError(f"this command takes no position: give only the game, {start.rules.name}")
    return start.rules


def start_from(game: str, size: str | None, line: int | None, marks: int | None) -> Position:
    """Return the position that GAME stands for: a quoted one, or a game's empty board."""
    start = parse_start(game)
    rules = _adjusted(start.rules, size, line, marks)
    if rules == start.rules:
        return start
    if start != start.rules.start(start.turn):
        raise RulesError("a position names its own rules: leave out --size, --line and --marks")
    return rules.start(start.turn)


def labels_for(rules: Rules, rows: bool | None, as_json: bool = False, game: str = "") -> Labels:
    """Return how a command names cells. JSON, and a position given as `game`, are a program's."""
    if as_json and rows:
        raise TicTacFlowError("--json counts rows from the top, so leave out --rows-from-bottom")
    if rows is None and (as_json or is_position(game)):
        return Labels(rules)
    return Labels.of(rules, rows)


def game_from(start: Position, moves: list[str] | None, labels: Labels) -> Game:
    """Play out `MOVE...`, which may be separate, joined by commas, or run together."""
    from tictacflow.records.moves import replay, split_moves

    played = Game(start.rules, start=start)
    for move in split_moves(" ".join(moves or [])):
        replay(played, move, labels, labels)
    return played


def _adjusted(base: Rules, size: str | None, line: int | None, marks: int | None) -> Rules:
    width, height = base.width, base.height
    if size is not None:
        sides = _SIZE.fullmatch(size)
        if sides is None:
            raise RulesError(f"--size must look like 5 or 7x6, not {quoted(size)}")
        width, height = int(sides[1]), int(sides[2] or sides[1])
    k = base.k if line is None else line
    style, kept = (base.style, base.marks) if marks is None else (base.style or "flow", marks)
    return replace(base, width=width, height=height, k=k, style=style, marks=kept)
