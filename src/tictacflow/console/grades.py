"""Grades on the screen: one bot's mistakes as boards, or a row for each of a class."""

from collections.abc import Sequence

from tictacflow._text import counted
from tictacflow.arena.exam import Exam
from tictacflow.arena.grading import Grade
from tictacflow.console.output import results
from tictacflow.console.standings import show_fault, table_of_bots


def show_grade(exam: Exam, grade: Grade) -> None:
    """Print the shortest failing games, and then the verdict."""
    console = results()
    if grade.failures and grade.positions:
        console.print("The shortest games that go wrong:\n")
    for failure in grade.failures:
        if question := failure.question:
            right = f"Right: {', '.join(question.right)}"
            lines = [failure.reason, failure.place, right]
            show_fault(console, lines, question.moves, question.position)
        else:
            show_fault(console, [failure.reason, failure.place])

    right = f"{grade.right:,} of {counted(grade.positions, 'move')} right"
    if not grade.positions:
        verdict = "fails: it could not be loaded."
    elif grade.stopped:
        verdict = f"fails: grading stopped with {right}."
    else:
        verdict = f"{'fails' if grade.failures else 'passes'}: {right} ({grade.percent:g}%)."
    console.print(f"{_scope(exam)}\n{grade.bot} {verdict}", soft_wrap=True)


def show_class(exam: Exam, grades: Sequence[Grade], enrolled: int) -> None:
    """Print each bot's first problem, and then the table."""
    console = results()
    for grade in grades:
        if grade.problem:
            console.print(f"{grade.bot}: {grade.problem}", soft_wrap=True)
    if any(grade.problem for grade in grades):
        console.print("Grade one student's file or folder to see the boards.\n")

    console.print(_scope(exam), soft_wrap=True)
    table = table_of_bots(["positions", "right", "percent", "result"])
    for grade in grades:
        percent = "" if grade.percent is None else f"{grade.percent:.1f}"
        table.add_row(grade.bot, str(grade.positions), str(grade.right), percent, grade.result)
    console.print(table)
    passes = sum(not grade.failures for grade in grades)
    ungraded = f"; {enrolled - len(grades)} not graded" if len(grades) < enrolled else ""
    console.print(f"{passes} of {len(grades)} passed{ungraded}.")


def _scope(exam: Exam) -> str:
    if exam.sample is None:
        return f"{exam.rules.name}: every position that a bot meets, as X and as O"
    return f"{exam.rules.name}: a sample of {counted(len(exam.sample), 'position')}"
