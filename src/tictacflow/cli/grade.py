"""`tictacflow grade`: a bot, or a class's work, against perfect play."""

from pathlib import Path
from typing import Annotated

import typer

from tictacflow.cli import options
from tictacflow.cli.arena import BOT_HELP, Csv

Bot = Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP, show_default=False)]
Feedback = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Write a page for each student here.")
]


def grade(
    game: options.GameName,
    bot: Bot,
    seconds: options.Seconds = 30,
    csv: Csv = None,
    feedback: Feedback = None,
    size: options.Size = None,
    line: options.Line = None,
    marks: options.Marks = None,
) -> None:
    """Check a bot's moves, or a whole class's, against the solver."""
    from tictacflow.console.grades import grading_progress, show_class, show_grade
    from tictacflow.console.progress import counting
    from tictacflow.grading.entrants import find_bots
    from tictacflow.grading.exam import Exam
    from tictacflow.grading.feedback import FeedbackFolder
    from tictacflow.grading.marks import COLUMNS, MARK_COLUMNS, Grade, grade_all
    from tictacflow.support.spreadsheet import CsvFile

    rules = options.rules_from(game, size, line, marks)
    bots = find_bots([bot], rules, ignore=feedback)
    csv_file = CsvFile(csv, COLUMNS, formerly=MARK_COLUMNS) if csv else None
    pages = FeedbackFolder(feedback, bots) if feedback else None
    with counting("Solving the game", None):
        exam = Exam(rules)

    grades: list[Grade] = []
    try:
        with grading_progress(len(bots)) as progress:

            def report(finished: Grade) -> None:
                grades.append(finished)
                progress.finish(finished)
                if pages:
                    pages.add(exam, finished)

            grade_all(exam, bots, seconds, report, progress.show)
    finally:  # Ctrl-C keeps the grades so far.
        if grades:
            try:
                if len(bots) == 1:
                    show_grade(exam, grades[0])
                else:
                    show_class(exam, grades, len(bots))
            finally:
                if csv_file:
                    csv_file.write(finished.row for finished in grades)
    if any(finished.failures for finished in grades):
        raise typer.Exit(1)
