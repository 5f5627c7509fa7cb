"""`tictacflow grade`: a bot, or a class's work, against perfect play."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tictacflow.cli import options
from tictacflow.cli.arena import BOT_HELP, Csv, Sandboxed
from tictacflow.support.errors import TicTacFlowError

BotName = Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP, show_default=False)]
Feedback = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Write a page for each student here.")
]
GradebookFile = Annotated[
    Path | None,
    typer.Option(
        "--gradebook", metavar="FILE", help="Fill in a copy of Canvas's or Moodle's export."
    ),
]
Column = Annotated[
    str | None, typer.Option(metavar="NAME", help="The gradebook's assignment, if it has several.")
]
Gradescope = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write one student's results.json here.")
]


def grade(
    game: options.GameName,
    bot: BotName,
    seconds: options.Seconds = 30,
    csv: Csv = None,
    feedback: Feedback = None,
    size: options.Size = None,
    line: options.Line = None,
    marks: options.Marks = None,
    sandbox: Sandboxed = False,
    gradebook: GradebookFile = None,
    column: Column = None,
    gradescope: Gradescope = None,
    rows: options.Rows = None,
) -> None:
    """Check a bot's moves, or a whole class's, against the solver."""
    from tictacflow.arena.bots import Bot
    from tictacflow.arena.pool import Pool, whole_cores
    from tictacflow.arena.sandbox import Sandbox
    from tictacflow.console.grades import grading_progress, show_class, show_grade
    from tictacflow.console.progress import counting
    from tictacflow.grading.entrants import find_bots, one_students_bot
    from tictacflow.grading.exam import Exam
    from tictacflow.grading.feedback import FeedbackFolder
    from tictacflow.grading.flags import Flags
    from tictacflow.grading.gradebook import Gradebook
    from tictacflow.grading.gradescope import ResultsFile
    from tictacflow.grading.marks import COLUMNS, FORMER_COLUMNS, Grade, examine
    from tictacflow.support.spreadsheet import CsvFile
    from tictacflow.support.stopping import treat_ending_as_ctrl_c

    treat_ending_as_ctrl_c()
    rules = options.rules_from(game, size, line, marks)
    if column is not None and gradebook is None:
        raise TicTacFlowError("--column names a column of the --gradebook, and none was given")
    book = Gradebook(gradebook, column) if gradebook else None
    bots = [one_students_bot(bot, rules)] if gradescope else find_bots([bot], rules, feedback)
    csv_file = CsvFile(csv, COLUMNS, FORMER_COLUMNS) if csv else None
    pages = FeedbackFolder(feedback, bots) if feedback else None
    results = ResultsFile(gradescope) if gradescope else None
    confinement = Sandbox(bots) if sandbox else None
    with counting("Solving the game", None):
        exam = Exam(rules, options.labels_for(rules, rows))
    grades: list[Grade] = []

    def finish() -> None:
        try:
            if len(bots) == 1:
                show_grade(exam, grades[0])
            else:
                show_class(exam, grades, len(bots))
        finally:  # The terminal may have gone.
            if csv_file:
                csv_file.write(finished.row for finished in grades)

    try:
        with grading_progress(len(bots)) as progress:

            def grade_one(bot: Bot) -> Grade:
                graded = examine(exam, bot, partial(pool.lend, bot), progress.show)
                graded.flags = flags.of(bot, pool.used[bot])
                return graded

            def report(finished: Grade) -> None:
                if pages:
                    pages.add(exam, finished)
                grades.append(finished)
                progress.finish(finished)

            flags = Flags(bots, Path(bot))
            pool = Pool(rules.start(), seconds, min(whole_cores(), len(bots)), confinement)
            pool.run(grade_one, bots, report)
    except KeyboardInterrupt:  # This keeps the grades so far. A fault of ours keeps earlier marks.
        if grades:
            finish()
        raise
    finish()
    if results:
        results.write(grades[0])
    if book:
        book.write(grades)
        print(*book.notes, sep="\n")
    if any(finished.failures for finished in grades):
        raise typer.Exit(1)
