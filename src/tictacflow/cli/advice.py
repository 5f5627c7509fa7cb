"""`tictacflow hint`, `tictacflow review` and `tictacflow analyse`."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from tictacflow import records
from tictacflow.cli.options import (
    Encoding,
    GameName,
    Json,
    Line,
    Marks,
    Moves,
    Rows,
    Seconds,
    Size,
    game_from,
    labels_for,
    start_from,
)
from tictacflow.core.position import parse_start
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import counted

GameNumber = Annotated[
    int | None, typer.Option("--game", metavar="N", min=1, help="Take only game N of the file.")
]


def hint(
    game: GameName,
    moves: Moves = None,
    size: Size = None,
    line: Line = None,
    marks: Marks = None,
    seconds: Seconds = 1,
    lines: Annotated[int, typer.Option(metavar="N", help="Show the N best moves.")] = 1,
    threads: Annotated[int, typer.Option(metavar="N", help="Search on N cores.")] = 1,
    as_json: Json = False,
    rows: Rows = None,
) -> None:
    """Suggest a move on any board, and say why."""
    start = start_from(game, size, line, marks)
    labels = labels_for(start.rules, rows, as_json, game)
    played = game_from(start, moves, labels)
    from tictacflow import coach
    from tictacflow.console.advice import show_hint

    show_hint(played, coach.hint(played, seconds, lines=lines, threads=threads), labels, as_json)


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Games, in any format we read.")],
    number: GameNumber = None,
    seconds: Seconds = 1,
    as_json: Json = False,
    rows: Rows = None,
    encoding: Encoding = None,
) -> None:
    """Go through recorded games, and explain each move that changed the result."""
    games = _numbered_games(file, number, encoding)
    from tictacflow.console.advice import show_review

    show_review(games, seconds, lambda rules: labels_for(rules, rows, as_json), as_json)


def analyse(
    source: Annotated[
        str,
        typer.Argument(metavar="FILE|GAME", help="A file of games, a game's name, or a position."),
    ],
    moves: Moves = None,
    number: GameNumber = None,
    size: Size = None,
    line: Line = None,
    marks: Marks = None,
    seconds: Seconds = 1,
    rows: Rows = None,
    encoding: Encoding = None,
) -> None:
    """Step through a game, try other moves, and see the best lines."""
    from tictacflow.console.analysis import AnalysisBoard

    if not _names_a_file(source):
        if number:
            raise TicTacFlowError("--game chooses from a file, and no file was given")
        start = start_from(source, size, line, marks)
        labels = labels_for(start.rules, rows, game=source)
        game = game_from(start, moves, labels)
        AnalysisBoard(records.Record(game), len(game.moves), seconds, labels).run()
        return
    if moves or (size, line, marks) != (None, None, None):
        raise TicTacFlowError("a file gives its own rules and moves, so it takes only --game")
    record, *others = _numbered_games(Path(source), number, encoding).values()
    if others:
        print(f"This is game 1 of {len(others) + 1:,}. Choose another with --game.")
    AnalysisBoard(record, 0, seconds, labels_for(record.game.rules, rows)).run()


def _names_a_file(source: str) -> bool:
    """Tell whether an argument is no game or position, but a file or at least looks like one."""
    try:
        parse_start(source)
    except TicTacFlowError:
        return os.path.exists(source) or bool(re.search(r"\.[A-Za-z]{3}$", source))  # noqa: PTH110
    return False


def _numbered_games(
    file: Path, number: int | None, encoding: str | None
) -> dict[int, records.Record]:
    games = dict(enumerate(records.read(file, encoding), start=1))
    if number is None:
        return games
    if number not in games:
        raise TicTacFlowError(
            f"there is no game {number}: the file has {counted(len(games), 'game')}"
        )
    return {number: games[number]}
