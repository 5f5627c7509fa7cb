"""`tictacflow hint`, `tictacflow review` and `tictacflow analyse`."""

import os
import re
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tictacflow import records
from tictacflow.cli.options import (
    Encoding,
    FileRules,
    GameName,
    Json,
    Line,
    Marks,
    Moves,
    Plain,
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
    rules: FileRules = None,
    encoding: Encoding = None,
    plain: Plain = False,
) -> None:
    """Go through recorded games, and explain each move that changed the result."""
    games = _numbered(records.read(file, encoding, rules), number)
    from tictacflow.console.advice import show_review
    from tictacflow.console.analysis import review_games
    from tictacflow.console.choice import terminal_for
    from tictacflow.console.terminal import Quit

    terminal = terminal_for(plain or as_json)
    labels = partial(labels_for, rows=rows, as_json=as_json)
    if not terminal.is_screen:
        show_review(games, seconds, labels, as_json)
        return
    with suppress(Quit, EOFError):
        terminal.run(partial(review_games, terminal, games, seconds, labels))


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
    rules: FileRules = None,
    encoding: Encoding = None,
    plain: Plain = False,
) -> None:
    """Step through a game, try other moves, and see the best lines."""
    from tictacflow.console.analysis import AnalysisBoard
    from tictacflow.console.choice import terminal_for
    from tictacflow.console.study import Study, StudyFile

    terminal = terminal_for(plain)
    if _names_a_file(source):
        if moves or (size, line, marks) != (None, None, None):
            raise TicTacFlowError("a file gives its own rules and moves, so it takes only --game")
        found, index = records.read(Path(source), encoding, rules), (number or 1) - 1
        (record,) = _numbered(found, index + 1).values()
        if len(found) > 1 and not number:
            terminal.say(f"This is game 1 of {len(found):,}. Choose another with --game.")
        for warning in record.warnings if terminal.is_screen else ():
            terminal.complain(warning)
        study, file = Study(record), StudyFile(Path(source), found, index)
        labels = labels_for(record.game.rules, rows)
    elif number or rules:
        raise TicTacFlowError(
            f"{'--game' if number else '--rules'} is for a file, and none was given"
        )
    else:
        start = start_from(source, size, line, marks)
        labels = labels_for(start.rules, rows, game=source)
        game = game_from(start, moves, labels)
        study, file = Study(records.Record(game), len(game.moves)), StudyFile()
    with suppress(EOFError):
        terminal.run(AnalysisBoard(terminal, study, seconds, labels, file).run)


def _names_a_file(source: str) -> bool:
    """Tell whether an argument is no game or position, but a file or at least looks like one."""
    try:
        parse_start(source)
    except TicTacFlowError:
        return os.path.exists(source) or bool(re.search(r"\.[A-Za-z]{3}$", source))  # noqa: PTH110
    return False


def _numbered(found: list[records.Record], number: int | None) -> dict[int, records.Record]:
    """Return the games that were asked for, and say what was assumed in reading them."""
    games = dict(enumerate(found, start=1))
    if number and number not in games:
        raise TicTacFlowError(
            f"there is no game {number}: the file has {counted(len(games), 'game')}"
        )
    games = {number: games[number]} if number else games
    for warning in dict.fromkeys(it for record in games.values() for it in record.warnings):
        print(warning, file=sys.stderr)
    return games
