"""`tictacflow puzzle`."""

from typing import Annotated

import typer

from tictacflow.cli.options import (
    GAME_HELP,
    Json,
    Line,
    Marks,
    Plain,
    Rows,
    Size,
    labels_for,
    start_from,
)
from tictacflow.support.errors import TicTacFlowError


def puzzle(
    game: Annotated[str, typer.Argument(metavar="[GAME]", help=GAME_HELP)] = "classic",
    moves: Annotated[
        int | None, typer.Option(metavar="N", help="Win in N moves; by default they grow longer.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat the same puzzles.")] = None,
    count: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=1000, help="Print N puzzles, and their answers."),
    ] = None,
    size: Size = None,
    line: Line = None,
    marks: Marks = None,
    as_json: Json = False,
    rows: Rows = None,
    plain: Plain = False,
) -> None:
    """Solve puzzles: win in so many moves."""
    from tictacflow.coach.puzzles import Puzzle, make_puzzles
    from tictacflow.coach.puzzles.puzzle import check_moves
    from tictacflow.console.choice import terminal_for
    from tictacflow.console.puzzles import PuzzleSession, print_sheet

    start, given = start_from(game, size, line, marks), None
    labels = labels_for(start.rules, rows, as_json)
    if moves is not None:
        check_moves(moves)
    if start != start.rules.start():
        if moves is None or count:
            raise TicTacFlowError("a position is one puzzle: give it --moves, and no --count")
        given = Puzzle(start, moves)
        given.hint()  # Refuses a position that holds no such win.
    if count or as_json:
        made = [given] if given else make_puzzles(start.rules, count or 1, moves, seed=seed)
        print_sheet(made, count or 1, labels, as_json)
    else:
        PuzzleSession(terminal_for(plain), labels).run(moves, seed, given)
