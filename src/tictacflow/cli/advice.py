"""`tictacflow hint` and `tictacflow review`."""

from pathlib import Path
from typing import Annotated

import typer

from tictacflow import records
from tictacflow.cli.options import (
    GameName,
    Json,
    Line,
    Marks,
    Moves,
    Seconds,
    Size,
    game_from,
)


def hint(
    game: GameName,
    moves: Moves = None,
    size: Size = None,
    line: Line = None,
    marks: Marks = None,
    seconds: Seconds = 1,
    as_json: Json = False,
) -> None:
    """Suggest a move on any board, and say why."""
    position = game_from(game, moves, size, line, marks).position
    from tictacflow.console.advice import show_hint

    show_hint(position, seconds, as_json)


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Games, in any format we read.")],
    seconds: Seconds = 1,
    as_json: Json = False,
) -> None:
    """Go through recorded games, and mark each move that changed the result."""
    games = records.read(file)
    from tictacflow.console.advice import show_review

    show_review(games, seconds, as_json)
