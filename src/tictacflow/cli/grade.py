"""`tictacflow grade`: a bot, or a folder of them, against perfect play."""

from typing import Annotated

import typer

from tictacflow.cli import options
from tictacflow.cli.arena import BOT_HELP, Csv

Bot = Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP, show_default=False)]


def grade(
    game: options.GameName,
    bot: Bot,
    seconds: options.Seconds = 30,
    csv: Csv = None,
    size: options.Size = None,
    line: options.Line = None,
    marks: options.Marks = None,
) -> None:
    """Check a bot's moves against the solver."""
    from tictacflow.arena.bots import find_bots
    from tictacflow.arena.exam import Exam
    from tictacflow.arena.grading import COLUMNS, Grade, grade_all
    from tictacflow.arena.reports import CsvFile
    from tictacflow.console.grades import show_class, show_grade
    from tictacflow.console.progress import counting

    rules = options.rules_from(game, size, line, marks)
    bots = find_bots([bot], rules)
    csv_file = CsvFile(csv, COLUMNS) if csv else None
    with counting("Solving the game", None):
        exam = Exam(rules)

    grades: list[Grade] = []
    alone = len(bots) == 1
    try:
        with counting("Positions" if alone else "Bots", None if alone else len(bots)) as advance:

            def report(finished: Grade) -> None:
                grades.append(finished)
                advance()

            grade_all(exam, bots, seconds, report, advance if alone else lambda: None)
    finally:  # Ctrl-C keeps the grades so far.
        if grades:
            try:
                show_grade(exam, grades[0]) if alone else show_class(exam, grades, len(bots))
            finally:
                if csv_file:
                    csv_file.write(finished.row for finished in grades)
    if any(finished.failures for finished in grades):
        raise typer.Exit(1)
