"""Grades on the screen: their progress, one bot's mistakes as boards, or a class's table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn

from tictacflow.arena import cs50
from tictacflow.console.output import results
from tictacflow.console.progress import bars
from tictacflow.console.standings import show_fault, table_of_bots
from tictacflow.grading.exam import Exam
from tictacflow.grading.marks import Failure, Grade
from tictacflow.support.text import counted


class GradingProgress:
    """A bar for the class, and one for each bot that is being graded, with its faults so far."""

    def __init__(self, bars: Progress, bots: int) -> None:
        self._bars = bars
        self._bots = bots
        self._done = 0
        self._class = bars.add_task("Graded", total=bots, note="", visible=bots > 1)
        self._running: dict[str, TaskID] = {}

    def show(self, grade: Grade) -> None:
        """Show how far a bot has got."""
        total = len(cs50.every_board()) if grade.is_cs50 else None
        if grade.bot not in self._running:
            self._running[grade.bot] = self._bars.add_task(grade.bot, total=total, note="")
        faults = [f"{name} is faulty" for name in grade.faulty_functions][:1]
        note = ", ".join(
            [f"{grade.positions - grade.right:,} of {grade.positions:,} wrong", *faults]
        )
        is_running = grade.positions != total and not grade.stopped
        task = self._running[grade.bot]
        self._bars.update(task, completed=grade.positions, note=note, visible=is_running)

    def finish(self, grade: Grade) -> None:
        """Count a bot as graded."""
        if grade.bot in self._running:
            self._bars.remove_task(self._running.pop(grade.bot))
        self._done += 1
        self._bars.update(self._class, advance=1, note=f"{self._done} of {self._bots}")


@contextmanager
def grading_progress(bots: int) -> Iterator[GradingProgress]:
    """Show the progress of grading, if standard error is a terminal."""
    name, note = (
        TextColumn(f"{{task.{it}}}", markup=False) for it in ("description", "fields[note]")
    )
    with bars(name, BarColumn(20), TimeElapsedColumn(), note) as shown:
        yield GradingProgress(shown, bots)


def show_grade(exam: Exam, grade: Grade) -> None:
    """Print each faulty function, the shortest failing games, and then the verdict."""
    console = results()
    for name, failure in grade.faulty_functions.items():
        console.print(f"{name} is faulty:\n")
        _show_failure(failure, [])
    if grade.failures and grade.positions:
        console.print("The shortest games that go wrong:\n")
    for failure in grade.failures:
        _show_failure(
            failure, list(map(exam.labels.name, failure.question.right if failure.question else []))
        )

    _show_flags([grade])
    console.print(f"{_scope(exam, [grade])}\n{grade.bot} {grade.verdict}.", soft_wrap=True)


def show_class(exam: Exam, grades: Sequence[Grade], enrolled: int) -> None:
    """Print each bot's first problem, and then the table."""
    console = results()
    for grade in grades:
        if grade.problem:
            console.print(f"{grade.bot}: {grade.problem}", soft_wrap=True)
    if any(grade.problem for grade in grades):
        console.print("The pages that --feedback writes show the boards.\n")

    _show_flags(grades)
    console.print(_scope(exam, grades), soft_wrap=True)
    has_functions = any(grade.functions for grade in grades)
    table = table_of_bots(
        ["positions", "right", "percent", "score", "result"] + ["functions"] * has_functions
    )
    for grade in grades:
        shares = ("" if it is None else f"{it:.1f}" for it in (grade.percent, grade.score))
        sound = len(grade.functions) - len(grade.faulty_functions)
        functions = [f"{sound} of {len(grade.functions)}"] if grade.functions else []
        marks = str(grade.positions), str(grade.right), *shares, grade.result
        table.add_row(grade.bot, *marks, *functions)
    console.print(table)
    passes = sum(not grade.failures for grade in grades)
    ungraded = f"; {enrolled - len(grades)} not graded" if len(grades) < enrolled else ""
    console.print(f"{passes} of {len(grades)} passed{ungraded}.")


def _show_flags(grades: Sequence[Grade]) -> None:
    if flagged := [f"  {grade.bot}: {'; '.join(grade.flags)}" for grade in grades if grade.flags]:
        results().print(
            "Worth a look, though it changes no mark:", *flagged, "", sep="\n", soft_wrap=True
        )


def _show_failure(failure: Failure, right: Sequence[str]) -> None:
    lines = [failure.reason, failure.place, f"Right: {', '.join(right)}" if right else ""]
    show_fault(results(), lines, failure.question)


def _scope(exam: Exam, grades: Sequence[Grade]) -> str:
    if exam.sample is not None:
        return f"{exam.rules.name}: a sample of {counted(len(exam.sample), 'position')}"
    scopes = {
        True: "every board for minimax",
        False: "every position that a bot meets, as X and as O",
    }
    used = {grade.is_cs50 for grade in grades if grade.positions} or {False}
    return f"{exam.rules.name}: {', and '.join(scopes[kind] for kind in scopes if kind in used)}"
