"""`tictacflow solve`: who wins a position, how fast, and by which moves."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tictacflow.cli import options

Each = Annotated[bool, typer.Option("--each", help="Give the value of every move.")]
Limit = Annotated[
    float | None,
    typer.Option(
        "--time",
        metavar="S",
        help="Give up after this many seconds.",
        callback=options.positive_seconds,
    ),
]
Csv = Annotated[
    Path | None,
    typer.Option("--csv", metavar="FILE", help="Save every position of a small game as CSV."),
]
Proof = Annotated[
    Path | None,
    typer.Option("--proof", metavar="FILE", help="Save a strategy that proves the value."),
]


def solve(
    game: options.GameName,
    moves: options.Moves = None,
    each: Each = False,
    seconds: Limit = None,
    as_json: options.Json = False,
    csv: Csv = None,
    size: options.Size = None,
    line: options.Line = None,
    marks: options.Marks = None,
    proof: Proof = None,
    rows: options.Rows = None,
) -> None:
    """Find the exact result of perfect play."""
    from tictacflow.coach.solving import SolverWithEngine
    from tictacflow.console import solution as screen
    from tictacflow.console.proof import require_free, save_proof
    from tictacflow.solver import COLUMNS, require_exportable, rows_from
    from tictacflow.support.deadline import Deadline, OutOfTimeError
    from tictacflow.support.spreadsheet import CsvFile

    start = options.start_from(game, size, line, marks)
    labels = options.labels_for(start.rules, rows, as_json, game)
    position = options.game_from(start, moves, labels).position
    if csv:
        require_exportable(position)
    csv_file = CsvFile(csv, COLUMNS) if csv else None
    if proof:
        require_free(proof)

    with screen.progress() as watch:
        deadline = Deadline.after(seconds)
        deadline.report = watch
        solver = SolverWithEngine(deadline)
        solution = solver.solve(position)
        each_move = solver.solve_moves(position) if each else None
        table = None
        if csv_file:
            with suppress(OutOfTimeError):
                table = list(rows_from(position, deadline))
        best_line = () if as_json else solver.best_line(position, solution)

    if as_json:
        screen.show_json(position, solution, each_move)
    else:
        screen.show(position, solution, each_move, best_line, seconds, labels)
    if csv_file:
        if table is not None:
            csv_file.write(table)
        screen.show_export(str(csv), table)
    if proof and not save_proof(proof, position, solution.value, deadline):
        raise typer.Exit(1)
    answers = [solution, *(each_move or {}).values()]
    if any(answer.value == "unknown" for answer in answers) or (csv and table is None):
        raise typer.Exit(1)
