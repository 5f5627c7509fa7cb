"""What `tictacflow solve` shows: its progress, and then the answer."""

import json
import time
from collections.abc import Callable, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager

from rich.progress import BarColumn, TaskProgressColumn, TimeElapsedColumn
from rich.text import Text

from tictacflow.console.output import remarks, results
from tictacflow.console.progress import bars
from tictacflow.core import Cell, Game, Labels, Mark, Position
from tictacflow.core.picture import lay_out
from tictacflow.core.rules import describe
from tictacflow.service.wording.results import of_game, with_best_play
from tictacflow.solver import Solution, solution_by_book
from tictacflow.support.deadline import Step
from tictacflow.support.text import counted, quoted

Moves = Mapping[Cell, Solution]

_LABELS = {
    "win": ("W", "green"),
    "draw": ("D", "yellow"),
    "loss": ("L", "red"),
    "unknown": ("?", "dim"),
}
_FIRST_LOG_SECONDS = 5


@contextmanager
def progress() -> Iterator[Callable[[Step], None]]:
    """Yield what shows each step: as a bar on a terminal, and elsewhere as ever rarer lines."""
    console = remarks()
    bar = bars("{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    # Rich can't take a bar's total away again, so there is one bar of each kind.
    endless, measured = (bar.add_task("", total=total, visible=False) for total in (None, 1))
    started, log_after = time.monotonic(), _FIRST_LOG_SECONDS

    def watch(step: Step) -> None:
        nonlocal log_after
        if step.forecast:
            console.print(step.forecast, soft_wrap=True)
        if console.is_interactive:
            bar.update(endless, description=step.task, visible=step.share is None)
            bar.update(
                measured,
                description=step.task,
                completed=min(step.share or 0, 0.99),  # A full bar would stop its clock.
                visible=step.share is not None,
            )
        elif time.monotonic() - started > log_after:
            log_after *= 2
            console.print(step.task + ("" if step.share is None else f": {step.share:.0%}"))

    with bar:
        yield watch


def show_json(position: Position, solution: Solution, moves: Moves | None) -> None:
    """Print the answer for a program to read."""
    answer: dict[str, object] = {
        "game": str(position.rules),
        "turn": position.turn,
        "value": solution.value,
        "plies": solution.plies,
        "best": solution.best,
    }
    if moves is not None:
        answer["moves"] = {
            move: {"value": result.value, "plies": result.plies} for move, result in moves.items()
        }
    print(json.dumps(answer))


def show(
    position: Position,
    solution: Solution,
    moves: Moves | None,
    line: Sequence[Cell],
    seconds: float | None,
    labels: Labels,
) -> None:
    """Print the rules, the board, the verdict and a best line."""
    console = results()
    console.print(f"{position.rules.name}: {' '.join(describe(position.rules))}\n")
    console.print(_board(position, moves or {}, labels), soft_wrap=True)
    for note in _key(position, moves or {}):
        console.print(note, style="dim")
    console.print(f"\n{_verdict(position, solution, seconds, labels)}", style="bold")
    if solution_by_book(position):
        console.print("This comes from the book. --proof writes out all that stands behind it.")
    if line:
        console.print(
            f"Best line: {labels.names(line)}{'' if position.play(*line).outcome else ' ...'}"
        )


def show_export(path: str, rows: Sized | None) -> None:
    """Say what became of the CSV file."""
    name = quoted(path, 200)
    if rows is None:
        remarks().print(f"The time ran out, so {name} was not written.", soft_wrap=True)
    else:
        remarks().print(f"Saved {counted(len(rows), 'position')} in {name}.", soft_wrap=True)


def _verdict(position: Position, solution: Solution, seconds: float | None, labels: Labels) -> str:
    if position.outcome:
        return f"The game is over. {of_game(Game(position.rules, start=position), labels)}."
    mover = position.turn
    if solution.value == "unknown":
        if seconds is None:
            return (
                f"{mover} to move: unknown. No short proof was found; --time allows a long search."
            )
        return f"{mover} to move: unknown. The answer takes more than {seconds:g} s to find."
    return f"{mover} to move: {with_best_play(mover, solution, labels)}."


def _board(position: Position, moves: Moves, labels: Labels) -> Text:
    symbols = [_label(position, cell, moves.get(cell)) for cell in position.rules.cells]
    gap = " " if max(map(len, symbols)) == 1 else "  "
    pieces = lay_out([Text(gap) + symbol for symbol in symbols], labels.columns, labels.rows)
    return Text.assemble(*((it, "dim") if isinstance(it, str) else it for it in pieces))


def _label(position: Position, cell: Cell, solution: Solution | None) -> Text:
    label = Text()
    if mark := position[cell]:
        label.append(mark.lower() if cell == position.vanishing(mark) else str(mark), "bold")
    if solution:
        letter, colour = _LABELS[solution.value]
        label.append(f"{':' if mark else ''}{letter}{solution.plies or ''}", colour)
    return label or Text(".", "dim")


def _key(position: Position, moves: Moves) -> Iterator[str]:
    if moves:
        unknown = ", ? is unknown" * any(one.value == "unknown" for one in moves.values())
        yield f"\nFor {position.turn}: W wins, D draws, L loses{unknown}."
    if any(one.plies for one in moves.values()):
        yield "A number counts the plies (moves by either player) to the end."
    if any(position.vanishing(mark) for mark in Mark):
        yield ("" if moves else "\n") + "A mark in lower case is the next to vanish."
